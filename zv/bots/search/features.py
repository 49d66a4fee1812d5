"""The policy's inputs: only what the seat at turn may know, in numbers of about -1 to 1."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zv.bots.search.batch import Batch, point_scale
from zv.bots.search.masks import ABOVE, BELOW, BIT, JOKER_INDEX, NO_SUIT, OF_SUIT, SUIT, Floats, Ints, count, unpack

Features = dict[str, NDArray[Any] | float]
Counts = NDArray[np.uint8]
TENTH = np.float32(0.1)
THIRD = np.float32(1 / 3)


class Choices(NamedTuple):
    """The `Batch.choices` of all rows in one flat list, with features for each row and for each card."""

    rows: Ints
    cards: Ints
    of_turn: Features
    of_card: Features


def features_of(batch: Batch, choices: Ints) -> Choices:
    """Describe the turn in each row, and each card of its mask in `choices`."""
    rows, cards = unpack(choices)
    maker = _FeatureMaker(batch)
    return Choices(rows, cards, maker.of_table() | maker.of_needs() | maker.of_hand(), maker.of_cards(rows, cards))


class _FeatureMaker:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.hand = batch.hand_at_turn()
        self.unseen = batch.unplayed & ~self.hand
        self.needs = (batch.bids - batch.points).astype(np.float32)
        self.need = self.needs[batch.seat, batch.rows]
        self.winner_need = self.needs[batch.winner, batch.rows]
        self.unit = 1 / point_scale(batch.rules)
        self.seats_behind = batch.players - 1 - batch.cards_in_trick
        seats = range(batch.players)
        following = [sum(1 << (seat + step + 1) % len(seats) for step in range(self.seats_behind)) for seat in seats]
        self.later: Ints = np.array(following)[batch.seat]
        """A bit for each seat that has yet to play to this trick."""
        self.on_bid = self._rival_bits(self.needs == 0)
        self.short = self._rival_bits(self.needs > 0)
        self.may_curse = ~batch.voids[batch.curse_suit]
        """A bit for each seat that has not shown that it is out of the cursed suit."""
        with_rivals = batch.tricks_left * (batch.players - 1) - batch.cards_in_trick
        self.dealt_share = with_rivals / (count(self.unseen) + np.float32(1))

        _, cards = unpack(self.hand)
        self.held = np.ascontiguousarray(cards.reshape(-1, batch.tricks_left).T)
        self.above, self.below = count(self.unseen & ABOVE[self.held]), count(self.unseen & BELOW[self.held])
        self.risk = self._risk(self.above, self.below, count(self.hand & BELOW[self.held]))
        suit_and_row = SUIT[self.held] * len(batch.rows) + batch.rows
        by_suit = np.bincount(suit_and_row.ravel(), self.risk.ravel(), 5 * len(batch.rows))
        self.suit_risk = by_suit.astype(np.float32).reshape(5, -1)

    def _rival_bits(self, flags: NDArray[np.bool_]) -> Ints:
        bits: Ints = BIT[: len(flags)] @ flags & ~BIT[self.batch.seat]
        return bits

    def _risk(self, above: Counts, below: Counts, guards: Counts) -> Floats:
        return _risks(self.batch.players).take((above.astype(np.intp) * 13 + below) * 13 + guards)

    def of_table(self) -> Features:
        batch, rules = self.batch, self.batch.rules
        return {
            "players": (batch.players - 4) / 2,
            "blessing points": rules.blessing_points * self.unit,
            "curse points": rules.curse_points * self.unit,
            "plain points": self.unit,
            "bonus": min(rules.exact_bonus * self.unit / 5, 2),
            "omen cards": rules.omens == "cards",
            "tricks left": batch.tricks_left / 8,
            "end is near": 2 / batch.tricks_left,
            "leads": batch.cards_in_trick == 0,
            "plays last": self.seats_behind == 0,
            "seats behind": self.seats_behind / 3,
            "share of unseen cards in play": self.dealt_share,
            "curses unseen": count(self.unseen & batch.cursing) * TENTH,
            "blessings unseen": count(self.unseen & batch.blessing) * TENTH,
            "jokers unseen": np.sqrt((batch.jokers_left - (self.hand >> JOKER_INDEX)).astype(np.float32)),
            "rivals without curses": count(~self.may_curse & ~BIT[batch.seat]) * THIRD,
            "trick is cursed": batch.trick & batch.cursing != 0,
            "unseen cards over the top": np.sqrt(count(self.unseen & ABOVE[batch.top]) * THIRD),
        }

    def of_needs(self) -> Features:
        batch, need = self.batch, self.need
        follows = batch.cards_in_trick > 0
        left, right = BIT[(batch.seat + 1) % batch.players], BIT[(batch.seat - 1) % batch.players]
        left_need, right_need = (self.needs[(batch.seat + step) % batch.players, batch.rows] for step in (1, -1))
        wanted = np.maximum(self.needs, 0).sum(axis=0) - np.maximum(need, 0)
        return {
            "need": need.clip(-2 / self.unit, 8 / self.unit) * (self.unit / 2),
            "need per trick": (need * (self.unit / batch.tricks_left)).clip(-1.5, 1.5),
            "on bid": need == 0,
            "over bid": need < 0,
            "needs a plain trick": need == 1,
            "needs a blessing": need == batch.rules.blessing_points,
            "needs a curse": (need < 0) & (need == batch.rules.curse_points),
            "winner is on bid": (self.winner_need == 0) & follows,
            "winner is over bid": (self.winner_need < 0) & follows,
            "winner's need per trick": (self.winner_need * (follows * self.unit / batch.tricks_left)).clip(0, 1.5),
            "rivals on bid": count(self.on_bid) * THIRD,
            "rivals short": count(self.short) * THIRD,
            "later seats on bid": count(self.on_bid & self.later) * THIRD,
            "later seats short": count(self.short & self.later) * THIRD,
            "later seats need a plain trick": count(self._rival_bits(self.needs == 1) & self.later) * THIRD,
            "left on bid": self.on_bid & left != 0,
            "left short": self.short & left != 0,
            "right on bid": self.on_bid & right != 0,
            "left's need": (left_need * self.unit).clip(-0.5, 2),
            "right's need": (right_need * self.unit).clip(-0.5, 2),
            "left needs a plain trick": left_need == 1,
            "right needs a plain trick": right_need == 1,
            "rivals' need per trick": np.minimum(wanted * np.float32(self.unit / batch.tricks_left), 1.5),
            "need is odd": need.astype(np.int8) & 1,
            "seats after the winner": (batch.seat - batch.winner) % batch.players * np.float32(1 / batch.players),
        }

    def of_hand(self) -> Features:
        batch, hand = self.batch, self.hand
        height = _height(self.above, self.below)
        high, low = height * height * height, (1 - height) ** 2
        cursing, blessing = (BIT & batch.cursing != 0)[self.held], (BIT & batch.blessing != 0)[self.held]
        return {
            "holds a joker": hand >> JOKER_INDEX != 0,
            "curses held": count(hand & batch.cursing) * THIRD,
            "blessings held": count(hand & batch.blessing) * THIRD,
            "suits held": (hand & OF_SUIT[:NO_SUIT, None] != 0).sum(axis=0, dtype=np.float32) * THIRD,
            "high cards": high.sum(axis=0) / 2,
            "high curses": (high * cursing).sum(axis=0),
            "high blessings": (high * blessing).sum(axis=0),
            "top blessings": ((self.above == 0) & blessing).sum(axis=0, dtype=np.float32) / 2,
            "low cards": low.sum(axis=0) / 2,
            "low curses": (low * cursing).sum(axis=0),
            "low blessings": (low * blessing).sum(axis=0),
            "risk": self.risk.sum(axis=0),
            "risk in curses": (self.risk * cursing).sum(axis=0),
            "risk in blessings": (self.risk * blessing).sum(axis=0),
            "risk in the worst suit": self.suit_risk.max(axis=0),
            "top cards": ((self.above == 0) & ~cursing).sum(axis=0, dtype=np.float32) / 2,
            "ways out": ((self.below == 0) & (self.above > 0)).sum(axis=0, dtype=np.float32) / 2,
        }

    def of_cards(self, rows: Ints, cards: Ints) -> Features:
        batch = self.batch
        hand, unseen = self.hand[rows], self.unseen[rows]
        takes = batch.would_win(rows, cards)
        asked = np.where(batch.asked[rows] == NO_SUIT, SUIT[cards], batch.asked[rows])
        bits, over, under = BIT[cards], ABOVE[cards], BELOW[cards]
        above, below = count(unseen & over), count(unseen & under)
        value = batch.trick_values(batch.trick[rows] | bits).astype(np.float32)
        taker_need = np.where(takes, self.need[rows], self.winner_need[rows])
        cannot_follow = batch.voids[asked, rows] & self.later[rows]
        suit = over | under
        height = _height(above, below)
        guards = count(hand & under)
        void = batch.voids[SUIT[cards], rows] & ~BIT[batch.seat[rows]] * (cards != JOKER_INDEX)
        held_later = np.float32(0.95 * self.seats_behind / (batch.players - 1)) * np.minimum(self.dealt_share, 1)
        holds = takes * np.exp(above * np.log1p(-held_later)[rows])
        held_each = np.float32(1.3 / (batch.players - 1)) * self.dealt_share
        discard = np.exp(count(unseen & OF_SUIT[asked]) * -held_each[rows])
        return {
            "takes the lead": takes,
            "is the joker": cards == JOKER_INDEX,
            "curses": bits & batch.cursing != 0,
            "blesses": bits & batch.blessing != 0,
            "follows suit": SUIT[cards] == asked,
            "trick value": value * self.unit,
            "value taken": value * takes * self.unit,
            "puts its taker on bid": taker_need == value,
            "puts its taker over bid": (taker_need < value) & (taker_need >= 0),
            "height": height,
            "high": height * height * height,
            "risk": self._risk(above, below, guards),
            "risk in its suit": self.suit_risk[SUIT[cards], rows],
            "cannot be beaten": holds,
            "chance of a discard": discard * (self.seats_behind > 0),
            "is a way out": (below == 0) & (above > 0),
            "rivals void in its suit": count(void) * THIRD,
            "fills the need": takes & (taker_need == value),
            "unseen above": np.sqrt(above * THIRD),
            "unseen below": np.sqrt(below * THIRD),
            "unseen in suit": (above + below) * TENTH,
            "held above": count(hand & over) * THIRD,
            "held below": guards * THIRD,
            "last of its suit": hand & suit == 0,
            "unseen under the lowest held": np.sqrt(count(unseen & suit & _under_lowest(hand & suit)) * THIRD),
            "curse unseen in suit": unseen & suit & batch.cursing != 0,
            "blessing unseen in suit": unseen & suit & batch.blessing != 0,
            "unseen under the next held": np.sqrt(count(unseen & under & _up_to_highest(hand & under)) * THIRD),
            "unseen over the highest held": np.sqrt(count(unseen & over & ~_up_to_highest(hand & over)) * THIRD),
            "rivals on bid void in its suit": count(void & self.on_bid[rows]) * THIRD,
            "later seats void and able to curse": count(cannot_follow & self.may_curse[rows]) * THIRD,
            "later seats void": count(cannot_follow) * THIRD,
            "later seats on bid and following": count((self.on_bid & self.later)[rows] & ~cannot_follow) * THIRD,
        }


@cache
def _risks(players: int) -> Floats:
    """Tabulate the risk of an unwanted trick by the unseen cards above a card and below it, and lower ones held."""
    above, below, guards = np.indices((13, 13, 13))
    forced = ((below + 0.15) / (above + below + 0.3)) ** (0.6 * (players - 1))
    comes_up = np.clip((above + below + 1.5) / (players - 1) - guards, 0.1, 1) * 0.65**guards
    risks: Floats = (forced * comes_up).astype(np.float32).ravel()
    return risks


def _height(above: Counts, below: Counts) -> Floats:
    """Work out the share of the unseen cards of its suit that a card beats."""
    height: Floats = (below + np.float32(0.5)) / (above + below + np.float32(1))
    return height


def _under_lowest(masks: Ints) -> Ints:
    return ~masks & (masks - 1)


def _up_to_highest(masks: Ints) -> Ints:
    """Set every bit up to the highest one that is set. The exponent of a float is the place of that bit."""
    return (1 << np.frexp(masks)[1].astype(np.int64)) - 1
