"""`zv host`: open a table for the others on the network."""

import argparse

from zv.cli import options
from zv.game.draw import ENTRANTS, GAMES, tournament_rules
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, Rules
from zv.net import limits
from zv.words.refusals import explain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_name(parser)
    options.add_language(parser)
    add, number = parser.add_argument, options.whole_number
    options.add_listening(parser)
    help_ = (
        f"start once N seats are taken; bots count ({PLAYERS[0]} to {PLAYERS[-1]}, in a tournament to {ENTRANTS[-1]})"
    )
    add("--players", type=number(PLAYERS[0], ENTRANTS[-1]), metavar="N", help=help_)
    add("--bots", type=number(0, ENTRANTS[-1]), default=0, metavar="N", help="seat N bots at once")
    help_ = "everyone who joins enters one tournament of this many games, with a new draw for each"
    add("--tournament", type=number(GAMES[0], GAMES[-1]), default=0, metavar="GAMES", help=help_)
    add("--leaders-last", action="store_true", help="the tournament's last game seats the leaders together")
    options.add_level(parser)
    options.add_rules(parser)
    options.add_pace(parser)
    add("--headless", action="store_true", help="no screen and no seat: log what happens until stopped")
    add("--resume", action="store_true", help="go on with this host's open tables, without asking")
    add("--password", action="store_true", help="close the host with a word: asked for, or $ZV_PASSWORD")
    add("--web", action="store_true", help="let phones and browsers in, on the next port")
    options.add_save(parser)
    add(
        "--max-connections",
        type=number(1, 100_000),
        default=limits.CONNECTIONS,
        metavar="N",
        help=f"how many clients may be connected ({limits.CONNECTIONS})",
    )


def run(args: argparse.Namespace) -> int:
    from zv.cli.passwords import host_password
    from zv.game.table_options import TableOptions
    from zv.host.core.options import HostOptions
    from zv.store.disk.files import data_folder

    if args.players and args.bots > args.players:
        args.usage_error(f"--bots {args.bots} is more than --players {args.players}, and bots count as players")
    rules = _tournament_rules(args) if args.tournament else _table_rules(args)
    table_options = TableOptions(rules, args.players, args.bots, args.level, args.tournament, args.leaders_last)
    host_options = HostOptions(
        data_folder(),
        bind=args.bind,
        port=args.port,
        pace=args.pace,
        password=host_password(args.password),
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


def _table_rules(args: argparse.Namespace) -> Rules:
    seats = max(args.players or PLAYERS[0], args.bots)
    if seats > PLAYERS[-1]:
        args.usage_error(
            f"a table has {PLAYERS[0]} to {PLAYERS[-1]} seats; for {seats} players, add --tournament GAMES"
        )
    if args.leaders_last:
        args.usage_error("--leaders-last goes with --tournament")
    return options.chosen_rules(args, seats)


def _tournament_rules(args: argparse.Namespace) -> Rules:
    if args.players and args.players not in ENTRANTS:
        args.usage_error(f"a tournament has {ENTRANTS[0]} to {ENTRANTS[-1]} players, not {args.players}")
    try:
        rules = tournament_rules(dict(args.rule))
    except Refusal as refusal:
        args.usage_error(explain(refusal))
    return rules
