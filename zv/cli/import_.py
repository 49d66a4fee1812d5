"""`zv import`: add records and spreadsheets to this machine's history and, with `--ranked`, to its ranking."""

import argparse
import glob
import os
import sys
from pathlib import Path

from zv.cli import options
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.store.db.database import opened
from zv.store.disk.files import data_folder
from zv.store.spreadsheets.imports import import_files, load_games
from zv.words.plain import plain
from zv.words.refusals import explain

_SUFFIXES = (".json", ".csv", ".xlsx")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_ = "game records, score sheets as CSV or .xlsx, or a folder of them"
    parser.add_argument("files", nargs="+", type=options.path, metavar="FILE", help=help_)
    parser.add_argument("--ranked", action="store_true", help="count them in this machine's ranking too")
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    """Import the files. A bad one is named and skipped, and the others are imported all the same."""
    bonus = options.chosen_rules(args, PLAYERS[0]).exact_bonus
    paths = [path for given in args.files for path in _expand(given)]
    files = []
    for path in paths:
        try:
            files.append(load_games(path, bonus=bonus, ranked=args.ranked))
        except Refusal as refusal:
            print(f"zv: {explain(refusal)}", file=sys.stderr)
    with opened(data_folder()) as db:
        imported = import_files(db, files, ranked=args.ranked)
    print(f"History: {imported.new_in_history} added, {imported.games - imported.new_in_history} there already.")
    if args.ranked:
        known = imported.games - imported.new_in_ranking - imported.practice
        practice = f", {imported.practice} left out as practice" if imported.practice else ""
        print(f"Ranking: {imported.new_in_ranking} counted, {known} there already{practice}.")
    if imported.new_accounts:
        names = ", ".join(map(plain, imported.new_accounts))
        print(f"New accounts: {names}. Each is locked until you run: zv accounts --set-password NAME")
    return 0 if len(files) == len(paths) else 1


def _expand(given: Path) -> list[Path]:
    """Expand a folder, or a pattern that a Windows shell left. Unlike `Path`, `os.path` never raises on a bad path."""
    if os.path.isfile(given):  # noqa: PTH113
        return [given]
    if os.path.isdir(given):  # noqa: PTH112
        inside = map(Path, glob.glob(glob.escape(str(given)) + "/*"))  # noqa: PTH207
        found = [path for path in inside if path.suffix.lower() in _SUFFIXES and not path.name.startswith("~$")]
    else:
        found = list(map(Path, glob.glob(str(given))))  # noqa: PTH207
    return sorted(found) or [given]
