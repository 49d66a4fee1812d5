"""Inferring a rival's hand and style from its bid and its plays.

A rival is a ducker, who bids 0 and ducks whatever it holds, or a seeker, who plays for its bid much as the policy
would. Each play speaks against the cards that such a player would rather have played. Those odds add up over a hand, so
weighing a hand is a sum and no replay.
"""

import numpy as np

from zv.bots import memory
from zv.bots.search.batch import Batch
from zv.bots.search.bidding import BidModel
from zv.bots.search.masks import BIT, CARDS, INDEX, Floats, Ints
from zv.bots.search.policy import duck_scores, tuned_policy
from zv.game.view import View

DUCKER_NOISE = 0.005
"""The chance that a ducker plays another card than its habit says. Of a seeker, much less is sure."""
SEEKER_NOISE = 0.06
SHARPNESS = 0.5
"""How much of the policy's conviction a seeker is thought to share."""
CERTAIN_ODDS = 1024.0
"""The odds of a card that a ducker would certainly have played instead."""
_DUCKER_SHARES, _TABLE_PRIORS = np.array([[0.03, 0.3, 0.97], [0.65, 0.2, 0.15]])
"""Three kinds of table, from hardly a ducker to little else: their share of duckers, and how common they are."""


class Evidence:
    """The evidence on one rival. `sums` has a column per hand: its worth, then each play's seeker and ducker odds."""

    def __init__(self, bid: int | None, known: int, bid_model: BidModel, odds: list[tuple[Floats, Floats]]) -> None:
        self._bid, self._bid_model = bid, bid_model
        self._plays = len(odds)
        self._by_card = np.array([bid_model.card_worths, *(pair[0] for pair in odds), *(pair[1] for pair in odds)])
        self._of_known = self._by_card @ (BIT & known != 0)
        self.ducker_prior = 0.0 if self._bid else 0.5
        """The chance that it is a ducker, going by the other rivals alone."""

    def sums(self, hidden_cards: Ints) -> Floats:
        sums: Floats = self._of_known[:, None] + self._by_card[:, hidden_cards].sum(axis=1)
        return sums

    def exchange(self, sums: Floats, gives: Ints, gets: Ints) -> Floats:
        return sums - self._by_card.take(gives, axis=1) + self._by_card.take(gets, axis=1)

    def likelihoods(self, sums: Floats) -> tuple[Floats, Floats]:
        """Return the chance that the rival is a ducker and did what it did, and the same for a seeker."""
        chosen = 1 / (1 + sums[1:])
        seeking = (1 - self.ducker_prior) * (SEEKER_NOISE + (1 - SEEKER_NOISE) * chosen[: self._plays]).prod(axis=0)
        if self._bid is not None:
            seeking *= self._bid_model.likelihood(self._bid, sums[0])
        if self._bid:
            return np.zeros_like(seeking), seeking
        return self.ducker_prior * (DUCKER_NOISE + (1 - DUCKER_NOISE) * chosen[self._plays :]).prod(axis=0), seeking


def update_ducker_priors(rivals: dict[int, Evidence], all_sums: dict[int, Floats], *, mixed: bool) -> None:
    """Let each rival that looks like a ducker make the others likelier to be one, as people copy each other.

    The hands behind `all_sums` merely fit the facts, or have been `mixed` to fit the evidence as well.
    """
    fits = {}
    for seat, evidence in rivals.items():
        ducking, seeking = evidence.likelihoods(all_sums[seat])
        weight = 1 / (ducking + seeking) if mixed else 1
        as_ducker = np.mean(ducking * weight) / evidence.ducker_prior if evidence.ducker_prior else 0
        as_seeker = (1 - _DUCKER_SHARES) * np.mean(seeking * weight) / (1 - evidence.ducker_prior)
        fits[seat] = _DUCKER_SHARES * as_ducker + as_seeker
    for seat, evidence in rivals.items():
        if evidence.ducker_prior:
            tables = np.prod([_TABLE_PRIORS, *(fit for other, fit in fits.items() if other != seat)], axis=0)
            evidence.ducker_prior = float(tables @ _DUCKER_SHARES / tables.sum())


def gather_evidence(view: View, hands: Ints, known: Ints, bid_model: BidModel) -> dict[int, Evidence]:
    """Replay the round with some possible hands, to see which cards each rival passed over if it held them."""
    assert view.omens is not None
    odds: dict[int, list[tuple[Floats, Floats]]] = {seat: [] for seat in range(view.players) if seat != view.seat}
    bids = np.array([[bid or 0] * hands.shape[1] for bid in view.bids])
    batch = Batch(view.rules, view.omens, (view.dealer + 1) % view.players, hands, bids, np.zeros(hands.shape, bool))
    for seat, card in memory.plays(view):
        if seat in odds:
            odds[seat].append(_passed_over(batch, INDEX[card]))
        batch.play(np.full(len(batch.rows), INDEX[card]))
    return {seat: Evidence(view.bids[seat], known[seat], bid_model, odds[seat]) for seat in odds}


def _passed_over(batch: Batch, played: int) -> tuple[Floats, Floats]:
    """Work out, by card, how much likelier a seeker and a ducker would have been to play it than the card `played`."""
    rows, cards, scores = tuned_policy().score_legal_cards(batch)
    preference = scores - scores[cards == played][rows]
    times_legal = np.bincount(cards, minlength=len(CARDS))
    mean = np.bincount(cards, preference, minlength=len(CARDS)) / np.maximum(times_legal, 1)
    rival_card = (times_legal > 0) & (np.arange(len(CARDS)) != played)

    every_card = np.arange(len(CARDS))
    habit = duck_scores(every_card, batch.would_win(np.zeros_like(every_card), every_card))
    return rival_card * np.exp(np.minimum(SHARPNESS * mean, 5)), rival_card * CERTAIN_ODDS * (habit > habit[played])
