"""`zv ranking`: the ranking of a host, after a login, or that of this machine's own files."""

from __future__ import annotations

import argparse
import csv
import io
import json
import re
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from zv.cli import options
from zv.cli.columns import columns
from zv.cli.passwords import ask_secret, host_password
from zv.game.presets import PRESETS
from zv.game.ranking import Period, RankingRow, RankingType
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.address import parse_address
from zv.store.club.exports import VALUE_HEADINGS, export_rankings
from zv.store.db.database import opened
from zv.store.disk.files import data_folder
from zv.store.disk.layout import has_database
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.results import recount
from zv.store.ranking.seasons import start_season
from zv.tui.terminal import is_terminal

if TYPE_CHECKING:
    from zv.net.client import Client

_COLUMNS = ("rank", "name", "value", "games", "rounds")
_VALUE_FORMATS = {"win-rate": ".1%", "exact-rate": ".1%", "average": ".2f", "rating": ".1f"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    address = options.checked(parse_address)
    add("address", nargs="?", type=address, metavar="ADDRESS", help="a host; without it, this machine")
    add("--type", type=options.word, choices=get_args(RankingType), default="wins", help="what to rank by (wins)")
    add("--period", type=options.word, choices=get_args(Period), default="all", help="the past day, week... (all)")
    add("--game", type=options.word, choices=["all", *PRESETS], default="all", help="only this preset (all)")
    add("--bots", action="store_true", help="count games against bots alone too")
    add("--password", action="store_true", help="the word of a closed host: asked for, or $ZV_PASSWORD")
    add("--recount", action="store_true", help="first work out this machine's ranking again from its stored games")
    add("--season", metavar="NAME", help="only this season (all time)")
    add("--new-season", metavar="NAME", help="start a season at this machine's host; earlier ones stay")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON document")
    form.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")
    form.add_argument("--xlsx", type=options.path, metavar="FILE", help="write a workbook")


def run(args: argparse.Namespace) -> int:
    rows: Sequence[RankingRow]
    if args.address:
        import asyncio

        if args.recount or args.new_season is not None:
            args.usage_error("--recount and --new-season are for this machine's own ranking, so they take no ADDRESS")
        rows = asyncio.run(_fetch(args, host_password(args.password)))
    else:
        if args.new_season is not None:
            with opened(data_folder()) as db:
                args.season = start_season(db, args.new_season)
            if not (args.json or args.csv or args.xlsx):
                print(f"The season {args.season} has begun. To see it: zv ranking --season {_quoted(args.season)}")
                return 0
        if args.recount and has_database(data_folder()):
            with opened(data_folder()) as db:
                recount(db)
        rows = local_ranking(data_folder(), args.type, args.period, args.game, args.bots, args.season)

    if args.json:
        print(json.dumps({"type": args.type, "rows": [{key: getattr(row, key) for key in _COLUMNS} for row in rows]}))
    elif args.csv:
        _print_csv(rows)
    elif args.xlsx:
        export_rankings(args.xlsx, {args.season or "Ranking": (args.type, rows)})
        print(f"Written to {args.xlsx}.")
    else:
        print(_as_table(rows, args.type))
    return 0


def _quoted(name: str) -> str:
    return name if name.replace("-", "").isalnum() else f'"{name}"'


async def _fetch(args: argparse.Namespace, password: str | None) -> Sequence[RankingRow]:
    from zv.net.client import Client
    from zv.net.websocket import dial
    from zv.store.profile.keyring import Keyring

    client = Client(dial(args.address), Keyring(data_folder()))
    try:
        if (await client.connect()).closed:
            if password is None:
                raise Refusal("host_closed")
            await client.enter(password)
        if client.account is None and is_terminal(sys.stdin):
            await _sign_in(client)
        if args.season is not None and not client.can("profiles"):
            raise Refusal("unknown_season", name=args.season[:40], known="-")
        reply = await client.request(m.AskRanking(args.type, args.period, args.game, args.bots, season=args.season))
    finally:
        await client.close()
    if not isinstance(reply, m.Ranking):
        raise Refusal("bad_host")
    return reply.rows


async def _sign_in(client: Client) -> None:
    """Ask for an account, blocking the loop so that Ctrl+C ends the questions. A link that lapses comes back."""
    from zv.net.client import LinkBack
    from zv.net.link import short_fingerprint

    if not client.known:
        fingerprint = short_fingerprint(client.fingerprint)
        print(f"The host's screen should show this fingerprint: {fingerprint}", file=sys.stderr)
    print("Your account on this host: ", end="", file=sys.stderr, flush=True)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        request = m.SignIn(sys.stdin.readline().strip(), ask_secret("Password: "))
    finally:
        signal.signal(signal.SIGINT, before)
    try:
        await client.request(request)
    except Refusal as refusal:
        if refusal.code != "link_down":
            raise
        async for item in client:
            if isinstance(item, LinkBack | m.Dismissed):
                break
        await client.request(request)


def _print_csv(rows: Sequence[RankingRow]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows((row.rank, _escape_formula(row.name), row.value, row.games, row.rounds) for row in rows)


def _escape_formula(name: str) -> str:
    """Add an apostrophe where a spreadsheet would take a name for a formula, also if it splits on semicolons."""
    return re.sub(r"(^|;)(?=[ \"]*[-=+@＝＋－＠])", r"\1'", name)


def _as_table(rows: Sequence[RankingRow], by: str) -> str:
    if not rows:
        return "Nobody is in this ranking yet. It counts the games of players who have signed in."
    style = _VALUE_FORMATS.get(by, ".0f")
    lines = [["", "name", VALUE_HEADINGS[by], "games", "rounds"]]
    for row in rows:
        unit = ("round" if by in ("exact-rate", "average") else "game") + ("" if row.missing == 1 else "s")
        value = f"needs {row.missing} more {unit}" if row.value is None else format(row.value, style)
        lines.append([str(row.rank or "-"), row.name, value, str(row.games), str(row.rounds)])
    return columns(lines, left={1})
