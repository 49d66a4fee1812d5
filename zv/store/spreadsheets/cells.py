"""The cells of a spreadsheet as text, and the numbers that they spell."""

import re
import unicodedata
from datetime import date
from functools import lru_cache

from msgspec import Struct

CellRow = dict[int, str]
"""The cells of a row that are not empty, by their column from 0."""
RowNumbers = dict[int, float]
"""The cells of a row that are numbers, by their column."""

EXCEL_DAY_ZERO = date(1899, 12, 30)

_NO_SCORE = ("", "-", "–", "—", "x", "X")
_ERROR = re.compile(r"#[A-Z][A-Z/0_.]+[!?]|#N/[AB]|#{3,}|Err:\d{3}|Fout:\d{3}")
_WHOLE = re.compile(r"'?([-+]?) ?(\d{1,6})(?:[.,]0{1,2})?(?: ?(?:p|pt|pts|pnt|points?|punt|punten)\.?)?")
_FRACTION = re.compile(r"[-+]?\d{1,6}[.,]\d+")


class Uncomputed(str):
    """A formula, as written, for which its workbook holds no value."""


class SheetTab(Struct, frozen=True):
    name: str
    rows: dict[int, CellRow]
    """Those that are not empty, by their number from 1."""
    is_hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()
    merged: dict[int, list[range]] = {}
    """By column, the runs of rows that are merged into one cell."""
    day_zero: date = EXCEL_DAY_ZERO
    """The day from which a date without its format counts."""


def column_letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def is_blank(text: str) -> bool:
    """Tell whether a cell is empty, or says that someone did not play."""
    return text in _NO_SCORE


def is_broken(text: str) -> bool:
    """Tell whether a cell should hold a value but does not: an error such as `#REF!`, or an uncomputed formula."""
    return isinstance(text, Uncomputed) or bool(_ERROR.fullmatch(text))


def has_figure(text: str) -> bool:
    """Tell whether a cell has a digit, or is broken and so may stand for a number."""
    return any(map(str.isdigit, text)) or is_broken(text)


def whole_number(text: str) -> int | None:
    number = number_in(text)
    return number if isinstance(number, int) else None


@lru_cache(4096)
def number_in(text: str) -> float | None:
    """Read a number as people and programs write it. Only an `int` can be a score: `1.000` may be 1 or 1000."""
    written = unicodedata.normalize("NFKC", text[:40]).replace("−", "-").replace("–", "-")
    if re.fullmatch(r"-?\d(\.\d+)?[eE]\+?0?\d", written):
        written = f"{float(written):f}".rstrip("0").rstrip(".")
    if found := _WHOLE.fullmatch(written):
        return int(found[1] + found[2])
    return float(written.replace(",", ".")) if _FRACTION.fullmatch(written) else None


def numbers_in(row: CellRow) -> RowNumbers:
    return {column: number for column, text in row.items() if (number := number_in(text)) is not None}
