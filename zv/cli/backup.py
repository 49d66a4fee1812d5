"""`zv backup`: copy all that is stored on this machine to a folder, also while it runs."""

import argparse

from zv.cli import options
from zv.store.backup import back_up
from zv.store.disk.files import data_folder, settings_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=options.path, metavar="DIR", help="a new or empty folder")


def run(args: argparse.Namespace) -> int:
    back_up(data_folder(), args.folder, settings_folder())
    print(f"Copied to {args.folder}, and checked. To put it back, here or on another machine: zv restore {args.folder}")
    return 0
