"""What the coach says, as plain values."""

from msgspec import Struct

from zv.game.cards import Card


class Option(Struct, frozen=True):
    """What one bid or card leads to by the end of the round."""

    answer: int | Card
    exact: float
    """The chance of making the bid, from 0 to 1."""
    score: float
    """The seat's expected score."""
    margin: float
    """That score less the mean of the other seats' scores."""


class Advice(Struct, frozen=True):
    best: int | Card
    options: tuple[Option, ...]
    """Every legal card in the order of the hand, or every plausible bid from low to high."""
    chances: dict[int, float]
    """For a bid: the chance of each point total, when playing for the best bid. Empty for a card."""


class Lesson(Struct, frozen=True):
    """A decision that could have been better, judged on what the seat knew then."""

    round: int
    trick: int
    """Counted from 1; 0 is the bid."""
    step: int
    """The index of the move's `Moment` in `zv.game.record.replay(record)`."""
    made: int | Card
    better: int | Card
    cost: float
    """The expected margin that the move gave away, in points."""
