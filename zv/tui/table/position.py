"""A position of a review as a small table: the open cards, the trick so far, and the hand with its marked moves."""

from rich.cells import cell_len
from textual.geometry import Region, Size

from zv.controller.display.figures import MarkedMove, ReviewedPosition
from zv.tui.blocks.room import Needs
from zv.tui.canvas import Canvas
from zv.tui.drawing.bars import draw_omens
from zv.tui.drawing.cards import SIZES, draw_card, fan, overlap
from zv.tui.table.ring import draw_ring
from zv.tui.table.seats import draw_played_cards, draw_row

POSITION_ROWS = Needs(9, 26, stretches=True)
_NARROWEST_CARD = 3
_RING = Size(76, 19)
"""From this size of felt on, the players sit around the trick."""


def position_columns(position: ReviewedPosition) -> Needs:
    cards = _NARROWEST_CARD * (position.scene.dealt + 1)
    return Needs(max(40, cards, 7 * len(position.scene.seats)), 80, stretches=True)


def draw_position(canvas: Canvas, position: ReviewedPosition) -> None:
    scene = position.scene
    count = len(scene.hand)
    fitting = (size for size in SIZES if size.width + _NARROWEST_CARD * (count - 1) <= canvas.width)
    card = next((size.height for size in fitting if 2 * size.height + 4 <= canvas.height), 3)
    felt = Canvas(canvas.width, canvas.height - card - 2, "felt", shaded=canvas.shaded)
    is_large = felt.width >= _RING.width and felt.height >= _RING.height
    draw_played_cards(felt, scene, (draw_ring if is_large else draw_row)(felt, scene))
    canvas.inset(0, 1, felt)
    draw_omens(canvas, scene)
    places = fan(Region(0, canvas.height - card - 1, canvas.width, card), count)
    marked = {move.face.card: move for move in position.moves if move.face}
    for place, face in zip(places, scene.hand, strict=True):
        draw_card(canvas, place, face, lit=face.card in marked, covered=overlap(places))
    arrows = [
        (place.x + 1, marked[face.card]) for place, face in zip(places, scene.hand, strict=True) if face.card in marked
    ]
    if arrows:
        _draw_arrows(canvas, arrows)
    else:
        _draw_bids(canvas, position.moves)


def _draw_arrows(canvas: Canvas, arrows: list[tuple[int, MarkedMove]]) -> None:
    """Point at each marked card. A label stands after its arrow, or before it if there is no room."""
    y, free = canvas.height - 1, 0
    for (x, move), end in zip(arrows, [*(x for x, _move in arrows[1:]), canvas.width + 1], strict=True):
        width = cell_len(move.label)
        canvas.put(x, y, "▲", move.kind)
        if x + 2 + width < end:
            free = canvas.put(x + 2, y, move.label, move.kind) + 1
        elif x - 1 - width >= free:
            canvas.put(x - 1 - width, y, move.label, move.kind)
        free = max(free, x + 2)


def _draw_bids(canvas: Canvas, moves: tuple[MarkedMove, ...]) -> None:
    x = (canvas.width - sum(cell_len(move.label) + 3 for move in moves) + 3) // 2
    for move in moves:
        x = canvas.put(x, canvas.height - 1, move.label, move.kind) + 3
