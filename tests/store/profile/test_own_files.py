"""The score pad and the training file."""

from datetime import date, timedelta

import pytest

from tests.store.finished_games import played
from zv.game.position import position_at, state_before
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.store.profile.pad import PadFile, new_pad, save_sheet
from zv.store.profile.training import DailyResult, Training
from zv.store.spreadsheets.imports import load_games

TODAY = date(2026, 3, 1)
TOMORROW = TODAY + timedelta(1)


def filled(pad, *numbers):
    for number in numbers:
        round, seat, kind = pad.next_cell
        pad = (pad.with_bid if kind == "bid" else pad.with_points)(round, seat, number)
    return pad


def test_a_pad_does_the_sums_also_after_a_correction():
    pad = filled(new_pad(["Anna", "Bram", "Cees"]), 2, 0, 3, 2, 1, 2, 0, 4, 1, 0)
    assert (pad.totals, pad.scores(1), pad.next_cell) == ((12, 1, 2), (5, None, None), (1, 1, "points"))
    assert pad.with_points(0, 2, 3).totals == (12, 1, 8)
    assert pad.with_bid(0, 0, 1).without_round(1).leaders == (0, 2)
    for wrong in (lambda: pad.with_bid(3, 0, 1), lambda: pad.with_bid(0, 0, 999), lambda: new_pad("AaB")):
        with pytest.raises(Refusal):
            wrong()


def test_its_sheet_imports_whatever_the_names_and_the_bonus(tmp_path):
    pad = filled(new_pad(["=1+1", 'Z; "Zoë", Z', "bid", "Total"], bonus=10), 2, 0, -1, 0, 2, 1, -1, 3, 1)
    [game] = load_games(save_sheet(pad, tmp_path), bonus=5, ranked=True)
    assert (game.players, game.totals, game.date) == (pad.players, (12, 1, 9, 3), pad.date[:10])


def test_each_owner_has_a_pad_and_no_unreadable_one_is_lost(tmp_path):
    pad = filled(new_pad("ABC"), 1)
    PadFile(tmp_path, "../phone").save(pad)
    assert (PadFile(tmp_path, "../phone").load(), PadFile(tmp_path).load()) == (pad, None)
    own = tmp_path / "pads" / "own.json"
    for text, code in (('{"version": 2}', "too_new"), ('{"version": 1, "pla', "file_set_aside")):
        own.write_text(text)
        with pytest.raises(Refusal, match=code):
            PadFile(tmp_path).save(pad)
    assert (own.with_suffix(".damaged").read_text(), PadFile(tmp_path).load()) == (text, None)


def test_the_files_of_version_1_open(tmp_path):
    (tmp_path / "pads").mkdir()
    (tmp_path / "pads" / "own.json").write_text(
        '{"version":1,"players":["A","B","C"],"bonus":5,"date":"2026-03-01T20:00:00",'
        '"rounds":[{"bids":[1,0,2],"points":[1,1,null]}]}'
    )
    (tmp_path / "training").mkdir()
    (tmp_path / "training" / "own.json").write_text(
        '{"version":1,"waiting":{},"solved":["a"],"days":{"2026-03-01":{"bid":1,"points":1,"score":6,"expert":7}}}'
    )
    assert (PadFile(tmp_path).load().totals, Training(tmp_path).daily(TODAY).score) == ((6, 1, 0), 6)


def test_a_mistake_comes_back_until_it_is_put_right_on_a_later_day(tmp_path):
    record, training = played(rules=Rules(rounds=2)), Training(tmp_path)
    step = next(step for step in range(999) if (state := state_before(record, step)).number == 2 and state.round.trick)
    position = position_at(record, step)
    assert position.state.round == state.round
    assert [training.add(position, TODAY) for _ in range(2)] == [True, False]
    [puzzle] = training.due(TODAY, early=True)
    assert (puzzle.position, training.due(TODAY), Training(tmp_path, "phone").due(TOMORROW)) == (position, [], [])
    training.answered(puzzle.id, True, TODAY)
    assert len(training.due(TOMORROW)) == 1
    training.answered(puzzle.id, False, TOMORROW)
    assert training.due(TOMORROW) == []
    training.answered(puzzle.id, True, TOMORROW + timedelta(1))
    assert (training.due(TODAY, early=True), training.solved(), training.add(position)) == ([], 1, False)


def test_the_first_try_of_a_day_stands(tmp_path):
    training, first = Training(tmp_path), DailyResult(1, 2, 2, 6)
    assert [training.keep_daily(TODAY, result) for result in (first, DailyResult(2, 2, 7, 6))] == [first, first]
    training.keep_daily(TOMORROW, first)
    assert [training.streak(TODAY + timedelta(days)) for days in range(4)] == [1, 2, 2, 0]
