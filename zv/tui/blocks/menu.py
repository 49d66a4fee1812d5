"""The rows of a menu: each with its key, its label, and a value that may be turned."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import Action
from zv.tui.blocks.room import Needs
from zv.tui.canvas import Canvas, wrap
from zv.tui.keys import cap_of

Spacing = Literal["notes", "spaced", "tight"]
"""From the roomiest on: each row with its note below it, with an empty line, or with neither."""

_ARROWS = 4
_MOST_MEASURED = 12


class MenuRows(NamedTuple):
    """A block that a page makes of a section of its menu."""

    rows: tuple[Action, ...]
    spacing: Spacing = "tight"
    heading: str = ""


class _RowLines(NamedTuple):
    label: list[str]
    value: list[str]
    value_at: tuple[int, int]
    """The column of the value, and its line within the row."""
    note: list[str]

    @property
    def height(self) -> int:
        return max(len(self.label), self.value_at[1] + len(self.value))


def menu_columns(menu: MenuRows) -> Needs:
    indent = _indent(menu)
    best = max(cell_len(row.label) for row in menu.rows)
    if valued := [row for row in menu.rows if row.options or row.value]:
        best = max(best, max(cell_len(row.label) for row in valued) + 2 + max(map(_widest_value, valued)))
    return Needs(indent + min(best, 27), indent + best + 1)


def menu_rows(menu: MenuRows, width: int) -> Needs:
    rows = sum(one.height + len(one.note) for one in _lines(menu, width)) + bool(menu.heading)
    rows += len(menu.rows) - 1 if menu.spacing != "tight" else 0
    return Needs(rows, rows)


def draw_menu(canvas: Canvas, menu: MenuRows, pointed: str, choose: Callable[[Action, int], object]) -> None:
    """A click calls `choose` with its row, and with -1 or 1 if that was on the row's value, else 0."""
    indent = _indent(menu)
    y = 0
    if menu.heading:
        y = canvas.paragraph(Region(1, 0, canvas.width - 1, 1), menu.heading, "quiet")
    for row, lines in zip(menu.rows, _lines(menu, canvas.width), strict=True):
        area = Region(0, y, canvas.width, lines.height)
        lit = "cursor" if row.id == pointed else ""
        if lit:
            canvas.fill(*area, "cursor")
            canvas.put(0, y, "►")
            canvas.focus = area.grow((bool(menu.heading), 0, len(lines.note), 0))
        if row.keys:
            canvas.put(2, y, cap_of(row), lit or "news")
        elif row.marked is not None:
            canvas.put(2, y, "●" if row.marked else "○", lit or ("good" if row.marked else "faint"))
        ink = lit or ("quiet" if row.role == "idle" else "strong" if row.marked else row.kind)
        for line, text in enumerate(lines.label, y):
            canvas.line(indent, line, canvas.width - indent, text, ink)
        canvas.spot(area.grow((0, 0, len(lines.note), 0)), partial(choose, row, 0))
        _draw_value(canvas, y, row, lines, lit, choose)
        for line, text in enumerate(lines.note, area.bottom):
            canvas.line(indent, line, canvas.width - indent, text, "quiet")
        y = area.bottom + len(lines.note) + (menu.spacing != "tight")


def _draw_value(
    canvas: Canvas, y: int, row: Action, lines: _RowLines, lit: str, choose: Callable[[Action, int], object]
) -> None:
    x, y = lines.value_at[0], y + lines.value_at[1]
    if not row.options:
        for line, text in enumerate(lines.value, y):
            canvas.line(x, line, canvas.width - x, text, lit or "quiet")
        return
    end = canvas.put(x, y, "◄ ", lit or "quiet")
    for line, text in enumerate(lines.value, y):
        end = canvas.put(x + 2, line, text, lit or "strong")
    canvas.put(end, y + len(lines.value) - 1, " ►", lit or "quiet")
    canvas.spot(Region(x - 1, y, 3, 1), partial(choose, row, -1))
    canvas.spot(Region(x + 2, y, end - x + 1, len(lines.value)), partial(choose, row, 1))


def _indent(menu: MenuRows) -> int:
    return 4 if any(row.keys or row.marked is not None for row in menu.rows) else 2


def _value_width(row: Action) -> int:
    return cell_len(row.chosen_label) + _ARROWS if row.options else cell_len(row.value)


def _widest_value(row: Action) -> int:
    """Turning a value should not move the panels, so all its options count."""
    if not row.options:
        return cell_len(row.value)
    return _ARROWS + max(cell_len(one.label) for one in (*row.options[:_MOST_MEASURED], row.options[-1]))


def _lines(menu: MenuRows, width: int) -> list[_RowLines]:
    """A value stands in the menu's column for values; else right after its label; else on a line of its own."""
    indent = _indent(menu)
    valued = [row for row in menu.rows if row.options or row.value]
    column = indent + 2 + max((cell_len(row.label) for row in valued), default=0)
    if any(column + _value_width(row) > width for row in valued):
        column -= 1
    found = []
    for row in menu.rows:
        label = wrap(row.label, width - indent)
        value, arrows = (row.chosen_label, _ARROWS) if row.options else (row.value, 0)
        x, line = min(column, width - _value_width(row)), len(label) - 1
        if value and x < indent + cell_len(label[-1]) + 1:
            x, line = indent + 2, len(label)
        note = wrap(row.note, width - indent) if row.note and menu.spacing == "notes" else []
        found.append(_RowLines(label, wrap(value, width - x - arrows) if value else [], (x, line), note))
    return found
