"""`zv join`: sit down at someone's table, or watch it."""

from __future__ import annotations

import argparse
import os
from typing import TYPE_CHECKING

from zv.cli import options
from zv.net.address import parse_address

if TYPE_CHECKING:
    from zv.controller.core.user import User


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_ = "as the host's screen shows it; without it, the hosts on this network are listed"
    parser.add_argument("address", nargs="?", type=options.checked(parse_address), metavar="ADDRESS", help=help_)
    options.add_name(parser)
    options.add_language(parser)
    parser.add_argument("--watch", action="store_true", help="take no seat")
    parser.add_argument("--table", type=options.word, metavar="ID", help="which table, where a host has several")
    parser.add_argument(
        "--password", action="store_true", help="the host is closed: ask its word, or read $ZV_PASSWORD"
    )
    parser.add_argument("--guest", action="store_true", help=argparse.SUPPRESS)  # accepted, and without effect


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import run_app

    if args.address is None and args.table:
        args.usage_error("--table needs an ADDRESS")
    # Without the variable the app asks, once it can show the fingerprint of the host that will get the password.
    password = (os.environ.get("ZV_PASSWORD", "").strip() or None) if args.password else None

    async def flow(user: User) -> None:
        if args.address is None:
            from zv.controller.entry.host_list import find_and_join

            await find_and_join(user, name=args.name, watch=args.watch, password=password)
        else:
            from zv.controller.entry.joining import join

            await join(user, [args.address], args.table, name=args.name, watch=args.watch, password=password)

    return run_app(flow, args.lang)
