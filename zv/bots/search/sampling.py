"""Determinization: sampling the deals that could lie behind a view, as often as the bids and plays make them likely."""

import numpy as np

from zv.bots import memory
from zv.bots.search.batch import Batch
from zv.bots.search.bidding import BidModel
from zv.bots.search.evidence import Evidence, gather_evidence, update_ducker_priors
from zv.bots.search.masks import BIT, CARDS, INDEX, JOKER_BIT, JOKER_INDEX, Flags, Ints, mask
from zv.game.view import View

STARTS = 48
"""The number of deals that merely fit the facts. The evidence is read off them, and the Markov chains start there."""
SWEEPS = 3


def sample_rounds(view: View, size: int, rng: np.random.Generator) -> Batch:
    """Sample versions of the round as it stands, each with hidden hands, a style for each rival, and all bids."""
    assert view.omens is not None
    hidden = _HiddenCards(view)
    starts = np.array([hidden.random_deal(rng) for _ in range(STARTS)]).T
    bid_model = BidModel(view.rules, view.omens, view.players, view.cards)
    rivals = gather_evidence(view, hidden.dealt_hands(starts), hidden.known, bid_model)
    deals = starts[:, np.arange(size) % STARTS]
    for sweep in range(SWEEPS):
        all_sums = {seat: evidence.sums(deals[hidden.holders == seat]) for seat, evidence in rivals.items()}
        update_ducker_priors(rivals, all_sums, mixed=sweep > 0)
        hidden.mix(deals, rivals, rng)

    hands = hidden.dealt_hands(deals)
    ducks = np.zeros(hands.shape, dtype=np.bool_)
    for seat, evidence in rivals.items():
        ducking, seeking = evidence.likelihoods(evidence.sums(deals[hidden.holders == seat]))
        ducks[seat] = rng.random(size) * (ducking + seeking) < ducking
    bids = bid_model.draw(hands, rng) * ~ducks
    for seat, bid in enumerate(view.bids):
        if bid is not None:
            bids[seat] = bid
    return _played_up_to_now(view, hands, bids, ducks)


def any_possible_round(view: View) -> Batch:
    hidden = _HiddenCards(view)
    hands = hidden.dealt_hands(np.array([hidden.random_deal(np.random.default_rng(0))]).T)
    return _played_up_to_now(view, hands, np.array([view.bids]).T, np.zeros(hands.shape, dtype=np.bool_))


def _played_up_to_now(view: View, hands: Ints, bids: Ints, ducks: Flags) -> Batch:
    assert view.omens is not None
    batch = Batch(view.rules, view.omens, (view.dealer + 1) % view.players, hands, bids, ducks)
    for _, card in memory.plays(view):
        batch.play(np.full(len(batch.rows), INDEX[card]))
    return batch


class _HiddenCards:
    """The cards that a seat cannot see, and the places where they may be: in a rival's hand or in the stock.

    A deal is an array with a card for each place. Several deals stand side by side, as columns.
    """

    def __init__(self, view: View) -> None:
        assert view.omens is not None and view.seat is not None
        self.known = np.full(view.players, JOKER_BIT if view.rules.joker == "each" else 0, dtype=np.int64)
        """By seat: the cards that it was dealt for certain."""
        self.known[view.seat] |= mask(view.hand)
        for seat, card in memory.plays(view):
            self.known[seat] |= BIT[INDEX[card]]

        self.cards = [INDEX[card] for card in memory.unseen(view)]
        if view.rules.joker != "each" and memory.unseen_jokers(view):
            self.cards.append(JOKER_INDEX)
        room = [view.cards - int(hand).bit_count() for hand in self.known]
        self._room = [*room, len(self.cards) - sum(room)]
        self.holders = np.repeat(np.arange(view.players + 1), self._room)
        """By place: a seat, or the stock, which comes after the last seat."""

        self.allowed: Flags = np.ones((view.players + 1, len(CARDS)), dtype=np.bool_)
        for seat, suit in memory.voids(view):
            self.allowed[seat] &= [card.suit != suit for card in CARDS]
        self.allowed[-1, JOKER_INDEX] = view.rules.joker == "deck"
        if view.rules.omens == "cards":
            self.allowed[-1, [INDEX[view.omens.blessing], INDEX[view.omens.curse]]] = False
        self._allowed: list[list[bool]] = self.allowed[self.holders].T.tolist()

    def random_deal(self, rng: np.random.Generator) -> list[int]:
        """Deal at random within the facts. This is a bipartite matching, so it never fails, however tight they are."""
        places: list[int] = rng.permutation(len(self.holders)).tolist()
        free = places.copy()
        deal = [0] * len(places)

        def put(card: int, tried: set[int]) -> bool:
            allowed = self._allowed[card]
            for place in free:
                if allowed[place]:
                    free.remove(place)
                    deal[place] = card
                    return True
            for place in places:
                if allowed[place] and place not in tried:
                    tried.add(place)
                    if put(deal[place], tried):
                        deal[place] = card
                        return True
            return False

        for card in rng.permutation(self.cards).tolist():
            put(card, set())
        return deal

    def mix(self, deals: Ints, rivals: dict[int, Evidence], rng: np.random.Generator) -> None:
        """Do a sweep of Metropolis sampling: swap each rival's card with another, and keep that by the evidence.

        All deals swap the same two places at once. Shuffling each hand first makes those hold different cards.
        """
        for holder in range(len(self._room)):
            deals[self.holders == holder] = rng.permuted(deals[self.holders == holder], axis=0)
        holders = self.holders.tolist()
        all_sums = {seat: evidence.sums(deals[self.holders == seat]) for seat, evidence in rivals.items()}
        fits = {seat: sum(evidence.likelihoods(all_sums[seat])) for seat, evidence in rivals.items()}
        for here in np.flatnonzero(self.holders < len(self.known)).tolist():
            elsewhere = np.flatnonzero(self.holders != holders[here])
            if not len(elsewhere):
                break
            there = elsewhere[rng.integers(len(elsewhere))]
            first, second = deals[here].copy(), deals[there].copy()
            odds = 1.0 * (self.allowed[holders[here]][second] & self.allowed[holders[there]][first])
            changes = []
            for seat, gives, gets in ((holders[here], first, second), (holders[there], second, first)):
                if seat in rivals:
                    sums = rivals[seat].exchange(all_sums[seat], gives, gets)
                    fit = sum(rivals[seat].likelihoods(sums))
                    odds *= fit / fits[seat]
                    changes.append((seat, sums, fit))
            keep = rng.random(deals.shape[1]) < odds
            deals[here], deals[there] = np.where(keep, second, first), np.where(keep, first, second)
            for seat, sums, fit in changes:
                all_sums[seat], fits[seat] = np.where(keep, sums, all_sums[seat]), np.where(keep, fit, fits[seat])

    def dealt_hands(self, deals: Ints) -> Ints:
        """Return the hands as they were at the start of the round, by seat and deal."""
        return np.array([BIT[deals[self.holders == seat]].sum(axis=0) | known for seat, known in enumerate(self.known)])
