"""`zv rules`: the rules of the game in words, as the app's help has them."""

import argparse
import textwrap

from zv.cli import options
from zv.cli.reader import Reader
from zv.controller.text.rulebook import chapters
from zv.game.rules import PLAYERS
from zv.words.cards import BLESSING, CURSE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_language(parser)
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.chosen_rules(args, PLAYERS[0])
    reader = Reader(args)
    with reader.language():
        reader.print("\n\n".join(_chapter(heading, words, reader.width) for heading, words in chapters(rules)))
    return 0


def _chapter(heading: str, words: str, width: int) -> str:
    lines = textwrap.wrap(heading, width)
    for line in words.splitlines():
        hanging = "    " if line.startswith((BLESSING, CURSE, "·")) else "  "
        lines += textwrap.wrap(line, width, initial_indent="  ", subsequent_indent=hanging)
    return "\n".join(lines)
