from datetime import date, timedelta

import pytest

from zv.bots.coach.daily import SEAT, after_moves, daily_deal, rival_step, share_line
from zv.bots.coach.puzzles import daily_expert
from zv.game.play import apply
from zv.game.refusal import Refusal

DAY = date(2026, 3, 1)


def test_a_day_has_the_same_deal_and_the_same_rivals_everywhere():
    state = daily_deal(DAY)
    assert " ".join(state.round.hands[SEAT]) == "2S 3C 4D 5H 8H 9C 10S JH"
    while state.phase != "over":
        state, _ = apply(state, rival_step(state))
    assert (state.round.dealer, state.round.bids, state.totals) == (2, (0, 1, 1, 3), (5, 0, 6, 5))


def test_every_day_has_a_legal_deal_of_its_own():
    assert len({daily_deal(DAY + timedelta(days)).round.hands for days in range(366)}) == 366


def test_the_expert_s_line_repeats_and_plays_the_whole_deal(hasty):
    moves = daily_expert(DAY)
    assert (moves, after_moves(DAY, moves).phase) == (daily_expert(DAY), "over")
    with pytest.raises(Refusal):
        after_moves(DAY, (*moves, "2S"))
    assert share_line(DAY, 2, 2, 7, 8).endswith("2026-03-01: I made my bid and scored 7. The expert scored 8.")
