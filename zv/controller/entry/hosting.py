"""Running a host, with a new table or a stored one, for as long as its own user stays."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from zv.controller.client.host_port import StartHost
from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Choice, Confirm, show_refusal
from zv.controller.core.user import User
from zv.controller.entry.arriving import SeatFinder, ask_name, stay
from zv.game.refusal import Refusal
from zv.game.table_options import TableOptions
from zv.net.client import Client
from zv.store.profile.keyring import Keyring
from zv.words.dates import short_date
from zv.words.language import N_, _

if TYPE_CHECKING:
    from zv.store.hosting.tables import SavedTable


async def host(
    user: User, start_host: StartHost, table: TableOptions | str, name: str | None = None, *, private: bool = False
) -> None:
    """Host a new table, or the stored one of this id. A `private` host opens no port."""
    # At a new table the name comes first, so that nobody sits down before its owner.
    if isinstance(table, TableOptions) and not (name := name or await ask_name(user)):
        return
    async with start_host(table, private=private) as own_host:
        if set_pace := own_host.set_pace:
            set_pace(user.settings.pace)
        user.set_pace = set_pace
        keyring = Keyring(user.folder)
        session = HostSession(user, client := Client(own_host.dial, keyring), own_host)
        if isinstance(table, TableOptions):
            session.level = table.level
        async with session.listening():
            try:
                await client.connect()
                name = name or keyring.seat_name(client.fingerprint, own_host.table)
                client.wanted_name = name or await ask_name(user) or ""
                if client.wanted_name and await SeatFinder(session).get_in(own_host.table):
                    await (stay(session) if private else _keep_hosting(session))
            finally:
                user.quit_warning = ""
                user.set_pace = None
                user.game.hurried = False
                await own_host.stop()  # first, so that the others hear of nothing else


async def _keep_hosting(session: HostSession) -> None:
    """Host until the user says to stop. Even if a table sends them away, the others play on."""
    user = session.user
    user.quit_warning = N_("This stops every table of this host.")
    if session.entrances:
        session.entrances.show_ranking(user.settings.tv_ranking)
    if session.entrances and user.settings.phones:
        try:
            await session.entrances.let_phones_in(True)
        except Refusal as refusal:
            await show_refusal(user, refusal)
    at_table = True
    while True:
        try:
            if at_table and not await stay(session):
                return
            at_table = await SeatFinder(session).choose_table()
        except Refusal as refusal:
            at_table = False
            await show_refusal(user, refusal)
            continue
        if not at_table and await user.open(Confirm(user, _("Stop hosting?"), _(user.quit_warning), _("Yes"))):
            return


async def host_or_resume(
    user: User, start_host: StartHost, table: TableOptions, name: str | None = None, *, ask: bool = True
) -> None:
    """Host, but first offer the table that was left open last. Without `ask`, go on with it at once."""
    from zv.store.hosting.tables import resumable_tables

    for saved in resumable_tables(user.folder, private=False):
        choice = await _ask_about_saved(user, saved, offer_new=True) if ask else "resume"
        if choice is None:
            return
        if choice == "resume":
            await host(user, start_host, saved.id, name)
            return
        if choice == "new":
            break
    await host(user, start_host, table, name)


async def offer_to_resume(user: User, start_host: StartHost, saved: SavedTable, *, private: bool) -> None:
    if await _ask_about_saved(user, saved, offer_new=False) == "resume":
        await host(user, start_host, saved.id, private=private)


def describe_saved(saved: SavedTable) -> str:
    stages = {"lobby": _("in the lobby"), "playing": _("round {round}"), "over": _("after the game")}
    where = stages[saved.stage].format(round=saved.round)
    if saved.tournament:
        where = _("Finished tournament") if saved.stage == "over" else _("Tournament")
    return " · ".join(filter(None, (short_date(saved.date), where, ", ".join(saved.players))))


async def _ask_about_saved(user: User, saved: SavedTable, *, offer_new: bool) -> str | None:
    from zv.store.hosting.tables import abandon_saved

    answers = [
        (_("Go on with it"), "resume"),
        (_("Keep it, and open a new table"), "new"),
        (_("Close it") if saved.stage == "over" else _("Abandon it"), "abandon"),
    ]
    if not offer_new:
        del answers[1]
    while (choice := await user.open(Choice(user, _("A saved table"), describe_saved(saved), answers))) == "abandon":
        warning = _("Nobody wins it, and it is not offered again.")
        if saved.stage == "over" or await user.open(Confirm(user, _("Abandon?"), warning, _("Yes"))):
            await asyncio.to_thread(abandon_saved, user.folder, saved.id)
            break
    return choice
