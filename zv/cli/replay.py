"""`zv replay`: step through your last game, or a game record, on the table screen."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from zv.cli import options
from zv.game.record import Record
from zv.game.refusal import Refusal

if TYPE_CHECKING:
    from zv.controller.core.user import User


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    options.add_language(parser)


def add_game(parser: argparse.ArgumentParser) -> None:
    help_ = "a game record; without it, the last game that you played"
    parser.add_argument("file", nargs="?", type=options.path, metavar="FILE", help=help_)
    options.add_encoding(parser)


def chosen_game(args: argparse.Namespace) -> tuple[Record, int | None]:
    """Load the record that `add_game` asks for. The user's last game comes with their seat."""
    from zv.store.disk.files import data_folder
    from zv.store.games.history import latest_own_games
    from zv.store.games.record_files import load_record

    if args.file:
        return load_record(args.file, args.encoding), None
    if games := latest_own_games(data_folder(), 1):
        return games[0]
    raise Refusal("no_last_game")


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import run_app

    record, seat = chosen_game(args)

    async def flow(user: User) -> None:
        from zv.controller.learn.replay import Replay

        await user.open(Replay(user, record, seat, own=seat is not None))

    return run_app(flow, args.lang)
