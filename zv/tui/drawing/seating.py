"""A tournament's draw: a small felt for each table, with its number and its players."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len

from zv.controller.display.display import DrawnTable
from zv.tui.canvas import Canvas, shorten

_NARROWEST = 16
_WIDEST = 28
_GAP = 2


def seating_rows(tables: Sequence[DrawnTable], width: int) -> int:
    return max(0, ceil(len(tables) / _across(tables, width)) * (_height(tables) + 1) - 1)


def draw_seating(canvas: Canvas, tables: Sequence[DrawnTable]) -> None:
    across, height = _across(tables, canvas.width), _height(tables)
    pitch = min(_WIDEST + _GAP, (canvas.width + _GAP) // across)
    width = pitch - _GAP
    left = (canvas.width + _GAP - across * pitch) // 2
    for at, table in enumerate(tables):
        x, y = left + at % across * pitch, at // across * (height + 1)
        canvas.fill(x, y, width, height, "felt")
        canvas.fill(x, y, width, 1, "blessed" if table.own else "nameplate")
        canvas.line(x, y, width, f"► {table.title} ◄" if table.own else table.title, "", "centre")
        for row, (name, kind) in enumerate(table.names, y + 1):
            canvas.line(x + 1, row, width - 2, shorten(name, width - 2), kind, "centre")


def _across(tables: Sequence[DrawnTable], width: int) -> int:
    """How many tables stand side by side, with every name whole, in rows that are about equally full."""
    needed = max([_NARROWEST, *(cell_len(name.text) + 2 for table in tables for name in table.names)])
    fit = max(1, (width + _GAP) // (needed + _GAP))
    return ceil(len(tables) / ceil(len(tables) / fit)) if tables else 1


def _height(tables: Sequence[DrawnTable]) -> int:
    return 1 + max((len(table.names) for table in tables), default=0)
