"""Hints and verdicts: the expert's search, with its reasons told. The same question always gets the same answer."""

from zv.bots.coach.advice import LEAST_COST, Advice, Grade, Verdict
from zv.bots.coach.bid_reasons import BidReasons
from zv.bots.coach.card_reasons import CardReasons
from zv.bots.coach.reasons import BidOrCard, Reason
from zv.bots.coach.trial import MoveOutcome, Trial
from zv.bots.search.win_chance import utility_of
from zv.game.view import View

EQUAL_WITHIN_STANDARD_ERRORS = 2.0
EQUAL_WITHIN_POINTS = 0.1
HOPELESS = 0.015
"""A bid is as good as lost if no card makes it in more than this share of the deals."""


def advise(view: View, effort: float = 1) -> Advice:
    """Work out a hint. The best move is the one with the highest margin; the policy decides a close call."""
    jury = _Jury(Trial(view, effort))
    return Advice(jury.best.move, tuple(map(jury.verdict, jury.trial.outcomes)), jury.plays_for_bid)


def judge(view: View, move: BidOrCard) -> Verdict:
    """Grade a move as the hint does, also if it is a bid that no hint would name."""
    trial = Trial(view)
    return _Jury(trial).verdict(trial.outcome(move))


class _Jury:
    """Grades the moves of one trial."""

    def __init__(self, trial: Trial) -> None:
        self.trial, view, outcomes = trial, trial.view, trial.outcomes
        is_bidding = view.phase == "bidding"
        self._any_bid_will_do = is_bidding and not view.rules.exact_bonus
        head_starts = trial.head_starts()
        self.best = max(outcomes, key=lambda one: one.margin.mean() + head_starts.get(one.move, 0))
        if self._any_bid_will_do:
            self.best = max(outcomes, key=lambda one: one.chance)
        self._worse = [one for one in outcomes if not self._equals_the_best(one)]
        is_in_reach = any(one.share_made > HOPELESS for one in outcomes)
        self.plays_for_bid = is_bidding or (is_in_reach and view.rules.exact_bonus > 0)
        self._reasons = BidReasons(view) if is_bidding else CardReasons(view, plays_for_bid=self.plays_for_bid)

    def verdict(self, own: MoveOutcome) -> Verdict:
        """Grade a move. One that gives as good a chance of winning the game is good, whatever it costs in margin."""
        best, utility = self.best, utility_of(self.trial.view)
        moves = own.move, best.move
        if self._equals_the_best(own):
            others = [one for one in self.trial.outcomes if one is not own]
            return Verdict(*moves, own.chance, 0, "best", tuple(self._reasons.for_best(own, others, self._worse)))
        if utility(own.scores).mean() >= utility(best.scores).mean():
            return Verdict(*moves, own.chance, 0, "good", (Reason("wins_game", own.move),))
        cost = float(best.margin.mean() - own.margin.mean())
        grade: Grade = next((grade for grade, least in LEAST_COST.items() if round(cost, 1) >= least), "good")
        fault = None if grade == "good" else self._reasons.fault(best, own)
        return Verdict(*moves, own.chance, cost, grade, tuple(self._reasons.compare(best, own)), fault)

    def _equals_the_best(self, one: MoveOutcome) -> bool:
        behind = self.best.margin - one.margin
        noise = EQUAL_WITHIN_STANDARD_ERRORS * behind.std() / len(behind) ** 0.5
        return self._any_bid_will_do or bool(behind.mean() <= max(EQUAL_WITHIN_POINTS, noise))
