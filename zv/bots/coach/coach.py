"""Hints and verdicts: the expert's search, with its figures shown. The same question always gets the same answer."""

import numpy as np
from msgspec.structs import replace

from zv.bots.coach.advice import LEAST_COST, Advice, Grade, MoveEvaluation, Verdict
from zv.bots.coach.reasons import reasons_for
from zv.bots.search.batch import margins
from zv.bots.search.masks import Floats
from zv.bots.search.sampling import imagine
from zv.bots.search.search import alike_cards, margin_goal, plausible_bids, try_bids, try_cards
from zv.bots.search.win_chance import goal_of
from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.game.view import View

BID_DEALS = 600
CARD_DEALS = 400
FEWEST_DEALS = 40
NOISE = 2.0
"""Answers are equal if they differ by no more than this many standard errors."""
TRIFLE = 0.05
"""Or by no more than this many points."""
CALIBRATION = (0.3, 0.8)
"""A shift and a factor for the log odds of the rollouts. They are a logistic fit to `benchmarks.calibration`."""


class _Trial:
    """Every answer in the same imagined deals."""

    def __init__(self, view: View, effort: float, also: int | Card | None = None) -> None:
        seat = view.seat
        if seat is None or seat not in view.turn or view.phase not in ("bidding", "playing"):
            raise Refusal("not_now")
        bidding = view.phase == "bidding"
        deals = max(FEWEST_DEALS, round(effort * (BID_DEALS if bidding else CARD_DEALS)))
        rounds = imagine(view, deals, np.random.default_rng(0))
        self.answers: list[int | Card]
        if bidding:
            bids = sorted({*plausible_bids(view, rounds), also if isinstance(also, int) else 0})
            self.answers, (scores, points) = [*bids], try_bids(rounds, seat, bids)
            made = points == np.array(bids)[:, None]
        else:
            stands_for = alike_cards(view)
            cards = list(dict.fromkeys(stands_for.values()))
            scores, points = try_cards(rounds, seat, cards, margin_goal(seat))
            places = [cards.index(stands_for[card]) for card in view.legal_cards]
            self.answers, scores, made = [*view.legal_cards], scores[:, places], points[places] == view.bids[seat]
        self.scores = scores
        """By seat, answer and deal."""

        by_deal = margins(scores)[seat]
        self.best = int(by_deal.mean(axis=1).argmax())
        behind = by_deal[self.best] - by_deal
        equal = behind.mean(axis=1) <= np.maximum(TRIFLE, NOISE * behind.std(axis=1) / deals**0.5)
        exact = _calibrated(made.mean(axis=1))
        correction = view.rules.exact_bonus * (exact - made.mean(axis=1))
        figures = (exact, scores[seat].mean(axis=1) + correction, by_deal.mean(axis=1), equal)
        options = list(map(MoveEvaluation, self.answers, *(figure.tolist() for figure in figures)))
        self.options = _with_reasons(view, options, options[self.best])


def advise(view: View, effort: float = 1) -> Advice:
    """The best answer is the one with the highest margin."""
    trial = _Trial(view, effort)
    return Advice(trial.answers[trial.best], trial.options)


def judge(view: View, made: int | Card) -> Verdict:
    """A move that gave a better chance of winning the game is good, whatever it cost in margin."""
    if made not in (view.legal_bids if view.phase == "bidding" else view.legal_cards):
        raise Refusal("not_now")
    trial = _Trial(view, 1, also=made)
    place = trial.answers.index(made)
    own, best = trial.options[place], trial.options[trial.best]
    if own.equal:
        return Verdict(own, own, 0, "best")
    liking = goal_of(view)(trial.scores).mean(axis=1)
    if liking[place] >= liking[trial.best]:
        return Verdict(own, best, 0, "good")
    cost = best.margin - own.margin
    grades: list[Grade] = [grade for grade, least in LEAST_COST.items() if cost >= least]
    return Verdict(own, best, cost, grades[0] if grades else "good")


def _calibrated(share: Floats) -> Floats:
    """Rollouts have rivals who spoil all they can, and a seat that never thinks, so low shares are too low."""
    shift, factor = CALIBRATION
    with np.errstate(divide="ignore"):
        odds = np.log(share) - np.log1p(-share)
    chance: Floats = 1 / (1 + np.exp(-shift - factor * odds))
    return chance


def _with_reasons(view: View, options: list[MoveEvaluation], best: MoveEvaluation) -> tuple[MoveEvaluation, ...]:
    """A fault that the best answer has too is no reason against another."""
    shared = {(reason.kind, reason.suit) for reason in reasons_for(view, best.answer, good=False)}
    told = []
    for option in options:
        reasons = reasons_for(view, option.answer, good=option.equal)
        own = tuple(reason for reason in reasons if option.equal or (reason.kind, reason.suit) not in shared)
        told.append(replace(option, reasons=own))
    return tuple(told)
