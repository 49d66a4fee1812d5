"""`zv restore`: check a backup and put it in place. What was there is kept aside."""

import argparse

from zv.cli import options
from zv.store.backup import restore
from zv.store.disk.files import data_folder, settings_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=options.path, metavar="DIR", help="a folder that zv backup made")


def run(args: argparse.Namespace) -> int:
    aside = restore(args.folder, data_folder(), settings_folder())
    print(f"Restored {args.folder}. To go on with its games: zv host --resume")
    if aside:
        print(f"What was here before is kept in {aside}.")
    return 0
