"""`zv host --headless`: a host without a screen or a seat, which logs a line for each public event."""

import asyncio
import contextlib
import os
import sys
import time
from collections.abc import Sequence

from zv.cli.outreach import reach_out
from zv.cli.signals import on_stop
from zv.game import events
from zv.game.refusal import Refusal
from zv.host.host import Host, HostOptions, TableOptions
from zv.host.news import Happening, News, Notice
from zv.net.link import short_fingerprint
from zv.store.tables import saved_tables
from zv.tui.hosting import Invitation
from zv.words.refusals import explain

_NOTICES: dict[Happening, str] = {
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
}


def host_headless(host_options: HostOptions, table_options: TableOptions, *, resume: bool, web: bool = False) -> int:
    asyncio.run(_serve(Host(host_options), table_options, resume=resume, web=web))
    return 0


async def _serve(host: Host, table_options: TableOptions, *, resume: bool, web: bool = False) -> None:
    stopped = asyncio.Event()
    with on_stop(stopped.set):
        await host.start()
        async with contextlib.AsyncExitStack() as running:
            running.push_async_callback(host.stop)
            _introduce(host, await running.enter_async_context(reach_out(host, web=web)))
            host.on_news(_log)
            if resume:
                await host.resume()
            elif stored := saved_tables(host.options.folder, private=False):
                _say(f"Stored tables: {len(stored)}. They are kept; start with --resume to go on with them.")
            host.always_offer(table_options)
            await stopped.wait()
    _say("Stopped. Start with --resume to go on with any game that was under way.")


def _introduce(host: Host, invitation: Invitation) -> None:
    _say(f"{host.name} is hosting Zegen & Vloek. The others type:")
    for address in invitation.addresses:
        _say(f"  zv join {address}{' --password' if host.options.password else ''}")
    for link in invitation.links:
        _say(f"  or open {link} in a browser")
    if sys.stdout.isatty():
        for line in invitation.qr:
            _say(f"  \x1b[30;107m{line}\x1b[0m")
    _say(f"Fingerprint: {short_fingerprint(host.fingerprint)}")


def _log(news: News) -> None:
    _say(f"{time.strftime('%H:%M:%S')} {news.table or 'host'} {describe(news)}")


def _say(line: str) -> None:
    """A log that nobody reads any more is no reason to end the games."""
    try:
        print(line, flush=True)
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def describe(news: News) -> str:
    names = news.players
    match news.item:
        case Notice(what, name):
            return _NOTICES[what].format(name=name, players=", ".join(names))
        case Refusal() as refusal:
            return explain(refusal)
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
