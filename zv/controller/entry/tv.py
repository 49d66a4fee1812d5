"""The big screen of a living room. It watches whatever is most worth seeing, so it is never told a hand."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import count
from math import ceil

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession, SessionPage
from zv.controller.core.user import User
from zv.controller.display.display import Block, Column, Display, Grid, QrCode, Row, Text, cells, text
from zv.controller.display.scene import Scene
from zv.controller.table import tournament
from zv.controller.table.at_table import AtTable
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.client import Client
from zv.words.language import _
from zv.words.refusals import explain

RETRY_SECONDS = 2.0
_ROWS, _COLUMNS = 8, 4
"""So many figures can be read from a sofa. Only a tournament with more entrants than that gets more rows."""


async def show_on_tv(user: User, client: Client, link: Callable[[], str]) -> None:
    """The main flow of a big screen. It never ends. `link` gives what phones should open."""
    session = HostSession(user, client)
    async with session.listening():
        await client.connect()
        await user.open(_Standby(session, link))


def worth_seeing(tables: Sequence[m.TableSummary], now: str | None = None) -> str | None:
    """Choose the table to show, given the one that is on `now`.

    Best is a tournament in play, then a game in play, then the result that is on, then a lobby. Of equals, the one that
    is on stays on.
    """

    def worth(table: m.TableSummary) -> tuple[bool, ...]:
        is_on = table.id == now
        in_use = not table.deserted
        is_tournament = bool(table.tournament)
        playing = in_use and table.stage == "playing"
        return playing and is_tournament, playing, is_on and table.stage == "over", in_use, is_tournament, is_on

    open_ = [table for table in tables if not table.locked or table.id == now]
    return max(open_, key=worth).id if open_ else None


class _Standby(SessionPage[None]):
    def __init__(self, session: HostSession, link: Callable[[], str]) -> None:
        super().__init__(session)
        self._link = link
        self._why = ""

    def show(self) -> Display:
        words = text(self._why or _("There is no table to show yet."))
        return Display(where="start", title="Zegen & Vloek", body=(words,), aside=(QrCode(self._link()),))

    async def run(self) -> None:
        session = self.session
        while True:
            while (table := worth_seeing(session.client.tables)) is None:
                await self.user.pages.next_change()
            try:
                await self._watch(table)
                await self.user.open(_Watching(session, self._link))
                await session.get_up()
                self._why = ""
            except Refusal as refusal:
                self._why = explain(refusal)
                self.user.pages.changed()
                await asyncio.sleep(RETRY_SECONDS)

    async def _watch(self, table: str) -> None:
        session = self.session
        session.reset_room()
        for number in count(1):
            try:
                await session.client.watch("TV" if number == 1 else f"TV {number}", table)
                break
            except Refusal as refusal:
                if refusal.code not in ("name_taken", "name_reserved"):
                    raise
        session.client.follow_tables()
        await session.until_in_room()
        if session.room_id is None:
            raise Refusal("no_table")


class _Watching(AtTable):
    def __init__(self, session: HostSession, link: Callable[[], str]) -> None:
        super().__init__(session)
        self._link = link

    def show(self) -> Display:
        shown = super().show()
        head, body = shown.head if shown.where != "lobby" else (), shown.body
        aside: list[Block] = []
        if (info := self.session.tournament) and info.stage != "lobby":
            head, blocks, _playing = tournament.tournament_parts(info)
            body = tuple(part for block in blocks for part in _side_by_side(block))
            if waits_for := tuple(tournament.next_game_lines(self.session, info)):
                body = (Text(waits_for), *body)
        elif shown.scene:
            aside.append(_totals(shown.scene))
        prompt = shown.prompt[:1] if shown.scene else ()
        aside.append(QrCode(self._link()))
        return replace(shown, head=head, body=body, aside=tuple(aside), prompt=prompt, log=(), actions=())

    def palette_actions(self) -> tuple[()]:
        return ()

    async def run(self) -> None:
        switching = asyncio.create_task(self._switch())
        try:
            await super().run()
        finally:
            switching.cancel()

    async def _switch(self) -> None:
        session = self.session
        while (now := session.room_id) and worth_seeing(session.client.tables, now) in (None, now):
            await self.user.pages.next_change()
        session.end()


def _totals(scene: Scene) -> Grid:
    seats = sorted(scene.seats, key=lambda seat: -seat.total)
    rows = (Row(cells(seat.name, Line(str(seat.total), "strong"))) for seat in seats)
    return Grid((Column(_("player"), numeric=False), Column(_("total"))), tuple(rows))


def _side_by_side(block: Block) -> list[Block]:
    """Nobody scrolls a big screen, so long standings stand side by side, with only their place, name and lead."""
    if not isinstance(block, Grid) or len(block.rows) <= _ROWS:
        return [block]
    rows = [Row(row.cells[:3]) for row in block.rows]
    columns = min(_COLUMNS, ceil(len(rows) / _ROWS))
    each = ceil(len(rows) / columns)
    return [Grid(block.columns[:3], tuple(rows[at : at + each])) for at in range(0, len(rows), each)]
