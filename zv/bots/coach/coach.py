"""Hints and verdicts: the expert's search, with its figures shown. The same question always gets the same answer."""

import numpy as np
from msgspec.structs import replace

from zv.bots.coach.advice import LEAST_COST, Advice, Grade, MoveEvaluation, Verdict
from zv.bots.coach.reasons import reasons_for
from zv.bots.search.batch import margins
from zv.bots.search.masks import Floats
from zv.bots.search.sampling import sample_rounds
from zv.bots.search.search import equivalent_cards, margin_utility, plausible_bids, try_bids, try_cards
from zv.bots.search.win_chance import utility_of
from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.game.view import View

BID_DEALS = 600
CARD_DEALS = 400
FEWEST_DEALS = 40
EQUAL_WITHIN_STANDARD_ERRORS = 2.0
EQUAL_WITHIN_POINTS = 0.05
CALIBRATION = (0.3, 0.8)
"""A shift and a factor for the log odds of the rollouts. They are a logistic fit to `benchmarks.calibration`."""


class _Trial:
    """The figures of every answer to one question, from the same sampled deals."""

    def __init__(self, view: View, effort: float, also: int | Card | None = None) -> None:
        seat = view.seat
        if seat is None or seat not in view.turn or view.phase not in ("bidding", "playing"):
            raise Refusal("not_now")
        bidding = view.phase == "bidding"
        deals = max(FEWEST_DEALS, round(effort * (BID_DEALS if bidding else CARD_DEALS)))
        rounds = sample_rounds(view, deals, np.random.default_rng(0))
        answers: list[int | Card]
        if bidding:
            bids = sorted({*plausible_bids(view, rounds), also if isinstance(also, int) else 0})
            answers = [*bids]
            scores, points = try_bids(rounds, seat, bids)
            made = points == np.array(bids)[:, None]
        else:
            stands_for = equivalent_cards(view)
            cards = list(dict.fromkeys(stands_for.values()))
            scores, points = try_cards(rounds, seat, cards, margin_utility(seat))
            places = [cards.index(stands_for[card]) for card in view.legal_cards]
            answers = [*view.legal_cards]
            scores = scores[:, places]
            made = points[places] == view.bids[seat]
        self.scores_by_seat = scores

        by_deal = margins(scores)[seat]
        self.best = int(by_deal.mean(axis=1).argmax())
        behind = by_deal[self.best] - by_deal
        noise = EQUAL_WITHIN_STANDARD_ERRORS * behind.std(axis=1) / deals**0.5
        equal = behind.mean(axis=1) <= np.maximum(EQUAL_WITHIN_POINTS, noise)
        exact = _calibrated(made.mean(axis=1))
        correction = view.rules.exact_bonus * (exact - made.mean(axis=1))
        figures = (exact, scores[seat].mean(axis=1) + correction, by_deal.mean(axis=1), equal)
        options = list(map(MoveEvaluation, answers, *(figure.tolist() for figure in figures)))
        self.options = _with_reasons(view, options, options[self.best])


def advise(view: View, effort: float = 1) -> Advice:
    """Work out a hint. The best answer is the one with the highest margin."""
    trial = _Trial(view, effort)
    return Advice(trial.options[trial.best].answer, trial.options)


def judge(view: View, made: int | Card) -> Verdict:
    """Grade a move. One that gave a better chance of winning the game is good, whatever it cost in margin."""
    if made not in (view.legal_bids if view.phase == "bidding" else view.legal_cards):
        raise Refusal("not_now")
    trial = _Trial(view, 1, also=made)
    place = [option.answer for option in trial.options].index(made)
    own, best = trial.options[place], trial.options[trial.best]
    if own.equal:
        return Verdict(own, own, 0, "best")
    utility = utility_of(view)(trial.scores_by_seat).mean(axis=1)
    if utility[place] >= utility[trial.best]:
        return Verdict(own, best, 0, "good")
    cost = best.margin - own.margin
    grades: list[Grade] = [grade for grade, least in LEAST_COST.items() if cost >= least]
    return Verdict(own, best, cost, grades[0] if grades else "good")


def _calibrated(share: Floats) -> Floats:
    """Turn a share of rollouts into a chance. Low ones are too low: rivals spoil, and the seat never thinks."""
    shift, factor = CALIBRATION
    with np.errstate(divide="ignore"):
        odds = np.log(share) - np.log1p(-share)
    chance: Floats = 1 / (1 + np.exp(-shift - factor * odds))
    return chance


def _with_reasons(view: View, options: list[MoveEvaluation], best: MoveEvaluation) -> tuple[MoveEvaluation, ...]:
    """Add the reasons to each option. A fault that the best answer has too is no reason against another."""
    shared = {(reason.kind, reason.suit) for reason in reasons_for(view, best.answer, good=False)}
    told = []
    for option in options:
        reasons = reasons_for(view, option.answer, good=option.equal)
        own = tuple(reason for reason in reasons if option.equal or (reason.kind, reason.suit) not in shared)
        told.append(replace(option, reasons=own))
    return tuple(told)
