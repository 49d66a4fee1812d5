"""`zv help`: what `--help` prints, for zv or for one command."""

import argparse
from contextlib import suppress

from zv.cli import COMMANDS, main, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_ = "a command; without it, all are listed"
    parser.add_argument("command", nargs="?", type=options.word, choices=list(COMMANDS), metavar="COMMAND", help=help_)


def run(args: argparse.Namespace) -> int:
    with suppress(SystemExit):
        main([args.command, "--help"] if args.command else ["--help"])
    return 0
