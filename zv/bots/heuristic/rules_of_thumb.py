"""The easy and the normal bot. They count each high card as a chance of a trick, which is lower if the seat ducks."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from zv.bots import memory
from zv.bots.base import Bot
from zv.game.cards import JOKER, Card
from zv.game.rules import Rules
from zv.game.trick import Omens, asked_suit, blesses, curses, trick_value
from zv.game.view import View

BOLDNESS = 0.35
"""For each player at the table: how much the normal bot prefers a bid above 0. A table where all duck is dull."""
EASY_NOISE = 1.8
"""The easy bot may mix up cards that differ by up to this many points."""
UNWANTED_TRICK = 0.25
"""A seat on lead often takes a trick more than it meant to. This weight keeps it from making its bid too early."""

T = TypeVar("T")
CardChances = tuple[int, float, float]
"""The value of a trick with a card, and the card's chance of taking it if the seat tries, and if it ducks."""


class NormalBot(Bot):
    """Plays for its own bid by the estimates of `_Outlook`. It uses no randomness."""

    def bid(self, view: View) -> int:
        expected = _Outlook(view).expected_score(view.hand)
        return _best(view.legal_bids, lambda bid: expected(bid) + (BOLDNESS * view.players if bid > 0 else 0))

    def play(self, view: View) -> Card:
        if len(view.legal_cards) == 1:
            return view.legal_cards[0]
        outlook = _Outlook(view)
        return outlook.sure_card_first(_best(hopeful_cards(view), outlook.score_after))


class EasyBot(Bot):
    """Errs as a beginner does: it guesses at its hand, forgets the earlier tricks, and mixes up close cards."""

    def bid(self, view: View) -> int:
        guess = round(hand_worth(view) + self.random.uniform(-1.4, 1.4))
        least = view.legal_bids[0] if guess < -1 else 0
        return min(max(guess, least), view.legal_bids[-1])

    def play(self, view: View) -> Card:
        outlook = _Outlook(replace(view, tricks=()))
        return max(hopeful_cards(view), key=lambda card: outlook.score_after(card) + self.random.uniform(0, EASY_NOISE))


def hand_worth(view: View) -> float:
    assert view.omens is not None
    return sum(card_worth(card, view.omens, view.rules, view.players) for card in view.hand)


def card_worth(card: Card, omens: Omens, rules: Rules, players: int) -> float:
    """Estimate a card's points, whatever else is in the hand: its chance of a trick, times that trick's value."""
    wins = 0.0 if card == JOKER else ((card.rank - 1.5) / 13) ** (players - 1)
    if curses(card, omens, rules):
        return wins * rules.curse_points
    clean = (0.7 if rules.omens == "suits" else 0.92) * {"none": 1, "each": 0.68}.get(rules.joker, 0.9)
    blessed = 1.0 if blesses(card, omens, rules) else 0.1
    return wins * (clean * (1 + blessed * (rules.blessing_points - 1)) + (1 - clean) * rules.curse_points / 2)


def hopeful_cards(view: View) -> Sequence[Card]:
    """Narrow the legal cards to those that take this trick, if the bid cannot be made without it."""
    assert view.omens is not None and view.seat is not None
    need = (view.bids[view.seat] or 0) - view.points[view.seat]
    short = need - (len(view.hand) - 1) * view.rules.blessing_points
    winning = (card for card in view.legal_cards if memory.would_win(card, view))
    enough = [card for card in winning if 0 < short <= trick_value((*view.trick, card), view.omens, view.rules) <= need]
    return enough or view.legal_cards


def _best(answers: Sequence[T], merit: Callable[[T], float]) -> T:
    """Pick the first of the best answers. Rounding keeps a platform's last digit from deciding."""
    return max(answers, key=lambda answer: round(merit(answer), 9))


class _Outlook(memory.SeatKnowledge):
    """Rough chances for the trick on the table and for the rest of the hand."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        rivals = (seat for seat in range(view.players) if seat != self.seat)
        self.rivalry = sum(0.5 if view.bids[seat] == view.points[seat] else 1 for seat in rivals)
        """The number of rivals for a trick. One that is on its bid counts for half."""
        self.in_suit = Counter(card.suit for card in self.unseen)
        self.above = {card: self.unseen_above(card) for card in view.hand}
        self.curses_out = sum(map(self.curses, self.unseen))
        self.jokers_out = memory.unseen_jokers(view)
        self.lacks = 1 - min(1, len(view.hand) / max(1, len(self.unseen)))
        """The chance that a given rival lacks a given unseen card."""

    def sure_card_first(self, card: Card) -> Card:
        """Lead a sure card instead, if the seat needs all its tricks: it may not get the lead again."""
        values = {held: trick_value([held], self.omens, self.rules) for held in self.view.hand}
        if self.view.trick or self.need < sum(max(value, 0) for value in values.values()):
            return card
        sure = [held for held, value in values.items() if value > 0 and not self.above[held]]
        return card if card in sure or not sure else max(sure)

    def score_after(self, card: Card) -> float:
        """Estimate what the rest of the round will pay after this card."""
        trick = (*self.view.trick, card)
        wins = self._chance_to_hold(card, trick) if memory.would_win(card, self.view) else 0.0
        cursed = self._chance_of_curse(trick)
        values = ((trick_value(trick, self.omens, self.rules), 1 - cursed), (self.rules.curse_points, cursed))
        rest = [held for held in self.view.hand if held != card]
        on_lead, off_lead = self.expected_score(rest, leads=True), self.expected_score(rest, leads=False)

        takes = sum(chance * (value + on_lead(self.need - value)) for value, chance in values)
        return wins * takes + (1 - wins) * off_lead(self.need)

    def expected_score(self, hand: Sequence[Card], leads: bool | None = None) -> Callable[[int], float]:
        """Return a function from the points still needed to what these cards will pay, the bonus included.

        In play it matters who `leads` next: a high card takes nothing unless its suit comes up.
        """
        rules = self.rules
        chances = [self._chances(card, hand) for card in sorted(hand, reverse=True) if card != JOKER]
        if leads is not None:
            chances = self._adjusted_for_lead(chances, len(hand), leads)
        chances = [(value, tries, ducks) for value, tries, ducks in chances if value and tries > 0.02]
        curse_cards = 0.1 if rules.omens == "suits" else 0.025
        jokers = 0 if not self.jokers_out else 0.1 if rules.joker == "each" else 0.03
        clean = (1 - curse_cards - jokers) ** (self.view.players - 1)

        @cache
        def from_card(place: int, need: int) -> float:
            if place == len(chances):
                return rules.exact_bonus if need == 0 else 0
            value, tries, ducks = chances[place]
            loses = from_card(place + 1, need)
            takes = clean * (value + from_card(place + 1, need - value))
            takes += (1 - clean) * (rules.curse_points + from_card(place + 1, need - rules.curse_points))
            return loses + (takes - loses) * (tries if takes > loses else ducks)

        return lambda need: from_card(0, need)

    def _chances(self, card: Card, hand: Sequence[Card]) -> CardChances:
        height = 1 - (self.above[card] + 0.5) / (self.in_suit[card.suit] + 1)
        tries = height**self.rivalry
        guards = sum(held.suit == card.suit and held.rank < card.rank for held in hand)
        suit_comes_up = 1 - 0.75 ** len(hand)
        ducks = 0.9 * suit_comes_up * tries**0.7 * 0.5**guards * (0.6 if JOKER in hand else 1)
        return trick_value([card], self.omens, self.rules), tries, min(tries, ducks)

    def _adjusted_for_lead(self, chances: list[CardChances], cards: int, leads: bool) -> list[CardChances]:
        if not leads:
            reach = 1 - 0.6**cards
            return [(value, tries * reach, min(tries * reach, ducks)) for value, tries, ducks in chances]
        if cards == 1:
            return [(value, tries, tries) for value, tries, _ in chances]
        contested = (self.rivalry / (self.view.players - 1)) ** 2  # If all rivals duck, waiting only gives points away.
        unwanted = min(1, UNWANTED_TRICK * contested * cards / self.view.players)
        return [*chances, (1, unwanted, unwanted)]

    def _chance_to_hold(self, card: Card, trick: tuple[Card, ...]) -> float:
        """Estimate the chance that nobody overtakes a winning card. Rivals who want no points duck if they can."""
        if card == JOKER:
            return 0.1 if self.later_seats else 1.0
        has_higher = 1 - self.lacks ** self.above[card]
        has_no_lower = self.lacks ** (self.in_suit[card.suit] - self.above[card])
        worthless = trick_value(trick, self.omens, self.rules) <= 0
        holds = 1.0
        for seat in self.later_seats:
            eager = 0.4 if worthless else 0.15 if self.needs[seat] == 0 else 0.95
            if (seat, card.suit) not in self.voids:
                holds *= 1 - has_higher * (eager + (1 - eager) * has_no_lower)
        return holds

    def _chance_of_curse(self, trick: tuple[Card, ...]) -> float:
        """Estimate the chance that a later seat throws in a joker, or a curse card because it cannot follow."""
        asked = asked_suit(trick, self.omens, self.rules)
        has_curse = 1 - self.lacks**self.curses_out
        joker = 1 - self.lacks ** min(1, self.jokers_out)
        clean = 1.0
        for seat in self.later_seats:
            void = 1 if (seat, asked) in self.voids else self.lacks ** self.in_suit[asked]
            clean *= (1 - 0.5 * void * has_curse) * (1 - 0.3 * joker)
        return 1 - clean
