"""Options that several commands share. A wrong value is wrong usage: a sentence, and exit status 2."""

import argparse
import math
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from zv.game.levels import LEVELS
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, Rules, parse_rule, read_rules, starting_rules
from zv.words.language import LANGUAGES
from zv.words.paths import typed_path
from zv.words.plain import clean_name
from zv.words.refusals import explain

T = TypeVar("T")
path = typed_path


def checked(read: Callable[[str], T]) -> Callable[[str], T]:
    """Make an argparse type from a function that may refuse."""

    def read_or_complain(text: str) -> T:
        try:
            return read(text)
        except Refusal as refusal:
            raise argparse.ArgumentTypeError(explain(refusal)) from None

    return read_or_complain


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least} to {most}")
        return int(text)

    return read


def _seconds(text: str) -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value <= 60:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds from 0 to 60")
    return value


def word(text: str) -> str:
    return text.strip().lower()


def add_name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=checked(clean_name), help="the name at the table")


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", type=word, choices=list(LANGUAGES), help="the language of the screen")


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="how the file was saved, such as cp1252 (default: detected)")


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", type=word, choices=LEVELS, default="normal", help="the bots' strength (normal)")


def add_players(parser: argparse.ArgumentParser, default: int | None) -> None:
    help_ = "start once N seats are taken; bots count" + (f" ({default})" if default else "")
    count = whole_number(PLAYERS[0], PLAYERS[-1])
    parser.add_argument("--players", type=count, default=default, metavar="N", help=help_)


def add_pace(parser: argparse.ArgumentParser) -> None:
    help_ = "the wait before each move of a bot (your setting, or 0.7); 0 drops every pause and animation"
    parser.add_argument("--pace", type=_seconds, metavar="SECONDS", help=help_)


def add_listening(parser: argparse.ArgumentParser) -> None:
    from zv.net.address import DEFAULT_PORT

    help_ = f"the port to host on ({DEFAULT_PORT}); 0 for any"
    parser.add_argument("--port", type=whole_number(0, 65535), default=DEFAULT_PORT, metavar="N", help=help_)
    parser.add_argument("--bind", type=_bind_address, metavar="ADDR", help="host on this address only (all interfaces)")


def _bind_address(text: str) -> str:
    address = text.strip().strip("[]").lower()
    if not address or address.count(":") == 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not an address such as 127.0.0.1; the port goes with --port")
    return address


def add_save(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save", type=path, metavar="DIR", help="write each finished game there as a record")


def add_import_answers(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help="ask nothing, and refuse what is doubtful, as for a script")
    add = partial(parser.add_mutually_exclusive_group().add_argument, dest="if_alike", action="store_const")
    add("--replace", const="replace", help="a game that is much like an earlier one is a correction of it")
    add("--add", const="add", help="a game that is much like an earlier one is another game")


def add_rules(parser: argparse.ArgumentParser) -> None:
    help_ = f"a variation, any number of times; the keys: {', '.join(Rules.__struct_fields__)}"
    rule = checked(parse_rule)
    parser.add_argument("--rule", type=rule, action="append", default=[], metavar="KEY=VALUE", help=help_)


def chosen_rules(args: argparse.Namespace, players: int) -> Rules:
    """Combine all `--rule` options into rules, which must fit a table of this size."""
    try:
        rules = read_rules(dict(args.rule))
        starting_rules(rules, players)
    except Refusal as refusal:
        args.usage_error(explain(refusal))
    return rules
