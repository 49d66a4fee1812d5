"""`zv host`: open a table for the others on the network."""

import argparse

from zv.cli import options
from zv.game.rules import PLAYERS
from zv.net import limits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_name(parser)
    options.add_language(parser)
    add, number = parser.add_argument, options.whole_number
    options.add_listening(parser)
    options.add_players(parser, default=None)
    add("--bots", type=number(0, PLAYERS[-1]), default=0, metavar="N", help="seat N bots at once")
    options.add_level(parser)
    options.add_rules(parser)
    options.add_pace(parser)
    add("--headless", action="store_true", help="no screen and no seat: log what happens until stopped")
    add("--resume", action="store_true", help="go on with this host's open tables, without asking")
    add("--password", action="store_true", help="close the host with a word: asked for, or $ZV_PASSWORD")
    add("--web", action="store_true", help="also serve the app to browsers, on the next port")
    options.add_save(parser)
    add(
        "--max-connections",
        type=number(1, 100_000),
        default=limits.CONNECTIONS,
        metavar="N",
        help=f"how many clients may be connected ({limits.CONNECTIONS})",
    )


def run(args: argparse.Namespace) -> int:
    from zv.cli.passwords import host_word
    from zv.host.options import HostOptions, TableOptions
    from zv.store.files import data_folder

    if args.web and args.password:
        args.usage_error(
            "--web cannot go with --password: the page is plain HTTP, so the word would cross in the clear"
        )
    if args.players and args.bots > args.players:
        args.usage_error(f"--bots {args.bots} is more than --players {args.players}, and bots count as players")
    rules = options.chosen_rules(args, max(args.players or PLAYERS[0], args.bots))
    table_options = TableOptions(rules, starts_at=args.players, bots=args.bots, level=args.level)
    host_options = HostOptions(
        data_folder(),
        bind=args.bind,
        port=args.port,
        pace=args.pace,
        password=host_word(args.password),
        save=args.save,
        max_connections=args.max_connections,
    )
    if args.headless:
        from zv.cli.headless import host_headless

        return host_headless(host_options, table_options, resume=args.resume, web=args.web)
    from zv.cli.launch import host_with_screen

    return host_with_screen(
        host_options, table_options, name=args.name, language=args.lang, resume=args.resume, web=args.web
    )
