"""`zv pads`: list the score pads that were handed in, and accept or reject one. It works beside a running host."""

import argparse

from zv.cli import options
from zv.cli.columns import columns
from zv.cli.importing import run_import
from zv.game.refusal import Refusal
from zv.store.club.imports import PadImporter
from zv.store.club.pads import HandedPad, handed_pads, reject_pad
from zv.store.db.database import opened, reading
from zv.store.disk.files import data_folder
from zv.store.disk.layout import has_database
from zv.store.games.outcome import result_line
from zv.words.dates import short_date


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--accept", metavar="ID", help="count this pad in the ranking; zv import --undo takes that back")
    add("--reject", metavar="ID", help="stop this pad from waiting; it can still be accepted")
    options.add_import_answers(parser)


def run(args: argparse.Namespace) -> int:
    pads = []
    if has_database(data_folder()):
        with reading(data_folder()) as db:
            pads = handed_pads(db)
    id = args.reject if args.accept is None else args.accept
    if id is None:
        print(_as_table(pads))
        return 0
    handed = next((one for one in pads if one.pad.id == id.strip()), None)
    if handed is None:
        raise Refusal("no_pad", id=id[:40])
    if args.accept is not None:
        return run_import(PadImporter(data_folder(), handed), args)
    with opened(data_folder()) as db:
        reject_pad(db, handed.pad.id)
    print(f"The pad of {handed.sender} is rejected.")
    return 0


def _as_table(pads: list[HandedPad]) -> str:
    if not pads:
        return "No score pad is waiting."
    lines = [
        [one.pad.id, short_date(one.pad.date), one.sender, result_line(one.pad.players, one.pad.totals), one.state]
        for one in pads
    ]
    return columns([["id", "date", "from", "totals", ""], *lines], left=range(5))
