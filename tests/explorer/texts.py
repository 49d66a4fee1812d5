"""What must not stand in any text: a raw id, a key or a code from the source, or a word of the other language."""

import re
from functools import cache

from babel.messages.pofile import read_po

from zv.words.language import LOCALES

_WORD = re.compile(r"[^\W\d_]{3,}")
_FOR_MACHINES = re.compile(r"\b[0-9a-f]{12,}\b|\b[a-z]+_[a-z_]+\b|\b[a-z]+=\w+|[{}]|(?<=.)\bNone\b")
_TO_COPY = re.compile(
    r"zv join .*|http://\S+|\S*[/\\]\S+[/\\]\S+|\S+\.(csv|json|xlsx)|\bzv-\S+|file \d+|([0-9A-F]{4} ){3}\w+"
    r"|(utf|cp|iso|mac)[-\w]+|(kolom|column) [A-Z]+ \(.*?\)"
)
"""A command, a link, a path, a file's name, a fingerprint and an encoding are literal, as is a sheet's heading."""
_IN_BOTH = {"english", "nederlands", "language", "taal", "zegen", "vloek"}


@cache
def _messages():
    pairs = []
    for path in (LOCALES / "nl").glob("*.po"):
        with path.open("rb") as file:
            for message in filter(lambda message: message.id, read_po(file)):
                both = message.id, message.string
                pairs += zip(*both, strict=True) if message.pluralizable else [both]
    return pairs


@cache
def _foreign_words(language):
    """The words that the catalogue has only in the other language."""
    english, dutch = (
        {word.lower() for pair in _messages() for word in _WORD.findall(re.sub(r"{.*?}", " ", pair[side]))}
        for side in (0, 1)
    )
    return (english - dutch if language == "nl" else dutch - english) - _IN_BOTH


@cache
def is_a_text(english):
    return any(known == english for known, _dutch in _messages())


@cache
def in_english(text):
    return next((english for english, dutch in _messages() if dutch == text), text)


@cache
def fault_in(text, language, room_ids):
    """Name what does not belong in this text, if anything."""
    prose = _TO_COPY.sub("", text)
    if found := _FOR_MACHINES.search(prose):
        return f"{found[0]!r} is for machines"
    if found := next((id for id in room_ids if id in prose.lower().split()), None):
        return f"{found!r} is a table's id"
    found = _foreign_words(language).intersection(_WORD.findall(prose.lower()))
    return f"{min(found)!r} is in the other language" if found else ""
