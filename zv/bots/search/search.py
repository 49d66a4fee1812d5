"""Trying bids and cards in imagined rounds. Every answer meets the same deals, so luck cancels between them."""

from collections.abc import Callable, Sequence

import numpy as np

from zv.bots import memory
from zv.bots.search.batch import Batch, margins
from zv.bots.search.features import choices
from zv.bots.search.masks import BIT, CARDS, INDEX, Floats, Ints, best_per_row, spread
from zv.bots.search.policy import tuned_policy
from zv.game.cards import Card
from zv.game.view import View

Goal = Callable[[Floats], Floats]
"""From the scores of a round, by seat, to how much the searching seat likes them."""

ENDGAME = 3
"""With this many tricks left, the seat tries every line of its own instead of trusting the policy."""
BENEFIT_OF_DOUBT = 6.0
"""In the endgame, the points by which another card must beat the policy's, summed over the deals that look alike."""
PLAUSIBLE_BIDS = 6
SCOUTING_DEALS = 200


def margin_goal(seat: int) -> Goal:
    return lambda scores: margins(scores)[seat]


def try_bids(rounds: Batch, seat: int, bids: Sequence[int]) -> tuple[Floats, Ints]:
    """The scores by seat, bid and round, and the seat's points by bid and round."""
    tried = rounds.take(np.tile(rounds.rows, len(bids)))
    tried.bids[seat] = np.repeat(bids, len(rounds.rows))
    tuned_policy().play_out(tried)
    return tried.scores().reshape(rounds.players, len(bids), -1), tried.points[seat].reshape(len(bids), -1)


def try_cards(rounds: Batch, seat: int, cards: Sequence[Card], goal: Goal) -> tuple[Floats, Ints]:
    """The scores by seat, card and round, and the seat's points by card and round."""
    tried = rounds.take(np.tile(rounds.rows, len(cards)))
    first = np.repeat([INDEX[card] for card in cards], len(rounds.rows))
    tried.play(first)
    tried = _solve(tried, seat, first, goal) if rounds.tricks_left <= ENDGAME else tuned_policy().play_out(tried)
    return tried.scores().reshape(rounds.players, len(cards), -1), tried.points[seat].reshape(len(cards), -1)


def plausible_bids(view: View, rounds: Batch) -> list[int]:
    """0, and the totals that the hand comes to most often, when it aims now low and now high."""
    assert view.seat is not None
    tried, allowed = rounds.take(rounds.rows[:SCOUTING_DEALS]), view.legal_bids
    ambition = np.linspace(0, 1, len(tried.rows)) * max(2, view.rules.blessing_points) * 2
    aims = tried.bids[view.seat] + np.rint(ambition).astype(np.int64)
    tried.bids[view.seat] = aims.clip(allowed[0], allowed[-1])
    totals, times = np.unique(tuned_policy().play_out(tried).points[view.seat], return_counts=True)
    commonest = [total for total in totals[np.argsort(-times, kind="stable")].tolist() if total and total in allowed]
    return sorted([0, *commonest[: PLAUSIBLE_BIDS - 1]])


def alike_cards(view: View) -> dict[Card, Card]:
    """For each legal card, the lowest that does the same: no card that is still in play lies between them."""
    assert view.omens is not None
    in_play = [*memory.unseen(view), *view.trick]
    omens = (view.omens.blessing, view.omens.curse)
    lowest: dict[object, Card] = {}
    return {
        card: lowest.setdefault(
            card if card in omens else (card.suit, sum(other.suit == card.suit and other < card for other in in_play)),
            card,
        )
        for card in sorted(view.legal_cards)
    }


def instinct(rounds: Batch) -> dict[Card, float]:
    """The policy's score for each legal card. It reads only the seat's own cards, so any one round will do."""
    legal = choices(rounds.take(rounds.rows[:1]))
    scores = tuned_policy().scores(legal)
    return {CARDS[card]: score for card, score in zip(legal.cards, (scores - scores.max()).tolist(), strict=True)}


def _solve(batch: Batch, seat: int, history: Ints, goal: Goal) -> Batch:
    """The finished rounds, row for row, with the seat on its best line.

    The seat cannot tell rows with the same `history` of plays apart, so it has to choose the same card in all of them.
    """
    if batch.tricks_left <= 1:
        return tuned_policy().play_out(batch)
    usual = tuned_policy().choose(batch)
    rows, cards = spread(np.where(batch.seat == seat, batch.legal(), BIT[usual]))
    lines = batch.take(rows)
    lines.play(cards)
    history = np.unique(history[rows] * len(CARDS) + cards, return_inverse=True)[1]
    ends = _solve(lines, seat, history, goal)
    merit = np.bincount(history, goal(ends.scores()))[history] + BENEFIT_OF_DOUBT * (cards == usual[rows])
    return ends.take(np.flatnonzero(cards == best_per_row(rows, cards, merit)[rows]))
