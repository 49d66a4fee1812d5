"""The page around the terminal, in the guest's language, which need not be the host's."""

import gettext
import html
import re
from pathlib import Path
from string import Template

from zv.web.session import Ending
from zv.words.language import LANGUAGES, LOCALES, N_

_WORDS = {
    "starting": N_("Pulling up a chair…"),
    "no_script": N_("This page needs JavaScript."),
    "keyboard": N_("Keyboard"),
    "again": N_("Back to the table"),
    "lost": N_("The link to the host is lost. Trying to get back…"),
}
_ENDINGS = {
    Ending.LEFT: N_("You have left. Thanks for playing!"),
    Ending.FULL: N_("The host has no room for another browser. Close another tab, or try later."),
    Ending.OTHER_TAB: N_("You are now playing in another tab."),
    Ending.HOST_STOPPED: N_("The host has stopped."),
    Ending.NO_COOKIE: N_("This page needs a cookie to keep your seat. Allow cookies, and try again."),
    Ending.FAULT: N_("The app has stopped. Try again."),
}


def language_of(accepted: str) -> str:
    """The first language of an Accept-Language header that the app speaks. Browsers list the favourite first.

    >>> language_of("fy-NL, nl-NL;q=0.9, en;q=0.8")
    'nl'
    """
    codes = (re.split("[-;]", part.strip().lower())[0] for part in accepted.split(","))
    return next((code for code in codes if code in LANGUAGES), "en")


def render_page(language: str, *, is_new: bool) -> str:
    catalogue = gettext.NullTranslations()
    if (compiled := LOCALES / f"{language}.mo").exists():
        with compiled.open("rb") as file:
            catalogue = gettext.GNUTranslations(file)

    def say(sentence: str) -> str:
        return html.escape(catalogue.gettext(sentence))

    endings = "".join(f'<p data-for="{ending.value}" hidden>{say(text)}</p>' for ending, text in _ENDINGS.items())
    template = Template((Path(__file__).parent / "static" / "page.html").read_text("utf-8"))
    words = {name: say(sentence) for name, sentence in _WORDS.items()}
    return template.substitute(words, language=language, endings=endings, is_new=str(is_new).lower())
