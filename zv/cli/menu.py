"""`zv`: the start menu."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from zv.cli import options

if TYPE_CHECKING:
    from zv.controller.core.user import User


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_language(parser)
    options.add_listening(parser)


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import host_starter, run_app
    from zv.host.core.options import HostOptions
    from zv.net.address import is_loopback
    from zv.store.disk.files import data_folder

    async def flow(user: User) -> None:
        from zv.controller.entry.start import StartMenu

        start_host = host_starter(HostOptions(data_folder(), bind=args.bind, port=args.port))
        await user.open(StartMenu(user, start_host, search=not is_loopback(args.bind or "")))

    return run_app(flow, args.lang)
