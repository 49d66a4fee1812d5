"""The operator's commands: `zv games`, `zv accounts --rename` and `--merge`, and an import's preview and undo."""

import json

import openpyxl
import pytest

from tests.cli.helpers import values
from tests.store.finished_games import played
from tests.store.ranking.counting import count
from zv.store.disk.files import data_folder

SHEET = "date,Anna,Ana,Bram,Cees\n2025-11-07,12,,18,9\n2025-11-14,,25,7,16\n2025-11-21,31,,14,22\n"


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "club.csv").write_text(SHEET)
    return tmp_path / "club.csv"


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr("zv.cli.importing.is_terminal", lambda _stream: True)


def listed(zv, *options):
    return json.loads(zv("games", "--json", *options)[1])["games"]


def test_games_are_listed_removed_and_restored(zv, sheet):
    assert (listed(zv), zv("games", "--remove", "abcd")[0], data_folder().exists()) == ([], 1, False)
    zv("import", "--ranked", sheet)
    first, second, third = listed(zv)
    assert first | {"id": ""} == {
        "id": "", "date": "2025-11-07", "players": ["Anna", "Bram", "Cees"], "totals": [12, 18, 9], "finished": True
    }  # fmt: skip
    assert zv("games")[1].splitlines()[1].split(maxsplit=2)[:2] == [first["id"][:8], "2025-11-07"]
    before = values("rating")

    assert "no game nothing. zv games lists them." in zv("games", "--remove", first["id"], "nothing")[2]
    assert zv("games", "--remove", first["id"][:8], third["id"])[0] == 0
    assert (listed(zv), listed(zv, "--removed"), values("wins")["Bram"]) == ([second], [first, third], 0)
    assert zv("games", "--restore", first["id"], second["id"], third["id"])[1] == "Restored: 2.\n"
    assert values("rating") == before


def test_accounts_are_renamed_merged_and_split(zv, sheet):
    zv("import", "--ranked", sheet)
    assert "played in one game" in zv("accounts", "--merge", "Ana", "Bram")[2]
    assert "no account called Daan. zv accounts lists them." in zv("accounts", "--rename", "Daan", "Dirk")[2]
    assert "merge the two" in zv("accounts", "--rename", "Ana", "Anna")[2]
    assert (zv("accounts", "--merge", "ana", "anna")[0], zv("accounts", "--rename", "Cees", "Kees")[0]) == (0, 0)
    assert values("wins") == {"Anna": 2, "Bram": 1, "Kees": 0}
    assert listed(zv)[1]["players"] == ["Anna", "Bram", "Kees"]
    assert "merged: Ana" in zv("accounts")[1]
    assert (zv("accounts", "--split", "Ana")[0], values("wins")["Ana"]) == (0, 1)


def test_a_dry_run_shows_the_games_and_the_likely_match_and_changes_nothing(zv, sheet):
    status, shown, _ = zv("import", "--ranked", "--dry-run", sheet)
    assert (status, data_folder().exists()) == (0, False)
    assert "2025-11-14   Ana 25, Cees 16, Bram 7     new" in shown and "Ana (like Anna)" in shown
    assert "Ranking: 3 counted" in zv("import", "--ranked", sheet)[1]
    assert "Would take back club.csv: 3 games added" in zv("import", "--undo", "--dry-run")[1]
    assert len(listed(zv)) == 3
    assert "Accounts that go with it: Ana, Anna, Bram, Cees." in zv("import", "--undo")[1]
    assert (listed(zv), zv("import", "--undo")[0]) == ([], 1)


@pytest.mark.parametrize(
    ("typed", "wins"),
    [("", {}), ("q\n", {}), ("2\n\n", {}), ("x\n2\nY\n", {"Anna": 2}), ("1\nja\n", {"Anna": 1, "Ana": 1})],
)
def test_a_person_at_a_terminal_is_asked(zv, sheet, at_a_terminal, typed, wins):
    status, shown, _ = zv("import", "--ranked", sheet, typed=typed)
    assert "Ana is a new name, and much like Anna." in shown
    assert (status, values("wins")) == ((0, wins | {"Bram": 1, "Cees": 0}) if wins else (1, {}))


def test_a_script_is_refused_what_is_doubtful_and_told_how_to_say_what_it_means(zv, sheet, at_a_terminal, tmp_path):
    zv("import", "--ranked", "--yes", sheet)
    (other := tmp_path / "other.csv").write_text("date,Anna,Bram,Cees\n2025-12-05,5,6,20\n2025-11-07,21,18,9\n")
    status, _, errors = zv("import", "--ranked", "--yes", other)
    assert (status, len(listed(zv))) == (1, 3)
    assert "other.csv, row 3: Anna 21, Bram 18, Cees 9 is much like" in errors and "--replace" in errors
    assert (
        "Ranking: 2 counted, 0 there already. Corrections" in zv("import", "--ranked", "--yes", "--replace", other)[1]
    )
    assert [game["totals"][0] for game in listed(zv)] == [21, 25, 31, 5]


def test_the_games_are_exported_in_forms_that_can_be_imported(zv, sheet, tmp_path, monkeypatch):
    zv("import", "--ranked", sheet)
    count(data_folder(), played(date="2025-12-01T20:00:00"))
    sheet.write_text("Anna,Bram,Cees\n3,11,20\n")
    zv("import", "--ranked", sheet)
    best = values("best")
    assert zv("games", "--xlsx", tmp_path / "all.xlsx")[0] == zv("games", "--records", tmp_path / "records")[0] == 0
    assert openpyxl.load_workbook(tmp_path / "all.xlsx").active.max_row == 6
    assert "0 counted, 5 there already" in zv("import", "--ranked", tmp_path / "all.xlsx")[1]
    monkeypatch.setenv("ZV_HOME", str(tmp_path / "other"))
    assert "5 counted, 1 there already" in zv("import", "--ranked", tmp_path / "records", tmp_path / "all.xlsx")[1]
    assert values("best") == best


def test_a_folder_without_games_is_named_and_a_date_before_1970_is_kept(zv, tmp_path):
    (old := tmp_path / "old").mkdir()
    assert "old: This folder has no file with games" in zv("import", old)[2]
    (old / "1965.csv").write_text("date,Anna,Bram,Cees\n1965-03-01,12,18,9\n")
    zv("import", "--ranked", old)
    assert listed(zv)[0]["date"] == "1965-03-01"


def test_a_sheet_that_is_all_doubt_is_refused_and_games_without_their_date_are_named(zv, sheet):
    sheet.write_text("Naam;Spel 1;Spel 2;Spel 3\nAnna;21;14;8\nBram;18;31;11\nCees;9;22;27\n")
    assert "row 1: This table seems to have a row for each player" in zv("import", "--ranked", sheet)[2]
    sheet.write_text("datum;Anna;Bram;Cees\n7-11-2025;21;18;9\n;14;30;22\n14-11-2025;12;25;17\n")
    assert "count as played today. This sheet has 1." in zv("import", "--ranked", sheet)[1]
    sheet.write_text(sheet.read_text().replace("\n;", "\n7-11-2025;"))
    zv("import", "--ranked", sheet)
    assert [game["date"] for game in listed(zv)] == ["2025-11-07", "2025-11-07", "2025-11-14"]
