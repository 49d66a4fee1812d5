"""Finding a host: those that announce themselves, recent ones, and a field for an address."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from zv.controller.client.host_session import HostSession
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, Field, Panel, section, text
from zv.controller.entry.joining import connected, join
from zv.controller.menus.table_list import describe_table, table_preview, visible_tables
from zv.net.address import Address, parse_address
from zv.net.discovery import Finder, FoundHost
from zv.store.profile.keyring import Keyring
from zv.words.language import N_, _

T = TypeVar("T")
GoToHost = Callable[[Sequence[Address], str | None], Awaitable[object]]

PATIENCE = 3.0
"""After this many seconds of silence, the search has probably been blocked."""


async def find_and_join(
    user: User, *, name: str | None = None, watch: bool = False, password: str | None = None
) -> None:
    await user.open(HostList(user, N_("Join a table"), partial(join, user, name=name, watch=watch, password=password)))


async def visit_a_host(user: User, errand: Callable[[HostSession], Awaitable[T]]) -> T | None:
    """Let the person choose a host, and do something with its ranking without going to a table."""
    results = []

    async def go(addresses: Sequence[Address], _table: str | None) -> bool:
        async with connected(user, addresses, None) as session:
            if session:
                session.client.wanted_name = user.settings.name or ""
                results.append(await errand(session))
            return bool(session)

    await user.open(HostList(user, N_("Whose ranking?"), go))
    return results[0] if results else None


class NearbyHosts:
    """The hosts on this network. The search runs only while its page is in front."""

    def __init__(self, page: Page[None]) -> None:
        self._page = page
        self.hosts: list[FoundHost] = []

    async def search(self) -> None:
        pages = self._page.user.pages
        while True:
            finder = Finder(self._found)
            try:
                await finder.start()
                await pages.until(lambda: pages[-1:] != [self._page])
            finally:
                await finder.stop()
            await pages.until(lambda: pages[-1:] == [self._page])

    def actions(self, go: GoToHost) -> Iterator[Action]:
        for host in self.hosts:
            address = str(host.addresses[0])
            tables = visible_tables(host.tables, "")
            for table in tables:
                enter = partial(go, host.addresses, table.id if len(tables) > 1 else None)
                note = f"{address} · {', '.join(table.players)}"
                yield Action(
                    f"host:{address}:{table.id}", host.name[:24], enter, value=describe_table(table), note=note
                )
            if not tables:
                value = _("needs a password") if host.closed else ""
                enter = partial(go, host.addresses, None)
                yield Action(f"host:{address}", host.name[:24], enter, value=value, note=address)

    def _found(self, hosts: list[FoundHost]) -> None:
        self.hosts = [host for host in hosts if host.addresses]
        self._page.user.pages.changed()


class HostList(Page[None]):
    """Lets the person choose a host, and calls `go` with it. It closes if that returns true.

    Its title is translated when shown, since the language can change at the table that lies on this page.
    """

    def __init__(self, user: User, title: str, go: GoToHost) -> None:
        super().__init__(user)
        self._title = title
        self._go = go
        self._nearby = NearbyHosts(self)
        self._recent = Keyring(user.folder).recent()
        self._searched = False

    async def run(self) -> None:
        asyncio.get_running_loop().call_later(PATIENCE, self._lose_patience)
        await self._nearby.search()

    def show(self) -> Display:
        if self._nearby.hosts:
            words = _("Choose a table, or type an address.")
        elif self._searched:
            words = _("No host answers. Some networks block the search: type the address that the host's screen shows.")
        else:
            words = _("Looking for tables on this network…")
        live = {str(address) for host in self._nearby.hosts for address in host.addresses}
        recent = (
            Action(f"recent:{one}", one, partial(self._enter_typed, one)) for one in self._recent if one not in live
        )
        typed = Action("submit", _("OK"), self._enter_typed, "part", fields=(Field(_("Address")),))
        actions = (
            typed,
            *section(_("Tables nearby"), *self._nearby.actions(self._enter)),
            *section(_("Recent"), *recent),
        )
        where = _("The host's lobby shows its address at the top, after zv join. It looks like 192.168.1.20.")
        same = _("Both machines must be on the same network. A guest network often keeps them apart.")
        return Display(
            where="page",
            title=_(self._title),
            body=(Panel(_("Tables nearby"), (text(words, kind="quiet"),)),),
            aside=(Panel(_("Where to find the address"), (text(where), text(same)), optional=bool(live)),),
            actions=actions,
        )

    def preview(self, key: str) -> tuple[Panel, ...]:
        tables = {f"host:{host.addresses[0]}:{table.id}": table for host in self._nearby.hosts for table in host.tables}
        return table_preview(tables[key]) if key in tables else ()

    def _lose_patience(self) -> None:
        self._searched = True
        self.user.pages.changed()

    async def _enter_typed(self, address: str) -> None:
        if address.strip():
            await self._enter([parse_address(address)], None)

    async def _enter(self, addresses: Sequence[Address], table: str | None) -> None:
        if await self._go(addresses, table):
            self.close()
