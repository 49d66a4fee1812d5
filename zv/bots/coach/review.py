"""The pieces of a review besides judging: which moves to judge and in what order, and how good the cards were."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from zv.bots.coach.advice import ChoicePoint, RoundLuck
from zv.bots.heuristic.rules_of_thumb import hand_worth
from zv.bots.search.batch import Batch
from zv.bots.search.expert import ExpertBot
from zv.bots.search.masks import mask
from zv.bots.search.policy import tuned_policy
from zv.bots.search.sampling import any_possible_round
from zv.bots.search.search import policy_scores
from zv.game.cards import Card
from zv.game.record import Record, RecordedRound, replay
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.steps import Bid, Play
from zv.game.trick import Omens
from zv.game.view import view_of

MOST_SORTED = 60
"""In a longer game only this many moves are put in order, so that the first lesson comes soon."""
ROLLOUTS = 300
BID_EFFORT = 0.3


def choices_of(record: Record, seat: int) -> Iterator[ChoicePoint]:
    """Yield the seat's bids and unforced cards, except those of a bot that stood in for its person."""
    occupancies = [occupancy for occupancy in record.occupancies if occupancy.seat == seat]
    had_person = any(occupancy.by == "person" for occupancy in occupancies)
    state = new_game(record.rules, len(record.players))
    for index, moment in enumerate(replay(record)):
        step = moment.step
        if isinstance(step, Bid | Play) and step.seat == seat:
            choice = ChoicePoint(index, view_of(state, seat), step.bid if isinstance(step, Bid) else step.card)
            begun = [one for one in occupancies if (one.round, one.trick) <= (choice.view.round, choice.trick)]
            by_bot = had_person and bool(begun) and begun[-1].by == "bot"
            if not by_bot and (isinstance(step, Bid) or len(choice.view.legal_cards) > 1):
                yield choice
        state = moment.state


def choices_to_review(record: Record, seat: int) -> list[ChoicePoint]:
    """List all of the seat's choices, the likeliest mistakes first."""
    choices = list(choices_of(record, seat))
    return sorted(choices[:MOST_SORTED], key=_surprise, reverse=True) + choices[MOST_SORTED:]


def luck(rules: Rules, played: RecordedRound, number: int, seat: int) -> RoundLuck:
    """Rate the hands: each gets the expert's bid, and the policy plays the true deal out many times, with noise."""
    players = len(played.hands)
    expert = ExpertBot(BID_EFFORT)
    expert.random.seed(0)
    one_round = Record(rules=replace(rules, rounds=1, target=None), players=("",) * players, rounds=(played,))
    states = [moment.state for moment in replay(one_round)]
    bids = {state.turn[0]: expert.bid(view_of(state, state.turn[0])) for state in states if state.phase == "bidding"}

    hands = np.array([[mask(hand)] * ROLLOUTS for hand in played.hands], dtype=np.int64)
    all_bids = np.array([[bids[other]] * ROLLOUTS for other in range(players)], dtype=np.int64)
    omens = Omens(played.blessing, played.curse)
    batch = Batch(rules, omens, (played.dealer + 1) % players, hands, all_bids, np.zeros(hands.shape, dtype=np.bool_))
    scores = tuned_policy().play_out(batch, np.random.default_rng(0)).scores().mean(axis=1)
    return RoundLuck(number, states[-1].totals[seat], float(scores[seat]), float(scores.mean()))


def _surprise(choice: ChoicePoint) -> float:
    """Measure how far a move lies from what the policy would do, without any search."""
    if isinstance(choice.made, Card):
        return -policy_scores(any_possible_round(choice.view))[choice.made]
    return 3 * abs(choice.made - hand_worth(choice.view))
