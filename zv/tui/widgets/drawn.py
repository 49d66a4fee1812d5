"""A widget that paints a canvas. Only what changed goes to the terminal."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from zv.tui.canvas import Canvas
from zv.tui.look import Look
from zv.tui.theme import ThemedApp


class Drawn(Widget):
    """`painter` gets a canvas, and what was last given to `show`."""

    ALLOW_SELECT = False
    app: ThemedApp

    def __init__(
        self, painter: Callable[..., object], ground: str = "page", *, id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.painter, self.ground = painter, ground
        self.given: tuple[Any, ...] | None = None
        self._painted: Canvas | None = None
        self._look: Look | None = None
        self._strips: dict[int, Strip] = {}

    def show(self, *given: Any, same: int | None = None) -> None:
        """Nothing is painted if the arguments, or with `same` the first so many, are as before."""
        before, self.given = self.given, given
        if before is None or before[:same] != given[:same] or self._is_stale():
            self.redraw()

    @property
    def canvas(self) -> Canvas:
        if self._painted is None or self._is_stale():
            self._painted, self._look, self._strips = self._paint(), self.app.look, {}
        return self._painted

    def redraw(self) -> None:
        old = self._painted
        if old is None:
            return
        if self._is_stale():
            self._painted = None
            self.refresh()
            return
        self._painted = self._paint(old.width, old.height)
        if changed := self._painted.changed(old):
            self._strips = {y: strip for y, strip in self._strips.items() if y not in changed.line_range}
            self.refresh(changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas, look, strips = self.canvas, self.app.look, self._strips
        # While a new layout is on its way, Textual may ask for more than the canvas has.
        for y in crop.line_range:
            if y not in strips:
                strips[y] = canvas.strip(y, look) if y < canvas.height else Strip([])
        return [strips[y].crop_extend(crop.x, crop.right, look.style(self.ground)) for y in crop.line_range]

    def on_click(self, event: events.Click) -> None:
        if self.screen.is_active and (click := self.canvas.action_at(event.x, event.y)):
            click()

    def _is_stale(self) -> bool:
        old = self._painted
        return old is not None and ((old.width, old.height) != self.outer_size or self._look is not self.app.look)

    def _paint(self, *size: int) -> Canvas:
        width, height = size or self.outer_size
        canvas = Canvas(width, height, self.ground, shaded=self.app.look.shaded)
        if self.given is not None and width and height:
            self.painter(canvas, *self.given)
        return canvas


class Motion:
    """A short animation. It only changes how things are drawn, so it never holds up a key."""

    FRAME = 1 / 30

    def __init__(self, widget: Widget, redraw: Callable[[], object]) -> None:
        self._widget, self._redraw = widget, redraw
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
        self._redraw()
