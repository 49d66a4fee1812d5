"""What templates cannot work out for themselves: signs within text, places round a table, and QR codes."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import segno
from markupsafe import Markup, escape

from zv.controller.display.figures import TrackedCard, TrackedSuit
from zv.controller.display.scene import Scene
from zv.controller.text.lines import Line
from zv.words.cards import BLESSING, CURSE, SIGNS, suit_name

MARKS = {BLESSING: "blessing", CURSE: "curse"}
_SUITS = {sign: suit for suit, sign in SIGNS.items()}
_DRAWN = re.compile(f"([0-9A-Z]{{0,2}})([{''.join([*_SUITS, *MARKS])}])")
_PLACES = {
    len(points): [f"{point} of{len(points)}" for point in points]
    for points in map(str.split, ("s nw ne", "s w n e", "s sw nw ne se", "s sw nw n ne se"))
}
_MOST_IN_A_BUBBLE = 60
"""In characters. One that shares its side of the table holds half as many."""


def signs(text: str) -> Markup:
    """The text, escaped, with its suits and marks drawn: a phone may take them for emoji."""
    return Markup(_DRAWN.sub(_drawn, str(escape(text))))


def _drawn(found: re.Match[str]) -> str:
    rank, sign = found.groups()
    shape = MARKS.get(sign) or _SUITS[sign]
    role = f'role="img" aria-label="{suit_name(_SUITS[sign])}"' if sign in _SUITS else 'aria-hidden="true"'
    picture = f'<svg><use href="#{shape}"/></svg><span class="unseen">{sign}</span>'
    return f'<span class="whole">{rank}<span class="sign {shape}" {role}>{picture}</span></span>'


def says_more(note: str, value: str) -> bool:
    """Whether a note adds to the value beside its row. It may repeat that, as a terminal shows one note at a time."""
    return not set(re.findall(r"\w+", note.lower())) <= set(re.findall(r"\w+", value.lower()))


def place(seat: int, scene: Scene) -> str:
    """Where a seat sits, as classes: a point of the compass, and the size of the table. Play goes clockwise."""
    return _PLACES[len(scene.seats)][seat - scene.bottom]


class Bubble(NamedTuple):
    text: str
    alone: bool
    """Nobody else speaks on its side of the table, so it may be wider than its seat."""


def bubbles(scene: Scene) -> dict[int, Bubble]:
    """What is being said, by seat. A long line would crowd out the trick, so it stays a notice."""
    is_near = {at: place(at, scene).startswith("s") for at, seat in enumerate(scene.seats) if seat.said}
    sides = list(is_near.values())

    def bubble(said: str, *, alone: bool) -> Bubble:
        return Bubble(said if len(said) * (1 if alone else 2) <= _MOST_IN_A_BUBBLE else "…", alone)

    return {at: bubble(scene.seats[at].said, alone=sides.count(side) == 1) for at, side in is_near.items()}


def is_in_a_bubble(notice: Line | None, scene: Scene | None) -> bool:
    if not (notice and notice.kind == "chat" and scene):
        return False
    return any(notice.text == f"{scene.seats[at].name}: {bubble.text}" for at, bubble in bubbles(scene).items())


def tracked_in_words(suit: TrackedSuit, states: Sequence[TrackedCard]) -> str:
    """A row of the tracker, for a screen reader."""
    ranks = {word.rank: " ".join(card.rank for card in suit.cards if card.state == word.state) for word in states}
    return "; ".join([suit_name(suit.suit), *(f"{word}: {some}" for word, some in ranks.items() if some)])


@lru_cache(maxsize=2)
def qr_code(url: str) -> tuple[int, str]:
    """The size of a link's QR code, and its SVG path."""
    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=3)]
    return len(rows), "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)


def as_file(text: str) -> str:
    return "data:text/csv;base64," + b64encode(text.encode()).decode()
