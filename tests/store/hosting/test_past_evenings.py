"""Looking back at stored evenings, also when the clock was wrong."""

import time
from unittest.mock import patch

import pytest

from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.standings import TableResult
from zv.store.db.database import opened
from zv.store.hosting.evenings import Evening, interrupted_evenings, save_evening
from zv.store.hosting.past_evenings import latest_evening, past_evening, past_evenings
from zv.store.hosting.tables import TableState, TournamentState, save_table, save_tournament, snapshot

WEEK = 7 * 24 * 3600
NAMES = ("Anna", "Bram", "Cees")


def evening(id, totals=(3, 9, 6), **more):
    return Evening(id=id, results=(TableResult(game=1, id=f"{id}-1", players=NAMES, totals=totals),), **more)


def clock_ahead(seconds):
    return patch("time.time", return_value=time.time() + seconds)


def test_an_evening_of_a_clock_that_ran_fast_is_not_the_latest_and_never_goes_on(tmp_path):
    with opened(tmp_path) as db:
        with clock_ahead(WEEK):
            save_evening(db, evening("fast"))
        assert interrupted_evenings(db, 3600, "now") == []
        save_evening(db, evening("right"))
        assert [one.id for one in interrupted_evenings(db, 3600, "now")] == ["right"]
        with clock_ahead(WEEK + 60):
            assert interrupted_evenings(db, 3600, "now") == []
    assert latest_evening(tmp_path).summary.id == "right"
    assert [one.id for one in past_evenings(tmp_path)] == ["right", "fast"]


def test_the_list_says_who_led_and_what_is_under_way_and_passes_over_a_damaged_row(tmp_path):
    assert (past_evenings(tmp_path), latest_evening(tmp_path)) == ([], None)
    with opened(tmp_path) as db:
        for one in (
            evening("a1", (9, 9, 1)),
            evening("a2"),
            evening("b", entrants=NAMES),
            evening("c", entrants=NAMES),
        ):
            save_evening(db, one)
        db.execute("INSERT INTO evenings VALUES ('torn', 0, '{')")
        save_table(db, "t", False, "", snapshot(TableState(id="t", rules=Rules(), evening="a2")))
        for id, stage in (("b", "over"), ("c", "playing")):
            save_tournament(
                db, id, "", snapshot(TournamentState(id=id, rules=Rules(), games=2, evening=id, stage=stage))
            )
    assert [(one.id, one.tournament, one.under_way, one.players[: one.leaders]) for one in past_evenings(tmp_path)] == [
        ("c", True, True, ("Bram",)),
        ("b", True, False, ("Bram",)),
        ("a2", False, True, ("Bram",)),
        ("a1", False, False, ("Anna", "Bram")),
    ]
    assert [one.id for one in past_evenings(tmp_path, 2, skip=1)] == ["b", "a2"]
    assert past_evening(tmp_path, "a1").results[0].totals == (9, 9, 1)
    for id in ("a", "", "%", "torn"):
        with pytest.raises(Refusal, match="no_evening"):
            past_evening(tmp_path, id)
