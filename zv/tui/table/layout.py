"""How a window's rows are shared out among the parts of a table."""

from typing import NamedTuple

from msgspec.structs import replace
from textual.geometry import Size

from zv.controller.display.display import Display
from zv.controller.display.scene import Scene
from zv.tui.drawing.cards import SIZES
from zv.tui.table.tracker import NARROWEST_LINE

RING = Size(100, 30)
"""From this size of window on, the players sit around the trick."""
_RING_ROWS = 19
_ROOM_FOR_TRACKER = 118


class TableLayout(NamedTuple):
    """The height of each part. The felt gets the rest."""

    prompt: int
    scores: int = 0
    hand: int = 0
    side: int = 0
    """The width of the side panel."""
    replay: bool = False
    whereabouts: int = 0
    """The row for a tournament's game and table. Without one, they head the side panel or the scores."""

    @property
    def ring(self) -> bool:
        return self.side > 0


def layout_for(display: Display, scene: Scene, window: Size) -> TableLayout:
    width, height = window
    players = len(scene.seats)
    replay = display.where == "replay"
    wanted = 4 if display.where == "lesson" else 3 if replay or height >= 33 else 2
    prompt = max(1, min(wanted, height - players - (12 if replay else 13)))
    if display.advised and prompt == 2 and height - players >= 16:  # a hint takes its third row from the felt
        return layout_for(replace(display, advised=False), scene, window)._replace(prompt=3)
    seated = scene.seated and not replay
    room = height - 2 - prompt
    if width >= RING.width and height >= RING.height and room - (7 if seated else 0) >= _RING_ROWS:
        card = next((size.height for size in SIZES if room - size.height - 2 >= 2 * size.height + 8), 5)
        least = NARROWEST_LINE + 1 if width >= _ROOM_FOR_TRACKER else 24
        side = max(least, len(display.whereabouts), min(width // 4 - 2, 44))
        return TableLayout(prompt, 0, card + 2 if seated else 0, side, replay=replay)
    if display.whereabouts:
        lower = layout_for(replace(display, whereabouts=""), scene, Size(min(width, RING.width - 1), height - 1))
        if lower.prompt >= min(prompt, 2):
            return lower._replace(whereabouts=1)
    least_heights = (46, 33, 17 + wanted + players, 23)  # of the window, for each size of card
    card = next((size.height for size, least in zip(SIZES, least_heights, strict=False) if height >= least), 3)
    hand = card + 2 if seated else 0
    scores = players + 1 if replay else max(players + 1, min(room - hand - 9, 7), room - hand - 13)
    return TableLayout(prompt, scores, hand, replay=replay)
