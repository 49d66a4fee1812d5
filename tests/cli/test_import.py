"""`zv import`: a game counts once, however it is written."""

import json
import shutil

import pytest
from msgspec.structs import replace

from tests.cli.helpers import counts, saved
from tests.compat.conversation import V1
from tests.store.finished_games import played
from zv.cli import main
from zv.game.record import final_state
from zv.store.disk.files import data_folder
from zv.store.games.history import History
from zv.store.ranking.ranking import local_ranking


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


def test_import_adds_each_game_once_and_ranks_only_when_asked(zv, tmp_path):
    first, second = saved(tmp_path, "1.json", played(1)), saved(tmp_path, "2.json", played(2, id="b"))
    (tmp_path / "copy.json").write_text(first.read_text().replace("\n", "\r\n").replace("10H", "TH"), encoding="utf-16")
    assert zv("import", tmp_path / "*.json") == (0, "History: 2 added, 1 there already.\n", "")
    assert json.loads(zv("ranking", "--json")[1]) == {"type": "wins", "rows": []}

    assert "Ranking: 2 counted, 1 there already." in zv("import", "--ranked", tmp_path)[1]
    assert "Ranking: 0 counted" in zv("import", "--ranked", second)[1]
    best = max(final_state(played(seed)).totals[0] for seed in (1, 2))
    rows = json.loads(zv("ranking", "--json", "--type", "best", "--recount")[1])["rows"]
    assert next(row for row in rows if row["name"] == "Anna") | {"rank": 0} == {
        "rank": 0, "name": "Anna", "value": best, "games": 2, "rounds": 4
    }  # fmt: skip
    assert {
        (row["rank"], row["value"]) for row in json.loads(zv("ranking", "--json", "--type", "win-rate")[1])["rows"]
    } == {(None, None)}
    assert "needs 1 more round " in zv("ranking", "--type", "exact-rate")[1]
    assert zv("accounts")[1].count("locked") == 3


def test_a_bad_file_is_named_and_the_others_are_imported(zv, tmp_path):
    (tmp_path / "bad.json").write_text("{")
    twins = saved(tmp_path, "twins.json", played(players=("Anna", "ANNA", "Cees")))
    status, _, errors = zv(
        "import", "--ranked", tmp_path / "bad.json", twins, "gone.json", saved(tmp_path, "1", played())
    )
    assert status == 1
    assert [name in line for name, line in zip(("bad.json", "twins", "gone"), errors.splitlines(), strict=True)] == [
        True
    ] * 3
    with History(tmp_path / "host") as history:
        assert len(history.games()) == 1
