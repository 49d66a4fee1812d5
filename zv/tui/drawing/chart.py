"""Charts, in glyphs that every terminal font has."""

from itertools import pairwise
from math import ceil, floor

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import Chart
from zv.tui.canvas import Canvas, shorten
from zv.tui.look import SERIES

_MARKS = "●■▲×○+"
"""Each seat has a mark, so that colour is not needed to tell them apart."""
_WIDEST_STEP = 36


def draw_bar(canvas: Canvas, area: Region, share: float, ink: str) -> None:
    """Draw an upright bar that fills this share of the area, in half cells."""
    halves = max(1, round(share * area.height * 2))
    for row in range(min(area.height, (halves + 1) // 2)):
        canvas.put(area.x, area.bottom - 1 - row, ("█" if halves - 2 * row > 1 else "▄") * area.width, ink)


def draw_chart(canvas: Canvas, chart: Chart) -> None:
    """Draw a mark for each real value, with a faint trail between. Marks that coincide stand side by side."""
    series = chart.series
    rows = canvas.height - 2
    values = [value for one in series for value in one.values]
    steps = max(len(one.values) for one in series) - 1
    low, high = floor(min(values)), max(ceil(max(values)), floor(min(values)) + 1)
    gutter = max(len(f"{low:.0f}"), len(f"{high:.0f}")) + 1
    label_width = min(max(cell_len(one.label) for one in series), canvas.width // 4)
    room = canvas.width - gutter - label_width - len(series) - 8
    width = min(room, steps * _WIDEST_STEP)
    left = (room - width) // 2 + gutter + 3

    def row_of(value: float) -> int:
        return round((high - value) / (high - low) * (rows - 1))

    def column_of(step: int) -> int:
        return left + round(step * width / steps)

    for y in range(rows):
        canvas.put(left - 2, y, "│", "faint")
    for value in (0, high, low) if low < 0 < high else (high, low):
        canvas.put(left - 2 - gutter, row_of(value), f"{value:>{gutter - 1}.0f} ", "quiet")
        canvas.put(left - 2, row_of(value), "┤", "faint")
    canvas.put(left - 2, rows, "└" + "─" * (width + len(series) + 1), "faint")
    every = ceil(5 * steps / width)
    for step in range(0, steps + 1, every):
        canvas.put(column_of(step), rows, str(chart.first + step), "quiet")
    canvas.line(0, rows + 1, canvas.width, chart.caption, "quiet", "centre")

    places = [[(column_of(step), row_of(value)) for step, value in enumerate(one.values)] for one in series]
    for one, points in zip(series, places, strict=True):
        for x, y in points:
            free = next((x + shift for shift in range(len(series)) if canvas.is_blank(x + shift, y)), x)
            canvas.put(free, y, _MARKS[one.seat % len(_MARKS)], SERIES[one.seat % len(SERIES)])
    for one, points in zip(series, places, strict=True):
        for (x0, y0), (x1, y1) in pairwise(points):
            for x in range(x0 + 2 + one.seat % 2, x1 - 1, 2):
                if canvas.is_blank(x, y := round(y0 + (y1 - y0) * (x - x0) / (x1 - x0))):
                    canvas.put(x, y, "·", SERIES[one.seat % len(SERIES)])
    ranked = sorted(series, key=lambda one: -one.values[-1])
    y = -1
    for index, one in enumerate(ranked):
        y = min(max(y + 1, row_of(one.values[-1])), rows - len(ranked) + index)
        label = f"{_MARKS[one.seat % len(_MARKS)]} {shorten(one.label, label_width)}"
        canvas.put(left + width + len(series) + 2, y, label, SERIES[one.seat % len(SERIES)])
