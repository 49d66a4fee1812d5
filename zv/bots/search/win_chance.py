"""Playing for the win: near the end of a game, a point counts for what it does to the chance of ending on top."""

import numpy as np

from zv.bots.search.batch import margins
from zv.bots.search.masks import Floats
from zv.bots.search.search import Utility, margin_utility
from zv.game.view import View

CLOSING_ROUNDS = 3
WIN_IN_GOOD_SCORES = 8


def is_closing(view: View) -> bool:
    """Tell whether the end is near enough to play for the win. The first round has no totals to play to."""
    return view.round > 1 and bool(_rounds_to_come(view, np.array(max(view.totals))) < CLOSING_ROUNDS)


def utility_of(view: View) -> Utility:
    """Choose what the seat plays for: the margin, and in the closing rounds mostly the win."""
    assert view.seat is not None
    seat = view.seat
    if not is_closing(view):
        return margin_utility(seat)

    def utility(scores: Floats) -> Floats:
        after = (scores.T + view.totals).T
        rounds = _rounds_to_come(view, after.max(axis=0), scored=True)
        temperature = 0.05 + 0.35 * _good_score(view) * np.sqrt(rounds)
        after[seat] += 0.5  # A shared win is a win.
        softmax = np.exp((after - after.max(axis=0)) / temperature)
        win = WIN_IN_GOOD_SCORES * _good_score(view) * softmax[seat] / softmax.sum(axis=0)
        result: Floats = win + margins(scores)[seat]
        return result

    return utility


def _rounds_to_come(view: View, best_total: Floats, *, scored: bool = False) -> Floats:
    """Count the rounds after this one, or estimate them in a game to a target. A `scored` total includes this one."""
    rounds = np.full_like(best_total, view.final_round - view.round, dtype=np.float64)
    if view.rules.target is None:
        return rounds
    to_target = np.ceil((view.rules.target - best_total) / _good_score(view)) - (not scored)
    estimate: Floats = to_target.clip(0, rounds)
    return estimate


def _good_score(view: View) -> float:
    return view.rules.exact_bonus + view.rules.blessing_points
