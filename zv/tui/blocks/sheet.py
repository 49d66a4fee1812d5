"""A score sheet: a row for each round, and four columns for each player. Players that do not fit stand below."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.figures import ScoreSheet, SheetCell, SheetEntry
from zv.game.places import leading_seats
from zv.tui.blocks.room import Needs
from zv.tui.canvas import Canvas, shorten
from zv.words.language import _, pgettext

_FRAME_ROWS = 3
"""The names, the headings and the totals."""
_LEAST_ROUNDS = 3


class SheetCursor(NamedTuple):
    cell: SheetCell
    typed: str
    point: Callable[[str], object]


class _Shape(NamedTuple):
    headings: tuple[str, ...]
    widths: tuple[int, ...]
    """Of a player's four columns, each with the space or the line before it."""
    margin: int
    """The width of the rounds' numbers."""
    across: int
    bands: int


def sheet_columns(sheet: ScoreSheet) -> Needs:
    """It is content with half of its players side by side, if they are more than four."""
    margin, players = len(str(len(sheet.rounds))), len(sheet.names)
    short, whole = (sum(_widths(sheet, headings)) for headings in reversed(_headings()))
    return Needs(margin + short * (players if players <= 4 else 3), margin + (whole + 2) * players, stretches=True)


def sheet_rows(sheet: ScoreSheet, width: int) -> Needs:
    bands, rounds = _shape(sheet, width).bands, len(sheet.rounds)
    return Needs(bands * (_FRAME_ROWS + min(rounds, _LEAST_ROUNDS)), bands * (_FRAME_ROWS + 2 * rounds + 2) - 1)


def rounds_in_sight(sheet: ScoreSheet, width: int, height: int) -> int:
    return max(1, min(len(sheet.rounds), height // _shape(sheet, width).bands - _FRAME_ROWS))


def draw_sheet(canvas: Canvas, sheet: ScoreSheet, first: int, cursor: SheetCursor | None = None) -> None:
    """Draw the rounds that fit, from the `first`."""
    shape = _shape(sheet, canvas.width)
    shown = range(first, first + rounds_in_sight(sheet, canvas.width, canvas.height))
    pitch = 2 if canvas.height >= sheet_rows(sheet, canvas.width).best else 1
    band_rows = _FRAME_ROWS + len(shown) * pitch + pitch - 1
    gap = 1 if canvas.height >= shape.bands * (band_rows + 1) - 1 else 0
    left = (canvas.width - shape.margin - shape.across * sum(shape.widths)) // 2
    for band in range(shape.bands):
        top = band * (band_rows + gap)
        rows = {round: top + 1 + (at + 1) * pitch for at, round in enumerate(shown)}
        canvas.fill(left, top + band_rows - 1, shape.margin + shape.across * sum(shape.widths), 1, "bar")
        for round, y in rows.items():
            canvas.line(left, y, shape.margin, str(round + 1), "quiet", "right")
        for at, seat in enumerate(range(len(sheet.names))[band * shape.across :][: shape.across]):
            area = Region(left + shape.margin + at * sum(shape.widths), top, sum(shape.widths), band_rows)
            _draw_player(canvas, area, sheet, seat, shape, rows, cursor)
    if len(shown) < len(sheet.rounds):
        canvas.more = (shown.start > 0, shown.stop < len(sheet.rounds))


def _draw_player(
    canvas: Canvas,
    area: Region,
    sheet: ScoreSheet,
    seat: int,
    shape: _Shape,
    rows: dict[int, int],
    cursor: SheetCursor | None,
) -> None:
    starts = accumulate(shape.widths, initial=area.x)
    columns = [Region(x + 1, 0, width - 1, 1) for x, width in zip(starts, shape.widths, strict=False)]
    for y in area.line_range:
        canvas.put(area.x, y, "│", "faint")
    leads = any(sheet.totals) and seat in leading_seats(sheet.totals)
    name_width = area.width - 1
    if seat == sheet.own:
        canvas.fill(area.x + 1, area.y, name_width, 1, "bar")
    ink = "news" if leads else "strong"
    canvas.line(area.x + 1, area.y, name_width, shorten(sheet.names[seat], name_width), ink, "centre")
    for column, heading in zip(columns, shape.headings, strict=True):
        canvas.line(column.x, area.y + 1, column.width, heading, "quiet", "right")
    canvas.line(area.x + 1, area.bottom - 1, name_width, str(sheet.totals[seat]), ink, "right")
    for round, y in rows.items():
        entry = sheet.rounds[round].entries[seat]
        exact = "good" if entry.exact else ""
        for column, number, ink in zip(columns, _numbers(entry), (exact, exact, exact, "strong"), strict=True):
            canvas.line(column.x, y, column.width, "" if number is None else str(number), ink, "right")
        if cursor:
            _draw_cells(canvas, y, columns, SheetCell(round, seat, "bid"), entry, cursor)
    if cursor and sheet.rounds[cursor.cell.round].dealer == seat:
        canvas.put(area.x + 1, area.bottom - 1, f" {_('dealer')} ", "nameplate")


def _draw_cells(
    canvas: Canvas, y: int, columns: list[Region], bid: SheetCell, entry: SheetEntry, cursor: SheetCursor
) -> None:
    """Make a player's two cells of one round places to write in."""
    for column, cell, number in ((columns[0], bid, entry.bid), (columns[1], bid._replace(part="took"), entry.took)):
        place = column.translate((0, y))
        if cell == cursor.cell:
            text = cursor.typed or ("_" if number is None else str(number))
            place = place.grow((0, 0, 0, max(0, len(text) - place.width)))
            canvas.fill(*place, "cursor")
            canvas.line(place.x, y, place.width, text, "cursor", "right")
        elif number is None:
            canvas.put(place.right - 1, y, "·", "faint")
        canvas.spot(place.grow((0, 0, 0, 1)), partial(cursor.point, cell.key))


def _numbers(entry: SheetEntry) -> tuple[int | None, ...]:
    return entry.bid, entry.took, entry.score, entry.total


def _headings() -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The headings in full, and so short that four players fit 80 columns."""
    short = _("bid"), pgettext("short heading", "took"), _("score"), pgettext("short heading", "sum")
    return (_("bid"), _("took"), _("score"), _("total")), short


def _widths(sheet: ScoreSheet, headings: tuple[str, ...]) -> tuple[int, ...]:
    numbers = [_numbers(entry) for line in sheet.rounds for entry in line.entries]
    longest = [max(len(str(one or 0)) for one in column) for column in zip(*numbers, strict=True)] or [0] * 4
    return tuple(1 + max(cell_len(heading), digits) for heading, digits in zip(headings, longest, strict=True))


def _shape(sheet: ScoreSheet, width: int) -> _Shape:
    """As few bands as can be; in those, the full headings if they fit, and what is left over spreads the columns."""
    margin, players = len(str(len(sheet.rounds))), len(sheet.names)
    whole, short = _headings()
    bands = ceil(players / max(1, (width - margin) // sum(_widths(sheet, short))))
    across = ceil(players / bands)
    room = (width - margin) // across
    headings = whole if sum(_widths(sheet, whole)) <= room else short
    widths = _widths(sheet, headings)
    spread = max(0, min(3, (room - sum(widths)) // len(widths)))
    return _Shape(headings, tuple(one + spread for one in widths), margin, across, bands)
