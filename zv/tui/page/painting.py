"""A whole display on a canvas: as a page with its head, its panels and its note, or as a dialog in one frame."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, get_args

from rich.cells import cell_len
from textual.geometry import Region, Size

from zv.controller.display import display as d
from zv.controller.display.figures import ScoreSheet
from zv.controller.display.panels import FilledPanel, blocks_of, is_list, panels_of
from zv.controller.text.lines import Line
from zv.tui.blocks.menu import MenuRows, Spacing
from zv.tui.blocks.room import Needs, share_out, together, window_top
from zv.tui.canvas import Canvas, Click, shorten, wrap
from zv.tui.drawing.bars import draw_filters, draw_prompt, filter_rows
from zv.tui.keys import cap_of
from zv.tui.page.layout import PageTab, PanelColumn, Stack, tabs_of
from zv.tui.page.panel import DrawnPanel, draw_blocks, draw_more_marks, draw_panel
from zv.tui.page.pieces import FactsWithChart, Fields, Piece, Pointer, columns_of, draw_block, rows_of
from zv.words.language import _

DIALOG_WIDTH = 66
_WIDEST_NOTE = 110


class PagePlan(NamedTuple):
    head: tuple[tuple[d.Block, int], ...]
    """Each block with its height."""
    filters: tuple[d.Action, ...]
    top: int
    """The row at which the panels begin."""
    tabs: tuple[PageTab, ...]
    note: tuple[Line, ...]
    note_rows: int


def form_of(display: d.Display) -> d.Action | None:
    """The action that has fields to type in. A sheet takes its numbers itself."""
    on_sheet = {block.action for block in blocks_of(display) if isinstance(block, ScoreSheet)}
    return next((action for action in display.actions if action.fields and action.id not in on_sheet), None)


def filters_of(display: d.Display) -> tuple[d.Action, ...]:
    return tuple(action for action in display.actions if action.group == "tool" and action.options)


def plan_page(display: d.Display, size: Size, *, has_qr: bool = True, more: Sequence[d.Panel] = ()) -> PagePlan:
    """Take the roomiest spacing of the menu that needs no more scrolling and no more tabs than the tightest."""
    tight = _plan(display, size, "tight", has_qr, more)
    if not any(action.group == "menu" for action in display.actions):
        return tight
    roomy = (_plan(display, size, spacing, has_qr, more) for spacing in get_args(Spacing)[:-1])
    return next((plan for plan in roomy if len(plan.tabs) <= len(tight.tabs) and _has_air(plan.tabs[0])), tight)


def paint_page(canvas: Canvas, plan: PagePlan, tab: int, pointer: Pointer, next_tab: Click) -> None:
    y = 0
    for block, height in plan.head:
        _draw_head(canvas, Region(0, y, canvas.width, height), block, pointer)
        y += height
    if plan.filters:
        strip = canvas.blank(canvas.width, plan.top - y)
        draw_filters(strip, plan.filters, pointer.choose_row)
        canvas.inset(0, y, strip)
    for column in plan.tabs[tab].columns:
        canvas.inset(column.area.x, plan.top, _paint_column(canvas, column, pointer))
    bottom = canvas.height - plan.note_rows
    if len(plan.tabs) > 1:
        title = plan.tabs[(tab + 1) % len(plan.tabs)].title or pointer.display.title
        label = title if cell_len(title) <= canvas.width - 14 else _("more")
        start = canvas.width - cell_len(label) - 10
        end = canvas.put(canvas.put(start, bottom - 1, " Tab ", "news"), bottom - 1, f"► {label} ")
        canvas.spot(Region(start, bottom - 1, end - start, 1), next_tab)
    if plan.note_rows:
        note = canvas.blank(canvas.width, plan.note_rows)
        draw_prompt(note, plan.note)
        canvas.inset(0, bottom, note)


def dialog_size(display: d.Display, room: Size) -> Size:
    width = min(DIALOG_WIDTH, room.width)
    content = _dialog_panel(display).rows(width - 2)
    return Size(width, min(room.height, content.best + 1 + _dialog_note_rows(display, width) + 1))


def paint_dialog(canvas: Canvas, pointer: Pointer) -> None:
    display = pointer.display
    whole = Region(0, 0, canvas.width, canvas.height)
    panel, note_rows = _dialog_panel(display), _dialog_note_rows(display, canvas.width)
    needs = panel.rows(canvas.width - 2)
    margin = 1 if canvas.height - 2 - note_rows >= needs.least else 0
    area = Region(2, 1 + margin, canvas.width - 4, canvas.height - 2 - note_rows - 2 * margin)
    content = canvas.blank(area.width, max(area.height, needs.least - 2))
    draw_blocks(content, panel, pointer)
    canvas.inset(area.x, area.y, shown := _scrolled(content, area.height, pointer, "dialog"))
    canvas.frame(whole, "quiet")
    draw_more_marks(canvas, whole, shown.more)
    canvas.put(2, 0, f" {shorten(display.title, canvas.width - 6)} ", "news")
    if display.whereabouts:
        canvas.line(2, canvas.height - 1, canvas.width - 4, f" {display.whereabouts} ", "quiet", "right")
    y = canvas.height - 1 - note_rows
    for line in _note(display, pointer.pointed, with_rows=True):
        y = canvas.paragraph(Region(3, y, canvas.width - 6, canvas.height - 1 - y), *line)


def _plan(display: d.Display, size: Size, spacing: Spacing, has_qr: bool, more: Sequence[d.Panel]) -> PagePlan:
    filters = filters_of(display)
    note = _note(display, display.pointed, with_rows=spacing != "notes")
    width = min(size.width - 2, _WIDEST_NOTE)
    note_rows = _note_rows(display, note, width, with_rows=spacing != "notes")
    room = size.height - note_rows - filter_rows(filters, size.width)
    needs = [_head_rows(block, size.width) for block in display.head]
    heights = share_out([one._replace(stretches=False) for one in needs], _head_room(display, together(needs), room))
    top = sum(heights) + filter_rows(filters, size.width)
    area = Size(size.width, max(3, size.height - note_rows - top))
    main, side = _drawn_panels(display, spacing, more)
    main, side = (tuple(_with_readable_qr(one, area, has_qr=has_qr) for one in some) for some in (main, side))
    tabs = tabs_of(main, side, area) if main or side else (PageTab("", ()),)
    return PagePlan(tuple(zip(display.head, heights, strict=True)), filters, top, tabs, note, note_rows)


def _head_rows(block: d.Block, width: int) -> Needs:
    needs = rows_of(block, width if _is_banner(block) else width - 4)
    return needs._replace(best=needs.best + 2) if isinstance(block, d.FactList) and block.stands_out else needs


def _head_room(display: d.Display, needs: Needs, room: int) -> int:
    """A podium gets up to two fifths of the page. A headline gets a margin, and so does text in a high window."""
    if needs.stretches:
        return room * 2 // 5
    return needs.least + 2 * max(0, (room - (8 if any(map(_is_banner, display.head)) else 18)) // 12)


def _is_banner(block: d.Block) -> bool:
    return not isinstance(block, d.Text | d.FactList)


def _draw_head(canvas: Canvas, area: Region, block: d.Block, pointer: Pointer) -> None:
    ground = "felt" if isinstance(block, d.FactList) and block.stands_out else "page"
    canvas.fill(*area, ground)
    if not _is_banner(block):
        margin = (area.height - rows_of(block, area.width - 4).least) // 2
        area = area.shrink((margin, 2, margin, 2))
    part = Canvas(*area.size, ground, shaded=canvas.shaded)
    draw_block(part, block, pointer)
    canvas.inset(area.x, area.y, part)


def _drawn_panels(display: d.Display, spacing: Spacing, more: Sequence[d.Panel]) -> tuple[Stack, Stack]:
    def drawn(panel: FilledPanel, *, is_main: bool) -> DrawnPanel:
        blocks: list[Piece] = [block for block in panel.blocks if block != d.Text(())]
        match blocks:
            case [d.FactList() as facts, d.Chart() as chart]:
                blocks = [FactsWithChart(facts, chart)]
        blocks += [MenuRows(panel.rows, spacing)] if panel.rows else []
        return DrawnPanel(panel.title, tuple(blocks), panel.action, panel.optional, is_main)

    panels = panels_of(display)
    main = [drawn(one, is_main=True) for one in panels.main]
    if form := form_of(display):
        main.insert(0, DrawnPanel("", (Fields(form, has_button=False),), is_main=True))
    side = [drawn(one, is_main=False) for one in (*panels.preview, *panels.aside)]
    return tuple(main), (*side, *(DrawnPanel(one.title, one.blocks) for one in more))


def _with_readable_qr(panel: DrawnPanel, room: Size, *, has_qr: bool) -> DrawnPanel:
    """Part of a QR code is of no use, and neither is one in ASCII."""
    for block in panel.blocks:
        if isinstance(block, d.QrCode):
            if not has_qr:
                return panel._replace(blocks=(d.text(block.url),))
            if rows_of(block, room.width).least + 2 > room.height or columns_of(block).least + 2 > room.width:
                return panel._replace(blocks=(d.text(_("Make this window larger to see the code."), block.url),))
    return panel


def _has_air(tab: PageTab) -> bool:
    """Whether each column with a menu has room to spare, also for the pictures in it."""
    for column in (column for column in tab.columns if any(panel.menus for panel in column.panels)):
        needs = [panel.rows(column.area.width) for panel in column.panels]
        if sum(min(one.best, one.least + column.area.height // 4) for one in needs) > column.area.height:
            return False
    return True


def _paint_column(page: Canvas, column: PanelColumn, pointer: Pointer) -> Canvas:
    width, y = column.area.width, 0
    whole = page.blank(width, max(sum(column.heights), column.area.height))
    for panel, height in zip(column.panels, column.heights, strict=True):
        part = page.blank(width, height)
        action = pointer.display.action(panel.action)
        key, click = (cap_of(action), partial(pointer.do, action.id)) if action else ("", None)
        draw_panel(part, panel, pointer, key, click)
        whole.inset(0, y, part)
        whole.areas.append(Region(1, y + 1, width - 2, height - 2))
        y += height
    shown = _scrolled(whole, column.area.height, pointer, f"column {column.area.x}")
    if shown is not whole:
        for has_more, y, corners in zip(shown.more, (0, shown.height - 1), ("╭╮", "╰╯"), strict=True):
            if has_more:
                shown.fill(0, y, width, 1, "page")
                shown.put(0, y, ("─" * (width - 2)).join(corners), "faint")
        draw_more_marks(shown, Region(0, 0, width, shown.height), shown.more)
    return shown


def _scrolled(whole: Canvas, height: int, pointer: Pointer, name: str) -> Canvas:
    """The rows of a canvas that are in sight: those at its cursor, or else those that were scrolled to."""
    if whole.height <= height:
        return whole
    if focus := whole.focus:
        top = window_top(pointer.tops.get(name, 0), focus.y - 1, focus.bottom + 1, height, whole.height)
        top = pointer.tops[name] = 0 if focus.bottom < height else top
    else:
        top = pointer.scroll.within(whole.height - height)
    shown = whole.blank(whole.width, height)
    shown.inset(0, -top, whole)
    shown.more = (top > 0, top + height < whole.height)
    return shown


def _dialog_panel(display: d.Display) -> DrawnPanel:
    """All of a dialog stands in one panel, where a section's title is a heading."""
    main = panels_of(display).main
    blocks: list[Piece] = [block for panel in main for block in panel.blocks if block != d.Text(())]
    menus = [panel for panel in main if panel.rows]
    if form := form_of(display):
        blocks.append(Fields(form, has_button=not menus))
    blocks += [MenuRows(panel.rows, heading=panel.title if len(menus) > 1 else "") for panel in menus]
    return DrawnPanel("", tuple(blocks), is_main=True)


def _dialog_note_rows(display: d.Display, width: int) -> int:
    rows = _note_rows(display, _note(display, display.pointed, with_rows=True), width - 6, with_rows=True)
    return max(rows, 1 if form_of(display) else 0)


def _row_notes(display: d.Display, *, with_rows: bool) -> Iterator[tuple[str, str]]:
    """The key and the note of all that can be pointed at. `with_rows` includes the rows of the menu."""
    for panel in panels_of(display).main:
        yield from ((row.key, row.note) for block in panel.blocks if is_list(block) for row in block.rows)
    yield from ((action.id, action.note) for action in display.actions if action.group == "menu" and with_rows)


def _note(display: d.Display, pointed: str, *, with_rows: bool) -> tuple[Line, ...]:
    """A notice, or else the prompt, or else the note of the row that is pointed at; and a sheet's question."""
    told = (display.notice,) if display.notice else display.prompt
    for block in blocks_of(display):
        if isinstance(block, ScoreSheet) and (write := display.action(block.action)):
            return *told, Line(write.fields[0].label, "news")
    note = dict(_row_notes(display, with_rows=with_rows)).get(pointed)
    return told or ((Line(note, "quiet"),) if note else ())


def _note_rows(display: d.Display, note: Sequence[Line], width: int, *, with_rows: bool) -> int:
    """There is room for the longest note, so that nothing moves with the cursor."""
    longest = max((text for _key, text in _row_notes(display, with_rows=with_rows)), key=len, default="")
    return max(len(wrap(longest, width)) if longest else 0, sum(len(wrap(line.text, width)) for line in note))
