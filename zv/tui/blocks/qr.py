"""A link as a QR code."""

from zv.tui.canvas import Canvas
from zv.words.qr import qr_lines


def draw_qr(canvas: Canvas, link: str) -> None:
    """Draw it dark on light, whatever the theme: not every phone reads it the other way round."""
    lines = qr_lines(link)
    x, top = (canvas.width - len(lines[0])) // 2, (canvas.height - len(lines)) // 2
    canvas.fill(x, top, len(lines[0]), len(lines), "paper")
    for y, line in enumerate(lines, top):
        canvas.put(x, y, line)
