"""Reading the tabs of a CSV file or an Excel workbook, however it was saved."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from zv.game.refusal import Refusal
from zv.store.disk.files import read_at_most
from zv.store.disk.text import ENCODINGS as ENCODINGS
from zv.store.disk.text import DecodedText, decode
from zv.store.spreadsheets.cells import CellRow, SheetTab, Uncomputed, number_in
from zv.words.plain import plain

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
"""The endings by which a spreadsheet is picked from a folder. The last two are then refused by name."""
MOST_BYTES = 1_000_000
MOST_ROWS = 2_000
MOST_COLUMNS = 200
MOST_CELLS = 100_000
"""This counts the cells that are not empty, in all tabs together."""

_MOST_UNPACKED = 20_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ONLY_FORMATTING = re.compile(rb'<(?:c|row) r="[^<>]*/>')


def is_spreadsheet(path: Path, start: bytes) -> bool:
    """Tell a spreadsheet from a record. The content goes before the name: a record begins with a brace."""
    if start.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{"):
        return False
    return path.suffix.lower() != ".json"


def load_tabs(path: Path, encoding: str | None) -> tuple[list[SheetTab], DecodedText]:
    """Read a file's tabs, and how its text was decoded. A CSV file is one tab without a name."""
    data = read_at_most(path, MOST_BYTES + 1)
    if data.startswith(_OLD_EXCEL) and path.suffix.lower() != ".xlsx":  # An .xlsx with a password begins alike.
        raise Refusal("sheet_format", kind=".xls")
    if data.startswith(_ZIP) and b"application/vnd.oasis.opendocument.spreadsheet" in data[:200]:
        raise Refusal("sheet_format", kind=".ods")
    if len(data) > MOST_BYTES:
        raise _too_large()
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _read_workbook(data, path.suffix.lower()), DecodedText("")
    decoded = decode(data, encoding)
    return [_read_csv(decoded.text)], decoded


def _too_large() -> Refusal:
    megabytes = MOST_BYTES // 1_000_000
    return Refusal("sheet_too_large", megabytes=megabytes, rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS)


def _check_size(row: int, column: int, cells_so_far: int) -> None:
    if row > MOST_ROWS or column >= MOST_COLUMNS or cells_so_far > MOST_CELLS:
        raise _too_large()


def _read_csv(text: str) -> SheetTab:
    if not text.strip():
        raise Refusal("empty_file")
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    separator = max(";\t,|", key=lambda mark: sum(line.count(mark) >= 2 for line in lines))
    records = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows: dict[int, CellRow] = {}
    cells = 0
    try:
        for number, record in enumerate(records, 1):
            if any(_swallows_a_row(cell, column, separator) for column, cell in enumerate(record) if "\n" in cell):
                raise Refusal("sheet_open_quote", row=number)
            if row := {column: shown for column, cell in enumerate(record) if cell and (shown := plain(cell))}:
                rows[number] = row
                cells += len(row)
                _check_size(number, max(row), cells)
    except csv.Error:
        raise Refusal("not_a_sheet") from None
    return SheetTab("", rows)


def _swallows_a_row(cell: str, column: int, separator: str) -> bool:
    """Tell a cell whose quotation mark was never closed from a remark of several lines."""
    for place, line in enumerate(cell.split("\n")):
        fields = line.split(separator)
        is_wide_enough = place == 0 or len(fields) >= column
        if is_wide_enough and sum(number_in(field.strip(' "')) is not None for field in fields) >= 3:
            return True
    return False


def _read_workbook(data: bytes, suffix: str) -> list[SheetTab]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED:
                raise _too_large()
            slim = io.BytesIO()
            wants_computing = False
            tags = 0
            with zipfile.ZipFile(slim, "w") as copy:
                for name in set(archive.namelist()):
                    part = _ONLY_FORMATTING.sub(b"", archive.read(name))
                    wants_computing |= bool(re.search(rb'fullCalcOnLoad="(1|true)"', part))
                    tags += part.count(b"</") + part.count(b"/>")
                    copy.writestr(name, part)
            if tags > 4 * MOST_CELLS:  # Parsing takes long, so this comes first.
                raise _too_large()
            return _read_tabs(load_workbook(slim, read_only=True, keep_links=False), wants_computing)
    except Refusal:
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        raise (Refusal("sheet_format", kind=suffix) if suffix == ".ods" else Refusal("not_a_workbook")) from None


def _read_tabs(book: Any, wants_computing: bool) -> list[SheetTab]:
    tabs = []
    formulas: list[tuple[CellRow, int, Uncomputed]] = []
    cells = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            tabs.append(SheetTab(sheet.title, {}, is_hidden=True))
            continue
        parser = _parser(book, sheet)
        rows: dict[int, CellRow] = {}
        for number, column, text, formula in _filled_cells(parser):
            row = rows.setdefault(number, {})
            row[column] = text
            cells += 1
            _check_size(number, column, cells)
            if formula and number_in(text) is not None:
                formulas.append((row, column, formula))
        tabs.append(SheetTab(sheet.title, rows, False, _hidden_columns(parser), _merged(parser), book.epoch.date()))
    # Programs that cannot compute store 0 for every formula.
    if all(row[column] == "0" for row, column, _ in formulas) and (wants_computing or len(formulas) >= 3):
        for row, column, formula in formulas:
            row[column] = formula
    return tabs


def _parser(book: Any, sheet: Any) -> Any:
    """Make openpyxl's own parser of a tab, which is private.

    Its public ways give a value or a formula but not both, and either pad every row or hide what is hidden and merged.
    """
    from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

    class WithFormulas(WorkSheetParser):  # type: ignore[misc]
        def parse_cell(self, element: Any) -> Any:
            is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
            cell = super().parse_cell(element)
            cell["formula"] = None if is_empty_text else element.findtext(FORMULA_TAG)
            return cell

    formats = (book._date_formats, book._timedelta_formats)
    return WithFormulas(sheet._get_source(), sheet._shared_strings, True, book.epoch, *formats)


def _filled_cells(parser: Any) -> Iterator[tuple[int, int, str, Uncomputed | None]]:
    """Yield the row, the column, the text and the formula of each cell. Without a value, its text is the formula."""
    for number, cells in parser.parse():
        for cell in cells:
            formula = None if cell["formula"] is None else Uncomputed(f"={plain(cell['formula'])}")
            if text := formula if cell["value"] is None else plain(str(cell["value"])):
                yield number, cell["column"] - 1, text, formula


def _hidden_columns(parser: Any) -> frozenset[int]:
    spans = (span for span in parser.column_dimensions.values() if span.get("hidden") in ("1", "true"))
    return frozenset(at for span in spans for at in range(int(span["min"]) - 1, min(int(span["max"]), MOST_COLUMNS)))


def _merged(parser: Any) -> dict[int, list[range]]:
    merged: dict[int, list[range]] = {}
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        merged.setdefault(area.min_col - 1, []).append(range(area.min_row, min(area.max_row, MOST_ROWS) + 1))
    return merged
