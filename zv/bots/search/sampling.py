"""Deals that could lie behind a view, drawn as often as the bids and plays so far make them likely."""

import numpy as np

from zv.bots import memory
from zv.bots.search.batch import Batch
from zv.bots.search.bidding import Bidding
from zv.bots.search.evidence import Evidence, read_rivals, weigh_styles
from zv.bots.search.masks import BIT, CARDS, INDEX, JOKER_BIT, JOKER_INDEX, Flags, Ints, mask
from zv.game.cards import JOKER
from zv.game.view import View

STARTS = 48
"""Deals that merely fit the facts. The evidence is read off them, and the chains start from them."""
SWEEPS = 3


def imagine(view: View, size: int, chance: np.random.Generator) -> Batch:
    """`size` versions of the round as it stands, each with hidden hands, a style for each rival, and all bids."""
    assert view.omens is not None and view.seat is not None
    hidden = Hidden(view)
    starts = np.array([hidden.fit(chance) for _ in range(STARTS)]).T
    bidding = Bidding(view.rules, view.omens, view.players, view.cards)
    rivals = read_rivals(view, hidden.dealt_hands(starts), hidden.known, bidding)
    deals = starts[:, np.arange(size) % STARTS]
    for sweep in range(SWEEPS):
        tallies = {seat: evidence.tally(deals[hidden.holders == seat]) for seat, evidence in rivals.items()}
        weigh_styles(rivals, tallies, stirred=sweep > 0)
        hidden.stir(deals, rivals, chance)

    hands = hidden.dealt_hands(deals)
    ducks = np.zeros(hands.shape, dtype=np.bool_)
    for seat, evidence in rivals.items():
        ducking, seeking = evidence.likelihoods(evidence.tally(deals[hidden.holders == seat]))
        ducks[seat] = chance.random(size) * (ducking + seeking) < ducking
    bids = bidding.draw(hands, chance) * ~ducks
    for seat, bid in enumerate(view.bids):
        if bid is not None:
            bids[seat] = bid
    return _up_to_now(view, hands, bids, ducks)


def any_round(view: View) -> Batch:
    """One version of a round in play that merely fits the facts."""
    hidden = Hidden(view)
    hands = hidden.dealt_hands(np.array([hidden.fit(np.random.default_rng(0))]).T)
    return _up_to_now(view, hands, np.array([view.bids]).T, np.zeros(hands.shape, dtype=np.bool_))


def _up_to_now(view: View, hands: Ints, bids: Ints, ducks: Flags) -> Batch:
    assert view.omens is not None
    batch = Batch(view.rules, view.omens, (view.dealer + 1) % view.players, hands, bids, ducks)
    for played in memory.plays(view):
        batch.play(np.full(len(batch.rows), INDEX[played.card]))
    return batch


class Hidden:
    """The cards that a seat cannot see, and the places where they may be: in a rival's hand or in the stock.

    A deal is an array with a card for each place. Several deals stand side by side, as columns.
    """

    def __init__(self, view: View) -> None:
        assert view.omens is not None and view.seat is not None
        self.known = np.full(view.players, JOKER_BIT if view.rules.joker == "each" else 0, dtype=np.int64)
        """By seat: the cards that it was dealt for certain."""
        self.known[view.seat] |= mask(view.hand)
        for played in memory.plays(view):
            self.known[played.seat] |= BIT[INDEX[played.card]]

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
        self.allowed[-1, INDEX[JOKER]] = view.rules.joker == "deck"
        if view.rules.omens == "cards":
            self.allowed[-1, [INDEX[view.omens.blessing], INDEX[view.omens.curse]]] = False
        self._allowed: list[list[bool]] = self.allowed[self.holders].T.tolist()

    def fit(self, chance: np.random.Generator) -> list[int]:
        """A random deal that keeps to the facts. This is a matching, so it never fails, however tight they are."""
        places: list[int] = chance.permutation(len(self.holders)).tolist()
        free, deal = places.copy(), [0] * len(places)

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

        for card in chance.permutation(self.cards).tolist():
            put(card, set())
        return deal

    def stir(self, deals: Ints, rivals: dict[int, Evidence], chance: np.random.Generator) -> None:
        """Metropolis sampling: swap each rival's card with another, and keep that as often as the evidence allows.

        All deals swap the same two places at once. Shuffling each hand first makes those hold different cards.
        """
        for holder in range(len(self._room)):
            deals[self.holders == holder] = chance.permuted(deals[self.holders == holder], axis=0)
        size, holders = deals.shape[1], self.holders.tolist()
        tallies = {seat: evidence.tally(deals[self.holders == seat]) for seat, evidence in rivals.items()}
        fits = {seat: sum(evidence.likelihoods(tallies[seat])) for seat, evidence in rivals.items()}
        for here in np.flatnonzero(self.holders < len(self.known)).tolist():
            elsewhere = np.flatnonzero(self.holders != holders[here])
            if not len(elsewhere):
                break
            there = elsewhere[chance.integers(len(elsewhere))]
            first, second = deals[here].copy(), deals[there].copy()
            odds = 1.0 * (self.allowed[holders[here]][second] & self.allowed[holders[there]][first])
            changes = []
            for seat, gives, gets in ((holders[here], first, second), (holders[there], second, first)):
                if seat in rivals:
                    tally = rivals[seat].exchange(tallies[seat], gives, gets)
                    fit = sum(rivals[seat].likelihoods(tally))
                    odds *= fit / fits[seat]
                    changes.append((seat, tally, fit))
            keep = chance.random(size) < odds
            deals[here], deals[there] = np.where(keep, second, first), np.where(keep, first, second)
            for seat, tally, fit in changes:
                tallies[seat], fits[seat] = np.where(keep, tally, tallies[seat]), np.where(keep, fit, fits[seat])

    def dealt_hands(self, deals: Ints) -> Ints:
        """By seat and deal: the hands as they were at the start of the round."""
        return np.array([BIT[deals[self.holders == seat]].sum(axis=0) | known for seat, known in enumerate(self.known)])
