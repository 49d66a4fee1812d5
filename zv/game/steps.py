"""Everything that can happen in a game. Chance is a step too, so a list of steps replays a game exactly.

Hosts store steps under these tags and field names.
"""

from msgspec import Struct

from zv.game.cards import Card
from zv.game.trick import Omens


class _TaggedStep(Struct, frozen=True, tag_field="step"):
    pass


class BeginRound(_TaggedStep, frozen=True, tag="round"):
    dealer: int


class ChooseCards(_TaggedStep, frozen=True, tag="cards"):
    seat: int
    cards: int


class Deal(_TaggedStep, frozen=True, tag="deal"):
    omens: Omens
    hands: tuple[tuple[Card, ...], ...]


class Bid(_TaggedStep, frozen=True, tag="bid"):
    seat: int
    bid: int


class Play(_TaggedStep, frozen=True, tag="play"):
    seat: int
    card: Card


class CallLastRound(_TaggedStep, frozen=True, tag="last_round"):
    """The table stops after the round that is being played."""


Step = BeginRound | ChooseCards | Deal | Bid | Play | CallLastRound
