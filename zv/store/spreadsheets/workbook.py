"""Writing an .xlsx workbook, which unlike CSV opens rightly in any locale."""

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from zv.store.disk.files import write_atomically
from zv.words.plain import plain

Tabs = Mapping[str, Sequence[Sequence[str | int | float | None]]]
"""By title: a row of headings, and the rows under it."""


def write_workbook(path: Path, tabs: Tabs, formats: Mapping[str, str]) -> None:
    """Write text as text, also where it looks like a formula or a number. `formats` go by heading, as in `0.0%`."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in tabs.items():
        tab = book.create_sheet(re.sub(r"[\\/*?:\[\]']", " ", plain(title))[:31].strip() or None)
        tab.freeze_panes = "A2"
        for column, values in enumerate(zip(*rows, strict=True), 1):
            for row, value in enumerate(values, 1):
                cell = tab.cell(row, column, plain(value) if isinstance(value, str) else value)
                if isinstance(value, str):
                    cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True
                else:
                    cell.number_format = formats.get(str(values[0]), "General")
            tab.cell(1, column).font = Font(bold=True)
            widest = max((len(value) for value in values if isinstance(value, str)), default=0)
            tab.column_dimensions[get_column_letter(column)].width = max(widest, 6) + 3
    data = io.BytesIO()
    book.save(data)
    write_atomically(path, data.getvalue())
