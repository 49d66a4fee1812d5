import pytest
from msgspec.structs import replace

from tests.store.finished_games import played
from zv.game.record import SeatOccupancy, final_state
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.store.games.history import History, OwnGame
from zv.store.ranking.ranking import local_ranking


@pytest.fixture
def history(tmp_path):
    with History(tmp_path) as history:
        yield history


def test_games_come_newest_first_whatever_their_time_zone(history, tmp_path):
    early = played(1, rules=Rules(), id="a", date="2026-03-01T21:00:00+02:00")
    late = played(2, id="b", date="2026-03-01T20:00:00+00:00")
    assert history.keep(late, None) and history.keep(early, 1)
    state = final_state(early)
    assert history.games()[1] == OwnGame(
        id="a",
        played=1772391600,
        players=early.players,
        totals=state.totals,
        seat=1,
        place=sorted(state.totals, reverse=True).index(state.totals[1]) + 1,
        date=early.date,
        finished=True,
        rounds=3,
    )
    assert (history.record("a"), len(history.games(limit=1))) == (early, 1)
    assert local_ranking(tmp_path) == []
    with pytest.raises(Refusal, match="not_in_history"):
        history.record("c")


def test_a_longer_copy_replaces_a_shorter_and_a_seat_fills_in(history):
    whole = played(id="a")
    part = replace(whole, rounds=whole.rounds[:1])
    kept = [history.keep(*entry) for entry in ((replace(whole, rounds=()), 0), (part, None), (part, 2), (whole, None))]
    assert kept == [False, True, False, True]
    assert not history.keep(part, 0)
    assert [(game.rounds, game.seat) for game in history.games()] == [(2, 2)]


def test_another_game_under_a_known_id_overwrites_nothing(history):
    mine = played(1, id="a")
    history.keep(mine, 0)
    other = played(2, rules=Rules(cards=4, rounds=3), id="a")
    assert [history.keep(other, 1), history.keep(other, 1)] == [True, False]
    assert [history.record(game.id) for game in history.games()] == [other, mine]


def test_without_an_id_a_game_is_known_by_its_content(history):
    record = played(rules=Rules())
    shuffled = tuple(replace(done, hands=tuple(hand[::-1] for hand in done.hands)) for done in record.rounds)
    assert history.keep(record, None)
    assert not history.keep(replace(record, rules=Rules(), rounds=shuffled, date="2026-01-01"), None)
    assert history.keep(played(1), None)


def test_odd_text_in_a_record_is_kept_as_text(history):
    assert history.keep(played(players=("\x1b[2JA", "'); DROP TABLE history;--", "\ud800C"), id="\ud800", date="?"), 9)
    assert [(game.players[::2], game.seat) for game in history.games()] == [(("A", "C"), None)]


def test_a_seat_that_changed_hands_names_both_players(history):
    occupancies = [SeatOccupancy(seat=1, round=1, trick=0, name=name, by="person") for name in ("Bram", "Wim")]
    history.keep(played(occupancies=[*occupancies, SeatOccupancy(seat=2, round=2, trick=1, name="Bot", by="bot")]), 1)
    assert history.games()[0].players == ("Anna", "Bram → Wim", "Cees")


def test_only_the_accuracy_of_the_own_seat_is_kept(history):
    history.keep(played(), 1)
    history.keep_accuracy(played(), 1, 0.5, 0.75)
    history.keep_accuracy(played(), 2, 1, 1)
    assert [(game.bid_accuracy, game.card_accuracy) for game in history.games()] == [(0.5, 0.75)]


def test_a_date_that_cannot_be_read_is_not_today(history):
    history.keep(played(1, date="1960-05-01"), 0)
    history.keep(played(2, date="2020-01-01"), 0)
    history.keep(played(3, date="last Friday"), 0)
    assert [game.date for game in history.games()] == ["2020-01-01T00:00:00", None, "1960-05-01T00:00:00"]


def test_history_works_beside_an_open_reader(tmp_path):
    with History(tmp_path) as one, History(tmp_path) as other:
        assert one.keep(played(), 0)
        assert len(other.games()) == 1
