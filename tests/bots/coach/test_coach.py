import pytest

from tests.bots.positions import at_turn, position
from zv.bots.coach.coach import advise, judge
from zv.game.record import record_of
from zv.game.refusal import Refusal
from zv.game.view import view_of

HANDS = ["9H 9C JC 8D", "5H 5C 6C 7D", "8H KH 2D 3C"]
NAMES = ["Anna", "Bram", "Cees"]
BLUNDER = record_of(position(HANDS, (1, 0, 0), "9H 5H KH 2D 8D 7D JC 6C 3C 9C 5C 8H"), NAMES)
"""Cees bids 0, and then takes a blessed trick that he could duck."""


def test_a_hint_for_a_card_has_a_verdict_on_every_legal_card():
    view = at_turn(position(HANDS, (1, 0, 0), "9H 5H"))
    advice = advise(view)
    ducking, taking = advice.verdicts
    assert (advice.best, ducking.move, taking.move) == ("8H", "8H", "KH")
    assert (taking.chance, ducking.chance > 0.7) == (0, True)
    assert (ducking.grade, taking.is_mistake, taking.fault) == ("best", True, "too_many")
    assert advise(view) == advice


def test_the_figure_under_a_bid_is_the_chance_of_making_that_bid():
    advice = advise(at_turn(position(["AH KH QH JH", "5H 5C 6C 7D", "8H 2C 2D 3C"], joker="none")))
    assert advice.best in (2, 4, 6, 8)
    flexible = advise(at_turn(position(["AC 2C 3D 2H", "5H 5C 6C 7D", "8H 4C 2D 3C"], joker="none")))
    assert flexible.verdict(0).chance + flexible.verdict(1).chance > 1, "the chances of totals would add up to 1"


def test_cards_that_do_the_same_are_equal():
    six, eight, king = advise(at_turn(position([*HANDS[:2], "8H 6H KH 3C"], (2, 0, 0), "9H 5H"))).verdicts
    assert (six.chance, six.cost, six.grade) == (eight.chance, eight.cost, eight.grade)
    assert king.chance != six.chance


def test_a_move_gets_the_same_verdict_in_a_hint_and_in_a_review():
    for state in (position(HANDS), position(HANDS, (2, 0, 0)), position(HANDS, (2, 0, 0), "9C")):
        for verdict in advise(view := at_turn(state)).verdicts:
            assert judge(view, verdict.move) == verdict
    assert judge(view := at_turn(position(HANDS)), 8).best == advise(view).best


@pytest.mark.parametrize("seat", [1, None])
def test_there_is_no_hint_out_of_turn(seat):
    with pytest.raises(Refusal, match="not_now"):
        advise(view_of(position(HANDS), seat))


def test_a_bid_that_no_hint_would_name_is_judged_too():
    verdict = judge(at_turn(position(["2H 2C 3C 2D", *HANDS[:2]])), 8)
    assert (verdict.grade, verdict.best, verdict.fault) == ("blunder", 0, "bid_high")
