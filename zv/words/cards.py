"""Cards in the reader's language. Screens show suit signs, never letter codes: in Dutch, `KH` reads as a club."""

from zv.game.cards import RANKS, Card, Suit
from zv.words.language import N_, _, pgettext

SIGNS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
BLESSING, CURSE = "☼", "†"
_SUIT_NAMES = {
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.HEARTS: N_("hearts"),
    Suit.SPADES: N_("spades"),
}


def suit_name(suit: Suit) -> str:
    return _(_SUIT_NAMES[suit])


def rank_name(card: Card) -> str:
    if card.rank <= 10:
        return RANKS[card.rank - 2]
    return (pgettext("jack", "J"), pgettext("queen", "Q"), pgettext("king", "K"), pgettext("ace", "A"))[card.rank - 11]


def card_name(card: Card) -> str:
    """Name a card within a sentence: `Q♠`, or `the joker`."""
    return card_label(card) if card.suit else _("the joker")


def card_label(card: Card) -> str:
    """Name a card as its corner shows it: `Q♠`, or `JK`."""
    return rank_name(card) + SIGNS[card.suit] if card.suit else "JK"


def spoken_name(card: Card) -> str:
    """Name a card as people say it: `queen of spades`."""
    if card.suit is None:
        return _("joker")
    rank = str(card.rank) if card.rank <= 10 else (_("jack"), _("queen"), _("king"), _("ace"))[card.rank - 11]
    return _("{rank} of {suit}").format(rank=rank, suit=suit_name(card.suit))
