"""A vectorised twin of `zv.game.play`, which plays many copies of one round in step. Tests hold the two equal."""

from copy import copy
from typing import Self

import numpy as np

from zv.bots.search.masks import (
    BELOW_ACE,
    BIT,
    INDEX,
    JOKER_BIT,
    JOKER_INDEX,
    NO_SUIT,
    OF_SUIT,
    RANK,
    SUIT,
    Flags,
    Floats,
    Ints,
    mask,
)
from zv.game.cards import DECK, JOKER, Suit
from zv.game.rules import Rules
from zv.game.trick import Omens, asked_suit, blesses, curses


class Batch:
    """Many deals of one round, a row each. Rows are the last axis of every array: `hands[seat]` is a mask per row."""

    def __init__(self, rules: Rules, omens: Omens, leader: int, hands: Ints, bids: Ints, ducks: Flags) -> None:
        self.rules = rules
        self.players, size = hands.shape
        self.cursing = mask(card for card in (*DECK, JOKER) if curses(card, omens, rules))
        self.blessing = mask(card for card in (*DECK, JOKER) if blesses(card, omens, rules))
        self.curse_suit = int(SUIT[INDEX[omens.curse]])
        self._omen_cards = mask([omens.blessing, omens.curse])
        joker_asks = asked_suit([JOKER], omens, rules)
        self._joker_asks = list(Suit).index(joker_asks) if joker_asks else NO_SUIT
        self.tricks_left = int(hands[0, 0]).bit_count()
        self.cards_in_trick = 0

        self.hands = hands.copy()
        self.bids = bids
        self.ducks = ducks
        """By seat and row: whether the seat plays like `ZeroBot`."""
        self.points = np.zeros_like(hands)
        self.taking_cards = np.zeros_like(hands)
        """By seat: the cards with which it has taken a trick."""
        self.voids = np.zeros((NO_SUIT + 1, size), dtype=np.int64)
        """By suit: a bit for each seat that has failed to follow it."""

        def each_row(value: int) -> Ints:
            return np.full(size, value, dtype=np.int64)

        self.unplayed = each_row(mask(DECK) - (mask([omens.blessing, omens.curse]) if rules.omens == "suits" else 0))
        self.jokers_left = each_row(rules.jokers(self.players))
        self.with_curse = each_row(0)
        """The cards of the finished tricks that hold a curse."""
        self.with_blessing = each_row(0)
        self.seat = each_row(leader)
        self.trick = each_row(0)
        self.asked = each_row(NO_SUIT)
        self.winner = each_row(leader)
        self.top = each_row(JOKER_INDEX)
        """The card that is winning the trick. It is the joker, which beats nothing, until a card follows suit."""
        self.rows = np.arange(size)

    def take(self, rows: Ints) -> Self:
        """Copy these rows, which may repeat, into a new batch."""
        taken = copy(self)
        vars(taken).update((name, a.take(rows, axis=-1)) for name, a in vars(self).items() if isinstance(a, np.ndarray))
        taken.rows = np.arange(len(rows))
        return taken

    def hand_at_turn(self) -> Ints:
        return self.hands[self.seat, self.rows]

    def legal(self) -> Ints:
        hand = self.hand_at_turn()
        following = hand & OF_SUIT[self.asked]
        return np.where(following != 0, following | hand & JOKER_BIT, hand)

    def choices(self, legal: Ints) -> Ints:
        """Return the `legal` cards, less those that do the same as a lower one: no card in play lies between them."""
        plain = legal & ~self._omen_cards
        gone = BELOW_ACE & ~(self.unplayed | self.trick)
        next_up = ((plain & BELOW_ACE) << 1) + gone  # The carry skips the cards that are gone.
        choices: Ints = legal & ~(next_up & plain)
        return choices

    def would_win(self, rows: Ints, cards: Ints) -> Flags:
        asked = self.asked[rows]
        takes: Flags = ((SUIT[cards] == asked) | (asked == NO_SUIT)) & (RANK[cards] > RANK[self.top[rows]])
        return takes

    def trick_values(self, tricks: Ints) -> Ints:
        unless_cursed = np.where(tricks & self.blessing, self.rules.blessing_points, 1)
        return np.where(tricks & self.cursing, self.rules.curse_points, unless_cursed)

    def play(self, cards: Ints) -> None:
        """Play one legal card in every row."""
        bits, suits = BIT[cards], SUIT[cards]
        is_joker = cards == JOKER_INDEX
        self.hands[self.seat, self.rows] ^= bits
        self.unplayed &= ~bits
        self.jokers_left -= is_joker
        self.trick |= bits

        if self.cards_in_trick == 0:
            self.asked = np.where(is_joker, self._joker_asks, suits)
        else:
            self.asked = np.where(self.asked == NO_SUIT, suits, self.asked)
        follows = suits == self.asked
        self.voids[self.asked, self.rows] |= ~(follows | is_joker) << self.seat
        takes = follows & (RANK[cards] > RANK[self.top])
        self.top = np.where(takes, cards, self.top)
        self.winner = np.where(takes, self.seat, self.winner)

        self.cards_in_trick += 1
        if self.cards_in_trick < self.players:
            self.seat = np.where(self.seat == self.players - 1, 0, self.seat + 1)
        else:
            self._gather_trick()

    def scores(self) -> Floats:
        scores: Floats = self.points + float(self.rules.exact_bonus) * (self.points == self.bids)
        return scores

    def points_of(self, seat: int, card: int) -> Ints:
        """Return the points that this card of a seat has brought in: the value of its trick, if it took that."""
        unless_cursed = np.where(self.with_blessing & BIT[card], self.rules.blessing_points, 1)
        value = np.where(self.with_curse & BIT[card], self.rules.curse_points, unless_cursed)
        return np.where(self.taking_cards[seat] & BIT[card], value, 0)

    def _gather_trick(self) -> None:
        self.points[self.winner, self.rows] += self.trick_values(self.trick)
        self.taking_cards[self.winner, self.rows] |= BIT[self.top]
        self.with_curse |= np.where(self.trick & self.cursing, self.trick, 0)
        self.with_blessing |= np.where(self.trick & self.blessing, self.trick, 0)
        self.seat = self.winner
        self.tricks_left -= 1
        self.cards_in_trick = 0
        self.trick = np.zeros_like(self.trick)
        self.asked = np.full_like(self.asked, NO_SUIT)
        self.top = np.full_like(self.top, JOKER_INDEX)


def point_scale(rules: Rules) -> int:
    """Return the most that one trick can change a seat's points, and at least 2. It makes all rules comparable."""
    return max(2, rules.blessing_points, -rules.curse_points)


def margins(scores: Floats) -> Floats:
    """Work out each seat's score less the mean of the others, by seat and row."""
    result: Floats = scores - (scores.sum(axis=0) - scores) / (len(scores) - 1)
    return result
