"""Widgets that paint canvases. Only what changed goes to the terminal."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any

from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from zv.tui.canvas import Canvas, Spot
from zv.tui.look import Look
from zv.tui.strip import LeanStrip
from zv.tui.theme import ThemedApp

_SLIP = 1
"""A click may slip by so many cells before it is a drag."""


class Part:
    """A canvas at some place in a widget. `painter` is called with it, and with what was last given to `show`."""

    def __init__(self, widget: "CanvasWidget | Board", painter: Callable[..., object], ground: str = "page") -> None:
        self.widget = widget
        self.painter = painter
        self.ground = ground
        self.region = Region()
        self.in_sight = True
        self.given: tuple[Any, ...] | None = None
        self._painted: Canvas | None = None
        self._look: Look | None = None
        self._strips: dict[int, Strip] = {}

    def show(self, *given: Any, compare: int | None = None) -> None:
        """Paint with these arguments, unless they are as before. With `compare`, only the first so many count."""
        before, self.given = self.given, given
        if before is None or before[:compare] != given[:compare] or self._is_stale():
            self.redraw()

    @property
    def canvas(self) -> Canvas:
        if self._painted is None or self._is_stale():
            self._painted = self._paint()
            self._look = self.widget.app.look
            self._strips = {}
        return self._painted

    def strip(self, y: int) -> Strip:
        canvas, look = self.canvas, self.widget.app.look
        if y not in self._strips:  # while a new layout is on its way, Textual may ask for more than the canvas has
            self._strips[y] = canvas.strip(y, look) if y < canvas.height else Strip.blank(canvas.width)
        return self._strips[y]

    def redraw(self) -> None:
        old = self._painted
        if old is None or self._is_stale() or not self.in_sight:
            self._painted = None
            if old and self.in_sight:
                self.widget.refresh()
            return
        self._painted = self._paint()
        if changed := self._painted.changed(old):
            self._strips = {y: strip for y, strip in self._strips.items() if y not in changed.line_range}
            self.widget.refresh(changed.translate(self.region.offset))

    def click(self, x: int, y: int) -> None:
        if spot := self._spot_at(x, y):
            spot.click()

    def hover(self, x: int, y: int) -> None:
        if (spot := self._spot_at(x, y)) and spot.hover:
            spot.hover()

    def dragged(self, start: Offset | None, end: Offset | None) -> None:
        """Called while the mouse is dragged within this part, and with None when its button goes down."""

    def wheeled(self, step: int) -> None:
        """Called when the mouse's wheel turns over this part."""

    def _spot_at(self, x: int, y: int) -> Spot | None:
        return self.canvas.spot_at(x - self.region.x, y - self.region.y) if self.region.contains(x, y) else None

    def _is_stale(self) -> bool:
        if (old := self._painted) is None:
            return False
        return (old.width, old.height) != self.region.size or self._look is not self.widget.app.look

    def _paint(self) -> Canvas:
        canvas = Canvas(*self.region.size, self.ground, shaded=self.widget.app.look.shaded)
        if self.given is not None and self.region.area:
            self.painter(canvas, *self.given)
        return canvas


class CanvasWidget(Widget, inherit_css=False):
    """A widget that is one part, as large as the style sheet makes it."""

    ALLOW_SELECT = False
    app: ThemedApp

    def __init__(
        self, painter: Callable[..., object], ground: str = "page", *, id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.part = Part(self, painter, ground)
        self.parts = [self.part]
        self.show = self.part.show

    def render_lines(self, crop: Region) -> list[Strip]:
        self.part.region = self.outer_size.region
        ground = self.app.look.style(self.part.ground)
        return [self.part.strip(y).crop_extend(crop.x, crop.right, ground) for y in crop.line_range]

    def on_click(self, event: events.Click) -> None:
        if self.screen.is_active:
            self.part.click(event.x, event.y)


class Board(Widget, inherit_css=False):
    """A widget of several parts, from left to right. Moving them needs no new layout, so a page opens at once."""

    ALLOW_SELECT = False
    app: ThemedApp

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._pressed_at: Offset | None = None
        self._was_dragged = False

    def place(self, places: Sequence[tuple[Part, Region]]) -> None:
        places = [(part, region) for part, region in places if region.area]
        if places == [(part, part.region) for part in self.parts]:
            return
        for part in self.parts:
            part.in_sight = False
        for part, region in places:
            part.region, part.in_sight = region, True
        self.parts = [part for part, _region in places]
        self.refresh()

    def float_at(self, area: Region) -> None:
        """Take only this area of the screen, so that what lies below stays in sight."""
        self.styles.position = "absolute"
        self.styles.offset = area.offset
        self.styles.width, self.styles.height = area.size

    def render_lines(self, crop: Region) -> list[Strip]:
        ground = self.app.look.style("page")
        rows = (
            [part.strip(y - part.region.y) for part in self.parts if y in part.region.line_range]
            for y in crop.line_range
        )
        return [
            (row[0] if len(row) == 1 else LeanStrip.join(row)).crop_extend(crop.x, crop.right, ground) for row in rows
        ]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_at, self._was_dragged = event.offset, False
        for part in self.parts:
            part.dragged(None, None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        start = self._pressed_at
        if not event.button or start is None:
            for part in self._parts_at(event.offset):
                part.hover(*event.offset)
        elif self._was_dragged or abs(event.x - start.x) > _SLIP or event.y != start.y:
            self._was_dragged = True
            for part in self._parts_at(start):
                part.dragged(start - part.region.offset, event.offset - part.region.offset)

    def on_click(self, event: events.Click) -> None:
        for part in () if self._was_dragged else self._parts_at(event.offset):
            part.click(*event.offset)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        for part in self._parts_at(event.offset):
            part.wheeled(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        for part in self._parts_at(event.offset):
            part.wheeled(-1)

    def _parts_at(self, offset: Offset) -> list[Part]:
        return [part for part in self.parts if self.screen.is_active and part.region.contains_point(offset)]


class Motion:
    """A short animation of one part. It only changes how things are drawn, so it never holds up a key."""

    FRAME = 1 / 30

    def __init__(self, part: Part) -> None:
        self._part = part
        self._timer: Timer | None = None
        self._start = self._seconds = 0.0

    @property
    def progress(self) -> float:
        """It goes from 0 to 1, slowing towards the end, and is 1 at rest."""
        left = 1 - (monotonic() - self._start) / self._seconds if self._timer else 0
        return 1 - max(left, 0) ** 2

    def start(self, seconds: float) -> None:
        self.stop()
        if self._part.widget.is_running:
            self._start, self._seconds = monotonic(), seconds
            self._timer = self._part.widget.set_interval(self.FRAME, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def _tick(self) -> None:
        if self.progress == 1:
            self.stop()
        self._part.redraw()
