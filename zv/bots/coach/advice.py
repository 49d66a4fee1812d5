"""The plain values that the coach works on and returns. They need no numpy, and travel between processes."""

from math import exp
from typing import Literal

from msgspec import Struct

from zv.bots.coach.reasons import BidOrCard, Reason
from zv.game.view import View
from zv.words.language import N_, _

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
Fault = Literal["bid_high", "bid_low", "too_many", "too_few", "points", "penalty", "rivals"]
"""The kinds of mistake. A training file stores these words."""

LEAST_COST: dict[Grade, float] = {"blunder": 2.0, "mistake": 0.75, "inaccuracy": 0.25}
"""The margin, in points, that a move must give away for each grade."""
ACCURACY_SCALE = 0.75
"""A decision's accuracy falls by a factor e for each time that it costs this much."""

_GRADE_NAMES = {
    "best": N_("best move"),
    "good": N_("good move"),
    "inaccuracy": N_("inaccuracy"),
    "mistake": N_("mistake"),
    "blunder": N_("blunder"),
}


class Verdict(Struct, frozen=True):
    """One move, judged on what its seat knew. A hint, a review and a puzzle all give a move the same verdict."""

    move: BidOrCard
    best: BidOrCard
    """The hint's move. It aims at the highest margin: the seat's score less the mean of the other seats' scores."""
    chance: float
    """The chance of making the bid after this move, from 0 to 1. For a bid, that is this bid."""
    cost: float
    """The expected margin that it gives away, in points. It is 0 for a move that equals the best."""
    grade: Grade
    reasons: tuple[Reason, ...] = ()
    """How it compares with the best move or, if it is as good as that, with the best of the worse ones."""
    fault: Fault | None = None
    """What is wrong with it, unless it is right."""

    @property
    def right(self) -> bool:
        return self.grade in ("best", "good")

    @property
    def is_mistake(self) -> bool:
        """Whether it is a mistake that is worth a puzzle."""
        return self.grade in ("mistake", "blunder")


class Advice(Struct, frozen=True):
    """A hint: the best move, with a verdict on each legal card in hand order or each plausible bid, low to high."""

    best: BidOrCard
    verdicts: tuple[Verdict, ...]
    plays_for_bid: bool
    """It is false for a card if the bid is lost or earns no bonus, so that the chance of making it decides nothing."""

    @property
    def best_verdict(self) -> Verdict:
        return next(verdict for verdict in self.verdicts if verdict.move == self.best)

    def verdict(self, move: object) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.move == move), None)


class ChoicePoint(Struct, frozen=True):
    """A moment in a record at which a seat had a choice, with the move that it `made`."""

    step: int
    view: View
    made: BidOrCard

    @property
    def trick(self) -> int:
        return 0 if self.view.phase == "bidding" else len(self.view.tricks) + 1


class Decision(Struct, frozen=True):
    """One judged move of a review."""

    round: int
    trick: int
    """The trick's number from 1, or 0 for the bid."""
    step: int
    """The index of the move's `Moment` in `zv.game.record.replay(record)`."""
    verdict: Verdict


class RoundLuck(Struct, frozen=True):
    """What a seat scored in a round, beside what its cards were worth."""

    round: int
    scored: int
    expert: float
    """What the expert scores with the seat's cards, against the other hands as they lay."""
    par: float
    """The mean of what it scores with each hand of that deal."""


class Review(Struct, frozen=True):
    """The judged moves of one seat's game in their order, as far as the coach has come."""

    decisions: tuple[Decision, ...]
    rounds: tuple[RoundLuck, ...]
    done: int
    total: int

    @property
    def complete(self) -> bool:
        return self.done == self.total

    @property
    def lessons(self) -> list[Decision]:
        """The moves that were not right, the costliest first."""
        return sorted((one for one in self.decisions if not one.verdict.right), key=lambda one: -one.verdict.cost)

    @property
    def mistakes(self) -> list[Decision]:
        """The lessons that are worth a puzzle."""
        return [one for one in self.lessons if one.verdict.is_mistake]

    @property
    def bid_accuracy(self) -> float | None:
        return _accuracy([one for one in self.decisions if not one.trick])

    @property
    def card_accuracy(self) -> float | None:
        return _accuracy([one for one in self.decisions if one.trick])

    @property
    def luck(self) -> float:
        """How many points better the seat's cards were than the mean hand."""
        return sum(one.expert - one.par for one in self.rounds)

    @property
    def skill(self) -> float:
        """How many points more the seat scored than the expert does with those cards."""
        return sum(one.scored - one.expert for one in self.rounds)


def grade_name(grade: Grade) -> str:
    return _(_GRADE_NAMES[grade])


def _accuracy(decisions: list[Decision]) -> float | None:
    return sum(exp(-one.verdict.cost / ACCURACY_SCALE) for one in decisions) / len(decisions) if decisions else None
