"""The keys that an action can have, how the footer writes them, and numbers as keyboards type them."""

from collections.abc import Iterable
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

from textual.binding import Binding, BindingType

from zv.controller.display.display import Action
from zv.tui.canvas import Click

_NAMED = ("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "space", "backspace", "delete", "escape")
KEYS = {letter: f"{letter},{letter.upper()}" for letter in ascii_lowercase} | {key: key for key in _NAMED}
KEYS |= {"f1": "f1", "?": "question_mark"} | {f"ctrl+{letter}": f"ctrl+{letter}" for letter in "nty"}
"""Every key that `Action.keys` may name, with Textual's names for it. A letter also works with Caps Lock."""
_CAPS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}
# The number row of a French or Belgian AZERTY keyboard gives these without Shift, or with Caps Lock.
_AZERTY = dict(zip("&éÉ\"'(-§èÈ_!çÇàÀ", "1223456677889900", strict=True))
_MINUS = "-−)m"
"""On a French AZERTY keyboard `-` is the unshifted 6, so the key right of the 0 and M give a minus too."""


class KeyHint(NamedTuple):
    """A key as the footer and the help show it."""

    cap: str
    label: str
    click: Click | None = None


def action_bindings() -> list[BindingType]:
    """A binding for each key. When one is pressed, the screen looks for an action that has it."""
    return [Binding(names, f"press({key!r})", priority=True) for key, names in KEYS.items()]


def with_priority(bindings: Iterable[BindingType]) -> list[BindingType]:
    """Make bindings act in the order of their keys: a plain one waits for its key to bubble up, and is overtaken."""
    return [replace(binding, priority=True) for binding in Binding.make_bindings(bindings)]


def cap_of(action: Action, *, typing: bool = False) -> str:
    """The action's first key as the footer writes it, or its first with Ctrl while letters are typed as text."""
    key = next((key for key in action.keys.split() if not typing or key.startswith("ctrl+")), "")
    return _CAPS.get(key, key.title())


class TypedNumber:
    """A number that is typed a key at a time. A digit that makes it impossible starts a new number."""

    def __init__(self) -> None:
        self.text = ""
        self._azerty = False

    def press(self, character: str, allowed: range) -> int | None:
        """The number after this key, which may lie outside `allowed`; None if the key is no part of a number."""
        is_six = character == "-" and (self.text == "-" or (self._azerty and self.text))
        if character.lower() in _MINUS and allowed[0] < 0 and not is_six:
            self.text = "-"
            self._azerty = character != "-"
            return -1
        if character == "-" and self.text == "-" and not self._azerty:
            self.text = ""  # twice that key is the 6 itself
        digit = character if character in "0123456789" else _AZERTY.get(character)
        if digit is None:
            return None
        self._azerty = digit != character
        longer = self.text + digit
        fits = allowed[0] <= int(longer) <= allowed[-1] or self.text == "-"
        self.text = longer if fits and int(longer) else digit
        return int(self.text)

    def erase(self) -> int | None:
        self.text = self.text[:-1]
        return int(self.text) if self.text.strip("-") else None
