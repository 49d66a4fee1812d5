"""A tournament's draw: a small felt for each table, with its number and its players."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len

from zv.controller.display.display import DrawnTable
from zv.tui.blocks.room import Needs
from zv.tui.canvas import Canvas, shorten

_NARROWEST = 16
_WIDEST = 36
_GAP = 2


def seating_rows(tables: Sequence[DrawnTable], width: int) -> Needs:
    down, height = ceil(len(tables) / _across(tables, width)), _height(tables)
    return Needs(max(0, down * (height + 1) - 1), down * (2 * height + 1) - 1, stretches=True)


def draw_seating(canvas: Canvas, tables: Sequence[DrawnTable]) -> None:
    """The names stand a line apart if there is room."""
    across, needs = _across(tables, canvas.width), seating_rows(tables, canvas.width)
    down = 2 if canvas.height >= needs.best else 1
    height = _height(tables) * down
    pitch = min(_WIDEST + _GAP, (canvas.width + _GAP) // across)
    width = pitch - _GAP
    left = (canvas.width + _GAP - across * pitch) // 2
    top = (canvas.height - (needs.best if down == 2 else needs.least)) // 2
    for at, table in enumerate(tables):
        x, y = left + at % across * pitch, top + at // across * (height + 1)
        canvas.fill(x, y, width, height, "felt")
        canvas.fill(x, y, width, 1, "blessed" if table.own else "nameplate")
        marked = f"► {table.title} ◄"
        canvas.line(x, y, width, marked if table.own and cell_len(marked) <= width else table.title, "", "centre")
        for row, (name, kind) in enumerate(table.names, 1):
            canvas.line(x + 1, y + row * down, width - 2, shorten(name, width - 2), kind, "centre")


def _across(tables: Sequence[DrawnTable], width: int) -> int:
    """How many tables stand side by side, with every name whole, in rows that are about equally full."""
    needed = max(
        [
            _NARROWEST,
            *(cell_len(table.title) for table in tables),
            *(cell_len(name.text) + 2 for table in tables for name in table.names),
        ]
    )
    fit = max(1, (width + _GAP) // (needed + _GAP))
    return ceil(len(tables) / ceil(len(tables) / fit)) if tables else 1


def _height(tables: Sequence[DrawnTable]) -> int:
    return 1 + max((len(table.names) for table in tables), default=0)
