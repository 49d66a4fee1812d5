"""`zv replay`: step through a game record on the table screen."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from zv.cli import options

if TYPE_CHECKING:
    from zv.tui.app import ZvApp


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=options.path, metavar="FILE", help="a game record")
    options.add_language(parser)


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import run_app
    from zv.store.record_files import load_record

    record = load_record(args.file)

    async def journey(app: ZvApp) -> None:
        from zv.tui.screens.replay import ReplayScreen

        await app.open(ReplayScreen(record))

    return run_app(journey, args.lang)
