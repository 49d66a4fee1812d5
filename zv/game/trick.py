"""One trick: what may be played, who takes it and what it is worth. Cards stand in the order played."""

from collections.abc import Sequence

from msgspec import Struct

from zv.game.cards import JOKER, Card, Suit
from zv.game.rules import Rules


class Omens(Struct, frozen=True):
    """The two open cards of a round."""

    blessing: Card
    curse: Card


class Trick(Struct, frozen=True):
    """A finished trick. `leader` and `winner` are seats."""

    leader: int
    cards: tuple[Card, ...]
    winner: int
    value: int


def curses(card: Card, omens: Omens, rules: Rules) -> bool:
    """Whether this card curses the trick that it falls in."""
    return card == JOKER or (card.suit == omens.curse.suit if rules.omens == "suits" else card == omens.curse)


def blesses(card: Card, omens: Omens, rules: Rules) -> bool:
    """Whether this card blesses a trick that nothing curses."""
    if rules.omens == "cards":
        return card == omens.blessing
    return card.suit == omens.blessing.suit != omens.curse.suit


def asked_suit(trick: Sequence[Card], omens: Omens, rules: Rules) -> Suit | None:
    """The suit to follow, or None while no card has set one."""
    if trick and trick[0] == JOKER and rules.joker_lead == "curse" and rules.omens == "suits":
        return omens.curse.suit
    return next((card.suit for card in trick if card != JOKER), None)


def legal_cards(hand: Sequence[Card], trick: Sequence[Card], omens: Omens, rules: Rules) -> tuple[Card, ...]:
    """The cards of `hand` that may be added to `trick`."""
    asked = asked_suit(trick, omens, rules)
    if asked is None or all(card.suit != asked for card in hand):
        return tuple(hand)
    return tuple(card for card in hand if card.suit == asked or card == JOKER)


def trick_winner(trick: Sequence[Card], omens: Omens, rules: Rules) -> int:
    """The position in `trick` of the card that is winning it.

    >>> trick_winner([Card("5C"), Card("AD"), Card("9C")], Omens(Card("7H"), Card("QS")), Rules())
    2
    """
    asked = asked_suit(trick, omens, rules)
    return max(range(len(trick)), key=lambda index: trick[index].rank if trick[index].suit == asked else 0)


def trick_value(trick: Sequence[Card], omens: Omens, rules: Rules) -> int:
    """The points that `trick` is worth as it lies.

    >>> trick_value([Card("5C"), Card("AH"), Card("3C")], Omens(Card("7H"), Card("QS")), Rules())
    2
    """
    if any(curses(card, omens, rules) for card in trick):
        return rules.curse_points
    return rules.blessing_points if any(blesses(card, omens, rules) for card in trick) else 1
