"""The reader's language. English is the source; `locales/` holds a gettext catalogue for each other language."""

import gettext
import locale
import os
import re
import sys
from pathlib import Path

LANGUAGES = {"en": "English", "nl": "Nederlands"}
LOCALES = Path(__file__).parent / "locales"

_catalogue = gettext.NullTranslations()
_language = "en"


def speak(language: str) -> None:
    """Use this language from now on, in the whole process."""
    global _catalogue, _language
    _language = language
    if language == "en":
        _catalogue = gettext.NullTranslations()
    else:
        with (LOCALES / f"{language}.mo").open("rb") as compiled:
            _catalogue = gettext.GNUTranslations(compiled)


def spoken() -> str:
    return _language


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, abs(count))


def pgettext(context: str, message: str) -> str:
    """For English words that need different translations in different places."""
    return _catalogue.pgettext(context, message)


def with_own_decimals(text: str) -> str:
    """The text with its decimal points as the reader writes them."""
    return re.sub(r"(?<=\d)\.(?=\d)", pgettext("decimal point", "."), text)


def N_(message: str) -> str:
    """Mark a message for the catalogue where it is defined; `_` translates it where it is shown."""
    return message


def system_language() -> str:
    """The system's language if the catalogues have it, else English."""
    name = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return name[:2].lower() if name[:2].lower() in LANGUAGES else "en"
