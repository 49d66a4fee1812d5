"""Playing for the win: near the end of a game, a point counts for what it does to the chance of ending on top."""

import numpy as np

from zv.bots.search.batch import margins
from zv.bots.search.masks import Floats
from zv.bots.search.search import Goal, margin_goal
from zv.game.view import View

CLOSING_ROUNDS = 3
WIN = 8
"""What a certain win is worth, in good rounds."""


def is_closing(view: View) -> bool:
    """In the first round there are no standings to play to."""
    return view.round > 1 and bool(rounds_to_come(view, np.array(max(view.totals))) < CLOSING_ROUNDS)


def goal_of(view: View) -> Goal:
    """The margin, and in the closing rounds mostly the win."""
    assert view.seat is not None
    seat, totals = view.seat, np.array(view.totals)
    if not is_closing(view):
        return margin_goal(seat)

    def goal(scores: Floats) -> Floats:
        after = (scores.T + totals).T
        best = after.max(axis=0)
        doubt = 0.05 + 0.35 * _good_round(view) * np.sqrt(rounds_to_come(view, best, scored=True))
        after[seat] += 0.5  # A shared win is a win.
        weights = np.exp((after - after.max(axis=0)) / doubt)
        liking: Floats = WIN * _good_round(view) * weights[seat] / weights.sum(axis=0) + margins(scores)[seat]
        return liking

    return goal


def rounds_to_come(view: View, best_total: Floats, *, scored: bool = False) -> Floats:
    """After this one; an estimate in a game to a target. `scored` says that the total includes this round."""
    rounds = np.full_like(best_total, view.final_round - view.round, dtype=np.float64)
    if view.rules.target is None:
        return rounds
    to_target = np.ceil((view.rules.target - best_total) / _good_round(view)) - (not scored)
    estimate: Floats = to_target.clip(0, rounds)
    return estimate


def _good_round(view: View) -> float:
    return view.rules.exact_bonus + view.rules.blessing_points
