"""The certain facts that speak for or against a move. They follow from the view, without any search."""

from collections.abc import Iterator
from typing import NamedTuple

from zv.bots import memory
from zv.bots.coach.reasons import Reason
from zv.game.cards import JOKER, Card
from zv.game.trick import blesses, trick_value, trick_winner
from zv.game.view import View


class Argument(NamedTuple):
    speaks_for: bool
    reason: Reason
    rival: int | None = None
    """The seat whose score it bears on, if that is not the mover's."""


def card_arguments(view: View, card: Card, *, plays_for_bid: bool) -> list[Argument]:
    """List what speaks for a card and against it, the most telling first."""
    arguments = _CardArguments(view, card).all()
    return [one for one in arguments if one.reason.kind not in (_FOR_POINTS if plays_for_bid else _FOR_THE_BID)]


def against_bid(view: View, bid: int, *, too_low: bool) -> Iterator[Reason]:
    """Yield what in the hand shows that a bid is too low, or too high."""
    known = memory.SeatKnowledge(view)
    omens, rules = known.omens, known.rules
    clean = sorted((card for card in view.hand if not known.curses(card)), reverse=True)
    if too_low and bid <= 0:
        for card in clean:
            if not known.unseen_above(card):
                is_blessed = rules.omens == "suits" and blesses(card, omens, rules)
                yield Reason("holds_top_blessing" if is_blessed else "holds_top", bid, card, card.suit)
        for card in clean:
            if card.rank > 10 and card == min(held for held in view.hand if held.suit == card.suit):
                yield Reason("holds_bare", bid, card, card.suit)
    elif not too_low and bid > 0:
        if bid > view.cards and not any(blesses(card, omens, rules) for card in view.hand):
            yield Reason("needs_blessings", bid)
        if all(card.rank <= 10 for card in clean):
            yield Reason("holds_nothing_high", bid)
        if (cursing := len(view.hand) - len(clean)) * 2 >= view.cards:
            penalty = -rules.curse_points
            yield Reason("holds_penalties" if penalty else "holds_curses", bid, number=penalty or cursing)


def for_ducking(view: View) -> Iterator[Reason]:
    """Yield what in the hand helps a bid of 0."""
    if {card.suit for card in view.hand if card.rank <= 5} == {card.suit for card in view.hand}:
        yield Reason("holds_low_cards", 0)
    if JOKER in view.hand:
        yield Reason("holds_joker", 0)


def can_make_bid(view: View) -> bool:
    """Tell whether the tricks that are left could be worth enough, or little enough, to reach the bid."""
    tricks, rules = len(view.hand), view.rules
    return tricks * rules.curse_points <= memory.SeatKnowledge(view).need <= tricks * rules.blessing_points


_FOR_POINTS = {"takes_points"}
_FOR_THE_BID = {"makes_bid", "overshoots", "takes_needed", "gives_up", "sheds", "ducks", "lets_go", "risks_trick"}


class _CardArguments(memory.SeatKnowledge):
    def __init__(self, view: View, card: Card) -> None:
        super().__init__(view)
        self.card = card
        trick = (*view.trick, card)
        self.winner = (view.leader + trick_winner(trick, self.omens, self.rules)) % view.players
        self.value = trick_value(trick, self.omens, self.rules)
        self.is_cursed = any(map(self.curses, trick))
        self.kept = [held for held in view.hand if held != card]
        self.wants_points = self.need > 0 or not can_make_bid(view) or not self.rules.exact_bonus

    def all(self) -> Iterator[Argument]:
        is_unbeatable = self.card.suit is not None and not self.unseen_above(self.card)
        if self.winner != self.seat:
            yield from self._losing()
        elif not self.later_seats or (is_unbeatable and self.is_cursed):
            yield from self._taking()
        else:
            yield from self._winning_for_now()
        yield from self._keeping()

    def _taking(self) -> Iterator[Argument]:
        """The card takes the trick, and no later card can change its value."""
        card, need, value = self.card, self.need, self.value
        if value > 0:
            yield Argument(True, Reason("takes_points", card, number=value))
        if value == 0:
            yield Argument(not self.wants_points, Reason("takes_nothing", card))
        elif need == value:
            yield Argument(True, Reason("makes_bid", card))
        elif value < 0:
            yield Argument(need < 0 and not self.wants_points, Reason("takes_penalty", card, number=-value))
        elif 0 <= need < value:
            yield Argument(False, Reason("overshoots", card))
        elif need > value:
            yield Argument(True, Reason("takes_needed", card, number=need - value))

    def _winning_for_now(self) -> Iterator[Argument]:
        card, suit, wants = self.card, self.card.suit, self.wants_points
        if suit is None:
            return
        above = self.unseen_above(card)
        below = sum(other.suit == suit and other < card for other in self.unseen)
        if not above:
            yield Argument(wants, Reason("highest", card))
        elif not below:
            yield Argument(not wants or self.is_cursed, Reason("lowest", card))
        elif wants and not self.is_cursed:
            yield Argument(False, Reason("beatable", card, suit=suit, number=above))
        if self.need == 0 and below and not self.is_cursed:
            yield Argument(False, Reason("risks_trick", card))
        threats = [seat for seat in self.later_seats if (seat, suit) in self.voids and self._may_curse(seat)]
        if threats and not self.is_cursed and (wants or not self.rules.curse_points):
            yield Argument(not wants, Reason("may_curse", card, suit=suit, seat=threats[0]))

    def _losing(self) -> Iterator[Argument]:
        view, card, winner = self.view, self.card, self.winner
        was_cursed = any(map(self.curses, view.trick))
        could_win = any(memory.would_win(other, view) for other in view.legal_cards)
        if self.need == 0:
            others = (other for other in view.legal_cards if other != card)
            is_high = card.rank > 10 and any(other < card for other in others)
            yield Argument(True, Reason("sheds" if is_high else "ducks", card))
        elif self.need > 0 and not was_cursed and could_win:
            if self.need > len(self.kept) * self.rules.blessing_points:
                yield Argument(False, Reason("gives_up", card))
            else:
                yield Argument(False, Reason("lets_go", card, number=self.need))
        if self.is_cursed and not was_cursed and self.needs[winner] > 0:
            yield Argument(True, Reason("spoils_with_curse", card, seat=winner), winner)
        elif not self.later_seats and 0 <= self.needs[winner] < self.value:
            yield Argument(True, Reason("overfeeds", card, seat=winner), winner)
        elif not self.later_seats and self.needs[winner] == self.value != 0:
            yield Argument(False, Reason("feeds", card, seat=winner), winner)

    def _keeping(self) -> Iterator[Argument]:
        card, legal = self.card, self.view.legal_cards
        tops = [held for held in legal if held != card and not self.curses(held) and not self.unseen_above(held)]
        top = max(tops, default=None)
        if top and (card.suit != top.suit or self.unseen_above(card)):
            yield Argument(self.wants_points, Reason("keeps_top", card, top, top.suit))
        if not self.wants_points and len(self.kept) > 1:
            could_choose = len({other.suit for other in legal} - {None}) > 1
            if card.suit and could_choose and all(held.suit != card.suit for held in self.kept):
                yield Argument(True, Reason("empties_suit", card, suit=card.suit))
            if JOKER in self.kept:
                yield Argument(True, Reason("keeps_joker", card))

    def _may_curse(self, seat: int) -> bool:
        return any(self.curses(card) and (seat, card.suit) not in self.voids for card in self.unseen)
