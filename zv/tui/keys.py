"""Keys. One list per screen feeds the key handling, the footer and the help, so the three cannot disagree."""

from typing import NamedTuple

from zv.tui.canvas import Action

# Without Shift, the number row of a French or Belgian AZERTY keyboard gives these.
_AZERTY = dict(zip("&é\"'(-§è_!çà", "123456678890", strict=True))


class Key(NamedTuple):
    names: str
    """Textual's names of the keys, or the characters that they type, separated by spaces."""
    action: Action | None = None
    cap: str = ""
    """How the footer spells the key; without it, the key is not shown."""
    label: str = ""


def digit_of(character: str) -> str | None:
    return character if character in "0123456789" else _AZERTY.get(character)


class TypedNumber:
    """A number that is typed a key at a time. A digit that makes it impossible starts a new number."""

    def __init__(self) -> None:
        self.text = ""

    def press(self, character: str, allowed: range) -> int | None:
        """The number after this key, which may lie outside `allowed`; None if the key is no part of a number."""
        if character in "-−" and allowed[0] < 0:
            self.text = "-"
            return -1
        digit = digit_of(character)
        if digit is None:
            return None
        longer = self.text + digit
        fits = allowed[0] <= int(longer) <= allowed[-1] or self.text == "-"
        self.text = longer if fits and int(longer) else digit
        return int(self.text)

    def erase(self) -> int | None:
        self.text = self.text[:-1]
        return int(self.text) if self.text.strip("-") else None
