"""Turning the bytes of a file that another program saved into text."""

import re
import unicodedata

from msgspec import Struct

from zv.game.refusal import Refusal

ENCODINGS = ("utf-8", "cp1252", "mac-roman", "utf-16")
"""Those that spreadsheet programs and editors save Dutch and English in."""
_DETECTED = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


class DecodedText(Struct, frozen=True):
    text: str
    is_guess: bool = False
    """Whether it was read in a code page that nobody chose. Any bytes fit one, so that can be the wrong one."""

    def check_name(self, name: str) -> None:
        """Refuse a name from this text that came out garbled, such as `RenŽ` or `Zo‘`."""
        if "\ufffd" in name or (self.is_guess and any(map(_looks_garbled, name.split()))):
            raise Refusal("garbled_name", name=name[:40])


def decode(data: bytes, encoding: str | None = None) -> DecodedText:
    """Decode a file in the given encoding, or in the one that chardet finds. Bytes that do not fit become U+FFFD."""
    used = encoding or _detect(data)
    try:
        text = data.decode(used, "replace")
    except (LookupError, ValueError):
        raise Refusal("unknown_encoding", encoding=used[:40], known=", ".join(ENCODINGS)) from None
    return DecodedText(text.lstrip("\ufeff").rstrip("\x1a\x00"), is_guess=not encoding and not used.startswith("utf"))


def _detect(data: bytes) -> str:
    import chardet

    return chardet.detect(data, include_encodings=_DETECTED, compat_names=False)["encoding"] or "utf-8"


def _looks_garbled(word: str) -> bool:
    """Tell whether a word has a sign where a letter belongs, or an accented letter in the wrong case."""
    if re.search(r"[ƒˆªºµ]|[b-df-hj-np-tv-z][šž][b-df-hj-np-tv-z]", word):
        return True
    for place, character in enumerate(word):
        before, after = word[:place][-1:], word[place + 1 :][:1]
        if character.isascii() or character in "’´":
            continue
        if unicodedata.category(character)[0] != "L":
            if before.isalpha() or (after.islower() and character not in "‘“"):
                return True
        elif character.isupper() and before.isalpha() and not word.isupper():
            return True
    return False
