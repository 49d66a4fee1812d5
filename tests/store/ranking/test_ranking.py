from datetime import datetime, timedelta
from typing import get_args

import pytest

from tests.store.finished_games import played
from tests.store.ranking.counting import count, paper
from zv.game.ranking import PlayerFigures, RankingRow, RankingType
from zv.game.record import final_state
from zv.game.rules import Rules
from zv.net import limits
from zv.net import messages as m
from zv.net.codec import decode_from_host, encode
from zv.store.ranking.ranking import local_ranking
from zv.words.plain import MOST_NAME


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


@pytest.mark.parametrize("filters", [{}, {"period": "year"}, {"game": "no-joker"}, {"bots": True}])
def test_a_rows_figures_are_its_values_in_every_type_of_ranking(tmp_path, filters):
    count(tmp_path, *map(played, range(5)), played(7, date="2001-01-01"), played(players=("Aad", "Bram", "Cees")))
    count(tmp_path, paper(3, 2, 1, players=("Anna", "Bram", "Pim")))
    count(tmp_path, played(players=("Anna", "Bram", "Cees", "Pim"), rules=Rules(joker="none")))
    figures = {row.name: row.figures for row in local_ranking(tmp_path, **filters)}
    assert len(figures) > 3
    for by in get_args(RankingType):
        for row in local_ranking(tmp_path, by, **filters):
            assert row.figures == figures[row.name]
            assert row.value == getattr(row.figures, by.replace("-", "_"))


def test_the_longest_ranking_with_figures_fits_in_a_message():
    figures = PlayerFigures(rating=1.1, wins=10**6, win_rate=0.1, exact_rate=0.1, average=0.1, best=10**6)
    row = RankingRow(rank=3000, name="🂡" * MOST_NAME, value=0.1, games=10**6, rounds=10**6, figures=figures)
    ranking = m.Ranking("rating", (row,) * limits.ROWS_WITH_FIGURES)
    assert decode_from_host(encode(ranking)) == ranking


def test_a_period_does_not_make_a_rating_provisional(tmp_path):
    days = [(datetime.now() - timedelta(ago)).isoformat(timespec="seconds") for ago in (40, 30, 2)]
    count(tmp_path, *(paper(9, 5, at, date=day) for at, day in enumerate(days[:2])))
    count(tmp_path, paper(9, 5, 3, players=("Anna", "Bram", "Daan"), date=days[2]))
    rows = local_ranking(tmp_path, "rating", "week")
    assert {row.name: (row.games, row.figures.provisional) for row in rows} == {
        "Anna": (1, False),
        "Bram": (1, False),
        "Daan": (1, True),
    }


def test_a_rating_is_provisional_by_the_games_that_its_own_ranking_counts(tmp_path):
    count(
        tmp_path,
        played(0, rules=Rules()),
        *(played(seed, rules=Rules(joker="none", joker_lead="free")) for seed in (1, 2)),
    )
    provisional = [
        {row.figures.provisional for row in local_ranking(tmp_path, game=game)} for game in ("all", "standard")
    ]
    assert provisional == [{False}, {True}]
