"""Card counting: what an attentive player remembers of a round."""

from collections.abc import Iterator

from zv.game.cards import DECK, JOKER, Card, Suit
from zv.game.trick import asked_suit, curses, trick_winner
from zv.game.view import View


class SeatKnowledge:
    """What a seat that holds cards can work out from its view."""

    def __init__(self, view: View) -> None:
        assert view.omens is not None and view.seat is not None
        self.view, self.seat = view, view.seat
        self.omens, self.rules = view.omens, view.rules
        self.needs = [(bid or 0) - points for bid, points in zip(view.bids, view.points, strict=True)]
        """By seat: the points that it lacks for its bid. A seat that needs 0 is on its bid."""
        self.need = self.needs[view.seat]
        self.later_seats = [(view.seat + step) % view.players for step in range(1, view.players - len(view.trick))]
        self.unseen = unseen(view)
        self.voids = voids(view)

    def curses(self, card: Card) -> bool:
        return curses(card, self.omens, self.rules)

    def unseen_above(self, card: Card) -> int:
        return sum(other.suit == card.suit and other.rank > card.rank for other in self.unseen)


def would_win(card: Card, view: View) -> bool:
    """Tell whether this card would be winning the trick, until a later seat plays."""
    assert view.omens is not None
    return trick_winner((*view.trick, card), view.omens, view.rules) == len(view.trick)


def plays(view: View) -> Iterator[tuple[int, Card]]:
    """Yield the seat and the card of every play in this round, in order."""
    for leader, cards in _tricks(view):
        for place, card in enumerate(cards):
            yield (leader + place) % view.players, card


def voids(view: View) -> set[tuple[int, Suit]]:
    """Find each seat and suit that it failed to follow. A joker shows nothing, since it may always be played."""
    assert view.omens is not None
    shown = set()
    for leader, cards in _tricks(view):
        asked = asked_suit(cards, view.omens, view.rules)
        for place, card in enumerate(cards):
            if asked and card.suit not in (asked, None):
                shown.add(((leader + place) % view.players, asked))
    return shown


def unseen(view: View) -> list[Card]:
    """List the ordinary cards that are in the other hands or were not dealt, low to high."""
    assert view.omens is not None
    seen = set(view.hand).union(*(cards for _, cards in _tricks(view)))
    if view.rules.omens == "suits":
        seen |= {view.omens.blessing, view.omens.curse}
    return [card for card in DECK if card not in seen]


def cards_gone(view: View) -> dict[Suit, tuple[Card, ...]]:
    """List the cards that were played or turned up, by suit and high to low."""
    in_play = {*unseen(view), *view.hand}
    return {suit: tuple(card for card in DECK[::-1] if card.suit == suit and card not in in_play) for suit in Suit}


def unseen_jokers(view: View) -> int:
    jokers = view.rules.jokers(view.players)
    return jokers - view.hand.count(JOKER) - sum(cards.count(JOKER) for _, cards in _tricks(view))


def _tricks(view: View) -> list[tuple[int, tuple[Card, ...]]]:
    return [*((trick.leader, trick.cards) for trick in view.tricks), (view.leader, view.trick)]
