"""What happened and what was said, newest at the bottom."""

from collections.abc import Reversible

from zv.tui.canvas import Canvas, wrap
from zv.tui.narration import Line


def draw_log(canvas: Canvas, lines: Reversible[Line]) -> None:
    """Only whole entries are shown, unless the newest alone is too long."""
    rows: list[Line] = []
    for text, ink in reversed(lines):
        entry = [Line(part, ink) for part in wrap(text, canvas.width - 3)]
        if rows and len(rows) + len(entry) > canvas.height:
            break
        rows[:0] = [Line(" " * bool(index) + part, ink) for index, (part, _ink) in enumerate(entry)]
    for y, (text, ink) in enumerate(rows[: canvas.height]):
        canvas.line(1, y, canvas.width - 1, text, ink)
