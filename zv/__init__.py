"""Zegen & Vloek. These names are the public API, for writing bots; every other module may change."""

from zv.bots.base import Bot
from zv.game.cards import DECK, JOKER, Card, Suit
from zv.game.rules import Rules
from zv.game.trick import Omens, Trick, asked_suit, blesses, curses, legal_cards, trick_value, trick_winner
from zv.game.view import View
from zv.version import VERSION as __version__

__all__ = [
    "DECK",
    "JOKER",
    "Bot",
    "Card",
    "Omens",
    "Rules",
    "Suit",
    "Trick",
    "View",
    "__version__",
    "asked_suit",
    "blesses",
    "curses",
    "legal_cards",
    "trick_value",
    "trick_winner",
]
