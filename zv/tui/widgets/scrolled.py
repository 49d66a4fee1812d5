"""Something taller than its window."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.geometry import Region

from zv.tui.canvas import Canvas
from zv.tui.keys import Key
from zv.tui.widgets.drawn import Drawn
from zv.words.language import _


class Scrolled(Drawn):
    """`length` gives the number of lines at a width; `draw_line` draws one of them, given its index and its row."""

    def __init__(self, length: Callable[[int], int], draw_line: Callable[[Canvas, int, int], None]) -> None:
        super().__init__()
        self._length, self._draw_line = length, draw_line
        self.top = 0

    def keys(self) -> list[Key]:
        height = self.extent.height
        if self._length(self.extent.width) <= height:
            return []
        return [
            Key("up", partial(self.shift, -1)),
            Key("down", partial(self.shift, 1)),
            Key("pageup", partial(self.shift, 1 - height)),
            Key("pagedown space", partial(self.shift, height - 1), "↑↓", _("scroll")),
        ]

    def shift(self, lines: int) -> None:
        self.top = max(0, min(self.top + lines, self._length(self.extent.width) - self.extent.height))

    def draw(self, canvas: Canvas) -> None:
        self.shift(0)
        length, height, edge = self._length(canvas.width), canvas.height, canvas.width - 1
        for y in range(min(height, length)):
            self._draw_line(canvas, self.top + y, y)
        if length > height:
            thumb = round(self.top / (length - height) * (height - 1))
            for y in range(height):
                canvas.put(edge, y, *(("█", "soft") if y == thumb else ("│", "faint")))
            canvas.spot(Region(edge - 1, 0, 2, thumb), partial(self.shift, 1 - height))
            canvas.spot(Region(edge - 1, thumb + 1, 2, height), partial(self.shift, height - 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Clicked(partial(self.shift, 2)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Clicked(partial(self.shift, -2)))
