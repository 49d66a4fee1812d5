"""Sanitising players' text, so that it cannot move a cursor, turn a line around or pass for someone else's name."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from zv.game.refusal import Refusal

MOST_NAME = 20
MOST_CHAT = 200

_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
# Blank letters, and the emoji modifiers about whose width terminals disagree.
_BLANK_OR_MODIFIER = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u20e3\u2800\u3164\uffa0\ufe00-\ufe0f\U0001f3fb-\U0001f3ff"
    "\U000e0000-\U000e0fff]"
)
_MOST_ACCENTS = 3
# Cyrillic, Greek and other letters that are drawn like a Latin one.
_LOOK_ALIKES = str.maketrans(
    "АВСЕНЈКМОРЅТХУҮԚԜІӀасеһјорԛѕԝхуүіԁӏΑΒΕΖΗΚΜΝΟΡΤΥΧΙϹαορνυικχγϲɑɡıǀօսոհ",
    "ABCEHJKMOPSTXYYQWIIacehjopqswxyyidlABEZHKMNOPTYXICaopvuikxycagilounh",
)


def plain(text: str) -> str:
    """Reduce text to one line of visible characters, without escape codes, direction marks or piles of accents."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept: list[str] = []
    accents = 0
    for character in unicodedata.normalize("NFC", _BLANK_OR_MODIFIER.sub("", _ESCAPE_CODE.sub("", text))):
        category = unicodedata.category(character)
        accents = accents + 1 if category in ("Mn", "Me") else 0
        if character.isspace():
            kept.append(" ")
        elif category not in ("Cc", "Cf", "Cs", "Co", "Cn") and accents <= _MOST_ACCENTS and (kept or not accents):
            kept.append(character)
    return " ".join("".join(kept).split())


def clean_name(text: str) -> str:
    """Return a player's name as everyone will see it, or refuse it."""
    name = plain(text)
    if not name:
        raise Refusal("name_empty")
    if len(name) > MOST_NAME:
        raise Refusal("name_too_long", most=MOST_NAME)
    return name


def shown_name(text: str) -> str:
    """Make a name fit to show, where it comes from a file or a message that is not refused for it."""
    start = text[: 10 * MOST_NAME]  # cleaning a long pile of accents would take minutes
    return plain(start)[:MOST_NAME] or "?"


def name_key(name: str) -> str:
    """Normalise a name, so that letter case and Unicode form make no difference."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", plain(name)).casefold())


def check_distinct(names: Sequence[str]) -> None:
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refusal("name_twice", name=name)


def same_name(name: str, other: str) -> bool:
    """Tell whether one name could pass for the other: by `name_key`, or through letters that look alike."""
    (key, looks), (other_key, other_looks) = _likeness(name), _likeness(other)
    return key == other_key or looks == other_looks


@lru_cache(4096)
def _likeness(name: str) -> tuple[str, str]:
    return name_key(name), name_key(unicodedata.normalize("NFKD", plain(name)).translate(_LOOK_ALIKES))
