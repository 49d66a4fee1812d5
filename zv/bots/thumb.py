"""Rules of thumb: bid what the hand is worth, and look one trick ahead."""

import math
from collections import Counter

from msgspec.structs import replace

from zv.bots import memory
from zv.bots.base import Bot
from zv.bots.worth import card_worth, hand_worth, trick_worth
from zv.game.cards import JOKER, Card
from zv.game.trick import asked_suit, curses, trick_value, trick_winner
from zv.game.view import View

BOLD = 0.0
LOW = 0.9
PERZERO = 0.1
SPOIL = 1.0
KEEP = 0.4
NOISE = 1.0
MIS = 0.8


class NormalBot(Bot):
    def bid(self, view: View) -> int:
        return _nearest_bid(view, _expected_points(view))

    def play(self, view: View) -> Card:
        return max(view.legal_cards, key=_Outlook(view).after)


class EasyBot(Bot):
    """Errs as a beginner does: it misjudges its hand, forgets the earlier tricks, and mixes up cards that are close."""

    def bid(self, view: View) -> int:
        return _nearest_bid(view, hand_worth(view) + self.random.gauss(0.3, MIS))

    def play(self, view: View) -> Card:
        outlook = _Outlook(replace(view, tricks=()))
        return max(view.legal_cards, key=lambda card: outlook.after(card) + self.random.uniform(0, NOISE))


def _expected_points(view: View) -> float:
    """Whoever bid 0 will duck, and leaves more for the rest."""
    return hand_worth(view) * (1 + BOLD + PERZERO * view.bids.count(0))


def _nearest_bid(view: View, points: float) -> int:
    """A weak hand is played for 0, since ducking is surer than taking just one trick."""
    return 0 if abs(points) < LOW else min(max(round(points), view.legal_bids[0]), view.legal_bids[-1])


class _Outlook:
    """Rough chances for the trick on the table and for the rest of the hand."""

    def __init__(self, view: View) -> None:
        assert view.omens is not None and view.seat is not None
        self.view, self.omens, self.rules, self.seat = view, view.omens, view.rules, view.seat
        self.needs = [(bid or 0) - points for bid, points in zip(view.bids, view.points, strict=True)]
        self.later = [(view.seat + 1 + step) % view.players for step in range(view.players - 1 - len(view.trick))]
        self.voids = memory.voids(view)
        unseen = memory.unseen(view)
        self.in_suit = Counter(card.suit for card in unseen)
        self.above = {card: sum(c.suit == card.suit and c.rank > card.rank for c in unseen) for card in view.hand}
        self.curses_out = sum(curses(card, self.omens, self.rules) for card in unseen)
        self.jokers_out = memory.unseen_jokers(view)
        self.misses = 1 - min(1, len(view.hand) / max(1, len(unseen)))
        """The chance that a rival does not hold some unseen card."""

    def after(self, card: Card) -> float:
        """About what the round will pay after this card, less what it hands a rival."""
        view, need = self.view, self.needs[self.seat]
        trick = (*view.trick, card)
        winner = (view.leader + trick_winner(trick, self.omens, self.rules)) % view.players
        wins = self._holds(card, trick) if winner == self.seat else 0.0
        cursed = self._gets_cursed(trick)
        values = ((trick_value(trick, self.omens, self.rules), 1 - cursed), (self.rules.curse_points, cursed))
        rest = [held for held in view.hand if held != card]

        outlook = (1 - wins) * self._prospect(need, rest)
        for value, chance in values:
            outlook += wins * chance * (value + self._prospect(need - value, rest))
            if winner != self.seat:
                outlook -= SPOIL * chance * self._gift(winner, value) / (view.players - 1) / (1 + len(self.later))
        return outlook

    def _holds(self, card: Card, trick: tuple[Card, ...]) -> float:
        """The chance that nobody overtakes a card that is winning now. Rivals who want no points duck if they can."""
        if card == JOKER:
            return 0.1 if self.later else 1.0
        has_higher = 1 - self.misses ** self.above[card]
        has_no_lower = self.misses ** (self.in_suit[card.suit] - self.above[card])
        worthless = trick_value(trick, self.omens, self.rules) <= 0
        holds = 1.0
        for seat in self.later:
            eager = 0.4 if worthless else 0.15 if self.needs[seat] == 0 else 0.8
            if (seat, card.suit) not in self.voids:
                holds *= 1 - has_higher * (eager + (1 - eager) * has_no_lower)
        return holds

    def _gets_cursed(self, trick: tuple[Card, ...]) -> float:
        """The chance that a later seat throws in a joker, or a curse card because it cannot follow."""
        asked = asked_suit(trick, self.omens, self.rules)
        has_curse = 1 - self.misses**self.curses_out
        joker = 1 - self.misses ** min(1, self.jokers_out)
        clean = 1.0
        for seat in self.later:
            void = 1 if (seat, asked) in self.voids else self.misses ** self.in_suit[asked]
            clean *= (1 - 0.5 * void * has_curse) * (1 - 0.3 * joker)
        return 1 - clean

    def _prospect(self, need: int, hand: list[Card]) -> float:
        """What these cards will bring to a seat that needs this many points, the bonus included."""
        rules, players = self.rules, self.view.players
        heights = {card: self._height(card) for card in hand if card != JOKER}
        worth = sum(card_worth(card, self.omens, rules, players, height) for card, height in heights.items())
        if need == 0:
            risks = (
                0.7 * height ** (players - 1) * min(1, abs(trick_worth(card, self.omens, rules, players)))
                for card, height in heights.items()
            )
            exact = math.prod(1 - risk for risk in risks) ** (0.6 if JOKER in hand else 1)
            return exact * rules.exact_bonus + (1 - exact) * worth
        if not len(hand) * rules.curse_points <= need <= len(hand) * rules.blessing_points:
            return KEEP * worth
        spread = (0.5 + 0.15 * len(hand)) * max(2, rules.blessing_points, -rules.curse_points) / 2
        exact = 0.6 * math.exp(-0.5 * ((need - worth) / spread) ** 2) * min(1, 0.2 + 2 * abs(worth / need))
        return exact * rules.exact_bonus + KEEP * worth

    def _height(self, card: Card) -> float:
        """The share of the unseen cards of its suit that a card beats."""
        return 1 - (self.above[card] + 0.5) / (self.in_suit[card.suit] + 1)

    def _gift(self, seat: int, value: int) -> float:
        """What a trick of this value does for a rival: its points, and the bonus that it makes or breaks."""
        need = self.needs[seat]
        return value + 0.6 * self.rules.exact_bonus * ((need == value) - (need == 0))
