"""The table in docs/coach.md: whether a hint's chances come true, for a seat that obeys every hint against `normal`.

python -m benchmarks.calibration
"""

import argparse
import os
from bisect import bisect
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from zv.bots.base import answer
from zv.bots.coach.coach import advise
from zv.bots.coach.trial import CALIBRATION
from zv.bots.loader import load_bot
from zv.game.play import apply, chance_step
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.view import answer_step, view_of

EDGES = (0.45, 0.6, 0.75, 0.9)
BANDS = ("under 45%", "45–60%", "60–75%", "75–90%", "over 90%")


class Hint(NamedTuple):
    phase: str
    chance: float
    came_true: bool


def hints(seed: str) -> list[Hint]:
    """Play one round of 4 × 8."""
    chance = Random(seed)
    normal = load_bot("normal")
    given = []
    state = new_game(Rules(cards=8, rounds=1), 4)
    while state.phase != "over":
        if (step := chance_step(state, chance)) is None:
            view = view_of(state, state.turn[0])
            if view.seat == 0 and (state.phase == "bidding" or len(view.legal_cards) > 1):
                advice = advise(view)
                move = advice.best
                given.append((state.phase, advice.verdict(move).chance))
            else:
                move = answer(normal, view)
            step = answer_step(state.phase, state.turn[0], move)
        state, _ = apply(state, step)
    [row] = state.sheet
    return [Hint(*hint, row.bids[0] == row.points[0]) for hint in given]


def fitted(given: Sequence[Hint]) -> tuple[float, float]:
    """Find the `CALIBRATION` that fits these hints best, by logistic regression with Newton's method."""
    said, came_true = np.array([(one.chance, one.came_true) for one in given if 0 < one.chance < 1]).T
    shift, factor = CALIBRATION
    inputs = np.stack([np.ones_like(said), (np.log(said / (1 - said)) - shift) / factor])
    weights = np.array([0.0, 0.0])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-weights @ inputs))
        weights += np.linalg.solve(inputs * chances * (1 - chances) @ inputs.T, inputs @ (came_true - chances))
    return tuple(weights.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the hints' chances, and print the table of docs/coach.md.")
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()

    with ProcessPoolExecutor(args.jobs) as pool:
        rounds = pool.map(hints, [f"{args.seed} {number}" for number in range(args.rounds)])
        given = [hint for one_round in rounds for hint in one_round]
    print(f"| said → made (hints) | {' | '.join(BANDS)} |\n|{'---|' * (len(BANDS) + 1)}")
    for phase, name in (("bidding", "for a bid"), ("playing", "for a card")):
        bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS]
        for asked, said, made in given:
            if asked == phase:
                bands[bisect(EDGES, said)].append((said, made))
        cells = (
            "{:.0%} → {:.0%}".format(*map(fmean, zip(*b, strict=True))) + f" ({len(b)})" if b else "" for b in bands
        )
        print(f"| {name} | {' | '.join(cells)} |")
    print(f"\nCALIBRATION is {CALIBRATION}. These hints would fit {fitted(given)}; check that on another seed.")


if __name__ == "__main__":
    main()
