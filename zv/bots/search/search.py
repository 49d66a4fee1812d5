"""Rollouts: trying bids and cards in sampled rounds. Every answer meets the same deals, so luck cancels."""

from collections.abc import Callable, Sequence

import numpy as np

from zv.bots import memory
from zv.bots.search.batch import Batch, margins
from zv.bots.search.masks import BIT, CARDS, INDEX, Floats, Ints, best_per_row, unpack
from zv.bots.search.policy import tuned_policy
from zv.game.cards import Card
from zv.game.view import View

Utility = Callable[[Floats], Floats]
"""A function from the scores of a round, by seat, to how much the searching seat likes them."""

ENDGAME_TRICKS = 3
"""With this many tricks left, the seat tries every line of its own instead of trusting the policy."""
POLICY_HEAD_START = 6.0
"""In the endgame, the points by which another card must beat the policy's, summed over the deals that look alike."""
PLAUSIBLE_BIDS = 6
SCOUTING_DEALS = 100


def margin_utility(seat: int) -> Utility:
    return lambda scores: margins(scores)[seat]


def try_bids(rounds: Batch, seat: int, bids: Sequence[int]) -> Batch:
    """Play out each bid. The result has all the rounds for the first bid, then all for the next, and so on."""
    tried = rounds.take(np.tile(rounds.rows, len(bids)))
    tried.bids[seat] = np.repeat(bids, len(rounds.rows))
    return tuned_policy().play_out(tried)


def try_cards(rounds: Batch, seat: int, cards: Sequence[Card], utility: Utility) -> Batch:
    """Play out each card. The result has all the rounds for the first card, then all for the next, and so on."""
    tried = rounds.take(np.tile(rounds.rows, len(cards)))
    first = np.repeat([INDEX[card] for card in cards], len(rounds.rows))
    tried.play(first)
    is_endgame = rounds.tricks_left <= ENDGAME_TRICKS
    return _solve_endgame(tried, seat, first, utility) if is_endgame else tuned_policy().play_out(tried)


def plausible_bids(view: View, rounds: Batch) -> list[int]:
    """List 0 and the totals that the hand comes to most often, when it aims now low and now high."""
    assert view.seat is not None
    tried = rounds.take(rounds.rows[:SCOUTING_DEALS])
    ambition = np.linspace(0, 1, len(tried.rows)) * max(2, view.rules.blessing_points) * 2
    aims = tried.bids[view.seat] + np.rint(ambition).astype(np.int64)
    tried.bids[view.seat] = aims.clip(view.legal_bids[0], view.legal_bids[-1])
    totals, times = np.unique(tuned_policy().play_out(tried).points[view.seat], return_counts=True)
    by_frequency = totals[np.argsort(-times, kind="stable")].tolist()
    return sorted([0, *[total for total in by_frequency if total and total in view.legal_bids][: PLAUSIBLE_BIDS - 1]])


def equivalent_cards(view: View) -> dict[Card, Card]:
    """Map each legal card to the lowest that does the same: no card that is still in play lies between them."""
    assert view.omens is not None
    omens = {view.omens.blessing, view.omens.curse}
    in_play = [*memory.unseen(view), *view.trick, *omens.intersection(view.hand)]
    lowest: dict[object, Card] = {}
    result = {}
    for card in sorted(view.legal_cards):
        below = sum(other.suit == card.suit and other < card for other in in_play)
        result[card] = lowest.setdefault(card if card in omens else (card.suit, below), card)
    return result


def policy_scores(rounds: Batch) -> dict[Card, float]:
    """Score each legal card, with 0 for the best. The policy reads only the seat's own cards, so any round will do."""
    _, cards, scores = tuned_policy().score_legal_cards(rounds.take(rounds.rows[:1]))
    return {CARDS[card]: score for card, score in zip(cards, (scores - scores.max()).tolist(), strict=True)}


def _solve_endgame(batch: Batch, seat: int, history: Ints, utility: Utility) -> Batch:
    """Finish each round, row for row, with the seat on its best line.

    The seat cannot tell rows with the same `history` of plays apart, so it has to choose the same card in all of them.
    """
    if batch.tricks_left <= 1:
        return tuned_policy().play_out(batch)
    usual = tuned_policy().choose(batch)
    rows, cards = unpack(np.where(batch.seat == seat, batch.legal(), BIT[usual]))
    lines = batch.take(rows)
    lines.play(cards)
    history = np.unique(history[rows] * len(CARDS) + cards, return_inverse=True)[1]
    ends = _solve_endgame(lines, seat, history, utility)
    merit = np.bincount(history, utility(ends.scores()))[history] + POLICY_HEAD_START * (cards == usual[rows])
    return ends.take(np.flatnonzero(cards == best_per_row(rows, cards, merit)[rows]))
