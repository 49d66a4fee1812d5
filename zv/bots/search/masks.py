"""Sets of cards as 64-bit masks. An ordinary card is bit 13 × suit + rank − 2, and the joker is bit 52."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zv.game.cards import DECK, JOKER, Card

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

CARDS = (*sorted(DECK, key=lambda card: (card.suit, card.rank)), JOKER)
INDEX = {card: index for index, card in enumerate(CARDS)}
JOKER_INDEX = INDEX[JOKER]
JOKER_BIT = 1 << JOKER_INDEX
NO_SUIT = 4


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << INDEX[card] for card in set(cards))


# By card.
BIT = 1 << np.arange(len(CARDS), dtype=np.int64)
SUIT = np.arange(len(CARDS), dtype=np.int64) // 13
RANK = np.array([card.rank for card in CARDS], dtype=np.int64)
ABOVE = np.array([mask(c for c in DECK if c.suit == card.suit and c > card) for card in CARDS], dtype=np.int64)
BELOW = np.array([mask(c for c in DECK if c.suit == card.suit and c < card) for card in CARDS], dtype=np.int64)

# By suit, `NO_SUIT` too.
OF_SUIT = np.array([0x1FFF << 13 * suit for suit in range(4)] + [0], dtype=np.int64)

BELOW_ACE = mask(card for card in DECK if ABOVE[INDEX[card]])


def count(masks: Ints) -> NDArray[np.uint8]:
    return np.bitwise_count(masks.view(np.uint64))


def unpack(masks: Ints) -> tuple[Ints, Ints]:
    """List every card in every mask, as the row of its mask and its index. Rows ascend."""
    octets = masks.astype("<i8", copy=False).view(np.uint8)
    places = np.flatnonzero(np.unpackbits(octets, bitorder="little").view(np.bool_))
    return places >> 6, places & 63


def row_starts(rows: Ints) -> Ints:
    """Find where each run of equal rows begins, for `reduceat`."""
    begins = np.ones(len(rows), dtype=np.bool_)
    np.not_equal(rows[1:], rows[:-1], out=begins[1:])
    return np.flatnonzero(begins)


def best_per_row(rows: Ints, cards: Ints, scores: Floats) -> Ints:
    """Pick the card with the highest score in each row. The card rides along in the low bits of its score."""
    keys = (scores * 4096).astype(np.int64) << 6 | cards
    return np.maximum.reduceat(keys, row_starts(rows)) & 63
