import pytest
from msgspec.structs import replace

from tests.bots.positions import at_turn, position
from zv import Card
from zv.bots.coach.advice import Decision, Review, RoundLuck
from zv.bots.coach.coach import advise, judge
from zv.bots.coach.review import choices_to_review, luck
from zv.game.record import SeatOccupancy, record_of, replay
from zv.game.refusal import Refusal
from zv.game.steps import Play
from zv.game.view import view_of

HANDS = ["9H 9C JC 8D", "5H 5C 6C 7D", "8H KH 2D 3C"]
NAMES = ["Anna", "Bram", "Cees"]
BLUNDER = record_of(position(HANDS, (2, 0, 0), "9H 5H KH 2D 8D 7D JC 6C 3C 9C 5C 8H"), NAMES)
"""Cees bids 0, and then takes a blessed trick that he could duck."""


def test_a_hint_for_a_card_has_figures_for_every_legal_card():
    view = at_turn(position(HANDS, (2, 0, 0), "9H 5H"))
    advice = advise(view)
    ducking, taking = advice.options
    assert (advice.best, ducking.answer, taking.answer) == ("8H", "8H", "KH")
    assert (taking.exact, ducking.exact > 0.7) == (0, True)
    assert 2 <= taking.score < ducking.score
    assert advise(view) == advice


def test_the_figure_under_a_bid_is_the_chance_of_making_that_bid():
    advice = advise(at_turn(position(["AH KH QH JH", "5H 5C 6C 7D", "8H 2C 2D 3C"], joker="none")))
    assert advice.best in (2, 4, 6, 8)
    assert advice.option(advice.best).reasons[0].kind == "holds_top_blessing"
    flexible = advise(at_turn(position(["AC 2C 3D 2H", "5H 5C 6C 7D", "8H 4C 2D 3C"], joker="none")))
    assert flexible.option(0).exact + flexible.option(1).exact > 1, "the chances of totals would add up to 1"


def test_cards_that_do_the_same_are_equal():
    advice = advise(at_turn(position([*HANDS[:2], "8H 6H KH 3C"], (2, 0, 0), "9H 5H")))
    six, eight, king = advice.options
    assert (six.margin, six.equal) == (eight.margin, eight.equal)
    assert (king.margin != six.margin, advice.option(advice.best).equal) == (True, True)
    assert [option.equal for option in advise(at_turn(position(HANDS, (2, 0, 0), "9H 5H"))).options] == [True, False]


@pytest.mark.parametrize("seat", [1, None])
def test_there_is_no_hint_out_of_turn(seat):
    with pytest.raises(Refusal, match="not_now"):
        advise(view_of(position(HANDS), seat))


def test_a_review_finds_the_blunder_with_its_step_and_its_reason():
    first = choices_to_review(BLUNDER, 2)[0]
    verdict = judge(first.view, first.made)
    assert list(replay(BLUNDER))[first.step].step == Play(2, "KH")
    assert (verdict.right, verdict.clear, verdict.better.answer) == (False, True, "8H")
    assert (verdict.made.reasons[0].kind, verdict.better.reasons[0].kind) == ("overshoots", "ducks")
    assert judge(first.view, Card("8H")).grade == "best"
    with pytest.raises(Refusal):
        judge(first.view, Card("2D"))


def test_a_review_judges_on_what_the_seat_knew():
    luckier = position(["9H 9D JD 8D", "5H 5S 6S 7S", HANDS[2]], (2, 0, 0), "9H 5H KH 2D 8D 7S JD 6S 3C 9D 5S 8H")
    assert choices_to_review(record_of(luckier, NAMES), 2)[0] == choices_to_review(BLUNDER, 2)[0]


def test_a_review_skips_what_a_bot_played():
    def occupancy(trick, by):
        return SeatOccupancy(seat=2, round=1, trick=trick, name="Cees", by=by)

    occupancies = (occupancy(0, "person"), occupancy(1, "bot"), occupancy(2, "person"))
    assert {choice.trick for choice in choices_to_review(replace(BLUNDER, occupancies=occupancies), 2)} == {0, 2}


def test_a_bid_that_no_hint_would_name_is_judged_too():
    verdict = judge(at_turn(position(["2H 2C 3C 2D", *HANDS[:2]])), 8)
    assert (verdict.grade, verdict.better.answer, verdict.made.reasons[0].kind) == ("blunder", 0, "holds_nothing_high")


def test_good_cards_are_luck_and_a_missed_bonus_is_not():
    hands = ["AH KH QH JH", "5H 4H 3H 2H", "8H 9H 10H 6H"]
    plays = "AH 5H 8H KH 4H 9H QH 3H 10H JH 2H 6H"
    record = record_of(position(hands, (1, 0, 0), plays, joker="none"), NAMES)
    one = luck(record.rules, record.rounds[0], 1, 0)
    assert one == RoundLuck(1, 8, 8, 6), "nobody could know that no curse would fall"
    review = Review((), (replace(one, expert=13),), 1, 1)
    assert (review.skill, review.luck) == (-5, 7)


def test_bids_and_cards_have_an_accuracy_each():
    first = choices_to_review(BLUNDER, 2)[0]
    bad, good = (judge(first.view, Card(card)) for card in ("KH", "8H"))
    review = Review((Decision(1, 0, 0, good), Decision(1, 1, 1, good), Decision(1, 2, 2, bad)), (), 3, 4)
    assert (review.bid_accuracy, 0.5 < review.card_accuracy < 0.8, review.complete) == (1, True, False)
    assert [lesson.step for lesson in review.lessons] == [2]
