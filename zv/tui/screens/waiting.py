"""What is on screen while the app waits for something."""

from textual.geometry import Region

from zv.tui.canvas import Canvas
from zv.tui.screens.page import Page


class Waiting(Page[None]):
    """Still text: a spinner would keep the processor awake. Escape gives up."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.text = text

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.paragraph(Region(2, canvas.height // 2 - 1, canvas.width - 4, 3), self.text, "", "centre")
