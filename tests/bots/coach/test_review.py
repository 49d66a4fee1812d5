import pytest
from msgspec.structs import replace

from tests.bots.coach.test_coach import BLUNDER, HANDS, NAMES
from tests.bots.positions import position
from zv import Card
from zv.bots.coach.advice import Decision, Review, RoundLuck
from zv.bots.coach.coach import judge
from zv.bots.coach.review import choices_to_review, luck
from zv.game.record import SeatOccupancy, record_of, replay
from zv.game.refusal import Refusal
from zv.game.steps import Play


def test_a_review_finds_the_blunder_with_its_step_and_its_reason():
    first = choices_to_review(BLUNDER, 2)[0]
    verdict = judge(first.view, first.made)
    assert list(replay(BLUNDER))[first.step].step == Play(2, "KH")
    assert (verdict.right, verdict.is_mistake, verdict.best) == (False, True, "8H")
    told = [(reason.move, reason.kind) for reason in verdict.reasons]
    assert told == [("8H", "ducks"), ("8H", "own_bid"), ("KH", "overshoots")]
    assert judge(first.view, Card("8H")).grade == "best"
    with pytest.raises(Refusal):
        judge(first.view, Card("2D"))


def test_a_review_judges_on_what_the_seat_knew():
    luckier = position(["9H 9D JD 8D", "5H 5S 6S 7S", HANDS[2]], (1, 0, 0), "9H 5H KH 2D 8D 7S JD 6S 3C 9D 5S 8H")
    assert choices_to_review(record_of(luckier, NAMES), 2)[0] == choices_to_review(BLUNDER, 2)[0]


def test_a_review_skips_what_a_bot_played():
    def occupancy(trick, by):
        return SeatOccupancy(seat=2, round=1, trick=trick, name="Cees", by=by)

    occupancies = (occupancy(0, "person"), occupancy(1, "bot"), occupancy(2, "person"))
    assert {choice.trick for choice in choices_to_review(replace(BLUNDER, occupancies=occupancies), 2)} == {0, 2}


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
