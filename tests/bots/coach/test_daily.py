from datetime import date, timedelta

from zv.bots.coach.daily import SEAT, daily_deal, rival_step, share_line
from zv.bots.coach.puzzles import daily_expert
from zv.game.play import apply

DAY = date(2026, 3, 1)


def test_a_day_has_the_same_deal_and_the_same_rivals_everywhere():
    state = daily_deal(DAY)
    assert " ".join(state.round.hands[SEAT]) == "2S 3C 4D 5H 8H 9C 10S JH"
    while state.phase != "over":
        state, _ = apply(state, rival_step(state))
    assert (state.round.dealer, state.round.bids, state.totals) == (2, (0, 1, 1, 3), (5, 0, 6, 5))


def test_every_day_has_a_legal_deal_of_its_own():
    assert len({daily_deal(DAY + timedelta(days)).round.hands for days in range(366)}) == 366


def test_the_expert_s_score_repeats_and_goes_in_the_line_to_share(hasty):
    score = daily_expert(DAY)
    assert score == daily_expert(DAY)
    assert share_line(DAY, 2, 2, 7, score).endswith(
        f"2026-03-01: I made my bid and scored 7. The expert scored {score}."
    )
