"""The base of every widget: it paints a canvas, and only what changed goes to the terminal."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from zv.tui.canvas import Action, Canvas

if TYPE_CHECKING:
    from zv.tui.app import ZvApp


class Drawn(Widget):
    """Override `draw`, or pass a function that draws."""

    ALLOW_SELECT = False
    app: ZvApp

    class Clicked(Message):
        def __init__(self, action: Action) -> None:
            super().__init__()
            self.action = action

    def __init__(self, painter: Callable[[Canvas], None] | None = None, ground: str = "page") -> None:
        super().__init__()
        self.painter, self.ground = painter, ground
        self.extent = Size(0, 0)
        """Set by the page that places this widget."""
        self._painted: Canvas | None = None
        self._strips: dict[int, Strip] = {}

    def draw(self, canvas: Canvas) -> None:
        if self.painter:
            self.painter(canvas)

    @property
    def canvas(self) -> Canvas:
        if self._painted is None or (self._painted.width, self._painted.height) != self.extent:
            self._painted, self._strips = self._paint(), {}
        return self._painted

    def redraw(self) -> None:
        old = self._painted
        if old is None or (old.width, old.height) != self.extent:
            self.forget()
            return
        self._painted = self._paint()
        if changed := self._painted.changed(old):
            self._strips = {y: strip for y, strip in self._strips.items() if y not in changed.line_range}
            self.refresh(changed)

    def forget(self) -> None:
        """Paint everything anew when it is next shown."""
        if self._painted is not None:
            self._painted = None
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas, look, strips = self.canvas, self.app.look, self._strips
        # While a new layout is on its way, Textual may ask for more than the canvas has.
        for y in crop.line_range:
            if y not in strips:
                strips[y] = canvas.strip(y, look) if y < canvas.height else Strip([])
        return [strips[y].crop_extend(crop.x, crop.right, look.style(self.ground)) for y in crop.line_range]

    def on_unmount(self) -> None:
        """A closed page lingers until the next full garbage collection; its canvases need not."""
        self._painted, self._strips = None, {}

    def on_click(self, event: events.Click) -> None:
        if action := self.canvas.action_at(event.x, event.y):
            self.post_message(self.Clicked(action))

    def _paint(self) -> Canvas:
        canvas = Canvas(*self.extent, self.ground)
        self.draw(canvas)
        return canvas


class Motion:
    """A short animation of one widget. It only changes how things are drawn, so it never holds up a key."""

    FRAME = 1 / 30

    def __init__(self, widget: Drawn) -> None:
        self._widget = widget
        self._timer: Timer | None = None
        self._start = self._seconds = 0.0

    @property
    def progress(self) -> float:
        """From 0 to 1, slowing towards the end; 1 at rest."""
        left = 1 - (monotonic() - self._start) / self._seconds if self._timer else 0
        return 1 - max(left, 0) ** 2

    def start(self, seconds: float) -> None:
        self.stop()
        if self._widget.is_running:
            self._start, self._seconds = monotonic(), seconds
            self._timer = self._widget.set_interval(self.FRAME, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def _tick(self) -> None:
        if self.progress == 1:
            self.stop()
        if self._widget.extent:
            self._widget.redraw()
