"""`zv rules`: the rules of the game in words, as the app's help has them."""

import argparse
import shutil
import sys
import textwrap

from zv.cli import options
from zv.controller.text.rulebook import chapters
from zv.game.rules import PLAYERS
from zv.store.disk.files import settings_folder
from zv.store.profile.settings import SettingsFile
from zv.words.cards import BLESSING, CURSE
from zv.words.language import speaking, system_language

_WIDEST = 100
"""Longer lines are hard to read."""
_SIGNS_IN_ASCII = {BLESSING: "*", CURSE: "!", "·": "-"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_language(parser)
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.chosen_rules(args, PLAYERS[0])
    settings = SettingsFile(settings_folder()).current
    language = args.lang or settings.language or system_language()
    width = max(20, min(shutil.get_terminal_size().columns - 1, _WIDEST))
    with speaking(lambda: language):
        text = "\n\n".join(_chapter(heading, words, width) for heading, words in chapters(rules))
    if settings.ascii or not (sys.stdout.encoding or "utf").lower().startswith("utf"):
        text = text.translate(str.maketrans(_SIGNS_IN_ASCII))
    print(text)
    return 0


def _chapter(heading: str, words: str, width: int) -> str:
    lines = textwrap.wrap(heading, width)
    for line in words.splitlines():
        hanging = "    " if line[:1] in _SIGNS_IN_ASCII else "  "
        lines += textwrap.wrap(line, width, initial_indent="  ", subsequent_indent=hanging)
    return "\n".join(lines)
