"""Every block, drawn on a canvas."""

from rich.cells import cell_len
from textual.geometry import Offset, Region

from zv.controller.display import display as d
from zv.controller.text.lines import Line
from zv.tui.canvas import Canvas, shorten, wrap, wrap_name
from zv.tui.drawing.cards import draw_fan
from zv.tui.drawing.chart import draw_chart
from zv.tui.drawing.log import draw_log
from zv.tui.drawing.qr import draw_qr, qr_rows
from zv.tui.drawing.seating import draw_seating, seating_rows
from zv.tui.drawing.sparks import draw_sparks
from zv.tui.look import SERIES
from zv.tui.table.ring import draw_chairs
from zv.tui.table.seats import draw_trick


def rows_of(block: d.Block, width: int, spare: int) -> int:
    """The height of a block. One that can have any height may take the `spare` rows."""
    match block:
        case d.Text() | d.FactList():
            return sum(len(wrap(line.text, width - 2)) for line in lines_of(block))
        case d.Headline(lines, _festive, podium):
            return (5 if podium else 2 if spare else 0) + sum(len(wrap(line.text, width - 2)) for line in lines)
        case d.Grid():
            return _count(block.caption, block.totals) + _head_rows(block, width) + len(block.rows)
        case d.Chart():
            return max(len(block.series) + 2, 7, min(spare, 18))
        case d.Cards():
            return (9 if spare >= 15 else 7 if spare >= 10 else 5) + _count(block.caption, block.note)
        case d.Chairs():
            return 20 if spare >= 15 else 13 if spare >= 10 else 8 if spare >= 8 else 6
        case d.Seating(tables):
            return seating_rows(tables, width)
        case d.LoneTrick():
            return max(8, min(spare, 13))
        case d.QrCode(url):
            return qr_rows(url, width)
        case d.LogBlock():
            return 5
    return 0


def draw_block(canvas: Canvas, block: d.Block) -> None:
    match block:
        case d.Text() | d.FactList():
            y = 0
            for line in lines_of(block):
                y = canvas.paragraph(Region(1, y, canvas.width - 2, canvas.height - y), *line)
        case d.Headline():
            draw_headline(canvas, block)
        case d.Grid():
            _draw_grid(canvas, block)
        case d.Chart():
            draw_chart(canvas, block)
        case d.Cards(faces, caption, note):
            canvas.line(1, 0, canvas.width - 2, caption, "news")
            draw_fan(canvas, Region(1, _count(caption), canvas.width - 2, canvas.height - _count(caption, note)), faces)
            canvas.line(1, canvas.height - 1, canvas.width - 2, note, "quiet", "centre")
        case d.Chairs(chairs):
            draw_chairs(canvas, chairs)
        case d.Seating(tables):
            draw_seating(canvas, tables)
        case d.LoneTrick(scene):
            canvas.fill(0, 0, canvas.width, canvas.height, "felt")
            draw_trick(canvas, scene)
        case d.QrCode(url):
            draw_qr(canvas, url)
        case d.LogBlock(lines):
            draw_log(canvas, Region(0, 0, canvas.width, canvas.height), lines)


def draw_headline(canvas: Canvas, headline: d.Headline, cheered: float = 1) -> None:
    """Confetti flies while `cheered` goes from 0 to 1."""
    canvas.fill(0, 0, canvas.width, canvas.height, "felt")
    rows = sum(len(wrap(line.text, canvas.width - 2)) for line in headline.lines)
    y = 0 if headline.podium else (canvas.height - rows) // 2
    for line in headline.lines:
        y = canvas.paragraph(Region(1, y, canvas.width - 2, canvas.height - y), *line, align="centre")
    width = min(22, (canvas.width - 2) // 3)
    for place, step in enumerate(headline.podium):
        x, top = (canvas.width - width) // 2 + (0, -width, width)[place], canvas.height - 3 + place
        canvas.line(x, top - 1, width, shorten(step.label, width), "strong", "centre")
        canvas.fill(x, top, width, 3, "nameplate" if place else "blessed")
        canvas.line(x, top, width, step.text, "", "centre")
    if headline.festive:
        middle = Offset(canvas.width // 2, canvas.height // 2)
        draw_sparks(canvas, middle, min(cheered, 0.999), reach=canvas.width // 2, stay=True)


def lines_of(block: d.Text | d.FactList) -> list[Line]:
    if isinstance(block, d.FactList):
        return [Line(f"{fact.label}  {fact.text}", fact.kind) for fact in block.facts]
    return [Line(block.heading, "news"), *block.lines] if block.heading else [*block.lines]


def _count(*lines: object) -> int:
    """The rows that these lines take, where an empty one takes none."""
    return sum(1 for line in lines if line)


def _widths(grid: d.Grid, width: int) -> list[int]:
    """Figures are never cut. Titles break first, then names give way; what is left over spreads the columns."""
    rows = [row.cells for row in grid.rows] + ([grid.totals] if grid.totals else [])
    bare = [1 + max((cell_len(row[at].text) for row in rows), default=0) for at in range(len(grid.columns))]
    widths = [max(least, 1 + cell_len(column.title)) for least, column in zip(bare, grid.columns, strict=True)]
    floors = [least if column.numeric else min(least, 8) for least, column in zip(bare, grid.columns, strict=True)]
    while sum(widths) > width - 2 and widths != floors:
        widths[max(range(len(widths)), key=lambda at: widths[at] - floors[at])] -= 1
    figures = [at for at, column in enumerate(grid.columns) if column.numeric and at]
    for at in figures * min(6, (width - 2 - sum(widths)) // max(len(figures), 1)):
        widths[at] += 1
    if names := [at for at, column in enumerate(grid.columns) if not column.numeric]:
        widths[names[0]] += max(0, width - 2 - sum(widths))
    return widths


def _head_rows(grid: d.Grid, width: int) -> int:
    titles = [(one.title, room) for one, room in zip(grid.columns, _widths(grid, width), strict=True) if one.title]
    return max((len(wrap_name(title, room - 1)) for title, room in titles), default=0)


def _draw_grid(canvas: Canvas, grid: d.Grid) -> None:
    widths = _widths(grid, canvas.width)
    head = _head_rows(grid, canvas.width)
    left = max(0, (canvas.width - sum(widths) - 1) // 2)

    def draw_row(y: int, cells: list[tuple[str, str]], ground: str = "") -> None:
        x = left
        if ground:
            canvas.fill(x, y, sum(widths) + 1, 1, ground)
        for (text, ink), column, width in zip(cells, grid.columns, widths, strict=True):
            canvas.line(x + 1, y, width - 1, shorten(text, width - 1), ink, "right" if column.numeric else "left")
            x += width

    y = _count(grid.caption)
    canvas.line(0, 0, canvas.width, grid.caption, "quiet", "centre")
    titles = [
        ([""] * head + wrap_name(one.title, room - 1))[-head:] for one, room in zip(grid.columns, widths, strict=True)
    ]
    inks = ["quiet" if column.seat is None else SERIES[column.seat % len(SERIES)] for column in grid.columns]
    for line in range(head):
        draw_row(y + line, [(title[line], ink) for title, ink in zip(titles, inks, strict=True)])
    for at, row in enumerate(grid.rows, y + head):
        draw_row(at, list(row.cells), "panel" if row.own else "")
    if grid.totals:
        draw_row(y + head + len(grid.rows), list(grid.totals), "bar")
