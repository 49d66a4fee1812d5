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
    help_ = "a game record; without it, the last game that you played"
    parser.add_argument("file", nargs="?", type=options.path, metavar="FILE", help=help_)
    options.add_encoding(parser)
    options.add_language(parser)


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import run_app
    from zv.store.games.record_files import load_record

    record, seat = (load_record(args.file, args.encoding), None) if args.file else _last_game()

    async def flow(user: User) -> None:
        from zv.controller.learn.replay import Replay

        await user.open(Replay(user, record, seat, own=seat is not None))

    return run_app(flow, args.lang)


def _last_game() -> tuple[Record, int]:
    """Find the latest game of the history in which the user had a seat, and that seat. A paper game has no replay."""
    from zv.store.disk.files import data_folder
    from zv.store.disk.layout import has_database
    from zv.store.games.history import History

    if has_database(data_folder()):
        with History(data_folder()) as history:
            for game in history.games():
                if game.has_record and game.seat is not None:
                    return history.record(game.id), game.seat
    raise Refusal("no_last_game")
