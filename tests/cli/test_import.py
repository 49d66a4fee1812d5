"""`zv import`: a game counts once, and a paper sheet is read as it was meant or not at all."""

import json
import os
import shutil
import sys
import time
from datetime import datetime

import openpyxl
import pytest
from msgspec.structs import replace

from tests.compat.conversation import V1
from tests.store.finished_games import played
from zv.cli import main
from zv.game.record import SeatOccupancy
from zv.game.record_json import write_record
from zv.store.disk.files import data_folder
from zv.store.games.history import History
from zv.store.games.record_files import save_record
from zv.store.ranking.ranking import local_ranking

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
GAMES = "date,Anna,Bram,Cees,Daan\n2025-12-01,24,17,,30\n2025-12-08,19,22,22,11\n"


@pytest.fixture
def take_in(tmp_path, capsys):
    """Import one record or sheet, and give what is said about the ranking, or the complaint."""

    def run(content, *options):
        if not isinstance(content, str | bytes):
            content = write_record(content)
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["import", "--ranked", str(tmp_path / "file"), *options])
        output, errors = capsys.readouterr()
        return errors if status else output.splitlines()[1]

    return run


def values(by):
    return {row.name: row.value for row in local_ranking(data_folder(), by)}


def counts():
    with History(data_folder()) as history:
        return len(history.games()), {(row.games, row.rounds) for row in local_ranking(data_folder())}


def test_a_game_counts_once_however_far_it_goes_and_however_it_is_spelt(take_in):
    whole = played()
    respelt = replace(whole, players=("anna", "BRAM", "Cees"))
    for copy in (
        replace(whole, rounds=whole.rounds[:1]),
        whole,
        respelt,
        replace(whole, id="a"),
        replace(whole, id="b"),
    ):
        take_in(copy)
    assert counts() == (1, {(1, 2)})


def test_two_games_with_one_id_both_count_once(take_in):
    for seed in (1, 2, 1, 2):
        take_in(played(seed, id="a"))
    assert counts() == (2, {(2, 4)})


def test_a_game_of_the_first_release_is_known_without_its_id(take_in):
    data_folder().mkdir()
    shutil.copy(V1 / "zv.sqlite", data_folder())
    with History(data_folder()) as history:
        record = history.record(history.games()[0].id)
    assert take_in(replace(record, id=None)) == "Ranking: 0 counted, 1 there already."
    assert counts()[0] == 1


@pytest.mark.parametrize(
    "date", ["01-03-2019", "1/3/19", "1 maart 2019", "vr 1 mrt. 2019", "March 1, 2019", "2019/03/01"]
)
def test_a_date_with_the_year_last_is_read_day_first(take_in, date):
    take_in(played(date=date))
    with History(data_folder()) as history:
        assert history.games()[0].date == "2019-03-01T00:00:00"
    assert local_ranking(data_folder(), period="year") == []


@pytest.mark.parametrize(
    ("date", "cause"), [("2962-01-01", "future"), ("31-02-2019", "not a date"), ("?", "not a date")]
)
def test_an_impossible_date_is_refused(take_in, date, cause):
    assert cause in take_in(played(date=date))
    assert counts() == (0, set())


def test_a_path_that_cannot_be_looked_at_gets_a_sentence(capsys):
    assert main(["import", "x" * 5000]) == 1
    assert capsys.readouterr().err.startswith("zv: ")


def test_zv_score_names_both_players_of_a_seat(tmp_path, capsys):
    record = played(
        occupancies=[SeatOccupancy(seat=1, round=1, trick=0, name=name, by="person") for name in ("Bram", "Wim")]
    )
    main(["score", str(save_record(record, tmp_path))])
    assert "Bram → Wim" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no tzset")
def test_an_export_is_named_after_the_local_day_and_overwrites_no_other_game(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "TZ", "PST8")
        time.tzset()
        names = [save_record(played(seed, date="2026-03-02T04:00:00+00:00"), tmp_path).name for seed in (1, 2, 1)]
    time.tzset()
    assert names == ["zv-2026-03-01-game.json", "zv-2026-03-01-game-2.json", "zv-2026-03-01-game.json"]


@pytest.mark.parametrize(
    "sheet",
    [
        ROUNDS,
        ROUNDS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=;\n" + ROUNDS.replace(",", " ; ").replace("4", "4,0") + "\nTotaal;3;4;6;7;4;5\n",
        "\n".join(",".join(line.split(",")[::-1]) for line in ROUNDS.splitlines()),
    ],
)
def test_a_sheet_of_rounds_however_it_is_saved(take_in, sheet):
    assert [take_in(sheet)[:10], take_in(ROUNDS)[:10]] == ["Ranking: 1", "Ranking: 0"]
    assert values("best") == {"Bram": 17, "Anna": 14, "Cees": 10}


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-8-sig"])
def test_a_dutch_sheet_with_another_bonus(take_in, encoding):
    take_in(RONDES.encode(encoding), "--rule", "exact_bonus=10")
    assert values("best") == {"Daniël": 27, "Anna": 24, "Cees": 15}


def test_totals_count_for_wins_but_not_as_rounds(take_in):
    take_in(GAMES)
    take_in(ROUNDS)
    assert values("wins") == {"Anna": 0, "Bram": 2, "Cees": 1, "Daan": 1}
    assert values("average") == {"Anna": 14 / 3, "Bram": 17 / 3, "Cees": 10 / 3, "Daan": None}


def test_a_grown_sheet_adds_only_what_is_new_also_where_two_games_end_alike(take_in):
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
    ("sheet", "complaint"),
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
        (GAMES + ",43,39,22,41\n", "row 4: This row is the sum"),
        ("round,Anna,Bram,Cees\n1,7,1,2\n", "row 1: A sheet with rounds needs"),
        (GAMES + "2025-12-08,1,2,3,4\n" * 2000, "at most 1 MB, 2000 rows"),
        ("Dear diary", "no game in this file"),
        (b"PK\x03\x04 and no more", "workbook is damaged"),
    ],
    ids=lambda value: str(value)[-24:].encode("unicode_escape").decode(),
)
def test_what_is_unclear_is_refused_with_its_row_and_nothing_goes_in(take_in, sheet, complaint):
    assert complaint in take_in(sheet)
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


def test_a_season_as_a_workbook_in_which_names_stay_text(take_in, tmp_path, capsys):
    take_in(GAMES)
    assert main(["ranking", "--new-season", "2026/27"]) == 0
    capsys.readouterr()
    take_in(played(players=("=1+1", "007", "#N/A")))
    main(["ranking", "--season", "2026/27", "--json"])
    rows = [list(row.values()) for row in json.loads(capsys.readouterr().out)["rows"]]
    main(["ranking", "--season", "2026/27", "--xlsx", str(tmp_path / "out.xlsx")])
    _, *cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    assert [[cell.value for cell in row] for row in cells] == rows
    assert {(row[1].value, row[1].data_type) for row in cells} == {("=1+1", "s"), ("007", "s"), ("#N/A", "s")}
