"""A link as a QR code."""

from zv.tui.canvas import Canvas
from zv.words.qr import qr_lines


def qr_rows(link: str, width: int) -> int:
    lines = qr_lines(link)
    return len(lines) if len(lines[0]) <= width else 0


def draw_qr(canvas: Canvas, link: str) -> None:
    """Draw it dark on light, whatever the theme: not every phone reads it the other way round."""
    lines = qr_lines(link)
    x = (canvas.width - len(lines[0])) // 2
    canvas.fill(x, 0, len(lines[0]), len(lines), "paper")
    for y, line in enumerate(lines):
        canvas.put(x, y, line)
