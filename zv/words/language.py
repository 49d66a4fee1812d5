"""The reader's language. English is the source; `locales/` holds a gettext catalogue for each other language."""

import gettext
import locale
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from zv.game.translatable import N_ as N_

LANGUAGES = {"en": "English", "nl": "Nederlands"}
LOCALES = Path(__file__).parent / "locales"

_default = "en"
_reader: ContextVar[Callable[[], str] | None] = ContextVar("language", default=None)


def speak(language: str) -> None:
    """Set the language of this process, for its commands and its log."""
    global _default
    _default = language


@contextmanager
def speaking(language: Callable[[], str]) -> Iterator[None]:
    """Use one reader's language, here and in the tasks that start here: a host words many pages at once.

    `language` is called for every sentence, so that a task follows a reader who changes it.
    """
    before = _reader.set(language)
    try:
        yield
    finally:
        _reader.reset(before)


def spoken() -> str:
    reader = _reader.get()
    return reader() if reader else _default


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with (LOCALES / f"{language}.mo").open("rb") as compiled:
        return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    return _catalogue(spoken()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(spoken()).ngettext(one, many, abs(count))


def pgettext(context: str, message: str) -> str:
    """Translate English words that need different translations in different places."""
    return _catalogue(spoken()).pgettext(context, message)


def with_own_decimals(text: str) -> str:
    """Write the decimal points in a text as the reader's language does."""
    return re.sub(r"(?<=\d)\.(?=\d)", pgettext("decimal point", "."), text)


def percent(chance: float) -> str:
    """Write a chance that was estimated from a sample. That never shows certainty, so it stops at 99%."""
    return f"{min(chance, 0.99):.0%}"


def listed(words: Sequence[str]) -> str:
    """Join words as in `Anna, Bram and Cees`."""
    if len(words) < 2:
        return "".join(words)
    return _("{some} and {last}").format(some=", ".join(words[:-1]), last=words[-1])


def first_known(names: Iterable[str]) -> str:
    """Pick the first of these locales, such as `nl_BE.UTF-8`, whose language has a catalogue, or else English."""
    codes = (re.split("[^a-z]", name.strip().lower())[0] for name in names)
    return next((code for code in codes if code in LANGUAGES), "en")


def system_language() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return first_known([*os.environ.get("LANGUAGE", "").split(":"), name])
