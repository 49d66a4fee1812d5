"""`zv import`: a spreadsheet is read as it was meant, or not at all."""

from datetime import datetime

import openpyxl
import pytest

from tests.cli.helpers import GAMES, counts, values

ROUNDS = """\
round,Anna bid,Anna took,Bram bid,Bram took,Cees bid,Cees took
1,2,2,0,1,3,2
2,0,0,4,4,1,3
3,1,2,2,2,0,0
"""


RONDES = """\
Kaartavond;;;;;;
;Anna;;Daniël;;Cees;
ronde;bod;gehaald;bod;gehaald;bod;gehaald
1;2;2;0;1;3;2
2;0;0;4;4;1;3
3;1;2;2;2;0;0
"""


@pytest.mark.parametrize(
    "spreadsheet",
    [
        ROUNDS,
        ROUNDS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=;\n" + ROUNDS.replace(",", " ; ").replace("4", "4,0") + "\nTotaal;3;4;6;7;4;5\n",
        "\n".join(",".join(line.split(",")[::-1]) for line in ROUNDS.splitlines()),
    ],
)
def test_a_spreadsheet_of_rounds_however_it_is_saved(take_in, spreadsheet):
    assert [take_in(spreadsheet)[:10], take_in(ROUNDS)[:10]] == ["Ranking: 1", "Ranking: 0"]
    assert values("best") == {"Bram": 17, "Anna": 14, "Cees": 10}


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-8-sig"])
def test_a_dutch_spreadsheet_with_another_bonus(take_in, encoding):
    take_in(RONDES.encode(encoding), "--rule", "exact_bonus=10")
    assert values("best") == {"Daniël": 27, "Anna": 24, "Cees": 15}


def test_totals_count_for_wins_but_not_as_rounds(take_in):
    take_in(GAMES)
    take_in(ROUNDS)
    assert values("wins") == {"Anna": 0, "Bram": 2, "Cees": 1, "Daan": 1}
    assert values("average") == {"Anna": 14 / 3, "Bram": 17 / 3, "Cees": 10 / 3, "Daan": None}


def test_a_grown_spreadsheet_adds_only_what_is_new_also_where_two_games_end_alike(take_in):
    take_in(GAMES)
    assert take_in(GAMES + "2025-12-08,19,22,22,11\n") == "Ranking: 1 counted, 2 there already."


def test_a_game_that_gained_a_round_is_rated_once(take_in, tmp_path, monkeypatch):
    take_in(ROUNDS.rsplit("3,1,2", 1)[0])
    take_in(ROUNDS + "1,0,0,1,2,1,3\n")
    grown = values("rating")
    assert counts() == (2, {(2, 4)})
    monkeypatch.setenv("ZV_HOME", str(tmp_path / "other"))
    take_in(ROUNDS + "1,0,0,1,2,1,3\n")
    assert values("rating") == grown


@pytest.mark.parametrize(
    ("spreadsheet", "complaint"),
    [
        (ROUNDS.replace("4,4", "4,"), "row 3: A bid or the points of Bram"),
        (ROUNDS.replace("4,4", ","), "row 3: A game has 3 to 6"),
        (ROUNDS.replace("4,4", "4,vier"), "row 3: 'vier' under Bram"),
        (ROUNDS.replace("\n3,", "\n4,"), "row 4: Round 3 should"),
        (ROUNDS.replace("Bram took", "notes"), "row 1: Bram needs a column"),
        (ROUNDS.replace("Bram", "ANNA"), "row 1: Two players"),
        (GAMES.replace("2025-12-08", "12/31/2025"), "row 3: '12/31/2025' is not a date"),
        (GAMES.replace("19", "1.900"), "row 3: '1.900' under Anna"),
        (GAMES.replace(",Daan", ","), "row 2: The number 30"),
        ("round,Anna,Bram,Cees\n1,7,1,2\n", "row 1: A sheet with rounds needs"),
        (GAMES + "2025-12-08,1,2,3,4\n" * 2000, "at most 1 MB, 2000 rows"),
        ("Dear diary", "no game in this file"),
        (b"PK\x03\x04 and no more", "workbook is damaged"),
    ],
    ids=lambda value: str(value)[-24:].encode("unicode_escape").decode(),
)
def test_what_is_unclear_is_refused_with_its_row_and_nothing_goes_in(take_in, spreadsheet, complaint):
    assert complaint in take_in(spreadsheet)
    assert counts() == (0, set())


def test_a_workbook_with_real_dates_and_a_formula_that_has_no_value_yet(take_in, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    tab = book.create_sheet("Stand")
    for row in ([], [None, "Datum", "Anna", "Bram", "Cees"], [None, datetime(2025, 12, 1), 24, 17.0, "=1+2"]):
        tab.append(row)
    book.save(tmp_path / "book")
    assert "Stand, row 3: '=1+2' under Cees" in take_in((tmp_path / "book").read_bytes())
    tab["E3"] = 3
    book.save(tmp_path / "book")
    take_in((tmp_path / "book").read_bytes())
    assert take_in("date,Cees,Bram,Anna\n1-12-2025,3,17,24\n") == "Ranking: 0 counted, 1 there already."
