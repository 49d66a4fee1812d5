"""The sums behind tables and charts: which columns fit, where a line runs, and what stands under a bar."""

import re
from itertools import groupby
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from zv.controller.display.display import Chart, Grid, Series
from zv.controller.display.figures import CostBar, CostGraph, ScoreSheet
from zv.words.language import with_own_decimals

_WIDTHS = (20, 22, 24, 26, 28, 32, 36, 40, 44, 48, 56)
"""In em. `figures.css` has a class for each, which leaves a column out of a narrower grid."""
_LETTER, _TITLE_LETTER, _PADDING = 0.54, 0.46, 0.7  # em
_LONGEST_CELL = 26
"""A cell of more letters wraps."""
_LONGEST_WORD = 13
"""A word of more letters may break anywhere, or it would push the figures out of sight."""
_LETTERS_ACROSS_A_PHONE = 36
_MOST_ROUND_LABELS, _MOST_IN_WORDS = 12, 5


def breadth(text: str) -> int:
    """About how many ordinary letters take as much room."""
    return len(text) + sum(letter in "WM@%" or east_asian_width(letter) in "WF" for letter in text)


def has_wide_word(text: str) -> bool:
    return 2 * len(text) > _LONGEST_WORD and any(breadth(word) > _LONGEST_WORD for word in re.split("[ -]", text))


def column_classes(grid: Grid) -> list[str]:
    """Each column's classes. A spare one names the width from which it fits beside all that are less spare."""

    def width(at: int) -> float:
        title = max(map(len, grid.columns[at].title.split()), default=0) + 2 * grid.columns[at].sorted
        longest = min(_LONGEST_CELL, max((len(row.cells[at].text) for row in grid.rows), default=0))
        return max(title * _TITLE_LETTER, longest * _LETTER, 2.2 * bool(grid.columns[at].sorts)) + _PADDING

    classes = ["number" if column.numeric else "word" for column in grid.columns]
    needed = 2.0
    for at in sorted(range(len(classes)), key=lambda at: grid.columns[at].spare):
        needed += width(at)
        if grid.columns[at].spare:
            classes[at] += f" from{next((one for one in _WIDTHS if one >= needed), _WIDTHS[-1])}"
    return classes


def common_note(grid: Grid) -> str:
    """The note that several rows share, if there is no other. It is shown once."""
    notes = [row.note for row in grid.rows if row.note]
    return notes[0] if len(notes) > 1 and len(set(notes)) == 1 else ""


def has_long_names(sheet: ScoreSheet) -> bool:
    """Whether the names must stand on end to be whole on a phone."""
    longest_words = (max(map(breadth, name.split()), default=0) for name in sheet.names)
    return sum(max(letters, 5) for letters in longest_words) > _LETTERS_ACROSS_A_PHONE


class Curve(NamedTuple):
    series: Series
    points: str
    """In a box of 100 by 100."""
    latest: str


class Plot(NamedTuple):
    curves: list[Curve]
    """The one that ends highest comes first."""
    scale: tuple[str, ...]
    """The values at the top, in the middle and at the bottom."""
    last: int


def plot(chart: Chart) -> Plot:
    values = [value for series in chart.series for value in series.values]
    least = int(min(values) // 1)
    span = 2 * ceil((max(values) - least) / 2) or 2  # even, so that the middle is a whole number
    steps = max(len(series.values) for series in chart.series) - 1

    def curve(series: Series) -> Curve:
        spots = ((100 * at / steps, 100 - 100 * (value - least) / span) for at, value in enumerate(series.values))
        latest = with_own_decimals(f"{series.values[-1]:.1f}".removesuffix(".0"))
        return Curve(series, " ".join(f"{x:.1f},{y:.1f}" for x, y in spots), latest)

    curves = sorted(map(curve, chart.series), key=lambda one: -one.series.values[-1])
    return Plot(curves, (str(least + span), str(least + span // 2), str(least)), chart.first + steps)


def bars_by_round(graph: CostGraph) -> list[tuple[str, list[CostBar]]]:
    """Each round's bars, with what there is room to write under them."""
    rounds = [(number, list(bars)) for number, bars in groupby(graph.bars, lambda bar: bar.round)]
    label = graph.round_label if len(rounds) <= _MOST_IN_WORDS else "{round}"
    every = ceil(len(rounds) / _MOST_ROUND_LABELS)
    return [("" if at % every else label.format(round=number), bars) for at, (number, bars) in enumerate(rounds)]
