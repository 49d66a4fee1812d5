"""The ratings: the model, and their order however and whenever the games came in."""

from datetime import datetime, timedelta
from random import Random

import pytest
from openskill.models import BradleyTerryFull

from tests.store.finished_games import played
from tests.store.ranking.counting import count, paper, ratings
from zv.game.places import place_of
from zv.game.record import final_state
from zv.store.club.corrections import list_games, remove_games
from zv.store.db import database
from zv.store.db.database import opened, transaction
from zv.store.ranking import ladders
from zv.store.ranking.ladders import needs_rerating, rerate
from zv.store.ranking.players import player_page
from zv.store.ranking.ratings import rate
from zv.store.ranking.results import count_game, recount


def host_counts(db, seed, accounts, hours_ago):
    record = played(seed, id=f"game-{seed}", date=(datetime.now() - timedelta(hours=hours_ago)).isoformat())
    with transaction(db):
        count_game(db, record, final_state(record), accounts)


def test_the_model_is_that_of_openskill():
    chance, model = Random(0), BradleyTerryFull()
    for _ in range(300):
        before = [(chance.uniform(5, 45), chance.uniform(0.5, 8.4)) for _ in range(chance.randint(3, 6))]
        totals = [chance.randint(0, 4) for _ in before]
        ranks = [place_of(totals, seat) for seat in range(len(totals))]
        theirs = model.rate([[model.rating(*rating)] for rating in before], ranks=ranks)
        assert rate(before, totals) == [pytest.approx((one.mu, one.sigma), abs=1e-11) for [one] in theirs]


def test_only_a_game_that_is_counted_after_a_later_one_of_its_players_needs_a_rerating(tmp_path):
    count(tmp_path, paper(1, 2, 3, 4, 5, 6, players=tuple("ABCDEF"), date="2020-01-01"))
    with opened(tmp_path) as db:
        host_counts(db, 1, [1, 2, 3], hours_ago=1)
        host_counts(db, 2, [4, 5, 6], hours_ago=2)
        assert not needs_rerating(db)
        host_counts(db, 3, [1, 4, None], hours_ago=3)
        assert needs_rerating(db)
        meanwhile = ratings(tmp_path), player_page(tmp_path, "A")
        rerate(db)
    assert (ratings(tmp_path), player_page(tmp_path, "A")) == meanwhile

    count(clean := tmp_path / "clean", paper(1, 2, 3, 4, 5, 6, players=tuple("ABCDEF"), date="2020-01-01"))
    with opened(clean) as db:
        for seed, accounts in ((3, [1, 4, None]), (2, [4, 5, 6]), (1, [1, 2, 3])):
            host_counts(db, seed, accounts, hours_ago=seed)
        assert not needs_rerating(db)
    assert ratings(clean) == meanwhile[0]


@pytest.mark.parametrize("hours_ago", [0, 10**6], ids=["the latest game", "an earlier game"])
def test_a_host_goes_on_counting_while_a_correction_is_rated(tmp_path, monkeypatch, hours_ago):
    count(tmp_path, *(paper(day, 5, 3, date=f"2020-01-0{day}") for day in range(1, 8)))
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(ladders, "_STATEMENTS_AT_ONCE", 2)
    with opened(tmp_path) as host, opened(tmp_path) as operator:
        seeds = [1, 2, 3]
        monkeypatch.setattr("time.sleep", lambda _: seeds and host_counts(host, seeds.pop(), [3, 1, None], hours_ago))
        remove_games(operator, [list_games(tmp_path)[0].id])
        rerate(operator)
        assert (seeds, needs_rerating(host)) == ([], False)
        stored = [host.execute(f"SELECT * FROM {table}").fetchall() for table in ("ratings", "rated")]
        host.executescript("DELETE FROM ratings; DELETE FROM rated")
        recount(operator)
        assert [host.execute(f"SELECT * FROM {table}").fetchall() for table in ("ratings", "rated")] == stored
