"""Trying each move in the same sampled deals, and keeping what happened in every one of them."""

from functools import cached_property
from math import exp, log

import numpy as np

from zv.bots.coach.reasons import BidOrCard
from zv.bots.search.batch import Batch, margins
from zv.bots.search.expert import head_start
from zv.bots.search.masks import BIT, INDEX, Flags, Floats, Ints
from zv.bots.search.sampling import sample_rounds
from zv.bots.search.search import equivalent_cards, margin_utility, plausible_bids, policy_scores, try_bids, try_cards
from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.game.view import View

BID_DEALS = 210
CARD_DEALS = 170
FEWEST_DEALS = 40
CALIBRATION = (0.3, 0.8)
"""A shift and a factor for the log odds of the rollouts. `benchmarks.calibration` fits them."""


class MoveOutcome:
    """How the round ended after one move. Deals are the last axis of every array, and seats the first."""

    def __init__(self, view: View, move: BidOrCard, ends: Batch, played_as: BidOrCard) -> None:
        """A card may have been `played_as` another that does the same."""
        assert view.seat is not None
        self.move, self.seat = move, view.seat
        self.scores: Floats = ends.scores()
        self.margin: Floats = margins(self.scores)[view.seat]
        self.over: Ints = ends.points - ends.bids
        """By seat: the points above its bid. They are negative if it fell short."""
        self.points: Ints = ends.points[view.seat] - view.points[view.seat]
        """The points that the mover took from here on."""
        self._view, self._ends = view, ends
        self._stand_ins = {card: card for card in view.hand}
        if isinstance(move, Card) and isinstance(played_as, Card):
            self._stand_ins |= {move: played_as, played_as: move}

    @cached_property
    def by_card(self) -> dict[Card, Ints]:
        """The points that each card of the mover's hand brought in. For a bid, the highest of equal cards gets them."""
        points = {card: self._ends.points_of(self.seat, INDEX[as_card]) for card, as_card in self._stand_ins.items()}
        lowest = equivalent_cards(self._view) if isinstance(self.move, int) else {}
        for low in set(lowest.values()):
            equals = sorted(card for card in lowest if lowest[card] == low)
            taken = np.array([points[card] for card in equals])
            points.update(zip(equals, taken[np.abs(taken).argsort(axis=0), self._ends.rows], strict=True))
        return points

    @property
    def card(self) -> Card:
        assert isinstance(self.move, Card)
        return self.move

    @property
    def takes_this_trick(self) -> Flags:
        takes: Flags = self._ends.taking_cards[self.seat] & BIT[INDEX[self._stand_ins[self.card]]] != 0
        return takes

    @cached_property
    def share_made(self) -> float:
        return float(np.mean(self.over[self.seat] == 0))

    @property
    def chance(self) -> float:
        """The chance of making the bid. A low share of the rollouts is too low: in those, the seat never thinks."""
        shift, factor = CALIBRATION
        share = self.share_made
        return share if share in (0, 1) else 1 / (1 + exp(-shift - factor * log(share / (1 - share))))

    @property
    def rivals_score(self) -> Floats:
        """The mean score of the other seats."""
        score: Floats = self.scores[self.seat] - self.margin
        return score


class Trial:
    """The outcome of every legal card, or of every plausible bid. The same view and `seed` give the same deals."""

    def __init__(self, view: View, effort: float = 1, seed: int = 0) -> None:
        seat = view.seat
        if seat is None or seat not in view.turn or view.phase not in ("bidding", "playing"):
            raise Refusal("not_now")
        self.view, self._seat = view, seat
        deals = max(FEWEST_DEALS, round(effort * (BID_DEALS if view.phase == "bidding" else CARD_DEALS)))
        self._rounds = sample_rounds(view, deals, np.random.default_rng(seed))
        self.outcomes = self._of_bids(self._bids_to_try()) if view.phase == "bidding" else self._of_cards()

    def outcome(self, move: BidOrCard) -> MoveOutcome:
        """Find a move's outcome. A bid that was not plausible is tried now, in the same deals."""
        if move not in (self.view.legal_bids if self.view.phase == "bidding" else self.view.legal_cards):
            raise Refusal("not_now")
        return next((one for one in self.outcomes if one.move == move), None) or self._of_bids([int(move)])[0]

    def head_starts(self) -> dict[BidOrCard, float]:
        """Give the policy's own opinion of each card, in points. As for the expert, it decides the close calls."""
        scores = policy_scores(self._rounds) if self.view.phase == "playing" else {}
        return {card: head_start(score) for card, score in scores.items()}

    def _bids_to_try(self) -> list[int]:
        """Bid 0 is the commonest advice, so its neighbour is always tried."""
        return sorted({1, *plausible_bids(self.view, self._rounds)})

    def _of_bids(self, bids: list[int]) -> list[MoveOutcome]:
        parts = _split(try_bids(self._rounds, self._seat, bids), len(bids))
        return [MoveOutcome(self.view, bid, ends, bid) for bid, ends in zip(bids, parts, strict=True)]

    def _of_cards(self) -> list[MoveOutcome]:
        played_as = equivalent_cards(self.view)
        cards = list(dict.fromkeys(played_as.values()))
        tried = try_cards(self._rounds, self._seat, cards, margin_utility(self._seat))
        ends = dict(zip(cards, _split(tried, len(cards)), strict=True))
        return [MoveOutcome(self.view, card, ends[played_as[card]], played_as[card]) for card in self.view.legal_cards]


def _split(batch: Batch, parts: int) -> list[Batch]:
    return [batch.take(rows) for rows in np.split(batch.rows, parts)]
