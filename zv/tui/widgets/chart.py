"""Charts, in glyphs that every terminal font has."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from zv.tui.canvas import Canvas, shorten


class Series(NamedTuple):
    label: str
    values: Sequence[float]
    ink: str


def draw_bar(canvas: Canvas, area: Region, share: float, ink: str) -> None:
    """An upright bar that fills this share of the area, in half cells."""
    halves = max(1, round(share * area.height * 2))
    for row in range(min(area.height, (halves + 1) // 2)):
        canvas.put(area.x, area.bottom - 1 - row, ("█" if halves - 2 * row > 1 else "▄") * area.width, ink)


def draw_lines(canvas: Canvas, area: Region, series: Sequence[Series], axis: str, first: int = 0) -> None:
    """Lines with their labels at the end, so that colour is not needed to tell them apart. Later lines lie on top."""
    values = [value for one in series for value in one.values]
    steps, rows = len(series[0].values) - 1, area.height - 2
    if steps < 1 or rows < max(3, len(series)):
        return
    low, high = min(0, *values), max(1, *values)
    gutter = max(len(f"{low:.0f}"), len(f"{high:.0f}")) + 1
    label_width = min(max(cell_len(one.label) for one in series), area.width // 3)
    left, width = area.x + gutter + 1, area.width - gutter - label_width - 3

    def row_of(value: float) -> int:
        return area.y + round((high - value) / (high - low) * (rows - 1))

    for y in range(area.y, area.y + rows):
        canvas.put(left - 1, y, "│", "faint")
    for value in (0, high, low):
        canvas.put(area.x, row_of(value), f"{value:>{gutter - 1}.0f} ", "soft")
        canvas.put(left - 1, row_of(value), "┤", "faint")
    canvas.put(left - 1, area.y + rows, "└" + "─" * width, "faint")
    canvas.line(left, area.bottom - 1, width, axis, "soft", "centre")
    canvas.put(left, area.bottom - 1, str(first), "soft")
    canvas.line(left + width - 4, area.bottom - 1, 4, str(first + steps), "soft", "right")

    for one in series:
        heights = [row_of(_between(one.values, column / (width - 1) * steps)) for column in range(width)]
        _draw_line(canvas, left, heights, one.ink)
    y = area.y - 1
    ranked = sorted(series, key=lambda one: -one.values[-1])
    for index, one in enumerate(ranked):
        y = min(max(y + 1, row_of(one.values[-1])), area.y + rows - len(ranked) + index)
        canvas.put(left + width + 1, y, shorten(one.label, label_width), one.ink)


def _between(values: Sequence[float], position: float) -> float:
    index = min(int(position), len(values) - 2)
    return values[index] + (values[index + 1] - values[index]) * (position - index)


def _draw_line(canvas: Canvas, left: int, heights: list[int], ink: str) -> None:
    for x, (before, after) in enumerate(pairwise([heights[0], *heights]), left):
        for y in range(min(before, after) + 1, max(before, after)):
            canvas.put(x, y, "│", ink)
        canvas.put(x, before, "╯" if after < before else "╮", ink)
        canvas.put(x, after, "─" if after == before else "╭" if after < before else "╰", ink)
