"""`zv import`: add game records to this machine's history and, with `--ranked`, to its ranking."""

import argparse
import glob
import sys
from pathlib import Path

from zv.cli import options
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.store.database import opened, timestamp
from zv.store.files import data_folder
from zv.store.history import History
from zv.store.imports import import_ranked, ranked_names
from zv.store.record_files import load_record
from zv.words.plain import plain
from zv.words.refusals import explain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=options.path, metavar="FILE", help="game records, or a folder of them")
    parser.add_argument("--ranked", action="store_true", help="count them in this machine's ranking too")


def run(args: argparse.Namespace) -> int:
    """A bad file is named and skipped; the others are imported all the same."""
    files = [file for given in args.files for file in _expand(given)]
    records = [record for file in files if (record := _load(file, ranked=args.ranked))]
    records.sort(key=lambda record: timestamp(record.date))  # ratings depend on the order
    with History(data_folder()) as history:
        added = sum(history.keep(record, None) for record in records)
    print(f"History: {added} added, {len(records) - added} there already.")
    if args.ranked:
        _rank(records)
    return 0 if len(records) == len(files) else 1


def _expand(given: Path) -> list[Path]:
    """The shells of Windows leave `*.json` to the program."""
    pattern = glob.escape(str(given)) + "/*.json" if given.is_dir() else str(given)
    return [given] if given.is_file() else [Path(name) for name in sorted(glob.glob(pattern))] or [given]  # noqa: PTH207


def _load(file: Path, *, ranked: bool) -> Record | None:
    try:
        record = load_record(file)
        if not record.rounds:
            raise Refusal("no_rounds")
        if ranked:
            ranked_names(record)
    except Refusal as refusal:
        if refusal.code != "cannot_read":
            refusal.details["file"] = str(file)
        print(f"zv: {explain(refusal)}", file=sys.stderr)
        return None
    return record


def _rank(records: list[Record]) -> None:
    with opened(data_folder()) as db:
        outcomes = [made for record in records if (made := import_ranked(db, record)) is not None]
    print(f"Ranking: {len(outcomes)} counted, {len(records) - len(outcomes)} there already.")
    if made := [plain(name) for names in outcomes for name in names]:
        print(f"New accounts: {', '.join(made)}. Each is locked until you run: zv accounts --set-password NAME")
