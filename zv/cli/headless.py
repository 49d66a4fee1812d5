"""`zv host --headless`: a host without a screen or a seat, which logs a line for each public event."""

import asyncio
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack

from zv.cli import garbage
from zv.cli.log import QueuedLog
from zv.cli.outreach import HostEntrances, reach_out
from zv.cli.signals import on_stop
from zv.game import events
from zv.game.refusal import Refusal
from zv.game.standings import Standings
from zv.game.table_options import TableOptions
from zv.host.core.news import News, RoomEvent, RoomEventKind, TableDrawn
from zv.host.core.options import HostOptions
from zv.host.server.host import Host
from zv.net.link import short_fingerprint
from zv.store.hosting.tables import resumable_tables
from zv.tui.terminal import is_terminal
from zv.words.qr import qr_lines
from zv.words.refusals import explain

_ROOM_EVENTS: dict[RoomEventKind, str] = {
    "opened": "The table is open.",
    "resumed": "The table is resumed.",
    "closed": "The table is closed.",
    "started": "The game starts: {players}.",
    "abandoned": "The game is abandoned.",
    "sat": "{name} sits down.",
    "watches": "{name} watches.",
    "back": "{name} is back.",
    "lost": "{name} has lost the link.",
    "left": "{name} leaves.",
    "stood": "{name} gives up the seat.",
    "removed": "{name} is removed.",
    "took_over": "{name} takes over a seat.",
    "stand_in": "A bot stands in for {name}.",
    "claims": "{name} asks for a seat.",
    "hands_in": "{name} hands in a score pad. To see it: zv pads",
    "wants_account": "A guest asks for the locked account {name}. To give it: zv accounts --code NAME",
    "renamed": "A player is now called {name}.",
    "took_back": "{name} takes back.",
    "drawn": "The tables for game {name} are drawn.",
    "tournament_over": "The tournament is over.",
    "break_held": "{name} holds a break before the next game.",
    "break_ended": "{name} ends the break.",
    "break_lapsed": "The break is over: no organiser has come back to end it.",
}
_STOP_SECONDS = 5


def host_headless(host_options: HostOptions, table_options: TableOptions, *, resume: bool, web: bool = False) -> int:
    with QueuedLog() as log, garbage.collector_paused():
        asyncio.run(_run(Host(host_options), table_options, log, resume=resume, web=web))
        log.say("Stopped. Start with --resume to go on with any game that was under way.")
    return 0


async def _run(host: Host, table_options: TableOptions, log: QueuedLog, *, resume: bool, web: bool) -> None:
    async with garbage.collecting_when_idle(), AsyncExitStack() as running:
        serving = asyncio.create_task(_serve(host, table_options, log, running, resume=resume, web=web))
        running.enter_context(on_stop(serving.cancel, within=_STOP_SECONDS))
        await asyncio.wait([serving])
        if not serving.cancelled():
            serving.result()


async def _serve(
    host: Host,
    table_options: TableOptions,
    log: QueuedLog,
    running: AsyncExitStack,
    *,
    resume: bool,
    web: bool,
) -> None:
    """Host until this task is cancelled, which can happen at any point."""
    await host.start()
    running.push_async_callback(host.stop)
    _introduce(host, await running.enter_async_context(reach_out(host, web=web)), log.say)
    running.push_async_callback(host.stop)  # first of all, so that pages hear that the host stops, and nothing else
    host.on_news(lambda news: log.say(f"{time.strftime('%H:%M:%S')} {news.table or 'host'} {describe(news)}"))
    if resume:
        await host.resume()
    elif stored := resumable_tables(host.options.folder, private=False):
        log.say(f"Stored tables: {len(stored)}. They are kept; start with --resume to go on with them.")
    host.always_offer(table_options)
    await asyncio.Event().wait()


def _introduce(host: Host, entrances: HostEntrances, say: Callable[[str], None]) -> None:
    say(f"{host.name} is hosting Zegen & Vloek. The others type:")
    for address in entrances.addresses:
        say(f"  zv join {address}{' --password' if host.options.password else ''}")
    for link in entrances.links:
        say(f"  or open {link} in a browser")
    if entrances.links and is_terminal(sys.stdout):
        for line in qr_lines(entrances.links[0]):
            say(f"  \x1b[30;107m{line}\x1b[0m")
    say(f"Fingerprint: {short_fingerprint(host.fingerprint)}")


def describe(news: News) -> str:
    names = news.players
    match news.item:
        case RoomEvent(what, name):
            return _ROOM_EVENTS[what].format(name=name, players=", ".join(names))
        case TableDrawn(place, players):
            return f"Game {place.game} of {place.games}, table {place.table}: {', '.join(players)}."
        case Refusal() as refusal:
            return explain(refusal)
        case Standings(games=games, rows=rows):
            return f"After game {games}: {', '.join(f'{row.rank}. {row.name} {row.lead:+.1f}' for row in rows)}."
        case events.RoundBegun(number, dealer):
            return f"Round {number}: {names[dealer]} deals."
        case events.Dealt(cards, omens):
            return f"{cards} cards each. Blessing {omens.blessing}, curse {omens.curse}."
        case events.BidMade(seat, bid):
            return f"{names[seat]} bids {'in secret' if bid is None else bid}."
        case events.BidsShown(bids):
            return f"The bids: {_by_name(names, bids)}."
        case events.CardPlayed(seat, card):
            return f"{names[seat]} plays {card}."
        case events.TrickTaken(trick):
            return f"{names[trick.winner]} takes the trick for {trick.value}."
        case events.RoundScored(number, scores):
            return f"Round {number} scores: {_by_name(names, scores)}."
        case events.LastRoundCalled(number):
            return f"Round {number} is the last."
        case events.GameEnded(winners):
            return f"Won by {' and '.join(names[seat] for seat in winners)}."


def _by_name(names: Sequence[str], numbers: Sequence[int]) -> str:
    return ", ".join(f"{name} {number}" for name, number in zip(names, numbers, strict=True))
