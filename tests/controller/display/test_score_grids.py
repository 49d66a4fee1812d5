"""Scores as grids and sentences."""

from zv.controller.display.score_grids import best_moments
from zv.game.state import SheetRow


def test_the_best_moments_are_those_that_stand_out():
    def row(*scores):
        points = tuple(score % 5 for score in scores)
        bids = tuple(took if score >= 5 else 9 for took, score in zip(points, scores, strict=True))
        return SheetRow(dealer=0, cards=4, bids=bids, points=points, scores=scores)

    assert list(best_moments([row(0, 6, 1), row(8, 1, 1), row(5, 1, 1)], ("Anna", "Bram", "Cees"), [0])) == [
        "Best round: Anna, with 8 points in round 2.",
        "Sharpest bids: Anna, exactly right in 2 of 3 rounds.",
        "Comeback: Anna was 6 behind after round 1.",
    ]
    assert list(best_moments([row(5, 5, 1), row(1, 1, 5)], ("Anna", "Bram", "Cees"), [0, 1, 2]))[:1] == [
        "Comeback: Cees was 4 behind after round 1."
    ]
