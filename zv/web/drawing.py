"""What templates cannot work out for themselves: signs within text, places round a table, and QR codes."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import segno
from markupsafe import Markup, escape

from zv.controller.display.figures import TrackedCard, TrackedSuit
from zv.controller.display.scene import Scene, SceneSeat
from zv.controller.text.lines import Line
from zv.web.figures import breadth
from zv.words.cards import BLESSING, CURSE, SIGNS, suit_name

MARKS = {BLESSING: "blessing", CURSE: "curse"}
_SUITS = {sign: suit for suit, sign in SIGNS.items()}
_DRAWN = re.compile(f"([0-9A-Z]{{0,2}})([{''.join([*_SUITS, *MARKS])}])")
_PLACES = {
    len(points): [f"{point} of{len(points)}" for point in points]
    for points in map(str.split, ("s nw ne", "s w n e", "s sw nw ne se", "s sw nw n ne se"))
}
_MOST_IN_A_BUBBLE, _MOST_BETWEEN_TWO_SEATS, _MOST_ON_ONE_LINE = 60, 44, 30
"""In ordinary letters."""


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
    brief: bool
    """It is the latest line, and short. A small phone has room for no other."""


def bubbles(scene: Scene, notice: Line | None) -> dict[int, Bubble]:
    """What is being said, by seat. A long line would crowd out the trick, so it stays a notice."""
    most = _MOST_IN_A_BUBBLE if len(scene.seats) < 5 else _MOST_BETWEEN_TWO_SEATS
    said = {at: seat for at, seat in enumerate(scene.seats) if 0 < breadth(seat.said) <= most}
    is_near = {at: place(at, scene).startswith("s") for at in said}
    sides = list(is_near.values())
    return {
        at: Bubble(
            seat.said,
            alone=sides.count(is_near[at]) == 1,
            brief=notice == _as_notice(seat) and breadth(seat.said) <= _MOST_ON_ONE_LINE,
        )
        for at, seat in said.items()
    }


def notices(notice: Line | None, scene: Scene | None) -> tuple[tuple[Line, str], ...]:
    """The strip's lines, each with its classes. A line too long for a bubble is not pushed out by a short one."""
    if not (notice and scene and notice.kind == "chat"):
        return ((notice, ""),) if notice else ()
    shown = bubbles(scene, notice)
    bubble = next((one for at, one in shown.items() if notice == _as_notice(scene.seats[at])), None)
    if not bubble:
        return ((notice, ""),)
    earlier = [(_as_notice(seat), "earlier") for at, seat in enumerate(scene.seats) if seat.said and at not in shown]
    return (*earlier[:1], (notice, "unseen" if bubble.brief else "unseen wordy"))


def _as_notice(seat: SceneSeat) -> Line:
    return Line(f"{seat.name}: {seat.said}", "chat")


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
