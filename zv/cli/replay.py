"""`zv replay`: step through a game record on the table screen."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from zv.cli import options

if TYPE_CHECKING:
    from zv.controller.core.user import User


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=options.path, metavar="FILE", help="a game record")
    options.add_encoding(parser)
    options.add_language(parser)


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import run_app
    from zv.store.games.record_files import load_record

    record = load_record(args.file, args.encoding)

    async def flow(user: User) -> None:
        from zv.controller.learn.replay import Replay

        await user.open(Replay(user, record))

    return run_app(flow, args.lang)
