"""What a step shows to the table. Every event is public: what one seat alone may know is in its view.

Events travel under these tags and field names.
"""

from msgspec import Struct

from zv.game.cards import Card
from zv.game.trick import Omens, Trick


class _TaggedEvent(Struct, frozen=True, tag_field="event"):
    pass


class RoundBegun(_TaggedEvent, frozen=True, tag="round"):
    round: int
    dealer: int


class Dealt(_TaggedEvent, frozen=True, tag="deal"):
    cards: int
    omens: Omens


class BidMade(_TaggedEvent, frozen=True, tag="bid"):
    seat: int
    bid: int | None
    """The bid is None while bids are secret."""


class BidsShown(_TaggedEvent, frozen=True, tag="bids"):
    """The last bid is in."""

    bids: tuple[int, ...]


class CardPlayed(_TaggedEvent, frozen=True, tag="play"):
    seat: int
    card: Card


class TrickTaken(_TaggedEvent, frozen=True, tag="trick"):
    trick: Trick


class RoundScored(_TaggedEvent, frozen=True, tag="score"):
    round: int
    scores: tuple[int, ...]


class LastRoundCalled(_TaggedEvent, frozen=True, tag="last_round"):
    round: int


class GameEnded(_TaggedEvent, frozen=True, tag="end"):
    winners: tuple[int, ...]


Event = RoundBegun | Dealt | BidMade | BidsShown | CardPlayed | TrickTaken | RoundScored | LastRoundCalled | GameEnded
