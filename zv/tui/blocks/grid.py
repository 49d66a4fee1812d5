"""A grid: as it stands, or as a list with a cursor. Figures are never cut: spare columns go, and then names shrink."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import Column, Grid, Row
from zv.tui.blocks.room import Needs, window_top
from zv.tui.canvas import Align, Canvas, shorten, wrap

_SHORTEST_NAME = 11
_WIDEST_GAP = 5
_LEAST_ROWS = 3
_FEW_ROWS = 10


class ListCursor(NamedTuple):
    pointed: str
    top: int
    """The first row that was in sight the last time."""
    point: Callable[[str], object]
    choose: Callable[[str], object]
    sort: Callable[[str], object]


class _Measure(NamedTuple):
    """The widths of one column."""

    least: int
    """With its names shortened."""
    whole: int
    """With its title on two lines."""
    best: int


def grid_columns(grid: Grid) -> Needs:
    measures = _measures(grid)
    needed = [one.least + 1 for one, column in zip(measures, grid.columns, strict=True) if not column.spare]
    return Needs(sum(needed), sum(one.whole + 2 for one in measures), stretches=True)


def grid_rows(grid: Grid, width: int) -> Needs:
    head, rows = len(_titles(grid, _fitted(grid, width))), len(grid.rows)
    if grid.action or grid.long:
        return Needs(head + min(rows, _LEAST_ROWS), head + rows * (2 if rows <= _FEW_ROWS else 1))
    return Needs(head + rows, head + 2 * rows)


def draw_grid(canvas: Canvas, grid: Grid, cursor: ListCursor | None = None) -> int:
    """Draw the rows that fit, and return the index of the first. They stand a line apart if there is room."""
    widths = _fitted(grid, canvas.width)
    gap = max(1, min(_WIDEST_GAP, (canvas.width - 1 - sum(widths.values())) // max(len(widths) - 1, 1)))
    used = sum(widths.values()) + gap * (len(widths) - 1)
    places, x = {}, 1 if grid.action or grid.long else max(1, (canvas.width - used) // 2)
    for at, width in widths.items():
        places[at], x = Region(x, 0, width, 1), x + width + gap
    titles = _titles(grid, widths)
    for y, line in enumerate(titles):
        for at, title in line.items():
            column = grid.columns[at]
            canvas.line(places[at].x, y, widths[at], title, "news" if column.sorted else "quiet", _align(column))
            if cursor and column.sorts:
                canvas.spot(places[at].translate((0, y)), partial(cursor.sort, column.sorts))
    room = canvas.height - len(titles)
    pitch = 2 if room >= 2 * len(grid.rows) else 1
    pointed = next((at for at, row in enumerate(grid.rows) if cursor and row.key == cursor.pointed), None)
    top = 0 if cursor is None or pointed is None else window_top(cursor.top, pointed, pointed + 1, room, len(grid.rows))
    for at, row in enumerate(grid.rows[top : top + room], top):
        y = len(titles) + (at - top + 1) * pitch - 1
        _draw_row(canvas, y, grid, row, places, is_pointed=at == pointed)
        if cursor:
            area = Region(0, y, canvas.width, 1)
            canvas.spot(area, partial(cursor.choose, row.key), hover=partial(cursor.point, row.key))
    if len(grid.rows) > room:
        canvas.more = (top > 0, top + room < len(grid.rows))
    return top


def _draw_row(canvas: Canvas, y: int, grid: Grid, row: Row, places: dict[int, Region], *, is_pointed: bool) -> None:
    if is_pointed or row.own:
        canvas.fill(0, y, canvas.width, 1, "cursor" if is_pointed else "bar")
    if is_pointed:
        canvas.put(0, y, "►")
    for at, place in places.items():
        text, kind = row.cells[at]
        ink = "cursor" if is_pointed else "strong" if row.own and kind == "plain" else kind
        canvas.line(place.x, y, place.width, shorten(text, place.width), ink, _align(grid.columns[at]))


def _align(column: Column) -> Align:
    return "right" if column.numeric else "left"


def _title(column: Column) -> str:
    return column.title + ("\N{NO-BREAK SPACE}▼" if column.sorted else "")


@lru_cache(maxsize=16)
def _measures(grid: Grid) -> list[_Measure]:
    measures = []
    for at, column in enumerate(grid.columns):
        lengths = {cell_len(row.cells[at].text) for row in grid.rows} or {0}
        title = _title(column)
        folded = next(width for width in range(cell_len(title) + 1) if _folds_to(title, width))
        has_names = not column.numeric and not all(row.cells[at].text[:1].isdigit() for row in grid.rows)
        least = min(max(lengths), _SHORTEST_NAME) if has_names and column.title else max(lengths)
        measures.append(_Measure(max(least, folded), max(*lengths, folded), max(*lengths, cell_len(title))))
    return measures


def _folds_to(title: str, width: int) -> bool:
    """Whether a title fits this width on two lines, with its words whole."""
    return max(map(cell_len, title.split(" "))) <= width and len(wrap(title, width)) <= 2


@lru_cache(maxsize=16)
def _fitted(grid: Grid, width: int) -> dict[int, int]:
    """The width of each column that is shown, by its index. An empty column is left out."""
    measures = dict(enumerate(_measures(grid)))
    measures = {at: one for at, one in measures.items() if one.best}
    if sum(one.best + 2 for one in measures.values()) <= width:
        return {at: one.best for at, one in measures.items()}
    widths = {at: one.whole for at, one in measures.items()}
    spare = sorted((at for at in widths if grid.columns[at].spare), key=lambda at: (grid.columns[at].spare, at))
    while spare and sum(widths.values()) + len(widths) > width:
        del widths[spare.pop()]
    while sum(widths.values()) + len(widths) > width:
        widths[max(widths, key=lambda at: widths[at] - measures[at].least)] -= 1
    return widths


def _titles(grid: Grid, widths: dict[int, int]) -> list[dict[int, str]]:
    """Each line of titles, by column."""
    folded = {at: wrap(_title(grid.columns[at]), width) for at, width in widths.items() if grid.columns[at].title}
    lines = max(map(len, folded.values()), default=0)
    return [{at: parts[line] for at, parts in folded.items() if -line <= len(parts)} for line in range(-lines, 0)]
