"""What lies over a table: the score sheet, the last trick, or a result."""

from collections.abc import Sequence

from textual.geometry import Size

from zv.controller.display.display import Block, Chart, Display, Headline
from zv.tui.canvas import Canvas
from zv.tui.canvas_widgets import Board, Motion, Part
from zv.tui.widgets.pictures import draw_block, draw_headline, rows_of

_WIDEST = 100


class Cover(Part):
    def __init__(self, board: Board) -> None:
        super().__init__(board, self._draw)
        self._cheering = Motion(self)
        self._moment = ""

    def follow(self, display: Display, room: Size, *, moves: bool) -> int:
        """Show a display, and return the rows that it takes, which may be more than there is room for."""
        blocks = (*display.head, *display.body, *display.aside)
        width = min(room.width - 2, _WIDEST)
        spare = room.height - 1 - sum(rows_of(one, width, 1) + 1 for one in blocks if not isinstance(one, Chart))
        # A chart gives way, and then a headline's margin, to a page that would just fit without it.
        kept = [one for one in blocks if not (isinstance(one, Chart) and -4 <= spare < rows_of(one, width, 0))]
        tight = -4 <= spare < -2
        heights = [rows_of(one, width, 0 if tight else max(spare, 1)) for one in kept]
        needed = sum(heights) + len(heights) - 1
        top = min(1, max(0, room.height - needed)) + max(0, room.height - needed - 2) // 3
        if display.moment != self._moment:
            self._moment = display.moment
            self.widget.scroll_y = 0
            if moves and any(isinstance(block, Headline) and block.festive for block in blocks):
                self._cheering.start(2.0 if display.where == "final" else 0.9)
        self.show(list(zip(kept, heights, strict=True)), width, top)
        return max(room.height, top + needed)

    def _draw(self, canvas: Canvas, blocks: Sequence[tuple[Block, int]], width: int, y: int) -> None:
        for block, height in blocks:
            part = Canvas(width, height, shaded=canvas.shaded)
            if isinstance(block, Headline):
                draw_headline(part, block, self._cheering.progress)
            else:
                draw_block(part, block)
            canvas.paste((canvas.width - width) // 2, y, part)
            canvas.cut += part.cut
            y += height + 1
