"""The table in docs/bots.md: whether a hint's chances come true, for a seat that obeys every hint against `normal`.

python -m benchmarks.calibration
"""

import argparse
import os
from bisect import bisect
from collections.abc import Iterator
from random import Random
from statistics import fmean

from zv.bots.base import answer
from zv.bots.loader import load_bot
from zv.game.play import apply, chance_step
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.view import answer_step, view_of

EDGES = (0.45, 0.6, 0.75, 0.9)
BANDS = ("under 45%", "45–60%", "60–75%", "75–90%", "over 90%")


def hints(seed: str, players: int = 4, cards: int = 8) -> Iterator[tuple[str, int, float, bool]]:
    """Play one round. Yield each hint's phase, the cards in hand, its chance, and whether the bid was then made."""
    from zv.bots.coach.coach import advise

    chance = Random(seed)
    normal = load_bot("normal")
    given = []
    state = new_game(Rules(cards=cards, rounds=1), players)
    while state.phase != "over":
        if (step := chance_step(state, chance)) is None:
            view = view_of(state, state.turn[0])
            if view.seat == 0 and (state.phase == "bidding" or len(view.legal_cards) > 1):
                advice = advise(view)
                move = advice.best
                given += [(state.phase, len(view.hand), one.exact) for one in advice.options if one.answer == move]
            else:
                move = answer(normal, view)
            step = answer_step(state.phase, state.turn[0], move)
        state, _ = apply(state, step)
    [row] = state.sheet
    return ((*hint, row.bids[0] == row.points[0]) for hint in given)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the hints' chances, and print the table of docs/bots.md.")
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2718)
    args = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    given = [hint for number in range(args.rounds) for hint in hints(f"{args.seed} {number}")]
    print(f"| said → made (hints) | {' | '.join(BANDS)} |\n|{'---|' * (len(BANDS) + 1)}")
    for phase, name in (("bidding", "for a bid"), ("playing", "for a card")):
        bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS]
        for asked, _, said, made in given:
            if asked == phase:
                bands[bisect(EDGES, said)].append((said, made))
        cells = (
            "{:.0%} → {:.0%}".format(*map(fmean, zip(*b, strict=True))) + f" ({len(b)})" if b else "" for b in bands
        )
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
