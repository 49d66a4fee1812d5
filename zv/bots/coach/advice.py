"""The plain values that the coach works on and returns. They need no numpy, and travel between processes."""

from math import exp
from typing import Literal

from msgspec import Struct

from zv.bots.coach.reasons import Reason
from zv.game.cards import Card
from zv.game.view import View
from zv.words.language import N_, _

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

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


class MoveEvaluation(Struct, frozen=True):
    """What one bid or card is expected to lead to by the end of the round."""

    answer: int | Card
    exact: float
    """The chance of making the bid, from 0 to 1. For a bid, that is this bid."""
    score: float
    margin: float
    """The seat's score less the mean of the other seats' scores."""
    equal: bool = False
    """Whether it is the best, or as good as far as the search can tell."""
    reasons: tuple[Reason, ...] = ()


class Advice(Struct, frozen=True):
    """A hint: the best answer, with figures for each legal card in hand order or each plausible bid, low to high."""

    best: int | Card
    options: tuple[MoveEvaluation, ...]

    def option(self, answer: int | Card) -> MoveEvaluation | None:
        return next((option for option in self.options if option.answer == answer), None)


class Verdict(Struct, frozen=True):
    """One move, judged on what its seat knew."""

    made: MoveEvaluation
    better: MoveEvaluation
    """The best move, which may be the one that was made."""
    cost: float
    """The expected margin that it gave away, in points. It is 0 for a move that equals the best."""
    grade: Grade

    @property
    def right(self) -> bool:
        return self.grade in ("best", "good")

    @property
    def is_mistake(self) -> bool:
        """Whether it is a mistake that is worth a puzzle."""
        return self.grade in ("mistake", "blunder")


class ChoicePoint(Struct, frozen=True):
    """A moment in a record at which a seat had a choice, with the move that it `made`."""

    step: int
    view: View
    made: int | Card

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
