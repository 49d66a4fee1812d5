from typing import get_args

import pytest

from zv.bots.coach.advice import Fault
from zv.bots.coach.coach import advise
from zv.bots.coach.puzzles import puzzle


def test_a_generated_puzzle_has_right_answers_with_a_reason_and_clearly_wrong_ones():
    verdicts = advise(puzzle(1).view).verdicts
    assert {(verdict.right, verdict.is_mistake) for verdict in verdicts} == {(True, False), (False, True)}
    assert all(verdict.reasons for verdict in verdicts)


@pytest.mark.parametrize("fault", get_args(Fault))
def test_there_are_puzzles_of_each_kind_of_mistake(fault, monkeypatch):
    monkeypatch.setattr("zv.bots.coach.trial.BID_DEALS", 60)
    monkeypatch.setattr("zv.bots.coach.trial.CARD_DEALS", 60)
    view = puzzle(1, fault).view
    assert (view.phase == "bidding") == fault.startswith("bid")
    assert any(verdict.is_mistake and verdict.fault == fault for verdict in advise(view).verdicts)


def test_a_puzzle_on_bidding_too_high_need_not_have_the_answer_0(monkeypatch):
    monkeypatch.setattr("zv.bots.coach.trial.BID_DEALS", 60)
    monkeypatch.setattr("zv.bots.coach.puzzles.ZERO_SHARE", 0)
    assert advise(puzzle(2, "bid_high").view).best > 0
