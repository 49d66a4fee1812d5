"""The whole score sheet, with a chart of the totals."""

from itertools import accumulate

from textual.geometry import Region

from zv.tui.canvas import Canvas, wrap_name
from zv.tui.keys import Key
from zv.tui.look import SERIES
from zv.tui.scene import Scene
from zv.tui.screens.page import Page, Places
from zv.tui.widgets.chart import Series, draw_lines
from zv.tui.widgets.scrolled import Scrolled
from zv.words.language import _

_ROUND_WIDTH, _HEAD_ROWS, _CHART_ROWS = 5, 4, 9


def draw_totals(canvas: Canvas, area: Region, scene: Scene) -> None:
    series = [
        Series(name, [0, *accumulate(row.scores[seat] for row in scene.sheet)], SERIES[seat])
        for seat, name in enumerate(scene.names)
    ]
    if scene.view.seat is not None:
        series.append(series.pop(scene.view.seat))
    draw_lines(canvas, area, series, _("total after each round"))


class SheetScreen(Page[None]):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        pairs = (pair for row in scene.sheet for pair in zip(row.points, row.bids, strict=True))
        self._widest = max((len(f"{points}/{bid}") for points, bid in pairs), default=0)
        self.rounds = Scrolled(lambda width: len(scene.sheet) * self._rows_per_round(width), self._draw_round)
        self.rounds.top = 2 * len(scene.sheet)
        self.parts = [self.rounds]

    def heading(self) -> str:
        return _("Score sheet")

    def keys(self) -> list[Key]:
        return [*self.rounds.keys(), Key("enter s", self.close, "Enter", _("OK"))]

    def places(self, width: int, height: int) -> Places:
        return {self.rounds: self._area(width, height)}

    def draw(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        area, scene = self._area(canvas.width, canvas.height), self.scene
        pitch = self._pitch(area.width)
        if not self.app.banner(self):
            canvas.line(
                canvas.width // 3, 0, canvas.width * 2 // 3 - 1, _("points/bid, then the score"), "soft", "right"
            )
        canvas.fill(area.x, area.bottom, area.width, 1, "bar")
        canvas.put(area.x + 1, area.bottom, "=", "strong")
        for seat, name in enumerate(scene.names):
            x, lines = area.x + _ROUND_WIDTH + seat * pitch, wrap_name(name, pitch - 1)
            for y, line in enumerate(lines, area.y - 1 - len(lines)):
                canvas.line(x, y, pitch, line, SERIES[seat], "right")
            canvas.line(x, area.bottom, pitch, str(scene.view.totals[seat]), "strong", "right")
        canvas.put(area.x, area.y - 1, "─" * area.width, "faint")
        if not scene.sheet:
            canvas.line(0, area.bottom + 2, canvas.width, _("No round has been scored yet."), "soft", "centre")
        draw_totals(
            canvas, Region(area.x, area.bottom + 2, area.width, min(20, canvas.height - area.bottom - 3)), scene
        )

    def _area(self, width: int, height: int) -> Region:
        inner = min(width, _ROUND_WIDTH + 2 + 16 * max(4, self.scene.view.players))
        lines = max(1, len(self.scene.sheet) * self._rows_per_round(inner))
        chart = max(_CHART_ROWS, height // 3) if height >= 24 else 0
        return Region((width - inner) // 2, _HEAD_ROWS, inner, min(lines, height - _HEAD_ROWS - 3 - chart))

    def _pitch(self, width: int) -> int:
        return (width - _ROUND_WIDTH - 2) // self.scene.view.players

    def _rows_per_round(self, width: int) -> int:
        """Scores get a row of their own if the widest figures do not fit side by side."""
        return 1 if self._widest + 6 <= self._pitch(width) else 2

    def _draw_round(self, canvas: Canvas, index: int, y: int) -> None:
        rows, pitch = self._rows_per_round(canvas.width), self._pitch(canvas.width)
        number, part = divmod(index, rows)
        row = self.scene.sheet[number]
        if part == 0:
            canvas.line(0, y, _ROUND_WIDTH - 1, str(number + 1), "soft", "right")
        for seat, (points, bid, score) in enumerate(zip(row.points, row.bids, row.scores, strict=True)):
            x, exact = _ROUND_WIDTH + seat * pitch, points == bid
            if part == 0:
                canvas.line(x, y, pitch - 4 * (rows == 1), f"{points}/{bid}", "good" if exact else "soft", "right")
            if part == rows - 1:
                canvas.line(x, y, pitch, str(score), "good" if exact else "", "right")
