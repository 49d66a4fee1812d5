"""`zv`: the start menu."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from zv.cli import options

if TYPE_CHECKING:
    from zv.tui.app import ZvApp


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_language(parser)
    options.add_listening(parser)


def run(args: argparse.Namespace) -> int:
    from zv.cli.launch import host_starter, run_app
    from zv.host.options import HostOptions
    from zv.store.files import data_folder

    async def journey(app: ZvApp) -> None:
        from zv.tui.screens.start import StartMenu

        await app.open(StartMenu(host_starter(HostOptions(data_folder(), bind=args.bind, port=args.port))))

    return run_app(journey, args.lang)
