"""The table in docs/bots.md: how strong each level is, and how long the expert thinks.

python -m benchmarks.strength
"""

import argparse
import os
import statistics
import time
from random import Random

from zv.arena import Match, figures_of, play_match
from zv.bots.base import answer
from zv.bots.loader import load_bot
from zv.game.play import apply, chance_step
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.view import answer_step, view_of

STANDARD = {
    "3 × 10": (3, Rules(cards=10, rounds=1)),
    "4 × 8": (4, Rules(cards=8, rounds=1)),
    "6 × 8": (6, Rules(cards=8, rounds=1)),
}
VARIATIONS = {
    "4 × 8, `omens=cards`": (4, Rules(cards=8, rounds=1, omens="cards")),
    "4 × 8, `curse_points=-1`": (4, Rules(cards=8, rounds=1, curse_points=-1)),
}
TABLES = STANDARD | VARIATIONS
RELEASED = "benchmarks.released:Expert"
PAIRS = [
    ("expert", RELEASED),
    ("expert", "normal"),
    ("expert", "zero"),
    ("normal", "easy"),
    ("normal", "zero"),
    ("easy", "random"),
    ("easy", "zero"),
]
LARGEST_HAND = (3, Rules(cards=18, rounds=1, omens="cards", joker="each"))


def cell(bot: str, other: str, players: int, rules: Rules, games: int, seed: int, jobs: int) -> str:
    """Play a match. Format the margin with its standard error, how often the bot bid 0, and the games played."""
    match = Match((bot, *[other] * (players - 1)), rules, seed, keep_records=True)
    rotations = list(play_match(match, games, jobs))
    figures = figures_of(match.bots, rotations)[0]
    zeros = [game.rounds[0].bids[game.players.index(bot)] == 0 for rotation in rotations for game in rotation.records]
    return f"{figures.margin:+.2f} ± {figures.margin_error:.2f} ({statistics.fmean(zeros):.0%}, {len(zeros)})"


def thinking_times(players: int, rules: Rules, rounds: int, seed: int) -> list[float]:
    """Measure the processor seconds of each move at which the expert has a choice, at a table of experts."""
    bot = load_bot("expert", seed)
    chance = Random(seed)
    times = []
    for _ in range(rounds):
        state = new_game(rules, players)
        while state.phase != "over":
            if (step := chance_step(state, chance)) is None:
                view = view_of(state, state.turn[0])
                began = time.process_time()
                step = answer_step(state.phase, state.turn[0], answer(bot, view))
                if state.phase == "bidding" or len(view.legal_cards) > 1:
                    times.append(time.process_time() - began)
            state, _ = apply(state, step)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots, and print the table of docs/bots.md.")
    parser.add_argument("--games", type=int, default=1800, help="for each cell; a variation gets a third")
    parser.add_argument("--expert-games", type=int, default=600, help="for each cell of the expert")
    parser.add_argument("--seed", type=int, default=4242)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--rows", type=int, nargs="*", help="only these rows, from 1; row 8 is the thinking time")
    args = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    print(f"| margin | {' | '.join(TABLES)} |\n|{'---|' * (len(TABLES) + 1)}")
    rows = args.rows or range(1, len(PAIRS) + 2)
    for bot, other in (pair for row, pair in enumerate(PAIRS, 1) if row in rows):
        print(f"| `{bot}` against {'the first release' if other == RELEASED else f'`{other}`'} |", end="")
        for name, (players, rules) in TABLES.items():
            if bot == "expert" and name in VARIATIONS and other != "zero":
                print(" |", end="")
                continue
            games = args.expert_games if bot == "expert" else args.games
            games //= 3 if name in VARIATIONS else 1
            print(f" {cell(bot, other, players, rules, games, args.seed, args.jobs)} |", end="", flush=True)
        print()
    if len(PAIRS) + 1 in rows:
        for name, table in {**TABLES, "3 × 18": LARGEST_HAND}.items():
            times = thinking_times(*table, rounds=5, seed=args.seed)
            print(f"{name}: the expert thinks {statistics.fmean(times):.3f} s on average, {max(times):.3f} s at most")


if __name__ == "__main__":
    main()
