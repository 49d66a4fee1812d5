"""The command line. Each command is a module with `add_arguments` and `run`, imported only when it is called."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from zv.cli import windows
from zv.game.refusal import Refusal
from zv.version import VERSION
from zv.words.refusals import explain

COMMANDS = {
    "play": "play against bots on this machine",
    "host": "open a table for the others on the network",
    "join": "sit down at someone's table",
    "bot": "send a bot to someone's table",
    "train": "play today's deal, and puzzles from your own games",
    "rules": "print the rules of the game",
    "score": "check a game record and print its score sheet",
    "replay": "step through your last game, or a game record",
    "review": "print the coach's review of your last game, or of a game record",
    "arena": "let bots play each other, and compare them",
    "ranking": "print the ranking of a host, or of this machine",
    "standings": "print an evening or a tournament at this machine's host, or list them",
    "tables": "list this machine's stored tables, close one, or grant a claim on a seat",
    "import": "add records and score sheets to this machine's history or ranking",
    "games": "list the games of this machine's ranking, or remove or restore some",
    "pads": "list the score pads that were handed in, or accept or reject one",
    "accounts": "list this host's accounts, rename or merge them, or help someone sign in",
    "backup": "copy this host's data to a folder, also while it runs",
    "restore": "check a backup, and put it in place",
    "doctor": "test the terminal, the network and the way to a host",
    "help": "list the commands, or show the options of one",
}
EXAMPLES = {
    "": "zv play --level easy",
    "play": "zv play --players 3 --level expert --rule rounds=5",
    "host": "zv host --name Anna --web",
    "join": "zv join 192.168.1.20 --name Bram",
    "bot": "zv bot 192.168.1.20 --level expert",
    "train": "zv train --lang nl",
    "rules": "zv rules --lang nl --rule joker=none",
    "score": "zv score game.json",
    "replay": "zv replay game.json",
    "review": "zv review game.json --player Anna",
    "arena": "zv arena normal easy easy --games 200",
    "ranking": "zv ranking --type rating --period year",
    "standings": "zv standings --xlsx evening.xlsx",
    "tables": "zv tables --close k7m2p",
    "import": "zv import --ranked --dry-run scores.xlsx",
    "games": "zv games --xlsx games.xlsx",
    "pads": "zv pads --accept 3fa9c1d2",
    "accounts": "zv accounts --rename Ana Anna",
    "backup": "zv backup zv-backup",
    "restore": "zv restore zv-backup",
    "doctor": "zv doctor 192.168.1.20",
    "help": "zv help host",
}
"""The line with which the help of each command ends, and that of zv itself."""
_LISTS_WHAT_IS_MISSING = {("accounts", "no_account"), ("games", "no_game")}
"""These refusals also show on a phone or a page, so their own sentences name no command."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. The exit status is 0 for success, 1 for a failure and 2 for wrong usage."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    windows.adapt()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    name = next((word for word in words if word in COMMANDS), None)
    command = import_module("zv.cli.import_" if name == "import" else f"zv.cli.{name or 'menu'}")

    parser = argparse.ArgumentParser(
        prog="zv",
        description="Zegen & Vloek, the Dutch card game for 3 to 6 players.\nWithout a command: the start menu.",
        **_ending_in_example(""),
    )
    parser.add_argument("--version", action="version", version=f"zv {VERSION}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for other in [name] if name else COMMANDS:
        summary = COMMANDS[other]
        description = f"{summary[0].upper()}{summary[1:]}."
        subparsers.add_parser(other, help=summary, description=description, **_ending_in_example(other))
    if name:
        words.remove(name)
        parser = subparsers.choices[name]
        parser.add_argument("--version", action="version", version=f"zv {VERSION}")
    command.add_arguments(parser)
    parser.set_defaults(usage_error=parser.error)

    try:
        status: int = command.run(parser.parse_args(words))
        sys.stdout.flush()
    except Refusal as refusal:
        advice = f" zv {name} lists them." if (name, refusal.code) in _LISTS_WHAT_IS_MISSING else ""
        print(f"zv: {explain(refusal)}{advice}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not windows.is_closed_pipe(error):  # `zv score game.json | head`
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _ending_in_example(command: str) -> dict[str, Any]:
    """The example is never wrapped, so that it can be copied."""
    return {"epilog": f"example:\n  {EXAMPLES[command]}", "formatter_class": argparse.RawDescriptionHelpFormatter}
