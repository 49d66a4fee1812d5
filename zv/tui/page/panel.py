"""A panel: its blocks above each other, in a frame that holds its title and its key."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display import display as d
from zv.controller.display import figures as f
from zv.tui.blocks.menu import MenuRows
from zv.tui.blocks.room import Needs, exactly, share_out, together
from zv.tui.canvas import Canvas, Click, shorten
from zv.tui.page.pieces import Fields, Piece, Pointer, columns_of, draw_block, rows_of

_LONGEST_TITLE = 50
_OWN_FRAME = (d.Chairs, d.LoneTrick, d.Seating, f.EmptyState, f.Podium)
"""Alone in a panel without a title, these need no frame. A table with chairs never does."""
_UNPADDED = (
    MenuRows,
    d.Cards,
    d.Grid,
    f.ScoreSheet,
    d.QrCode,
    f.NameList,
    f.EmptyState,
    d.LoneTrick,
    f.ReviewedPosition,
)


class DrawnPanel(NamedTuple):
    title: str
    blocks: tuple[Piece, ...]
    action: str = ""
    optional: bool = False
    is_main: bool = False

    @property
    def has_frame(self) -> bool:
        if len(self.blocks) != 1:
            return True
        return not (isinstance(self.blocks[0], d.Chairs) or (isinstance(self.blocks[0], _OWN_FRAME) and not self.title))

    @property
    def is_form(self) -> bool:
        return any(isinstance(block, Fields) for block in self.blocks)

    @property
    def menus(self) -> list[MenuRows]:
        return [block for block in self.blocks if isinstance(block, MenuRows)]

    def columns(self) -> Needs:
        edges = 2 * self.has_frame
        needs = [(columns_of(block), edges + 2 * _padding(self, block)) for block in self.blocks] or [(exactly(24), 4)]
        title = min(cell_len(self.title), _LONGEST_TITLE) + (10 if self.action else 6)
        least = max(title, *(one.least + extra for one, extra in needs))
        best = max(least, *(one.best + extra for one, extra in needs))
        return Needs(least, best, any(one.stretches for one, _extra in needs))

    def rows(self, width: int) -> Needs:
        inner = together(_stack(self, width - 2 * self.has_frame))
        return Needs(inner.least + 2 * self.has_frame, inner.best + 2 * self.has_frame, inner.stretches)


def draw_panel(canvas: Canvas, panel: DrawnPanel, pointer: Pointer, key: str = "", click: Click | None = None) -> None:
    """`key` and `click` are those of the panel's action."""
    edge = int(panel.has_frame)
    if click:
        canvas.spot(Region(0, 0, canvas.width, canvas.height), click)
    inner = canvas.blank(canvas.width - 2 * edge, canvas.height - 2 * edge)
    draw_blocks(inner, panel, pointer._replace(is_main=panel.is_main))
    canvas.inset(edge, edge, inner)
    if not panel.has_frame:
        return
    has_cursor = inner.focus is not None
    canvas.frame(Region(0, 0, canvas.width, canvas.height), "quiet" if has_cursor else "faint")
    x = canvas.put(2, 0, f" {key}", "news") if key else 2
    if panel.title:
        canvas.put(x, 0, f" {shorten(panel.title, canvas.width - x - 4)} ", "strong")
    draw_more_marks(canvas, Region(0, 0, canvas.width, canvas.height), inner.more)


def draw_blocks(canvas: Canvas, panel: DrawnPanel, pointer: Pointer) -> None:
    """Draw what is inside the frame."""
    stack = _stack(panel, canvas.width)
    heights = share_out(stack, canvas.height)
    y = heights[0] if heights else 0
    for block, height, gap in zip(panel.blocks, heights[1::2], heights[2::2], strict=True):
        padding = _padding(panel, block)
        if len(panel.blocks) == 1 and not isinstance(block, MenuRows):
            height = canvas.height
        if height:
            part = canvas.blank(canvas.width - 2 * padding, height)
            draw_block(part, block, pointer)
            canvas.inset(padding, y, part)
        y += height + gap


def draw_more_marks(canvas: Canvas, area: Region, more: tuple[bool, bool]) -> None:
    """Say on the right edge that there is more above, or below."""
    for has_more, y, mark in zip(more, (area.y + 1, area.bottom - 2), "▲▼", strict=True):
        if has_more:
            canvas.put(area.right - 1, y, mark, "news")


def _padding(panel: DrawnPanel, block: Piece) -> int:
    return 1 if panel.has_frame and not isinstance(block, _UNPADDED) else 0


def _stack(panel: DrawnPanel, width: int) -> list[Needs]:
    """What the margin above needs, and then each block and the gap below it."""
    if not panel.blocks:
        return []
    is_airy = any(menu.spacing != "tight" for menu in panel.menus)
    stack = [exactly(int(is_airy))]
    for at, block in enumerate(panel.blocks, 1):
        needs = rows_of(block, width - 2 * _padding(panel, block))
        is_last = at == len(panel.blocks)
        stack += [needs, exactly(int(is_airy)) if is_last else Needs(0, 1 if needs.best else 0)]
    return stack
