"""Text that is selected by dragging the mouse over a canvas. It keeps within the panel where the drag began."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Offset, Region

from zv.tui.canvas import Canvas


class Selection(NamedTuple):
    start: Offset
    end: Offset

    def text(self, canvas: Canvas) -> str:
        return "\n".join(
            "".join(canvas.cells[y][x : x + width]).strip() for x, y, width, _ in self._spans(canvas)
        ).strip()

    def highlight(self, canvas: Canvas) -> None:
        for x, y, width, _height in self._spans(canvas):
            canvas.grounds[y][x : x + width] = ["cursor"] * width
            canvas.inks[y][x : x + width] = [""] * width

    def _spans(self, canvas: Canvas) -> Iterator[Region]:
        whole = Region(0, 0, canvas.width, canvas.height)
        area = next((area for area in canvas.areas if area.contains_point(self.start)), whole).intersection(whole)
        first, last = sorted(self, key=lambda offset: offset.transpose)
        for y in range(max(first.y, area.y), min(last.y + 1, area.bottom)):
            left = max(first.x if y == first.y else 0, area.x)
            right = min(last.x + 1 if y == last.y else area.right, area.right)
            if left < right:
                yield Region(left, y, right - left, 1)
