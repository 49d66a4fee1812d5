from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from tests.store.finished_games import played
from zv.game.ranking import Versus
from zv.game.record import SeatOccupancy, final_state
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.store.db import database
from zv.store.db.database import opened
from zv.store.games.paper import PaperGame
from zv.store.ranking import results
from zv.store.ranking.accounts import add_account, all_accounts
from zv.store.ranking.players import game_record, player_page
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.results import adopt_game, count_game, rating_changes, recount
from zv.store.ranking.seasons import season_names, start_season
from zv.store.spreadsheets.imports import import_files


def count(folder, *records):
    with opened(folder) as db:
        return [import_files(db, [[record]], ranked=True).new_in_ranking for record in records]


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


def test_a_game_that_went_on_replaces_its_first_part(tmp_path):
    whole = played(id="a")
    part = replace(whole, rounds=whole.rounds[:1])
    assert count(tmp_path, part, part, whole, whole, part) == [1, 0, 1, 0, 0]
    assert {(row.games, row.rounds) for row in local_ranking(tmp_path)} == {(1, 2)}


def test_an_import_makes_no_account_for_a_bot(tmp_path):
    count(
        tmp_path,
        played(occupancies=[SeatOccupancy(seat=2, round=1, trick=0, name="Cees", by="bot")]),
        played(1, ("ANNA", "x", "y")),
    )
    with opened(tmp_path) as db:
        assert [(account.name, account.password) for account in all_accounts(db)] == [
            (name, None) for name in ("Anna", "Bram", "x", "y")
        ]


def ratings(folder, **filters):
    return {row.name: row.value for row in local_ranking(folder, "rating", **filters)}


def paper(*totals, players=("Anna", "Bram", "Cees"), date=None):
    return PaperGame(players=players, totals=totals, date=date)


def test_tied_players_get_equal_ratings(tmp_path):
    count(tmp_path, paper(30, 30, 10))
    assert [round(value, 1) for value in ratings(tmp_path).values()] == [4.3, 4.3, -3.6]


def test_practice_counts_only_as_far_as_it_was_none(tmp_path):
    assert count(tmp_path, replace(played(1), practice=1), replace(played(2), practice=2)) == [0, 1]
    assert {(row.games, row.rounds, row.value) for row in local_ranking(tmp_path)} == {(0, 1, 0)}


def test_a_season_starts_afresh_and_the_old_one_stays(tmp_path):
    with opened(tmp_path) as db:
        start_season(db, "Winter")
        count(tmp_path, paper(9, 5, 1))
        winter = ratings(tmp_path)
        start_season(db, "Lente")
        count(tmp_path, paper(1, 5, 9), paper(7, 7, 7, date="2001-01-01"))
        with pytest.raises(Refusal, match="season_exists"):
            start_season(db, " LENTE")
        for _ in range(2):
            assert ratings(tmp_path, season="winter") == winter
            assert ratings(tmp_path, season="Lente")["Cees"] == winter["Anna"]
            assert recount(db) == 3
    assert (season_names(tmp_path), local_ranking(tmp_path)[0].games) == (["Winter", "Lente"], 3)
    with pytest.raises(Refusal, match="unknown_season"):
        local_ranking(tmp_path, season="Zomer")


def test_a_page_has_the_form_the_record_against_the_reader_and_the_games(tmp_path):
    record = played(id="a", date="2020-01-01")
    count(tmp_path, record, *(paper(30, total, 40, date=f"2021-01-{total}") for total in (10, 30, 31)))
    totals, page = final_state(record).totals, player_page(tmp_path, "anna", "Bram")
    assert totals[0] != totals[1]
    assert page.form == (1 + sum(total > totals[0] for total in totals), 2, 2, 3)
    assert page.versus == Versus(1 + (totals[0] > totals[1]), 1, 1 + (totals[0] < totals[1]))
    assert sum(game.rating_change for game in page.games) == pytest.approx(ratings(tmp_path)["Anna"])
    assert [game.has_record for game in page.games] == [False, False, False, True]
    assert game_record(tmp_path, page.games[-1].id) == record
    with pytest.raises(Refusal, match="no_replay"):
        game_record(tmp_path, page.games[0].id)


def test_a_new_account_adopts_its_game_as_if_it_had_been_signed_in(tmp_path):
    count(tmp_path, played(1))
    record = played(2, ("Anna", "Wim", "Cees"), id="a")
    with opened(tmp_path) as db:
        count_game(db, record, final_state(record), [1, None, None])
        count(tmp_path, played(3))
        wim = add_account(db, "Wim", None).id
        tries = [(1, 2), (0, wim), (1, wim), (2, wim)]
        assert [adopt_game(db, "a", seat, account) for seat, account in tries] == [False, False, True, False]
        adopted = ratings(tmp_path)
        assert rating_changes(db, "a")[1] == (0, pytest.approx(adopted["Wim"]))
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
