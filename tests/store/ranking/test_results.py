import pytest
from msgspec.structs import replace

from tests.store.finished_games import played
from tests.store.ranking.counting import count, paper, ratings
from zv.game.ranking import RatingChange
from zv.game.record import final_state
from zv.store.db import database
from zv.store.db.database import opened
from zv.store.ranking import results
from zv.store.ranking.accounts import add_account
from zv.store.ranking.ladders import rerate
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.results import adopt_game, count_game, rating_changes, recount


def test_a_game_that_went_on_replaces_its_first_part(tmp_path):
    whole = played(id="a")
    part = replace(whole, rounds=whole.rounds[:1])
    assert count(tmp_path, part, part, whole, whole, part) == [1, 0, 1, 0, 0]
    assert {(row.games, row.rounds) for row in local_ranking(tmp_path)} == {(1, 2)}


def test_tied_players_get_equal_ratings(tmp_path):
    count(tmp_path, paper(30, 30, 10))
    assert [round(value, 1) for value in ratings(tmp_path).values()] == [4.3, 4.3, -3.6]


def test_practice_counts_only_as_far_as_it_was_none(tmp_path):
    assert count(tmp_path, replace(played(1), practice=1), replace(played(2), practice=2)) == [0, 1]
    assert {(row.games, row.rounds, row.value) for row in local_ranking(tmp_path)} == {(0, 1, 0)}


def test_a_new_account_adopts_its_game_as_if_it_had_been_signed_in(tmp_path):
    count(tmp_path, played(1))
    record = played(2, ("Anna", "Wim", "Cees"), id="a")
    with opened(tmp_path) as db:
        count_game(db, record, final_state(record), [1, None, None])
        count(tmp_path, played(3))
        wim = add_account(db, "Wim", None).id
        tries = [(1, 1), (0, wim), (1, wim), (2, wim)]
        assert [adopt_game(db, "a", seat, account) for seat, account in tries] == [False, False, True, False]
        adopted = ratings(tmp_path)
        assert rating_changes(db, "a") is None
        rerate(db)
        assert RatingChange(seat=1, before=0, after=pytest.approx(adopted["Wim"]), provisional=True) in rating_changes(
            db, "a"
        )
        recount(db)
    assert ratings(tmp_path) == adopted


def test_a_host_goes_on_counting_during_a_recount(tmp_path, monkeypatch):
    whole, guests = played(9, id="a"), played(8, id="b")
    count(tmp_path, played(1), replace(whole, rounds=whole.rounds[:1]))
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0)
    with opened(tmp_path) as host, opened(tmp_path) as operator:
        count_game(host, guests, final_state(guests), [1, 2, None])
        writes = [
            lambda: count_game(host, whole, final_state(whole), [1, 2, 3]),
            lambda: adopt_game(host, "b", 2, add_account(host, "Wim", None).id),
        ]
        read_game = results.read_game
        monkeypatch.setattr(results, "read_game", lambda data: (writes and writes.pop()(), read_game(data))[1])
        assert (recount(operator), writes) == (3, [])
        meanwhile = local_ranking(tmp_path, "rating")
        recount(operator)
    assert [row.games for row in sorted(meanwhile, key=lambda row: row.name)] == [3, 3, 2, 1]
    assert local_ranking(tmp_path, "rating") == meanwhile
