"""Which key does which action, and numbers as keyboards type them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from textual.binding import Binding, BindingType

from zv.tui.canvas import Click

KEYS = {
    "previous": "left,backspace",
    "forward": "right,space",
    "previous_trick": "up",
    "next_trick": "down",
    "previous_round": "p,pageup",
    "next_round": "n,pagedown",
    "first": "home",
    "last": "end",
    "yes": "y,j",
    "no": "n",
    "agree": "y,j",
    "disagree": "x",
    "wake": "w",
    "hint": "h",
    "stand_in": "b",
    "take_back": "u",
    "view": "v",
    "review": "r",
    "retry": "t",
    "play_on": "o",
    "to_lobby": "b",
    "phones": "p",
    "standings": "e",
    "account": "a",
    "sheet": "s",
    "last_trick": "l",
    "chat": "c",
    "nudge": "n",
    "gone": "g",
    "by": "right,t",
    "period": "p",
    "game": "g",
    "bots": "b",
    "season": "s",
    "watch": "w",
    "export": "e",
    "older": "o",
    "delete": "d,delete",
    "new": "n",
    "done": "l,s,g,question_mark,f1",
    "quit": "q",
    "help": "question_mark,f1",
    "menu": "escape",
    "back": "escape",
}
"""By the action's id, in the order of the footer. An action without a key is in a menu, and in the palette."""

_CAPS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "question_mark": "?"}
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
    """With Caps Lock too."""
    return [
        Binding(
            ",".join([keys, *(key.upper() for key in keys.split(",") if len(key) == 1)]), f"do({id!r})", priority=True
        )
        for id, keys in KEYS.items()
    ]


def with_priority(bindings: Iterable[BindingType]) -> list[BindingType]:
    """A plain binding acts after its key has bubbled up to the app, by when a later key may have overtaken it."""
    return [replace(binding, priority=True) for binding in Binding.make_bindings(bindings)]


def cap_of(id: str) -> str:
    key = KEYS[id].partition(",")[0]
    return "←→" if id == "by" else _CAPS.get(key, key.capitalize())


class TypedNumber:
    """A number that is typed a key at a time. A digit that makes it impossible starts a new number."""

    def __init__(self) -> None:
        self.text = ""
        self._azerty = False

    def press(self, character: str, allowed: range) -> int | None:
        """The number after this key, which may lie outside `allowed`; None if the key is no part of a number."""
        is_six = character == "-" and (self.text == "-" or (self._azerty and self.text))
        if character.lower() in _MINUS and allowed[0] < 0 and not is_six:
            self.text, self._azerty = "-", character != "-"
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
