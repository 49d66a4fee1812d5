"""Hints and reviews: the expert's search, with its figures shown. The same question always gets the same answer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from zv.bots.advice import Advice, Lesson, Option
from zv.bots.batch import margins
from zv.bots.masks import Floats, Ints
from zv.bots.sampling import any_round, imagine
from zv.bots.search import instinct, margin_goal, plausible_bids, try_bids, try_cards
from zv.bots.standings import goal_of
from zv.bots.worth import hand_worth
from zv.game.cards import Card
from zv.game.record import Record, replay
from zv.game.refusal import Refusal
from zv.game.state import new_game
from zv.game.steps import Bid, Play
from zv.game.view import View, view_of

HINT_ROLLOUTS = 4000
LESSONS = 3
GLANCED_AT = 60
"""The most decisions that a review searches at all. A longer game is first sifted by the policy alone."""
GLANCE_DEALS = 96
STUDIED = 7
STUDY_DEALS = 600
LEAST_COST = 0.25


class _Trial(NamedTuple):
    answers: list[int] | list[Card]
    scores: Floats
    """By seat, answer and deal."""
    points: Ints
    """The seat's own, by answer and deal."""


class _Decision(NamedTuple):
    step: int
    view: View
    made: int | Card


def advise(view: View) -> Advice:
    """The best answer is the one with the highest margin."""
    seat = view.seat
    if seat is None or seat not in view.turn or view.phase not in ("bidding", "playing"):
        raise Refusal("not_now")
    bidding = view.phase == "bidding"
    answers, scores, points = _try_all(view, HINT_ROLLOUTS // (6 if bidding else max(4, len(view.legal_cards))), seed=0)
    exact = points == (np.array(answers)[:, None] if bidding else view.bids[seat])
    figures = (by_deal.mean(axis=1).tolist() for by_deal in (exact, scores[seat], margins(scores)[seat]))
    options = tuple(map(Option, answers, *figures))
    best = max(range(len(options)), key=lambda place: options[place].margin)
    totals, times = np.unique(points[best], return_counts=True)
    chances = dict(zip(totals.tolist(), (times / times.sum()).tolist(), strict=True)) if bidding else {}
    return Advice(options[best].answer, options, chances)


def review(record: Record, seat: int) -> list[Lesson]:
    """Suspects are picked on a few deals, and judged on many fresh ones, so that bad luck alone convicts none."""
    decisions = list(_decisions(record, seat))
    if len(decisions) > GLANCED_AT:
        decisions = sorted(decisions, key=_oddness, reverse=True)[:GLANCED_AT]
    lessons = filter(None, map(_study, sorted(decisions, key=_glance, reverse=True)[:STUDIED]))
    return sorted(lessons, key=lambda lesson: -lesson.cost)[:LESSONS]


def _decisions(record: Record, seat: int) -> Iterator[_Decision]:
    """The bids and the unforced cards of the person in this seat."""
    state = new_game(record.rules, len(record.players))
    for index, moment in enumerate(replay(record)):
        step = moment.step
        if isinstance(step, Bid | Play) and step.seat == seat:
            view = view_of(state, seat)
            spells = [s for s in record.spells if s.seat == seat and (s.round, s.trick) <= (view.round, _trick(view))]
            by_bot = bool(spells) and spells[-1].by == "bot"
            if not by_bot and (isinstance(step, Bid) or len(view.legal_cards) > 1):
                yield _Decision(index, view, step.bid if isinstance(step, Bid) else step.card)
        state = moment.state


def _trick(view: View) -> int:
    return 0 if view.phase == "bidding" else len(view.tricks) + 1


def _oddness(decision: _Decision) -> float:
    """How far a decision lies from what the policy would do, without any search."""
    view, made = decision.view, decision.made
    if isinstance(made, Card):
        return -instinct(any_round(view))[made]
    return 3 * abs(made - hand_worth(view))


def _glance(decision: _Decision) -> float:
    """About how much the decision cost."""
    trial = _try_all(decision.view, GLANCE_DEALS, seed=1, also=decision.made)
    return float(_gains(trial, decision).mean(axis=1).max())


def _study(decision: _Decision) -> Lesson | None:
    """No lesson where the cost may be noise, or where the move was a fair try at winning the game."""
    view = decision.view
    trial = _try_all(view, STUDY_DEALS, seed=2, also=decision.made)
    gains = _gains(trial, decision)
    best = gains.mean(axis=1).argmax()
    cost, noise = gains[best].mean(), gains[best].std() / STUDY_DEALS**0.5
    liking = goal_of(view)(trial.scores).mean(axis=1)
    if cost < max(LEAST_COST, 3 * noise) or liking[best] <= liking[_place(trial, decision)]:
        return None
    return Lesson(view.round, _trick(view), decision.step, decision.made, trial.answers[best], float(cost))


def _gains(trial: _Trial, decision: _Decision) -> Floats:
    """By answer and deal: the margin that it has over the answer that was given."""
    by_answer = margins(trial.scores)[decision.view.seat]
    gains: Floats = by_answer - by_answer[_place(trial, decision)]
    return gains


def _place(trial: _Trial, decision: _Decision) -> int:
    return [*trial.answers].index(decision.made)


def _try_all(view: View, deals: int, seed: int, also: int | Card | None = None) -> _Trial:
    assert view.seat is not None
    rounds = imagine(view, deals, np.random.default_rng(seed))
    if view.phase == "bidding":
        bids = sorted({*plausible_bids(view, rounds), also if isinstance(also, int) else 0})
        return _Trial(bids, *try_bids(rounds, view.seat, bids))
    cards = list(view.legal_cards)
    return _Trial(cards, *try_cards(rounds, view.seat, cards, margin_goal(view.seat)))
