"""What lies over a table: the score sheet, the last trick, or a result."""

from textual.geometry import Offset, Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from zv.controller.display import Block, Chart, Display, Headline
from zv.tui.canvas import Canvas
from zv.tui.theme import ThemedApp
from zv.tui.widgets.drawn import Motion
from zv.tui.widgets.pictures import draw_block, rows_of
from zv.tui.widgets.sparks import draw_sparks

_WIDEST = 100


class Cover(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    app: ThemedApp

    def __init__(self) -> None:
        super().__init__()
        self.canvas, self.scrolls = Canvas(0, 0), False
        self._blocks: tuple[Block, ...] = ()
        self._shown: object = None
        self._moment = ""
        self._cheering = Motion(self, self._paint)
        self._room = Size(0, 0)

    def show(self, display: Display, room: Size, *, moves: bool) -> None:
        self._blocks, self._room = (*display.head, *display.body, *display.aside), room
        if display.moment != self._moment:
            self._moment = display.moment
            self.scroll_y = 0
            if moves and any(isinstance(block, Headline) and block.festive for block in self._blocks):
                self._cheering.start(2.0 if display.where == "final" else 0.9)
        if (shown := (self._blocks, room, self.app.look)) != self._shown:
            self._shown = shown
            self._paint()

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas, look, top = self.canvas, self.app.look, self.scroll_offset.y
        strips = (canvas.strip(y + top, look) if y + top < canvas.height else Strip([]) for y in crop.line_range)
        return [strip.crop_extend(crop.x, crop.right, look.style("page")) for strip in strips]

    def _paint(self) -> None:
        width, rows = min(self._room.width - 2, _WIDEST), self._room.height
        fixed = sum(rows_of(block, width, 1) + 1 for block in self._blocks if not isinstance(block, Chart))
        spare = rows - fixed - 1
        # A chart gives way to a page that would just fit without it.
        blocks = [one for one in self._blocks if not (isinstance(one, Chart) and -1 <= spare < rows_of(one, width, 0))]
        heights = [
            rows_of(block, width, spare if spare > 0 or isinstance(block, Chart) else spare < -2) for block in blocks
        ]
        needed = sum(heights) + len(heights) - 1
        y = min(1, max(0, rows - needed)) + max(0, rows - needed - 2) // 3
        self.canvas = Canvas(self._room.width, y + needed, shaded=self.app.look.shaded)
        for block, height in zip(blocks, heights, strict=True):
            part = Canvas(width, height, shaded=self.canvas.shaded)
            draw_block(part, block)
            if isinstance(block, Headline) and block.festive:
                middle = Offset(width // 2, height // 2)
                draw_sparks(part, middle, min(self._cheering.progress, 0.999), reach=width // 2, stay=True)
            self.canvas.paste((self._room.width - width) // 2, y, part)
            self.canvas.cut += part.cut
            y += height + 1
        self.scrolls = self.canvas.height > rows
        self.virtual_size = Size(width, self.canvas.height)
        self.refresh()
