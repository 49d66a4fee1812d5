"""What happened and what was said, newest at the bottom."""

from collections.abc import Sequence

from textual.geometry import Region

from zv.controller.text.lines import Line
from zv.tui.canvas import Canvas, wrap


def draw_log(canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
    """Only whole entries are shown, unless the newest alone is too long."""
    rows: list[Line] = []
    for text, kind in reversed(lines):
        entry = wrap(text, area.width - 3)
        if rows and len(rows) + len(entry) > area.height:
            break
        rows[:0] = [Line(f" {part}" if index else part, kind) for index, part in enumerate(entry)]
    for y, (text, kind) in enumerate(rows[: max(area.height, 0)], area.y):
        canvas.line(area.x + 1, y, area.width - 1, text, kind)
