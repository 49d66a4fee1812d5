"""Every block of a page: the room that it needs, and which function draws it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display import display as d
from zv.controller.display import figures as f
from zv.controller.display.panels import is_list
from zv.tui.blocks import banners, chairs, chart, facts, grid, menu, sheet
from zv.tui.blocks.qr import draw_qr
from zv.tui.blocks.room import Needs, exactly, window_top
from zv.tui.blocks.seating import draw_seating, seating_rows
from zv.tui.canvas import Canvas, Click, wrap
from zv.tui.drawing.cards import SIZES, draw_fan
from zv.tui.drawing.log import draw_log
from zv.tui.table import position
from zv.tui.table.seats import draw_trick
from zv.words.qr import qr_lines


class Fields(NamedTuple):
    """A block that a page makes of its form. It leaves room for the widgets in which to type."""

    action: d.Action
    has_button: bool


class FactsWithChart(NamedTuple):
    """A block that a panel makes of facts and the chart that follows them. That stands beside them, if it fits."""

    facts: d.FactList
    chart: d.Chart


Piece = d.Block | menu.MenuRows | Fields | FactsWithChart


class Scroll:
    """How far the keys have scrolled what has no cursor. Whatever is too long says so as it is drawn."""

    def __init__(self) -> None:
        self.offset: int | None = None
        self.most = 0

    def within(self, most: int, *, from_end: bool = False) -> int:
        self.most = most
        self.offset = min(max(0, (most if from_end else 0) if self.offset is None else self.offset), most)
        return self.offset


class Pointer(NamedTuple):
    """What drawing needs to know of the person: where they point, and what a click does."""

    display: d.Display
    pointed: str
    point: Callable[[str], object]
    choose: Callable[[str], object]
    """Does what Enter does on the row with this key."""
    choose_row: Callable[[d.Action, int], object]
    do: Callable[..., object]
    enter: Click
    scroll: Scroll
    tops: dict[str, int]
    """How far each thing with a cursor was scrolled the last time. Drawing keeps this up to date."""
    typed: str = ""
    cheered: float = 1
    is_main: bool = True


def columns_of(block: Piece) -> Needs:
    match block:
        case menu.MenuRows():
            return menu.menu_columns(block)
        case d.Grid():
            return grid.grid_columns(block)
        case f.ScoreSheet():
            return sheet.sheet_columns(block)
        case d.FactList():
            return facts.facts_columns(block)
        case FactsWithChart():
            return facts.facts_columns(block.facts)._replace(stretches=True)
        case d.Chairs():
            return chairs.CHAIR_COLUMNS
        case f.ReviewedPosition():
            return position.position_columns(block)
        case d.Cards(faces):
            return Needs(3 * len(faces) + 4, 8 * len(faces), stretches=True)
        case d.LoneTrick(scene):
            return Needs(8 * len(scene.seats), 20 * len(scene.seats), stretches=True)
        case d.QrCode(url):
            return exactly(len(qr_lines(url)[0]))
        case d.Seating() | f.NameList() | f.Podium() | f.EmptyState():
            return Needs(26, 66, stretches=True)
    return Needs(24, 44)


def rows_of(block: Piece, width: int) -> Needs:
    match block:
        case menu.MenuRows():
            return menu.menu_rows(block, width)
        case Fields(action, has_button):
            return Needs(len(action.fields) + has_button, 2 * (len(action.fields) + has_button) - 1)
        case d.Text():
            return exactly(facts.text_rows(block, width))
        case d.FactList():
            return facts.facts_rows(block, width)
        case d.Grid():
            return grid.grid_rows(block, width)
        case f.ScoreSheet():
            return sheet.sheet_rows(block, width)
        case d.Chart():
            return Needs(chart.least_chart_rows(block), 12, stretches=True)
        case FactsWithChart():
            return facts.facts_rows(block.facts, width)._replace(best=9, stretches=True)
        case f.CostGraph():
            return Needs(4, 8)
        case d.Headline():
            return banners.headline_rows(block, width)
        case f.Podium():
            return banners.podium_rows(block, width)
        case f.EmptyState():
            return banners.empty_rows(block, width)
        case d.Cards(faces, note):
            return Needs(
                4 + bool(note), _card_rows(len(faces), width, SIZES[0].height) + bool(note) + 2, stretches=True
            )
        case d.Chairs():
            return chairs.CHAIR_ROWS
        case f.NameList():
            return chairs.names_rows(block, width)
        case d.Seating(tables):
            return seating_rows(tables, width)
        case d.LoneTrick():
            return Needs(7, 13, stretches=True)
        case f.ReviewedPosition():
            return position.POSITION_ROWS
        case d.QrCode(url):
            return exactly(len(qr_lines(url)))._replace(stretches=True)
        case d.LogBlock(lines):
            return Needs(len(wrap(lines[-1].text, width - 3)), 6, stretches=True) if lines else exactly(0)
    return exactly(0)


def draw_block(canvas: Canvas, block: Piece, pointer: Pointer) -> None:
    match block:
        case menu.MenuRows():
            menu.draw_menu(canvas, block, pointer.pointed, pointer.choose_row)
        case Fields():
            _draw_fields(canvas, block, pointer)
        case d.Text():
            facts.draw_text(canvas, block)
        case d.FactList():
            facts.draw_facts(canvas, block)
        case d.Grid():
            _draw_grid(canvas, block, pointer)
        case f.ScoreSheet():
            _draw_sheet(canvas, block, pointer)
        case d.Chart():
            chart.draw_chart(canvas, block)
        case FactsWithChart():
            _draw_facts_with_chart(canvas, block)
        case f.CostGraph():
            chart.draw_cost_graph(canvas, block, pointer.pointed, pointer.point)
        case d.Headline():
            banners.draw_headline(canvas, block, pointer.cheered)
        case f.Podium():
            banners.draw_podium(canvas, block, pointer.cheered)
        case f.EmptyState():
            main = pointer.display.with_role("main") if pointer.is_main else None
            banners.draw_empty(canvas, block, (main.label, partial(pointer.do, main.id)) if main else None)
        case d.Cards():
            _draw_cards(canvas, block)
        case d.Chairs():
            chairs.draw_chairs(canvas, block, partial(_click_on_chair, block, pointer))
        case f.NameList():
            chairs.draw_names(canvas, block)
        case d.Seating(tables):
            draw_seating(canvas, tables)
        case d.LoneTrick(scene):
            canvas.fill(0, 0, canvas.width, canvas.height, "felt")
            draw_trick(canvas, scene)
        case f.ReviewedPosition():
            position.draw_position(canvas, block)
        case d.QrCode(url):
            draw_qr(canvas, url)
        case d.LogBlock(lines):
            draw_log(canvas, Region(-1, 0, canvas.width + 1, canvas.height), lines)


def _draw_facts_with_chart(canvas: Canvas, block: FactsWithChart) -> None:
    facts.draw_facts(canvas, block.facts)
    left = facts.facts_columns(block.facts).best + 2
    part = canvas.blank(canvas.width - left, canvas.height)
    if part.width >= 24 and part.height >= chart.least_chart_rows(block.chart):
        chart.draw_chart(part, block.chart)
    elif part.width >= 8:
        chart.draw_sparkline(part, block.chart.series[0])
    canvas.inset(left, 0, part)


def _draw_grid(canvas: Canvas, block: d.Grid, pointer: Pointer) -> None:
    if not (pointer.is_main and is_list(block)):
        grid.draw_grid(canvas, block)
        canvas.more = (False, False)  # what is left out here cannot be scrolled to
        return
    sort = partial(pointer.do, block.sorter)
    cursor = grid.ListCursor(pointer.pointed, pointer.tops.get("list", 0), pointer.point, pointer.choose, sort)
    pointer.tops["list"] = grid.draw_grid(canvas, block, cursor)


def _draw_sheet(canvas: Canvas, block: f.ScoreSheet, pointer: Pointer) -> None:
    """A sheet shows the round of its cursor. Without one, it starts at its latest rounds."""
    rounds, in_sight = len(block.rounds), sheet.rounds_in_sight(block, canvas.width, canvas.height)
    if block.action and (cell := next((cell for cell in block.cells() if cell.key == pointer.pointed), None)):
        top = window_top(pointer.tops.get("sheet", 0), cell.round, cell.round + 1, in_sight, rounds)
        pointer.tops["sheet"] = top
        sheet.draw_sheet(canvas, block, top, sheet.SheetCursor(cell, pointer.typed, pointer.point))
    else:
        sheet.draw_sheet(
            canvas, block, pointer.scroll.within(rounds - in_sight, from_end=True) if rounds > in_sight else 0
        )


def _card_rows(count: int, width: int, most: int) -> int:
    """The height of the largest cards of which a fan still shows a fair part."""
    fitting = (size for size in SIZES[:-1] if size.width + (count - 1) * (size.width // 2 + 1) <= width)
    return next((size.height for size in fitting if size.height <= most), SIZES[-2].height)


def _draw_cards(canvas: Canvas, block: d.Cards) -> None:
    canvas.fill(0, 0, canvas.width, canvas.height, "felt")
    rows = _card_rows(len(block.faces), canvas.width, canvas.height - bool(block.note))
    top = (canvas.height - rows - bool(block.note)) // 2
    draw_fan(canvas, Region(0, top, canvas.width, rows), block.faces)
    if block.note:
        canvas.line(0, top + rows, canvas.width, block.note, "", "centre")


def _click_on_chair(block: d.Chairs, pointer: Pointer, index: int) -> Click | None:
    action = pointer.display.action(block.action)
    is_offered = action and any(option.value == str(index) for option in action.options)
    return partial(pointer.do, block.action, str(index)) if is_offered else None


def _draw_fields(canvas: Canvas, block: Fields, pointer: Pointer) -> None:
    fields = block.action.fields
    pitch = 2 if canvas.height >= rows_of(block, canvas.width).best else 1
    left = 2 + max(cell_len(field.label) for field in fields)
    for at, field in enumerate(fields):
        canvas.put(0, at * pitch, field.label, "strong")
        canvas.slots.append(Region(left, at * pitch, canvas.width - left, 1))
    if block.has_button:
        label = block.action.label
        banners.draw_button(canvas, canvas.width - cell_len(label) - 4, len(fields) * pitch, label, pointer.enter)
