"""The ways to a table: hosting one, going on with a stored one, or joining someone else's."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.net.address import Address
from zv.net.client import Client, relocator
from zv.net.messages import Level
from zv.store.keyring import Keyring
from zv.tui.arriving import Arrival, ask_name, say_the_word
from zv.tui.hosting import Hosted, Invitation, Plan, StartHost
from zv.tui.screens.dialog import Choice, Confirm, Notice
from zv.tui.screens.waiting import Waiting
from zv.tui.visit import Visit
from zv.words.language import _
from zv.words.refusals import explain

if TYPE_CHECKING:
    from zv.store.tables import SavedTable
    from zv.tui.app import ZvApp


async def host(app: ZvApp, start_host: StartHost, plan: Plan, name: str | None = None) -> None:
    """Run a host for as long as its own user stays."""
    # At a new table the name comes first, so that nobody sits down before its owner.
    if not plan.resume and not (name := name or await ask_name(app)):
        return
    async with start_host(plan) as hosted:
        keyring = Keyring(app.folder)
        client = Client(hosted.dial, keyring)
        try:
            await client.connect()
            name = name or keyring.seat_name(client.fingerprint, hosted.table) or await ask_name(app)
            if not name or not await (arrival := Arrival(app, client, name)).get_in(hosted.table):
                return
            if plan.private:
                await Visit(app, client, "alone", hosted.invitation).run()
            else:
                app.quit_warning = _("This stops every table of this host.")
                await _keep_hosting(app, arrival, hosted, plan.level)
        finally:
            app.quit_warning = ""
            await client.close()


async def _keep_hosting(app: ZvApp, arrival: Arrival, hosted: Hosted, level: Level) -> None:
    """The host stops only when its user says so: also when a table sends them away, the others play on."""
    at_table = True
    while True:
        try:
            if at_table and not await Visit(app, arrival.client, "host", hosted.invitation, hosted.tables, level).run():
                return
            at_table = await arrival.choose_table()
        except Refusal as refusal:
            at_table = False
            await app.open(Notice("Zegen & Vloek", explain(refusal)))
            continue
        if not at_table and await app.open(Confirm(_("Stop hosting?"), app.quit_warning, _("Yes"))):
            return


async def host_or_resume(
    app: ZvApp, start_host: StartHost, plan: Plan, name: str | None = None, *, ask: bool = True
) -> None:
    """Host, but first offer the table that was left open last. Without `ask`, go on with it at once."""
    from zv.store.tables import saved_tables

    for saved in saved_tables(app.folder, private=False):
        choice = await _what_about(app, saved, offer_new=True) if ask else "resume"
        if choice is None:
            return
        if choice != "abandoned":
            plan = replace(plan, resume=saved.id) if choice == "resume" else plan
            break
    await host(app, start_host, plan, name)


async def go_on(app: ZvApp, start_host: StartHost, saved: SavedTable, *, private: bool) -> None:
    if await _what_about(app, saved, offer_new=False) == "resume":
        await host(app, start_host, Plan(private=private, resume=saved.id))


def describe_saved(saved: SavedTable) -> str:
    from zv.tui.screens.history import short_date

    stages = {"lobby": _("in the lobby"), "playing": _("round {round}"), "over": _("after the game")}
    where = stages[saved.stage].format(round=saved.round)
    return " · ".join(filter(None, (short_date(saved.date), where, ", ".join(saved.players))))


async def _what_about(app: ZvApp, saved: SavedTable, *, offer_new: bool) -> str | None:
    from zv.store.tables import abandon_saved

    answers = [
        (_("Go on with it"), "resume"),
        (_("Keep it, and open a new table"), "new"),
        (_("Abandon it"), "abandoned"),
    ]
    if not offer_new:
        del answers[1]
    while (choice := await app.open(Choice(_("A saved table"), describe_saved(saved), answers))) == "abandoned":
        if await app.open(Confirm(_("Abandon?"), _("Nobody wins it, and it is not offered again."), _("Yes"))):
            await asyncio.to_thread(abandon_saved, app.folder, saved.id)
            break
    return choice


async def join(
    app: ZvApp,
    addresses: Sequence[Address],
    table: str | None = None,
    *,
    name: str | None = None,
    watch: bool = False,
    password: str | None = None,
) -> bool:
    """Visit tables of the host at these addresses. Gives whether the player got to one."""
    async with _connected(app, addresses, password) as (client, address):
        if not client or not (name := name or await ask_name(app)):
            return False
        arrival = Arrival(app, client, name, watch=watch)
        invitation = Invitation(addresses=() if app.guest else (str(address),))
        arrived = await arrival.get_in(table)
        while arrived and await Visit(app, client, "joiner", invitation).run():
            if not await arrival.choose_table():
                break
        return arrived


async def find_and_join(
    app: ZvApp, *, name: str | None = None, watch: bool = False, password: str | None = None
) -> None:
    from zv.tui.screens.join import HostList

    async def go(addresses: Sequence[Address], table: str | None) -> bool:
        return await join(app, addresses, table, name=name, watch=watch, password=password)

    await app.open(HostList(_("Join a table"), go))


async def find_ranking(app: ZvApp) -> None:
    from zv.tui.screens.join import HostList
    from zv.tui.screens.ranking import show_host_ranking

    async def go(addresses: Sequence[Address], _table: str | None) -> bool:
        async with _connected(app, addresses, None) as (client, _address):
            if client:
                await show_host_ranking(app, client, app.settings.name or "")
            return bool(client)

    await app.open(HostList(_("Whose ranking?"), go))


@asynccontextmanager
async def _connected(
    app: ZvApp, addresses: Sequence[Address], password: str | None
) -> AsyncIterator[tuple[Client | None, Address]]:
    """A client at the first address that answers, past the host's password; None if the player gives up."""
    from zv.net.websocket import dial

    keyring, failures = Keyring(app.folder), []
    for address in addresses:
        client = Client(dial(address), keyring, relocate=None if app.guest else relocator(address))
        try:
            waiting = Waiting(_("Connecting to {address}…").format(address=address))
            connected = await app.open_during(waiting, client.connect())
        except Refusal as refusal:
            failures.append(refusal)
            continue
        try:
            if connected:
                keyring.visited(str(address))
            yield client if connected and await say_the_word(app, client, password) else None, address
        finally:
            await client.close()
        return
    raise failures[0]
