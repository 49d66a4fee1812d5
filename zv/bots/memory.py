"""What an attentive player remembers of a round."""

from collections.abc import Iterator

from msgspec import Struct

from zv.game.cards import DECK, JOKER, Card, Suit
from zv.game.trick import asked_suit
from zv.game.view import View


class Played(Struct, frozen=True):
    seat: int
    card: Card


def plays(view: View) -> Iterator[Played]:
    """Every card of this round so far, in order."""
    for leader, cards in _tricks(view):
        for place, card in enumerate(cards):
            yield Played((leader + place) % view.players, card)


def voids(view: View) -> set[tuple[int, Suit]]:
    """Each seat and suit that it failed to follow. A joker shows nothing, since it may always be played."""
    assert view.omens is not None
    shown = set()
    for leader, cards in _tricks(view):
        asked = asked_suit(cards, view.omens, view.rules)
        for place, card in enumerate(cards):
            if asked and card.suit not in (asked, None):
                shown.add(((leader + place) % view.players, asked))
    return shown


def unseen(view: View) -> list[Card]:
    """The ordinary cards that are in the other hands or were not dealt, low to high."""
    assert view.omens is not None
    seen = set(view.hand).union(*(cards for _, cards in _tricks(view)))
    if view.rules.omens == "suits":
        seen |= {view.omens.blessing, view.omens.curse}
    return [card for card in DECK if card not in seen]


def gone(view: View) -> dict[Suit, tuple[Card, ...]]:
    """By suit, high to low: the cards that were played or turned up."""
    in_play = {*unseen(view), *view.hand}
    return {suit: tuple(card for card in DECK[::-1] if card.suit == suit and card not in in_play) for suit in Suit}


def unseen_jokers(view: View) -> int:
    jokers = view.rules.jokers(view.players)
    return jokers - view.hand.count(JOKER) - sum(cards.count(JOKER) for _, cards in _tricks(view))


def _tricks(view: View) -> list[tuple[int, tuple[Card, ...]]]:
    return [*((trick.leader, trick.cards) for trick in view.tricks), (view.leader, view.trick)]
