"""The expert's part in training: puzzles for a player who has no mistakes yet, and its own play of today's deal."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import count
from random import Random
from statistics import median

from zv.bots.base import answer
from zv.bots.coach.advice import Fault
from zv.bots.coach.coach import advise
from zv.bots.coach.daily import SEAT, Moves, daily_deal, rival_step
from zv.bots.heuristic.rules_of_thumb import NormalBot, hand_worth
from zv.bots.loader import load_bot
from zv.bots.memory import SeatKnowledge
from zv.bots.rivals import names_with
from zv.bots.search.sampling import any_possible_round
from zv.bots.search.search import policy_scores
from zv.game.play import apply, chance_step
from zv.game.position import NAMELESS, Position
from zv.game.record import record_of
from zv.game.rules import Rules
from zv.game.state import State, new_game
from zv.game.steps import Bid
from zv.game.view import View, answer_step, view_of

CLEAR_LEAD = 1.0
"""The margin, in points, by which a puzzle's right cards lead all others."""
CLEAR_DISLIKE = -3.0
"""A position is searched only if the policy scores its middle card this far under its favourite."""
FIRST_LOOK_EFFORT = 0.15
ZERO_SHARE = 0.25
"""Only this share of the puzzles on bidding may have 0 for an answer. Left to chance, nearly all would."""
_OF_BIDS = ("bid_high", "bid_low")


def puzzle(seed: int, fault: Fault | None = None) -> Position:
    """Search random rounds for a position with a clear answer. The player has the first seat."""
    chance = Random(seed)
    least_bid = int(chance.random() > ZERO_SHARE)
    is_clear = partial(_has_clear_bid, least=least_bid) if fault in _OF_BIDS else _has_clear_card
    while True:
        for step, state in _turns(chance, fault):
            view = view_of(state, SEAT)
            if _is_promising(view, fault, least_bid) and is_clear(view, fault):
                while state.phase != "over":
                    state, _ = apply(state, rival_step(state))
                return Position(record_of(state, names_with(NAMELESS, state.players)), step)


def daily_expert(day: date) -> Moves:
    expert = load_bot("expert", day.toordinal())
    state = daily_deal(day)
    moves = []
    while state.phase != "over":
        seat = state.turn[0]
        moves.append(move := answer(expert if seat == SEAT else NormalBot(), view_of(state, seat)))
        state, _ = apply(state, answer_step(state.phase, seat, move))
    return tuple(move if isinstance(move, int) else str(move) for move in moves)


def _turns(chance: Random, fault: Fault | None) -> Iterator[tuple[int, State]]:
    """Play a random round. Yield the number of each step at which the player could make this fault, and the state."""
    rules = Rules(cards=chance.choice([5, 6, 7]), rounds=1, curse_points=-1 if fault == "penalty" else 0)
    state = new_game(rules, 3 if fault in _OF_BIDS else chance.choice([3, 4]))
    for number in count():
        is_asked = state.turn == (SEAT,)
        if is_asked and (state.phase == "bidding") == (fault in _OF_BIDS):
            yield number, state
            if fault in _OF_BIDS or len(state.round.hands[SEAT]) <= 2:
                return
        step = chance_step(state, chance) or rival_step(state)
        if is_asked and state.phase == "bidding" and fault == "points":
            step = Bid(SEAT, 0)  # Points matter most once a bid is lost, as this one often is.
        state, _ = apply(state, step)


def _has_clear_card(view: View, fault: Fault | None) -> bool:
    return _looks_clear(view, fault, FIRST_LOOK_EFFORT) and _looks_clear(view, fault, 1)


def _looks_clear(view: View, fault: Fault | None, effort: float) -> bool:
    """Tell whether at most half of the cards are right, no other comes near, and the nearest has this fault."""
    verdicts = advise(view, effort).verdicts
    wrong = [verdict for verdict in verdicts if verdict.grade != "best"]
    if 2 * len(wrong) < len(verdicts):
        return False
    nearest = min(wrong, key=lambda verdict: verdict.cost)
    return nearest.is_mistake and nearest.fault == fault if fault else nearest.cost >= CLEAR_LEAD


def _has_clear_bid(view: View, fault: Fault | None, least: int) -> bool:
    """Tell whether at most two bids are right, at `least` so high, and one near them is a mistake with this fault."""
    verdicts = advise(view).verdicts
    right = [int(verdict.move) for verdict in verdicts if verdict.right]
    near = (one for one in verdicts if min(right) - 2 <= int(one.move) <= max(right) + 2)
    return len(right) <= 2 and min(right) >= least and any(one.is_mistake and one.fault == fault for one in near)


def _is_promising(view: View, fault: Fault | None, least_bid: int) -> bool:
    """Take a quick look at a position, which spares most searches."""
    if view.phase == "bidding":
        return hand_worth(view) >= (2.5 if least_bid or fault == "bid_low" else 1)
    need = SeatKnowledge(view).need
    fits = {"too_many": need == 0, "too_few": need > 0, "points": need < 0}.get(fault or "", True)
    if not fits or len(view.legal_cards) < (2 if fault else 3):
        return False
    return median(policy_scores(any_possible_round(view)).values()) < CLEAR_DISLIKE
