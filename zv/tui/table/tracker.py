"""The card tracker: four suits by thirteen ranks."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.figures import TrackedCard, TrackedSuit, Tracker
from zv.controller.display.scene import SceneSeat
from zv.tui.canvas import Canvas, shorten
from zv.tui.table.seats import bid_and_points
from zv.words.cards import BLESSING

_RANKS = 13
_SUIT_WIDTH = 3
NARROWEST_LINE = _SUIT_WIDTH + 2 * _RANKS
"""The width that a whole suit needs."""


def draw_tracker_strip(canvas: Canvas, tracker: Tracker, seats: Sequence[SceneSeat]) -> None:
    """Draw a line for each suit, with who is out of it at its end.

    This takes the place of the scores. So it also has the bids and points of a table too full to show them on the felt.
    """
    canvas.fill(0, 0, canvas.width, canvas.height, "panel")
    figure_rows = 2 if len(seats) > 4 and canvas.width < 80 else 0
    has_key = canvas.height > len(tracker.suits) + figure_rows
    top = max(0, canvas.height - len(tracker.suits) - has_key - figure_rows) // 2
    pitch = canvas.width // 3
    for at, seat in enumerate(seats if figure_rows else ()):
        x, y = at % 3 * pitch, top + len(tracker.suits) + has_key + at // 3
        figures = " ".join(bid_and_points(seat))
        x = canvas.put(x, y, shorten(seat.name, pitch - cell_len(figures) - 2), "strong" if seat.you else "quiet")
        canvas.put(x + 1, y, figures, "strong" if seat.you else "")
    for y, suit in enumerate(tracker.suits, top):
        x = _draw_ranks(canvas, 1, y, suit, suit.cards, wide=canvas.width >= 76) + 2
        canvas.put(x, y, shorten(suit.out, canvas.width - x), "warning")
    if has_key:
        y = top + len(tracker.suits)
        x = _draw_key(canvas, Region(1 + _SUIT_WIDTH, y, canvas.width - 1 - _SUIT_WIDTH, 1), tracker)
        if x + cell_len(tracker.jokers) <= canvas.width:
            canvas.put(x, y, tracker.jokers, "curse")


def draw_tracker(canvas: Canvas, area: Region, tracker: Tracker) -> None:
    """Draw it in the side panel, where a suit may take two lines."""
    is_narrow = NARROWEST_LINE <= area.width < _SUIT_WIDTH + 3 * _RANKS
    across = _RANKS if area.width >= NARROWEST_LINE else 7
    suit_rows = 1 if across == _RANKS else 2
    gap = 1 if area.height >= 4 * (suit_rows + 2) + 4 else 0
    y = canvas.paragraph(Region(area.x, area.y, area.width, 2), tracker.title, "strong", "centre") + gap
    left = area.x + (area.width + 1 - (NARROWEST_LINE if is_narrow else _SUIT_WIDTH + 3 * across)) // 2
    for suit in tracker.suits:
        for start in range(0, _RANKS, across):
            _draw_ranks(
                canvas, left, y, None if start else suit, suit.cards[start : start + across], wide=not is_narrow
            )
            y += 1
        canvas.put(left + _SUIT_WIDTH, y, shorten(suit.out, area.right - left - _SUIT_WIDTH), "warning")
        y += 1 + gap
    if y < area.bottom:
        canvas.line(area.x, y, area.width, shorten(tracker.jokers, area.width), "curse", "centre")
    if y + 2 < area.bottom:
        _draw_key(canvas, Region(left, y + 1, area.right - left, 2), tracker)


def _draw_ranks(
    canvas: Canvas, x: int, y: int, suit: TrackedSuit | None, cards: tuple[TrackedCard, ...], *, wide: bool
) -> int:
    if suit:
        canvas.put(
            canvas.put(x, y, suit.sign, suit.suit), y, suit.mark, "blessing" if suit.mark == BLESSING else "curse"
        )
    x += _SUIT_WIDTH
    for card in cards:
        width = 2 if wide else len(card.rank)
        x = _draw_state(canvas, x, y, card.state, ("·" if card.state == "gone" else card.rank).rjust(width)) + 1
    return x - 1


def _draw_state(canvas: Canvas, x: int, y: int, state: str, text: str) -> int:
    return canvas.put(x, y, text, {"mine": "held", "gone": "faint"}.get(state, "strong"))


def _draw_key(canvas: Canvas, area: Region, tracker: Tracker) -> int:
    """Draw the word for each state in that state's look, and return the column after the last."""
    x, y = area.offset
    for word, state in ((one.rank, one.state) for one in tracker.states):
        text = {"mine": f" {word} ", "gone": f"· {word}"}.get(state, word)
        if x + cell_len(text) > area.right:
            x, y = area.x, y + 1
        x = _draw_state(canvas, x, y, state, text) + 2
    return x
