"""`zv train`: the deal of the day, and the player's own mistakes as puzzles."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from zv.cli import options

if TYPE_CHECKING:
    from zv.controller.core.user import User


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_language(parser)


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import run_app

    async def flow(user: User) -> None:
        from zv.controller.learn.training import train

        await train(user)

    return run_app(flow, args.lang)
