"""The reasons that come from the search. `benchmarks.reasons` runs the same checks on thousands of positions."""

from collections import Counter
from itertools import islice

import pytest
from msgspec.structs import replace

from benchmarks.reasons import NAMES, VARIATIONS, decisions, tally
from tests.bots.positions import at_turn, position
from zv import Card
from zv.bots.coach.coach import advise, judge
from zv.bots.coach.reasons import CAUSES, FACTS, FINDINGS, Reason, move_name, sentence
from zv.bots.coach.trial import Trial
from zv.controller.board import coaching
from zv.words.language import LANGUAGES, speaking

HANDS = ["9H 9C JC 8D", "5H 5C 6C 7D", "8H KH 2D 3C"]


def hint_of(view):
    advice = advise(view)
    return coaching.hint(advice.best_verdict, NAMES)


@pytest.mark.parametrize("positions", [3, pytest.param(40, marks=pytest.mark.slow)])
def test_every_variation_has_reasons_that_hold_on_fresh_deals(positions):
    counts = sum((tally(variation, positions, "test") for variation in VARIATIONS), Counter())
    assert (counts["hints_told"], counts["poor_told"]) == (counts["hints"], counts["poor"])
    assert counts["figure_holds"] >= 0.93 * counts["figure"] > positions * len(VARIATIONS)
    assert counts["direction_holds"] >= 0.93 * counts["direction"] > positions * len(VARIATIONS)


@pytest.mark.parametrize("variation", VARIATIONS)
def test_each_sentence_names_its_move_and_what_decides_always_fits(variation):
    for view, _made in islice(decisions(variation, "words"), 4):
        for verdict in advise(view, 0.3).verdicts:
            moves = {reason.move for reason in verdict.reasons}
            assert moves and (verdict.grade == "best" or moves <= {verdict.move, verdict.best})
            for language in LANGUAGES:
                with speaking(lambda language=language: language):
                    hint = coaching.hint(verdict, NAMES)
                    told = {reason: sentence(replace(reason, cause=""), NAMES)[:-1] for reason in verdict.reasons}
                    assert all(move_name(reason.move).lower() in words.lower() for reason, words in told.items())
                compared = [words for one, words in told.items() if one.other_figure is not None and not one.chance]
                assert len(hint) <= coaching.HINT_CHARACTERS and all(words in hint for words in compared), hint
                assert any(words in hint for words in told.values()) or verdict.reasons[0].kind.startswith("counts")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_and_cause_can_be_worded(language):
    reason = Reason("", Card("5H"), Card("KC"), Card("KC").suit, 1, 2, count=((Card("AH"), 2),))
    with speaking(lambda: language):
        assert all("5♥" in sentence(replace(reason, kind=kind), NAMES) for kind in FACTS | FINDINGS)
        assert all(": " in sentence(replace(reason, kind="own_bid", cause=cause), NAMES) for cause in CAUSES)


@pytest.mark.parametrize(
    ("kind", "figure", "other", "words"),
    [
        ("own_bid", 0.88, 0.52, "9 times in 10"),
        ("own_bid", 0.07, 0.01, "7% of the time"),
        ("own_bid", 1, 0.93, "99% of the time"),
        ("own_bid", 0, 0.5, "less than 1 time in 20"),
        ("own_points", 1.26, 0.5, "1.3 points"),
        ("own_points", 0.14, 0.06, "0.14 points"),
    ],
)
def test_a_figure_is_as_fine_as_it_takes_to_differ_from_the_other(kind, figure, other, words):
    assert words in sentence(Reason(kind, Card("5H"), figure=figure, other_figure=other), NAMES)


def test_a_mistake_is_told_move_by_move():
    verdict = judge(at_turn(position(HANDS, (2, 0, 0), "9H 5H")), Card("KH"))
    better, ducks, figure, overshoots = coaching.lesson(verdict, NAMES).split(". ", 3)
    assert (better.startswith("8♥ is "), better.endswith(" points better than K♥")) == (True, True)
    assert (ducks, figure[:27]) == ("You are on your bid, and 8♥ cannot take this trick", "After 8♥ you make your bid ")
    assert overshoots == "K♥ takes this trick, and that puts you over your bid."


def test_once_the_bid_is_lost_a_hint_says_what_to_play_for():
    hands = ["AC 9H 3D 4D", "5C 5H 6C 7D", "8H KH 2C 3C"]
    view = at_turn(position(hands, (0, 4, 7), "AC 5C 2C 9H 5H"))
    assert not advise(view).plays_for_bid
    assert hint_of(view).startswith("Hint: K♥. K♥ plays for points: your own bid is lost.")
    view = at_turn(position(["AC KC 9H 3D", "5C 5H 6C 7D", "8S 4C 2C 3C"], (4, 0, 8), "AC 5C 2C KC 6C 3C 9H 5H"))
    assert hint_of(view).startswith("Hint: 8♠. 8♠ plays against Anna's bid: your own bid is lost.")


def test_a_hint_that_gives_up_safety_names_the_safer_move_and_what_is_gained():
    found = (advise(view, 0.3) for view, _made in decisions("standard", "safety") if view.phase == "playing")
    hints = (advice.best_verdict for advice in found)
    verdict = next(one for one in hints if one.reasons[-1].kind in ("safer", "safer_as_good"))
    safer = verdict.reasons[-1]
    gain = [one for one in verdict.reasons if one.kind in ("own_points", "rivals_bid", "rivals_scores")]
    assert ([one.move for one in gain], safer.chance > verdict.chance) == ([verdict.move, safer.move], True)


def test_a_bid_is_counted_up_and_set_against_its_neighbours():
    advice = advise(at_turn(position(["AH AC 2D 3D 2C 3S", "5H 5C 6C 7D 8S 9S", "8H 4C 4D 3C 4S 5S"], joker="none")))
    count, *others = advice.best_verdict.reasons
    assert (count.kind, sum(points for _card, points in count.count)) == ("counts_on", advice.best)
    assert ("AH", 2) in count.count
    assert {advice.best - 1, advice.best + 1} <= {reason.move for reason in others}


def test_a_hand_that_never_takes_a_point_is_still_compared_with_another_bid():
    view = at_turn(position(["2C 2D 2H 2S", "5H 5C 6C 7D", "8H KH 9D 3C"], joker="none"))
    assert "Bid 1 (" in hint_of(view)


def test_a_card_that_helps_the_rivals_names_the_one_who_gains_most():
    verdicts = (one for view, _made in decisions("exact_bonus=0", "rivals") for one in advise(view, 0.3).verdicts)
    reasons = (reason for one in islice(verdicts, 400) for reason in one.reasons if reason.kind == "rivals_scores")
    reason = next(reason for reason in reasons if reason.cause)
    assert sentence(reason, NAMES).endswith(f": {NAMES[reason.seat]} takes more points.")


def test_without_a_bonus_any_bid_will_do():
    view = at_turn(position(HANDS, exact_bonus=0))
    assert (judge(view, 8).grade, "an exact bid earns no bonus" in hint_of(view)) == ("best", True)


def test_a_forced_card_is_called_that():
    assert hint_of(at_turn(position(HANDS, (2, 0, 0), "9H"))) == "Hint: 5♥. 5♥ is the only card that you may play."


def test_a_card_that_takes_nothing_is_not_said_to_play_for_points():
    view = at_turn(position(["AC KC QC JC", "5C 5H 6D 7D", "2C 3C 4C 2D"], (0, 0, 7), "AC 5C"))
    assert "there is little left to gain: your own bid is" in hint_of(view)


def test_of_equal_cards_a_bid_counts_on_the_highest_and_a_low_card_is_not_blamed():
    view = at_turn(position(["AC KC 2C 2D 3D 3S", "5H 5C 6C 7D 8S 9S", "8H 4C 4D 3C 4S 5S"], joker="none"))
    points = Trial(view, 0.2).outcome(1).by_card
    assert (points["AC"] >= points["KC"]).all() and points["AC"].any()
    for view, _made in islice((one for one in decisions("standard", "blame") if one[0].phase == "bidding"), 12):
        for verdict in advise(view, 0.2).verdicts:
            counted = {card for reason in verdict.reasons for card, _points in reason.count}
            for blamed in (reason.card for reason in verdict.reasons if reason.kind == "dangerous_card"):
                assert all(card <= blamed for card in set(view.hand) - counted if card.suit == blamed.suit)


def test_risking_a_curse_that_costs_points_is_a_kind_of_its_own():
    hands = ["5S 9C JC 8D", "6S 5C 6C 7D", "2S KS 2D 3C"]
    assert judge(at_turn(position(hands, (1, 1, 0), "5S 6S", curse_points=-3)), Card("KS")).fault == "penalty"
