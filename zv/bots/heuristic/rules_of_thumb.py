"""Rules of thumb: each high card is a chance of a trick, and a greater one for a player who tries than who ducks."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from zv.bots import memory
from zv.bots.base import Bot
from zv.bots.heuristic.simple import takes_the_lead
from zv.game.cards import JOKER, Card
from zv.game.rules import Rules
from zv.game.trick import Omens, asked_suit, blesses, curses, trick_value
from zv.game.view import View

NERVE = 0.35
"""For each player at the table: how much the normal bot prefers to bid more than 0. A table of duckers is dull."""
MUDDLE = 1.8
"""The easy bot may mix up cards that differ by up to this many points."""
STRAY = 0.25
"""Who has to lead often takes a trick more than was meant. This keeps a bot from making its bid too early."""

T = TypeVar("T")
Chances = tuple[int, float, float]


class NormalBot(Bot):
    def bid(self, view: View) -> int:
        prospect = _Outlook(view).prospect(view.hand)
        return _best(view.legal_bids, lambda bid: prospect(bid) + NERVE * view.players * (bid > 0))

    def play(self, view: View) -> Card:
        if len(view.legal_cards) == 1:
            return view.legal_cards[0]
        return _cashed(view, _best(hopeful_cards(view), _Outlook(view).after))


class EasyBot(Bot):
    """Errs as a beginner does: it guesses at its hand, forgets the earlier tricks, and mixes up close cards."""

    def bid(self, view: View) -> int:
        guess = round(hand_worth(view) + self.random.uniform(-1.4, 1.4))
        least = view.legal_bids[0] if guess < -1 else 0
        return min(max(guess, least), view.legal_bids[-1])

    def play(self, view: View) -> Card:
        outlook = _Outlook(replace(view, tricks=()))
        return max(hopeful_cards(view), key=lambda card: outlook.after(card) + self.random.uniform(0, MUDDLE))


def hand_worth(view: View) -> float:
    assert view.omens is not None
    return sum(card_worth(card, view.omens, view.rules, view.players) for card in view.hand)


def card_worth(card: Card, omens: Omens, rules: Rules, players: int) -> float:
    """The chance that the card takes a trick, times what that trick is worth once the others have thrown in."""
    wins = 0.0 if card == JOKER else ((card.rank - 1.5) / 13) ** (players - 1)
    if curses(card, omens, rules):
        return wins * rules.curse_points
    clean = (0.7 if rules.omens == "suits" else 0.92) * {"none": 1, "each": 0.68}.get(rules.joker, 0.9)
    blessed = 1.0 if blesses(card, omens, rules) else 0.1
    return wins * (clean * (1 + blessed * (rules.blessing_points - 1)) + (1 - clean) * rules.curse_points / 2)


def hopeful_cards(view: View) -> Sequence[Card]:
    """A seat that can make its bid only with this trick goes for it, however slim its chances after that."""
    assert view.omens is not None and view.seat is not None
    need = (view.bids[view.seat] or 0) - view.points[view.seat]
    short = need - (len(view.hand) - 1) * view.rules.blessing_points
    keeps_hope = [
        card
        for card in view.legal_cards
        if takes_the_lead(card, view) and 0 < short <= trick_value((*view.trick, card), view.omens, view.rules) <= need
    ]
    return keeps_hope or view.legal_cards


def _best(answers: Sequence[T], merit: Callable[[T], float]) -> T:
    """The first of those that are best. Rounding keeps a platform's last digit from deciding."""
    return max(answers, key=lambda answer: round(merit(answer), 9))


def _cashed(view: View, card: Card) -> Card:
    """A seat that needs all its tricks leads a sure card first: it may not get the lead again."""
    assert view.omens is not None and view.seat is not None
    omens, rules, unseen = view.omens, view.rules, memory.unseen(view)
    values = {held: trick_value([held], omens, rules) for held in view.hand}
    need = (view.bids[view.seat] or 0) - view.points[view.seat]
    if view.trick or need < sum(max(value, 0) for value in values.values()):
        return card
    sure = [
        held for held in view.hand if values[held] > 0 and not any(c.suit == held.suit and c > held for c in unseen)
    ]
    return card if card in sure or not sure else max(sure)


class _Outlook:
    """Rough chances for the trick on the table and for the rest of the hand."""

    def __init__(self, view: View) -> None:
        assert view.omens is not None and view.seat is not None
        self.view, self.omens, self.rules, self.seat = view, view.omens, view.rules, view.seat
        bids = zip(view.bids, view.points, strict=True)
        self.needs = {seat: bid - points for seat, (bid, points) in enumerate(bids) if bid is not None}
        self.later = [(view.seat + 1 + step) % view.players for step in range(view.players - 1 - len(view.trick))]
        self.rivalry = sum(0.5 if self.needs.get(seat) == 0 else 1 for seat in range(view.players) if seat != self.seat)
        """The number of rivals for a trick. One that is on its bid counts for half."""
        self.voids = memory.voids(view)
        unseen = memory.unseen(view)
        self.in_suit = Counter(card.suit for card in unseen)
        self.above = {card: sum(c.suit == card.suit and c.rank > card.rank for c in unseen) for card in view.hand}
        self.curses_out = sum(curses(card, self.omens, self.rules) for card in unseen)
        self.jokers_out = memory.unseen_jokers(view)
        self.misses = 1 - min(1, len(view.hand) / max(1, len(unseen)))
        """The chance that a rival does not hold some unseen card."""

    def after(self, card: Card) -> float:
        """About what the rest of the round will pay after this card."""
        view, need = self.view, self.needs[self.seat]
        trick = (*view.trick, card)
        wins = self._holds(card, trick) if takes_the_lead(card, view) else 0.0
        cursed = self._gets_cursed(trick)
        values = ((trick_value(trick, self.omens, self.rules), 1 - cursed), (self.rules.curse_points, cursed))
        rest = [held for held in view.hand if held != card]
        on_lead, off_lead = self.prospect(rest, leads=True), self.prospect(rest, leads=False)

        takes = sum(chance * (value + on_lead(need - value)) for value, chance in values)
        return wins * takes + (1 - wins) * off_lead(need)

    def prospect(self, hand: Sequence[Card], leads: bool | None = None) -> Callable[[int], float]:
        """What these cards will pay, the bonus included, by the points that the seat still needs.

        In play it matters who `leads` next: a high card takes nothing unless its suit comes up.
        """
        rules = self.rules
        chances = [self._chances(card, hand) for card in sorted(hand, reverse=True) if card != JOKER]
        if leads is not None:
            chances = self._in_play(chances, len(hand), leads)
        chances = [(value, tries, ducks) for value, tries, ducks in chances if value and tries > 0.02]
        curse_cards = 0.1 if rules.omens == "suits" else 0.025
        jokers = 0 if not self.jokers_out else 0.1 if rules.joker == "each" else 0.03
        clean = (1 - curse_cards - jokers) ** (self.view.players - 1)

        @cache
        def from_card(place: int, need: int) -> float:
            if place == len(chances):
                return rules.exact_bonus * (need == 0)
            value, tries, ducks = chances[place]
            loses = from_card(place + 1, need)
            takes = clean * (value + from_card(place + 1, need - value))
            takes += (1 - clean) * (rules.curse_points + from_card(place + 1, need - rules.curse_points))
            return loses + (takes - loses) * (tries if takes > loses else ducks)

        return lambda need: from_card(0, need)

    def _chances(self, card: Card, hand: Sequence[Card]) -> Chances:
        """The value of a trick with this card, and its chance of taking one if the seat tries, and if it ducks."""
        height = 1 - (self.above[card] + 0.5) / (self.in_suit[card.suit] + 1)
        tries = height**self.rivalry
        guards = sum(held.suit == card.suit and held.rank < card.rank for held in hand)
        suit_comes_up = 1 - 0.75 ** len(hand)
        ducks = 0.9 * suit_comes_up * tries**0.7 * 0.5**guards * (0.6 if JOKER in hand else 1)
        return trick_value([card], self.omens, self.rules), tries, min(tries, ducks)

    def _in_play(self, chances: list[Chances], cards: int, leads: bool) -> list[Chances]:
        if not leads:
            reach = 1 - 0.6**cards
            return [(value, tries * reach, min(tries * reach, ducks)) for value, tries, ducks in chances]
        if cards == 1:
            return [(value, tries, tries) for value, tries, _ in chances]
        contested = (self.rivalry / (self.view.players - 1)) ** 2  # Among duckers, waiting only gives points away.
        stray = min(1, STRAY * contested * cards / self.view.players)
        return [*chances, (1, stray, stray)]

    def _holds(self, card: Card, trick: tuple[Card, ...]) -> float:
        """The chance that nobody overtakes a card that is winning now. Rivals who want no points duck if they can."""
        if card == JOKER:
            return 0.1 if self.later else 1.0
        has_higher = 1 - self.misses ** self.above[card]
        has_no_lower = self.misses ** (self.in_suit[card.suit] - self.above[card])
        worthless = trick_value(trick, self.omens, self.rules) <= 0
        holds = 1.0
        for seat in self.later:
            eager = 0.4 if worthless else 0.15 if self.needs[seat] == 0 else 0.95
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
