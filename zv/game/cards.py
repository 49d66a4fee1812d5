"""Cards and suits."""

from __future__ import annotations

from enum import StrEnum

from zv.game.refusal import Refusal

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Suit(StrEnum):
    """A suit, equal to its letter in a card's code."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class Card(str):
    """A card, equal to its code. `rank` runs from 2 to 14 (the ace); the joker has rank 0 and no suit.

    Cards sort by rank, so `min` gives the lowest. Any usual spelling is read:

    >>> Card("th") == Card("10♥") == "10H"
    True
    >>> max(Card("9S"), Card("10C")).rank
    10
    """

    __slots__ = ("rank", "suit")
    rank: int
    suit: Suit | None

    def __new__(cls, code: str) -> Card:
        card = _BY_CODE.get(code) or _BY_CODE.get(_normalise(code))
        if card is None:
            raise Refusal("not_a_card", text=code[:20])
        return card

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    def __lt__(self, other: str) -> bool:
        return _ORDER[self] < _ORDER[other]

    def __le__(self, other: str) -> bool:
        return _ORDER[self] <= _ORDER[other]

    def __gt__(self, other: str) -> bool:
        return _ORDER[self] > _ORDER[other]

    def __ge__(self, other: str) -> bool:
        return _ORDER[self] >= _ORDER[other]


def _make_card(code: str, rank: int, suit: Suit | None) -> Card:
    card = str.__new__(Card, code)
    card.rank, card.suit = rank, suit
    return card


def _normalise(text: str) -> str:
    code = "".join(text.split()).upper().translate(_SIGNS)
    return "10" + code[1] if len(code) == 2 and code[0] == "T" else code


JOKER = _make_card("JOKER", 0, None)
DECK = tuple(_make_card(name + suit, rank, suit) for rank, name in enumerate(RANKS, 2) for suit in Suit)
"""The 52 ordinary cards, low to high."""

_BY_CODE: dict[str, Card] = {card: card for card in (JOKER, *DECK)}
_ORDER = {code: index for index, code in enumerate(_BY_CODE)}
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
