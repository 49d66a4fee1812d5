"""`zv arena`: bots play each other without a screen."""

import argparse
import json
import math
import os
import secrets
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, redirect_stdout

from msgspec.structs import asdict, replace

from zv.arena import BotFigures, Match, Rotation, figures_of, play_match, player_names
from zv.bots.loader import BUILT_IN, load_bot
from zv.cli import options
from zv.cli.columns import columns
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.store.games.record_files import save_record
from zv.words.plain import plain
from zv.words.refusals import explain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_ = f"one for each of 3 to 6 seats: {', '.join(BUILT_IN)}, or module:Class for your own"
    parser.add_argument("bots", nargs="+", type=_bot_name, metavar="BOT", help=help_)
    help_ = "games in all, rounded up to a whole turn of the seats (100)"
    parser.add_argument("--games", type=options.whole_number(1, 10**7), default=100, metavar="N", help=help_)
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same deals (a random one)")
    help_ = "the number of processes (one for each core); it changes no result"
    parser.add_argument("--jobs", type=options.whole_number(1, 1024), metavar="N", help=help_)
    options.add_rules(parser)
    options.add_save(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def run(args: argparse.Namespace) -> int:
    if len(args.bots) not in PLAYERS:
        args.usage_error(f"name 3 to 6 bots, one for each seat, not {len(args.bots)}: zv arena normal easy zero")
    rules = options.chosen_rules(args, len(args.bots))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The cores go to games, not to one small matrix.
    for bot in args.bots:
        try:
            with redirect_stdout(sys.stderr):
                load_bot(bot)
        except Refusal as refusal:
            if refusal.code != "unknown_bot":
                raise
            args.usage_error(explain(refusal))

    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    match = Match(tuple(args.bots), rules, seed, keep_records=args.save is not None)
    rotations = _play(match, args)
    table = figures_of(match.bots, rotations)
    games = len(rotations) * len(match.bots)
    rounds = sum(rotation.rounds for rotation in rotations)
    if args.json:
        print(json.dumps({"games": games, "seed": seed, "bots": [asdict(row) for row in table]}))
    else:
        print(_as_table(table))
        print(f"\n{games} games, {rounds} rounds, seed {seed}. ± is one standard error.")
        print("The margin is a bot's score per round less the mean of the others.")
    return 0


def _play(match: Match, args: argparse.Namespace) -> list[Rotation]:
    rotations = []
    with (
        closing(play_match(match, args.games, args.jobs or _cores())) as played,
        closing(_with_progress_bar(played, len(match.bots), args.games)) as shown,
    ):
        for rotation in shown:
            for record in rotation.records:
                save_record(record, args.save)
            rotations.append(replace(rotation, records=()))
    return rotations


def _with_progress_bar(rotations: Iterator[Rotation], seats: int, games: int) -> Generator[Rotation, None, None]:
    if not sys.stderr.isatty():
        yield from rotations
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    parts = (BarColumn(), "{task.completed}/{task.total} games,", TimeRemainingColumn(compact=True), "to go")
    with Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("", total=math.ceil(games / seats) * seats)
        for rotation in rotations:
            progress.advance(task, seats)
            yield rotation


def _bot_name(text: str) -> str:
    return options.word(text) if options.word(text) in BUILT_IN else text.strip()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _as_table(table: list[BotFigures]) -> str:
    def with_error(figure: str, error: float | None) -> str:
        return figure if error is None else f"{figure} ± {error:.2f}"

    lines = [["bot", "score per round", "margin", "exact bids", "games won"]]
    for name, row in zip(player_names([row.name for row in table]), table, strict=True):
        score, margin = f"{row.score_per_round:.2f}", f"{row.margin:+.2f}"
        figures = [with_error(score, row.error), with_error(margin, row.margin_error)]
        lines.append([plain(name), *figures, f"{row.exact_rate:.0%}", f"{row.win_rate:.0%}"])
    return columns(lines, left=[0])
