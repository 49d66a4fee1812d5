"""`zv bot`: a bot that joins over the network like any player, and plays one game or one tournament."""

import argparse
import asyncio
import contextlib
import sys

from zv.bots.base import Bot, answer
from zv.cli import options
from zv.cli.passwords import host_password
from zv.cli.signals import on_stop
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.address import parse_address
from zv.net.client import Client, LinkBack, LinkLost, relocator
from zv.store.disk.files import data_folder
from zv.store.profile.keyring import Keyring
from zv.words.refusals import explain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", type=options.checked(parse_address), metavar="ADDRESS", help="the host")
    options.add_name(parser)
    options.add_level(parser)
    parser.add_argument("--bot", metavar="BOT", help="instead of a level: random, zero, or module:Class of your own")
    parser.add_argument("--table", type=options.word, metavar="ID", help="which table, where the host has several")
    parser.add_argument("--password", action="store_true", help="the word of a closed host: asked for, or $ZV_PASSWORD")


def run(args: argparse.Namespace) -> int:
    from zv.bots.loader import load_bot
    from zv.net.websocket import dial

    bot = load_bot(args.bot or args.level)
    password = host_password(args.password)
    # A bot with a name of its own gets its seat back when it is run again. Nameless ones must not take each other's.
    client = Client(dial(args.address), Keyring(data_folder() if args.name else None), relocate=relocator(args.address))
    return asyncio.run(_visit(client, bot, args.name, args.table, password))


async def _visit(client: Client, bot: Bot, name: str | None, table: str | None, password: str | None) -> int:
    playing = asyncio.create_task(_join_and_play(client, bot, name, table, password))
    with on_stop(playing.cancel):
        await asyncio.wait([playing])
    with contextlib.suppress(Refusal, TimeoutError):
        await asyncio.wait_for(client.request(m.Leave()), 2)
    await client.close()
    if playing.cancelled():
        return 130
    print(playing.result())
    return 0


async def _join_and_play(client: Client, bot: Bot, name: str | None, table: str | None, password: str | None) -> str:
    if (await client.connect()).closed and password:
        await client.enter(password)
    seated = await (client.sit(name, table, bot=True) if name else _sit_nameless(client, table))
    print(f"{seated.name} sits at table {seated.table}.", flush=True)
    return await _play(client, bot)


async def _sit_nameless(client: Client, table: str | None) -> m.Seated:
    for number in range(1, 100):
        try:
            return await client.sit(f"Bot {number}", table, bot=True)
        except Refusal as refusal:
            if refusal.code not in ("name_taken", "name_reserved"):
                raise
    raise Refusal("name_taken", name="Bot")


async def _play(client: Client, bot: Bot) -> str:
    """Play until the game or the tournament ends, and return a line that says how it did."""
    seats: tuple[m.SeatInfo, ...] = ()
    has_begun = in_tournament = False
    async for item in client:
        match item:
            case m.TournamentInfo(stage="over", standings=standings):
                winners = [row.name for row in standings.rows if row.rank == 1 and standings.games]
                return f"The tournament is won by {' and '.join(winners)}." if winners else "The tournament has ended."
            case m.TournamentInfo() | m.TableInfo(tournament=str()):
                in_tournament = True
            case m.Refused("claim_denied" | "tournament_closed" | "tournament_full" as code, details):
                raise Refusal(code, **details)
            case m.TableInfo():
                if item.abandoned or (has_begun and item.stage == "lobby"):
                    break
                seats = item.seats
                has_begun = item.stage != "lobby"
            case m.Update(view=view) if view.winners and not in_tournament:
                return f"Won by {' and '.join(seats[seat].name for seat in view.winners)}."
            case m.Update(ask=ask) if ask:
                client.move(item.game, ask.id, await asyncio.to_thread(answer, bot, item.view))
            case m.Dismissed():
                raise Refusal(item.code)
            case LinkLost(refusal):
                print(explain(refusal) if refusal else "The link is lost. Waiting for the host.", file=sys.stderr)
            case LinkBack():
                print("The link is back.", file=sys.stderr)
    return "The game has ended."
