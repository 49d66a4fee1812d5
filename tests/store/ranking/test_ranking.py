from datetime import datetime, timedelta

from tests.store.finished_games import played
from tests.store.ranking.counting import count
from zv.game.record import final_state
from zv.game.rules import Rules
from zv.store.ranking.ranking import local_ranking


def test_periods_and_presets_filter(tmp_path):
    dates = [(datetime.now() - timedelta(days, hours=2)).isoformat() for days in (0, 1, 7, 30, 365)]
    count(tmp_path, *(played(seed, date=date) for seed, date in enumerate(dates)))
    count(tmp_path, played(rules=Rules(joker="none", joker_lead="free"), date="1960-01-01"))
    periods = ("day", "week", "month", "year", "all")
    assert [local_ranking(tmp_path, period=period)[0].games for period in periods] == [1, 2, 3, 4, 6]
    assert [row.games for row in local_ranking(tmp_path, "rating", game="no-joker")] == [1, 1, 1]
    assert local_ranking(tmp_path, game="standard") == []


def test_a_shared_win_counts_for_both_and_ties_share_a_rank(tmp_path):
    tied = next(record for record in map(played, range(999)) if len(final_state(record).winners) == 2)
    count(tmp_path, tied)
    for by in ("wins", "best", "average", "rating"):
        assert [row.rank for row in local_ranking(tmp_path, by)] == [1, 1, 3]
    assert [row.value for row in local_ranking(tmp_path)] == [1, 1, 0]


def test_rows_without_a_value_come_last(tmp_path):
    count(tmp_path, *map(played, range(4)), played(players=("Aad", "Bram", "Cees")))
    rows = local_ranking(tmp_path, "win-rate")
    assert [(row.name, row.rank, row.missing) for row in rows[2:]] == [("Anna", None, 1), ("Aad", None, 4)]
