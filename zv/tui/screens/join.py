"""Finding a table: the hosts on the network, and the tables of one host."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.geometry import Region

from zv.game.rules import PLAYERS
from zv.net import messages as m
from zv.net.address import Address, parse_address
from zv.net.client import Client
from zv.net.discovery import Finder, FoundHost
from zv.store.keyring import Keyring
from zv.tui import rulebook
from zv.tui.canvas import Canvas, shorten
from zv.tui.keys import Key
from zv.tui.screens.form import Typing
from zv.tui.screens.menu_page import MenuPage
from zv.tui.screens.page import Places
from zv.tui.widgets.field import Field
from zv.tui.widgets.menu import Row
from zv.words.language import _

PATIENCE = 3.0
"""Seconds of silence after which the search has probably been blocked."""


def _state(table: m.TableSummary) -> str:
    stage = _("locked") if table.locked else _("playing") if table.stage == "playing" else _("open")
    game = rulebook.game_name(table.rules, max(len(table.players), PLAYERS[0]), {})
    return f"{len(table.players)}/{PLAYERS[-1]} · {stage} · {game}"


class HostList(MenuPage[None], Typing):
    """Hosts as they announce themselves, recent ones, and a field for an address. It closes after a visit."""

    def __init__(self, title: str, go: Callable[[Sequence[Address], str | None], Awaitable[object]]) -> None:
        super().__init__()
        self._title, self._go = title, go
        self.found: list[FoundHost] = []
        self.recent = Keyring(self.app.folder).recent()
        self.searched = False
        self.field = Field(self.app.look)
        self.parts.append(self.field)

    def on_mount(self) -> None:
        self.run_worker(self._search())
        self.set_timer(PATIENCE, self._lose_patience)

    def heading(self) -> str:
        return self._title

    def rows(self) -> Sequence[Row]:
        if typed := self.field.value.strip():
            return [Row(shorten(_("Go to {address}").format(address=typed), 50), partial(self._enter_typed, typed))]
        rows = []
        for host in self.found:
            name, enter = shorten(host.name, 24), partial(self._enter, host.addresses)
            for table in host.tables:
                note = f"{host.addresses[0]} · {', '.join(table.players)}"
                rows.append(
                    Row(name, partial(enter, table.id if len(host.tables) > 1 else None), _state(table), note=note)
                )
            if not host.tables:
                rows.append(
                    Row(
                        name,
                        partial(enter, None),
                        _("needs a password") if host.closed else "",
                        note=str(host.addresses[0]),
                    )
                )
        live = {str(address) for host in self.found for address in host.addresses}
        return rows + [Row(one, partial(self._enter_typed, one), _("recent")) for one in self.recent if one not in live]

    def places(self, width: int, height: int) -> Places:
        area = self._area(width, height)
        return {self.field: Region(area.x + 12, 2, min(40, area.width - 12), 1), self.menu: area}

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        area = self._area(canvas.width, canvas.height)
        canvas.put(area.x + 2, 2, _("Address"), "strong")
        if self.found:
            text = _("Choose a table, or type an address.")
        elif self.searched:
            text = _("No host answers. Some networks block the search: type the address that the host's screen shows.")
        else:
            text = _("Looking for tables on this network…")
        canvas.paragraph(Region(area.x + 2, 4, area.width - 4, 2), text, "soft")

    def _area(self, width: int, height: int) -> Region:
        inner = min(width - 2, 80)
        return Region((width - inner) // 2, 7, inner, height - 12)

    async def _search(self) -> None:
        finder = Finder(self._show_found)
        try:
            await finder.start()
            await asyncio.shield(self.outcome)
        finally:
            await finder.stop()

    def _show_found(self, found: list[FoundHost]) -> None:
        self.found = [host for host in found if host.addresses]
        self.redraw()

    def _lose_patience(self) -> None:
        self.searched = True
        self.redraw()

    async def _enter_typed(self, address: str) -> None:
        await self._enter([parse_address(address)], None)

    async def _enter(self, addresses: Sequence[Address], table: str | None) -> None:
        if await self._go(addresses, table):
            self.close()


class TableList(MenuPage[tuple[str | None, bool]]):
    """Closes with a table's id, or None for a new one, and whether to watch only."""

    menu_width = 80

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self._following = asyncio.create_task(self._follow())

    def close(self, outcome: tuple[str | None, bool] | None = None) -> None:
        """What the client hears next is for the table, so this page must stop listening at once."""
        self._following.cancel()
        super().close(outcome)

    def heading(self) -> str:
        return _("The tables of {host}").format(host=shorten(self.client.welcome.name, 30))

    def rows(self) -> Sequence[Row]:
        rows = [
            Row(
                f"{table.id}  {table.players[0] if table.players else ''}",
                partial(self.close, (table.id, False)),
                _state(table),
                note=", ".join(table.players),
            )
            for table in self.client.tables
        ]
        return [*rows, Row(_("Open a new table"), partial(self.close, (None, False)))]

    def keys(self) -> list[Key]:
        if self.menu.cursor >= len(self.client.tables):
            return super().keys()
        watch = partial(self.close, (self.client.tables[self.menu.cursor].id, True))
        return [*super().keys(), Key("w", watch, "W", _("watch"))]

    async def _follow(self) -> None:
        async for _item in self.client:
            self.redraw()
