"""`zv import`: add records and spreadsheets to this machine's history and, with `--ranked`, to its ranking."""

import argparse

from zv.cli import options
from zv.cli.importing import run_import
from zv.controller.club import wording
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.store.club.corrections import correcting
from zv.store.club.imports import Importer, files_in
from zv.store.club.undo import undo_import
from zv.store.db.database import trial_copy
from zv.store.disk.files import data_folder
from zv.store.disk.layout import has_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=options.path, metavar="FILE", help="game records, spreadsheets, or a folder of them")
    add("--ranked", action="store_true", help="count them in this machine's ranking too")
    add("--dry-run", action="store_true", help="show what would happen, and change nothing")
    add("--undo", action="store_true", help="take back the latest import")
    options.add_encoding(parser)
    options.add_import_answers(parser)
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    """Import the files. A bad one is named and skipped, and the others are imported all the same."""
    if bool(args.files) == args.undo:
        args.usage_error("--undo takes no FILE" if args.undo else "give a FILE to import, or --undo")
    if args.undo:
        return _undo(dry_run=args.dry_run)
    bonus = options.chosen_rules(args, PLAYERS[0]).exact_bonus
    importer = Importer(data_folder(), files_in(args.files), ranked=args.ranked, bonus=bonus, encoding=args.encoding)
    return run_import(importer, args, dry_run=args.dry_run)


def _undo(*, dry_run: bool) -> int:
    if not has_database(data_folder()):
        raise Refusal("nothing_to_undo")
    with (trial_copy if dry_run else correcting)(data_folder()) as db:
        past = undo_import(db)
    print(f"{'Would take back' if dry_run else 'Taken back:'} {wording.past_import(past)}.")
    if past.accounts:
        print(f"Accounts that go with it: {', '.join(sorted(past.accounts))}.")
    return 0
