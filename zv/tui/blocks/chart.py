"""Charts, in glyphs that every terminal font has."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from math import ceil, floor

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import Chart, Series
from zv.controller.display.figures import CostGraph
from zv.tui.canvas import Canvas, shorten
from zv.tui.look import SERIES

_MARKS = "●■▲×○+"
"""Without colours, each seat's line is made of its own mark."""

Points = dict[tuple[int, int], int]
"""The seat whose line goes through each point."""


def draw_bar(canvas: Canvas, area: Region, share: float, ink: str) -> None:
    """Draw an upright bar that fills this share of the area, in half cells."""
    halves = max(1, round(share * area.height * 2))
    for row in range(min(area.height, (halves + 1) // 2)):
        canvas.put(area.x, area.bottom - 1 - row, ("█" if halves - 2 * row > 1 else "▄") * area.width, ink)


def least_chart_rows(chart: Chart) -> int:
    return max(len(chart.series), 4) + 1


def draw_chart(canvas: Canvas, chart: Chart) -> None:
    """Draw each series as an unbroken line, with its name at its end. The best lies on top."""
    ranked = sorted(chart.series, key=lambda one: -one.values[-1])
    rows = canvas.height - 1
    values = [value for one in ranked for value in one.values]
    low, high = floor(min(values)), max(ceil(max(values)), floor(min(values)) + 1)
    name_width = (
        min(max(cell_len(one.label) for one in ranked), max(4, canvas.width // 3 - 1)) if len(ranked) > 1 else 0
    )
    left = max(len(str(low)), len(str(high))) + 2
    width = canvas.width - left - (name_width + 3 if name_width else 0)
    steps = max(len(one.values) for one in ranked) - 1
    fine = 2 if canvas.shaded else 1  # points to a row

    def height_of(value: float) -> float:
        return (high - value) / (high - low) * (rows * fine - 1)

    def column_of(step: int) -> int:
        return left + round(step * (width - 1) / steps)

    for y in range(rows):
        canvas.put(left - 1, y, "│", "faint")
    middle = 0 if low < 0 < high else (low + high) // 2
    for value in (middle, high, low) if rows > 6 else (high, low):
        y = round(height_of(value)) // fine
        canvas.put(canvas.put(0, y, f"{value:>{left - 2}} ", "quiet"), y, "┤", "faint")
    canvas.put(left - 1, rows, "└" + "─" * width, "faint")
    for step in range(steps, -1 if chart.first else 0, -ceil(5 * steps / width)) if chart.numbered else ():
        label = str(chart.first + step)
        canvas.put(min(column_of(step), canvas.width - len(label)), rows, label, "quiet")

    points: Points = {}
    for one in reversed(ranked):
        corners = [(column_of(step), height_of(value)) for step, value in enumerate(one.values)]
        points |= dict.fromkeys(_line_through(corners), one.seat)
    (_draw_in_halves if canvas.shaded else _draw_in_marks)(canvas, points)
    if name_width:
        ends = [round(height_of(one.values[-1])) // fine for one in ranked]
        _draw_names(canvas, Region(left + width + 1, 0, name_width + 2, rows), ranked, ends, chart.leaders)


def draw_sparkline(canvas: Canvas, series: Series) -> None:
    """Draw the shape of a series' latest values, without axes."""
    values = series.values[-canvas.width :]
    low, high = min(values), max(values)
    heights = canvas.height * (2 if canvas.shaded else 1) - 1
    corners = [
        (round(step * (canvas.width - 1) / (len(values) - 1)), (high - value) / (high - low or 1) * heights)
        for step, value in enumerate(values)
    ]
    (_draw_in_halves if canvas.shaded else _draw_in_marks)(canvas, dict.fromkeys(_line_through(corners), series.seat))


def draw_cost_graph(canvas: Canvas, graph: CostGraph, pointed: str, point: Callable[[str], object]) -> None:
    """Draw a bar for each decision. A game with more of them than fit shows those around the one that is pointed at."""
    rows = canvas.height - 2
    left = len(f"{graph.top:.0f}") + 1
    room = canvas.width - left
    at = next((at for at, bar in enumerate(graph.bars) if bar.key == pointed), 0)
    first = max(0, min(at - room // 2, len(graph.bars) - room))
    bars = graph.bars[first : first + room]
    pitch = min(room // len(bars), 5)
    wide = max(1, pitch - 1)
    canvas.put(0, 0, f"{graph.top:.0f}", "quiet")
    canvas.put(left - 2, rows - 1, "0", "quiet")
    x = left
    rounds = {number: list(run) for number, run in groupby(bars, lambda bar: bar.round)}
    has_room = all(cell_len(graph.round_label.format(round=at)) < len(some) * pitch for at, some in rounds.items())
    for number, some in rounds.items():
        label = graph.round_label.format(round=number) if has_room else str(number)
        canvas.put(x, rows + 1, f"│{label}" if len(label) < len(some) * pitch else "│", "quiet")
        for bar in some:
            canvas.put(x, rows, "─" * pitch, "faint")
            if bar.kind != "good":
                draw_bar(canvas, Region(x, 0, wide, rows), bar.cost / graph.top, bar.kind)
            if bar.key == pointed:
                canvas.put(x + (wide - 1) // 2, rows, "▲", "strong")
            canvas.spot(Region(x, 0, pitch, canvas.height), partial(point, bar.key))
            x += pitch


def _line_through(corners: Sequence[tuple[int, float]]) -> Iterator[tuple[int, int]]:
    """Every point of a line, so that each touches the next."""
    for (x0, y0), (x1, y1) in pairwise(corners):
        steps = max(x1 - x0, abs(round(y1) - round(y0)), 1)
        for step in range(steps + 1):
            yield x0 + round((x1 - x0) * step / steps), round(round(y0) + (round(y1) - round(y0)) * step / steps)


def _draw_in_halves(canvas: Canvas, points: Points) -> None:
    for x, y in {(x, half // 2) for x, half in points}:
        upper, lower = (None if seat is None else _ink(seat) for seat in map(points.get, ((x, 2 * y), (x, 2 * y + 1))))
        if upper and lower and upper != lower:
            canvas.pixels(x, y, upper, lower)
        else:
            canvas.put(x, y, "█" if upper and lower else "▀" if upper else "▄", upper or lower or "")


def _draw_in_marks(canvas: Canvas, points: Points) -> None:
    for (x, y), seat in points.items():
        canvas.put(x, y, _MARKS[seat % len(_MARKS)], _ink(seat))


def _draw_names(
    canvas: Canvas, area: Region, ranked: Sequence[Series], ends: Sequence[int], leaders: Sequence[int]
) -> None:
    y = -1
    for index, (one, end) in enumerate(zip(ranked, ends, strict=True)):
        y = min(max(y + 1, end), area.height - len(ranked) + index)
        canvas.put(area.x, y, "■" if canvas.shaded else _MARKS[one.seat % len(_MARKS)], _ink(one.seat))
        canvas.put(area.x + 2, y, shorten(one.label, area.width - 2), "news" if one.seat in leaders else "")


def _ink(seat: int) -> str:
    return SERIES[seat % len(SERIES)]
