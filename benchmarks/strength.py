"""The table in docs/bots.md: how strong each level is.

python -m benchmarks.strength
"""

import argparse
import os
import statistics
from functools import cache

from msgspec.structs import replace

from zv.arena import Match, Rotation, figures_of, play_match
from zv.game.rules import Rules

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
    ("expert", "normal"),
    (RELEASED, "normal"),
    ("expert", "zero"),
    ("normal", "easy"),
    ("normal", "zero"),
    ("easy", "random"),
    ("easy", "zero"),
]


@cache
def played(match: Match, games: int, jobs: int) -> list[Rotation]:
    return list(play_match(match, games, jobs))


def cell(bot: str, other: str, players: int, rules: Rules, games: int, seed: int, jobs: int) -> str:
    """Play a match. Format the margin with its standard error, how often the bot bid 0, and the games played.

    For the released expert, give today's lead over it instead. Both get the same deals, so most luck cancels.
    """
    match = Match((bot, *[other] * (players - 1)), rules, seed, keep_records=True)
    rotations = played(match, max(games, 2 * players), jobs)
    if bot == RELEASED:
        todays = played(replace(match, bots=("expert", *match.bots[1:])), max(games, 2 * players), jobs)
        leads = [_margin(new, match) - _margin(old, match) for new, old in zip(todays, rotations, strict=True)]
        return f"{statistics.fmean(leads):+.2f} ± {statistics.stdev(leads) / len(leads) ** 0.5:.2f}"
    figures = figures_of(match.bots, rotations)[0]
    zeros = [game.rounds[0].bids[game.players.index(bot)] == 0 for rotation in rotations for game in rotation.records]
    return f"{figures.margin:+.2f} ± {figures.margin_error:.2f} ({statistics.fmean(zeros):.0%}, {len(zeros)})"


def _margin(rotation: Rotation, match: Match) -> float:
    return figures_of(match.bots, [rotation])[0].margin


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots, and print the table of docs/bots.md.")
    parser.add_argument("--games", type=int, default=1800, help="for each cell; a variation gets a third")
    parser.add_argument("--expert-games", type=int, default=480, help="for each cell of the expert; half against zero")
    parser.add_argument("--seed", type=int, default=4242)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--rows", type=int, nargs="*", help="only these rows, from 1")
    args = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    print(f"| margin | {' | '.join(TABLES)} |\n|{'---|' * (len(TABLES) + 1)}")
    for bot, other in (pair for row, pair in enumerate(PAIRS, 1) if not args.rows or row in args.rows):
        is_expert = bot in ("expert", RELEASED)
        games = args.expert_games // (2 if other == "zero" else 1) if is_expert else args.games
        print(
            "| its lead over the previous release's |" if bot == RELEASED else f"| `{bot}` against `{other}` |", end=""
        )
        for name, table in TABLES.items():
            if name in STANDARD:
                print(f" {cell(bot, other, *table, games, args.seed, args.jobs)} |", end="", flush=True)
            else:
                print(" |" if is_expert else f" {cell(bot, other, *table, games // 3, args.seed, args.jobs)} |", end="")
        print()


if __name__ == "__main__":
    main()
