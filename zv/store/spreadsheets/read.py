"""Reading the cells of a CSV file or an Excel workbook as rows of text, however it was saved."""

import csv
import io
import json
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path

from zv.game.refusal import Refusal
from zv.store.disk.files import read_at_most

SUFFIXES = (".csv", ".xlsx")
"""The endings by which a spreadsheet is picked from a folder."""
MOST_BYTES = 1_000_000
MOST_UNPACKED = 20_000_000
MOST_ROWS = 2_000
MOST_COLUMNS = 200

TabRows = list[list[str]]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_spreadsheet(path: Path, start: bytes) -> bool:
    """Tell a spreadsheet from a record. The content goes before the name: a record begins with a brace."""
    if start.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{"):
        return False
    return path.suffix.lower() != ".json"


def load_tabs(path: Path) -> dict[str, TabRows]:
    """Read the rows of each tab, by its name. A CSV file is one tab without a name."""
    data = read_at_most(path, MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise _too_large()
    if data.startswith(_OLD_EXCEL):
        raise Refusal("not_a_workbook")
    tabs = _read_workbook(data) if data.startswith(_ZIP) else {"": _read_csv(data)}
    for rows in tabs.values():
        if any(map(any, rows[MOST_ROWS:])) or any(any(row[MOST_COLUMNS:]) for row in rows):
            raise _too_large()
    return {name: [row[:MOST_COLUMNS] for row in rows[:MOST_ROWS]] for name, rows in tabs.items()}


def _too_large() -> Refusal:
    return Refusal("sheet_too_large", megabytes=MOST_BYTES // 1_000_000, rows=MOST_ROWS, columns=MOST_COLUMNS)


def _read_csv(data: bytes) -> TabRows:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Excel on a Mac saves é and ë as bytes that Windows gives to letters which are rare within a name.
        text = data.decode("mac_roman" if re.search(rb"[A-Za-z][\x87-\x91][a-z]", data) else "cp1252", "replace")
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    if not text.strip():
        raise Refusal("empty_file")
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    separator = max(";\t,|", key=lambda mark: sum(line.count(mark) >= 2 for line in lines))
    try:
        return list(csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise Refusal("not_a_sheet") from None


def _read_workbook(data: bytes) -> dict[str, TabRows]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
                raise _too_large()
        with warnings.catch_warnings(action="ignore"):
            values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            formulas = load_workbook(io.BytesIO(data), read_only=True)
            tabs = {}
            for tab, written in zip(values.worksheets, formulas.worksheets, strict=True):
                if tab.sheet_state == "visible":
                    tab.reset_dimensions()  # Some programs state a size that is wrong.
                    written.reset_dimensions()
                    pairs = islice(zip(tab.values, written.values, strict=True), 50 * MOST_ROWS)
                    tabs[tab.title] = [list(map(_as_text, *pair))[: MOST_COLUMNS + 1] for pair in pairs]
    except Refusal:
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        raise Refusal("not_a_workbook") from None
    return tabs


def _as_text(value: object, written: object) -> str:
    """Turn a cell into text. A formula that has no value yet stays as written, so it is not taken for an empty cell."""
    if value is None:
        return "" if written is None or '""' in str(written) else str(written)
    return str(value)
