"""`zv play`: a game against bots, with no lobby and no open port."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from zv.cli import options

if TYPE_CHECKING:
    from zv.controller.core.user import User


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_name(parser)
    options.add_language(parser)
    options.add_players(parser, default=4)
    options.add_level(parser)
    options.add_rules(parser)
    options.add_pace(parser)
    options.add_save(parser)


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import host_starter, run_app
    from zv.game.table_options import TableOptions
    from zv.host.core.options import HostOptions
    from zv.store.disk.files import data_folder

    rules = options.chosen_rules(args, args.players)
    table = TableOptions(rules, starts_at=args.players, bots=args.players - 1, level=args.level)

    async def flow(user: User) -> None:
        from zv.controller.entry.hosting import host

        start_host = host_starter(HostOptions(data_folder(), pace=args.pace, save=args.save))
        await host(user, start_host, table, args.name, private=True)

    return run_app(flow, args.lang)
