"""Joining someone else's host: from a terminal by its address, or from a browser that the host serves."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form, WaitingPage, show_refusal
from zv.controller.core.user import User
from zv.controller.display.display import Field
from zv.controller.entry.arriving import SeatFinder, ask_name, stay
from zv.controller.records.account import fingerprint_warning
from zv.game.refusal import Refusal
from zv.net.address import Address
from zv.net.client import Client, relocator
from zv.store.profile.keyring import Keyring
from zv.words.language import _
from zv.words.refusals import explain

_ASLEEP_SECONDS = 0.25


async def join(
    user: User,
    addresses: Sequence[Address],
    table: str | None = None,
    *,
    name: str | None = None,
    watch: bool = False,
    password: str | None = None,
) -> bool:
    """Join a host and stay there. Return whether the person got to a table."""
    async with connected(user, addresses, password) as session:
        if not session or not (name := name or await ask_name(user)):
            return False
        session.client.wanted_name = name
        finder = SeatFinder(session, watch=watch)
        arrived = await finder.get_in(table)
        while arrived and await stay(session) and await finder.choose_table():
            pass
        return arrived


async def join_from_browser(user: User, client: Client) -> None:
    """The main flow of a browser. It never ends: someone who leaves a table comes to the list of tables.

    Stopping it keeps the seat, as a lost link does.
    """
    session = HostSession(user, client)
    async with session.listening():
        client.wanted_name = user.settings.name or ""
        await client.connect()
        waiting = WaitingPage(user, explain(Refusal("table_asleep")))
        placed = bool(await user.pages.open_during(waiting, _find_place(client)))
        while not placed and not session.name:
            client.wanted_name = await ask_name(user) or ""
        first = not _has_left_a_room_here(user, client)
        while True:
            try:
                finder = SeatFinder(session)
                if placed or await (finder.get_in(None) if first else finder.choose_table()):
                    await stay(session)
            except Refusal as refusal:
                await show_refusal(user, refusal)
            placed = first = False
            await asyncio.sleep(0)


def _has_left_a_room_here(user: User, client: Client) -> bool:
    """Whether the last room of a browser that has no place is still there. It must not sit down in that unasked.

    A host that lists no room yet may still be resuming that one.
    """
    last = user.settings.last_room
    return bool(last) and (not client.tables or any(table.id == last for table in client.tables))


async def _find_place(client: Client) -> bool:
    """Return to the browser's seat, if it has one. A restarted host serves pages before it has resumed their tables."""
    while True:
        try:
            return await client.find_place()
        except Refusal as refusal:
            if refusal.code != "table_asleep":
                return False
        await asyncio.sleep(_ASLEEP_SECONDS)


@asynccontextmanager
async def connected(
    user: User, addresses: Sequence[Address], password: str | None
) -> AsyncIterator[HostSession | None]:
    """Connect to the first address that answers, and give its password. The session is None if the person gives up."""
    from zv.net.websocket import dial

    keyring = Keyring(user.folder)
    failures = []
    for address in addresses:
        client = Client(dial(address), keyring, relocate=relocator(address), address=str(address))
        session = HostSession(user, client, address=str(address))
        async with session.listening():
            try:
                waiting = WaitingPage(user, _("Connecting to {address}…").format(address=address))
                welcome = await user.pages.open_during(waiting, client.connect())
            except Refusal as refusal:
                failures.append(refusal)
                continue
            if welcome:
                keyring.visited(str(address))
            try:
                yield session if welcome and await _give_password(user, client, password) else None
            finally:
                user.game.hurried = False
        return
    raise failures[0]


async def _give_password(user: User, client: Client, password: str | None) -> bool:
    if not client.welcome.closed:
        return True
    if password is not None:
        await client.enter(password)
        return True
    intro = f"{_('This host is closed to those who do not know its password.')} {fingerprint_warning(client)}"
    return bool(await user.open(Form(user, _("Password"), intro, [Field(_("Password"), holds="secret")], client.enter)))
