"""Queries that look inside stored JSON. A damaged row hurts no other."""

import pytest

from zv.game.rules import Rules
from zv.game.standings import TableResult
from zv.game.steps import BeginRound
from zv.store.db.database import opened
from zv.store.hosting.evenings import Evening, interrupted_evenings, save_evening
from zv.store.hosting.running_game import GameHeader, add_step
from zv.store.hosting.tables import Seat, TableState, resumable_tables, rooms_that_know, save_table, snapshot


@pytest.fixture
def db(tmp_path):
    game, seats = GameHeader("game", "", Rules(), []), [Seat(name="Anna", token="hashed")]
    with opened(tmp_path) as db:
        save_table(db, "torn", False, "earlier", b'{"id": "to')
        save_table(db, "new", False, "earlier", snapshot(TableState(id="new", rules=Rules())))
        state = TableState(id="old", rules=Rules(), seats=seats, evening="going on", game=game)
        save_table(db, "old", False, "earlier", snapshot(state))
        yield db


def test_a_token_is_found_at_a_table_that_is_not_resumed(db):
    assert [rooms_that_know(db, token, True) for token in ("hashed", "other")] == [{"old"}, set()]


def test_an_evening_is_interrupted_once_no_table_has_it(db):
    for id in ("going on", "left", "torn"):
        save_evening(db, Evening(id=id, results=(TableResult(game=1, id="a", players=("Anna",), totals=(1,)),)))
    db.execute("UPDATE evenings SET state = '{' WHERE id = 'torn'")
    assert [evening.id for evening in interrupted_evenings(db, 60, "now")] == ["left"]


def test_the_round_is_counted_from_the_steps(db, tmp_path):
    for number in range(2):
        add_step(db, "game", number, BeginRound(number), None, None)
    db.execute("INSERT INTO steps VALUES ('game', 2, '{', NULL, NULL)")
    assert [(table.id, table.round) for table in resumable_tables(tmp_path, private=False)] == [("old", 2), ("new", 0)]
