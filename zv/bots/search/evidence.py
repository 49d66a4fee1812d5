"""What a rival's bid and plays say about its hand and its style.

A rival either ducks whatever it holds, or seeks its bid much as the policy would. Each play speaks against the cards
that such a player would rather have played. Those odds add up over a hand, so weighing a hand is a sum and no replay.
"""

import numpy as np

from zv.bots import memory
from zv.bots.search.batch import Batch
from zv.bots.search.bidding import Bidding
from zv.bots.search.features import choices
from zv.bots.search.masks import BIT, CARDS, INDEX, Floats, Ints
from zv.bots.search.policy import duck_scores, tuned_policy
from zv.game.view import View

SLIP = 0.005
"""How likely a ducker is to play another card than its habit says."""
WHIM = 0.06
"""The same for a seeker, of whom much less is sure."""
SHARPNESS = 0.5
"""How much of the policy's conviction a seeker is thought to share."""
NEVER = 1024.0
"""The odds of a card that a ducker would certainly have played instead."""
_SHARES, _TABLES = np.array([[0.03, 0.3, 0.97], [0.65, 0.2, 0.15]])
"""Tables with hardly a ducker, with some, and with little else: their share of duckers, and how common they are."""


class Evidence:
    """About one rival. A tally has a column per hand: its worth, then a seeker's odds and a ducker's for each play."""

    def __init__(self, view: View, seat: int, known: int, bidding: Bidding, odds: list[tuple[Floats, Floats]]) -> None:
        self._bid, self._bidding, self._plays = view.bids[seat], bidding, len(odds)
        self._by_card = np.array([bidding.worth, *(seeker for seeker, _ in odds), *(ducker for _, ducker in odds)])
        self._of_known = self._by_card @ (BIT & known != 0)
        self.ducks = 0.0 if self._bid else 0.5
        """The chance that it is a ducker, going by the others alone."""

    def tally(self, hidden_cards: Ints) -> Floats:
        tally: Floats = self._of_known[:, None] + self._by_card[:, hidden_cards].sum(axis=1)
        return tally

    def exchange(self, tally: Floats, gives: Ints, gets: Ints) -> Floats:
        return tally - self._by_card.take(gives, axis=1) + self._by_card.take(gets, axis=1)

    def likelihoods(self, tally: Floats) -> tuple[Floats, Floats]:
        """The chance that the rival is a ducker and did what it did, and the same for a seeker."""
        chosen = 1 / (1 + tally[1:])
        seeking = (1 - self.ducks) * (WHIM + (1 - WHIM) * chosen[: self._plays]).prod(axis=0)
        if self._bid is not None:
            seeking *= self._bidding.likelihood(self._bid, tally[0])
        if self._bid:
            return np.zeros_like(seeking), seeking
        return self.ducks * (SLIP + (1 - SLIP) * chosen[self._plays :]).prod(axis=0), seeking


def weigh_styles(rivals: dict[int, Evidence], tallies: dict[int, Floats], *, stirred: bool) -> None:
    """People copy each other, so each rival that looks like a ducker makes the others likelier to be one.

    The hands behind the `tallies` merely fit the facts, or are `stirred` to fit the evidence as well.
    """
    fits = {}
    for seat, evidence in rivals.items():
        ducking, seeking = evidence.likelihoods(tallies[seat])
        weight = 1 / (ducking + seeking) if stirred else 1
        as_ducker = np.mean(ducking * weight) / evidence.ducks if evidence.ducks else 0
        fits[seat] = _SHARES * as_ducker + (1 - _SHARES) * np.mean(seeking * weight) / (1 - evidence.ducks)
    for seat, evidence in rivals.items():
        if evidence.ducks:
            tables = np.prod([_TABLES, *(fit for other, fit in fits.items() if other != seat)], axis=0)
            evidence.ducks = float(tables @ _SHARES / tables.sum())


def read_rivals(view: View, hands: Ints, known: Ints, bidding: Bidding) -> dict[int, Evidence]:
    """Replay the round with some possible hands, to see which cards each rival passed over if it held them."""
    assert view.omens is not None
    odds: dict[int, list[tuple[Floats, Floats]]] = {seat: [] for seat in range(view.players) if seat != view.seat}
    bids = np.array([[bid or 0] * hands.shape[1] for bid in view.bids])
    batch = Batch(view.rules, view.omens, (view.dealer + 1) % view.players, hands, bids, np.zeros(hands.shape, bool))
    for played in memory.plays(view):
        if played.seat in odds:
            odds[played.seat].append(_passed_over(batch, INDEX[played.card]))
        batch.play(np.full(len(batch.rows), INDEX[played.card]))
    return {seat: Evidence(view, seat, known[seat], bidding, odds[seat]) for seat in odds}


def _passed_over(batch: Batch, played: int) -> tuple[Floats, Floats]:
    """By card: how much likelier a seeker, and a ducker, would have been to play it than the card that it played."""
    legal = choices(batch)
    scores = tuned_policy().scores(legal)
    preference = scores - scores[legal.cards == played][legal.rows]
    times_legal = np.bincount(legal.cards, minlength=len(CARDS))
    mean = np.bincount(legal.cards, preference, minlength=len(CARDS)) / np.maximum(times_legal, 1)
    rival_card = (times_legal > 0) & (np.arange(len(CARDS)) != played)

    every_card = np.arange(len(CARDS))
    liking = duck_scores(every_card, batch.takes(np.zeros_like(every_card), every_card))
    return rival_card * np.exp(np.minimum(SHARPNESS * mean, 5)), rival_card * NEVER * (liking > liking[played])
