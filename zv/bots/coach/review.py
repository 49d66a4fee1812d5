"""The pieces of a review besides judging: which decisions to look at first, and how good the cards were."""

import numpy as np
from msgspec.structs import replace

from zv.bots.coach.advice import RoundLuck
from zv.bots.coach.decisions import ChoicePoint, choices_of
from zv.bots.heuristic.rules_of_thumb import hand_worth
from zv.bots.search.batch import Batch
from zv.bots.search.expert import ExpertBot
from zv.bots.search.masks import mask
from zv.bots.search.policy import tuned_policy
from zv.bots.search.sampling import any_round
from zv.bots.search.search import instinct
from zv.game.cards import Card
from zv.game.record import Record, RecordedRound, replay
from zv.game.rules import Rules
from zv.game.trick import Omens
from zv.game.view import view_of

SIFTED = 60
"""In a longer game, only this many decisions are put in order. The first lesson is not to wait for that."""
PLAYOUTS = 300
BID_EFFORT = 0.3


def suspects(record: Record, seat: int) -> list[ChoicePoint]:
    """All of the seat's decisions, those that look oddest first."""
    choices = list(choices_of(record, seat))
    return sorted(choices[:SIFTED], key=_oddness, reverse=True) + choices[SIFTED:]


def luck(rules: Rules, played: RecordedRound, number: int, seat: int) -> RoundLuck:
    """Each hand gets the expert's bid, and its network plays the true deal out many times, never quite alike."""
    players, expert = len(played.hands), ExpertBot(BID_EFFORT)
    expert.random.seed(0)
    alone = Record(rules=replace(rules, rounds=1, target=None), players=("",) * players, rounds=(played,))
    states = [moment.state for moment in replay(alone)]
    bids = {state.turn[0]: expert.bid(view_of(state, state.turn[0])) for state in states if state.phase == "bidding"}

    def each_row(by_seat: list[int]) -> np.typing.NDArray[np.int64]:
        return np.repeat(np.array(by_seat, dtype=np.int64)[:, None], PLAYOUTS, axis=1)

    hands, leader = each_row([mask(hand) for hand in played.hands]), (played.dealer + 1) % players
    omens, all_bids = Omens(played.blessing, played.curse), each_row([bids[other] for other in range(players)])
    batch = Batch(rules, omens, leader, hands, all_bids, np.zeros(hands.shape, dtype=np.bool_))
    scores = tuned_policy().play_out(batch, np.random.default_rng(0)).scores().mean(axis=1)
    return RoundLuck(number, states[-1].totals[seat], float(scores[seat]), float(scores.mean()))


def _oddness(choice: ChoicePoint) -> float:
    """How far a decision lies from what the policy would do, without any search."""
    if isinstance(choice.made, Card):
        return -instinct(any_round(choice.view))[choice.made]
    return 3 * abs(choice.made - hand_worth(choice.view))
