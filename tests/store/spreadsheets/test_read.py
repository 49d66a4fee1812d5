"""Encodings, and what a workbook holds beyond its values."""

import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from zv.game.refusal import Refusal
from zv.store.spreadsheets.parse import read_spreadsheet
from zv.store.spreadsheets.read import ENCODINGS, SUFFIXES
from zv.words.refusals import explain

HEADINGS = ["date", "Anna", "Bram", "Cees"]


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book, folder, old=b"", new=b""):
    """Save a workbook, with a change to its XML."""
    book.save(folder / "first.xlsx")
    with zipfile.ZipFile(folder / "first.xlsx") as first, zipfile.ZipFile(folder / "book.xlsx", "w", 8) as changed:
        for name in first.namelist():
            changed.writestr(name, first.read(name).replace(old, new))
    return folder / "book.xlsx"


def complaint(path, **options):
    with pytest.raises(Refusal) as caught:
        read_spreadsheet(path, bonus=5, **options)
    return explain(caught.value)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["René", "Zoë", "Daniël", "Chloé", "Björn", "Émile", "Aimé", "Søren"])
def test_a_name_is_read_rightly_or_asks_for_its_encoding(tmp_path, encoding, name):
    (path := tmp_path / "sheet.csv").write_bytes(f"date,Anna,Bram,{name}\n2024-11-07,21,18,12\n".encode(encoding))
    assert read_spreadsheet(path, bonus=5, encoding=encoding).games[0].game.players[2] == name
    try:
        assert read_spreadsheet(path, bonus=5).games[0].game.players[2] == name
    except Refusal as refusal:
        assert "--encoding" in explain(refusal) and not encoding.startswith("utf")


def test_a_wrong_or_unknown_encoding_is_refused(tmp_path):
    (path := tmp_path / "sheet.csv").write_bytes("Anna,Bram,Zoë\n21,18,12\n".encode("cp1252"))
    assert "looks garbled" in complaint(path, encoding="utf-8")
    for name in ("klingon", "hex", "a\0b"):
        assert "The usual ones are: utf-8, cp1252" in complaint(path, encoding=name)


def test_a_merged_date_counts_for_each_of_its_games(tmp_path):
    book = book_of(HEADINGS, [datetime(2024, 11, 7), 21, 18, 12], [None, 10, 20, 30], [None, 4, 9, 7])
    book.active.merge_cells("A2:A3")
    games = read_spreadsheet(saved(book, tmp_path), bonus=5).games
    assert [one.game.date for one in games] == ["2024-11-07", "2024-11-07", None]


def test_what_is_hidden_is_passed_over_unless_it_is_a_members(tmp_path):
    book = book_of([*HEADINGS, "Hulp"], ["2024-11-07", 21, 18, 12, 99])
    book.active.column_dimensions["E"].hidden = True
    book.create_sheet("Old").sheet_state = "hidden"
    book.create_sheet("Kas").append(["Koffie", 12])
    reading = read_spreadsheet(path := saved(book, tmp_path), bonus=5)
    assert [(one.tab, one.row, one.game.totals) for one in reading.games] == [("Sheet", 2, (21, 18, 12))]
    assert [explain(refusal) for refusal in reading.passed_over] == [
        "Sheet, row 1, column E (Hulp): This column is hidden.",
        "Old: This tab is hidden.",
        "Kas: This tab has no names with scores under them.",
    ]
    assert [doubt.key for doubt in read_spreadsheet(path, bonus=5, members=["Hulp"]).doubts] == ["Sheet!E1"]


@pytest.mark.parametrize(("cell", "stored"), [("=9+3", b"<v />"), ("=9+3", b"<v>0</v>"), ("#REF!", b"<v />")])
def test_a_formula_without_its_value_and_an_error_are_refused(tmp_path, cell, stored):
    book = book_of([*HEADINGS, "Daan"], ["2024-11-07", 21, 18, 12, cell])
    assert f"row 2: '{cell}' under Daan is an error, or a formula" in complaint(saved(book, tmp_path, b"<v />", stored))


def test_a_formula_with_its_value_is_read(tmp_path):
    path = saved(book_of(HEADINGS, ["2024-11-07", 21, 18, "=9+3"]), tmp_path, b"<v />", b"<v>12</v>")
    assert read_spreadsheet(path, bonus=5).games[0].game.totals == (21, 18, 12)


def test_a_date_without_its_format_counts_from_the_workbooks_first_day(tmp_path):
    book = book_of(HEADINGS, [(date(2024, 11, 7) - date(1904, 1, 1)).days, 21, 18, 12])
    book.epoch = CALENDAR_MAC_1904
    assert read_spreadsheet(saved(book, tmp_path), bonus=5).games[0].game.date == "2024-11-07"


def test_ods_and_xls_are_refused_by_name(tmp_path):
    with zipfile.ZipFile(tmp_path / "club.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    (tmp_path / "club.xls").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
    for suffix in (".ods", ".xls"):
        assert suffix in SUFFIXES and f"does not read {suffix} files" in complaint(tmp_path / f"club{suffix}")


def test_many_tabs_and_formatting_to_the_last_column_are_read(tmp_path):
    book = book_of(HEADINGS, ["2024-11-07", 21, 18, 12])
    for _ in range(29):
        book.copy_worksheet(book.active)
    formatted = "".join(f'<row r="{row}"><c r="XFD{row}" s="0"/></row>' for row in (*range(3, 300), 1_000_000))
    path = saved(book, tmp_path, b"</sheetData>", formatted.encode() + b"</sheetData>")
    assert [one.game.twin for one in read_spreadsheet(path, bonus=5).games] == list(range(30))


def test_too_many_cells_are_refused(tmp_path):
    (tmp_path / "words.csv").write_text(("a," * 199 + "a\n") * 2000)
    assert "100000 filled cells" in complaint(tmp_path / "words.csv")
