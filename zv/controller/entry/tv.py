"""The big screen of a living room. It watches whatever is most worth seeing, so it is never told a hand."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from math import ceil
from pathlib import Path

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession, SessionPage
from zv.controller.core.user import User
from zv.controller.display.display import Block, Call, Chart, Column, Display, Grid, Panel, QrCode, Row, Text, cells
from zv.controller.display.figures import EmptyState
from zv.controller.display.scene import Scene
from zv.controller.table import calls, tournament
from zv.controller.table.at_table import AtTable
from zv.controller.text.lines import Line
from zv.game.ranking import RankingRow
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.client import Client
from zv.words.language import _, listed
from zv.words.refusals import explain

RETRY_SECONDS = 2.0
_RANKED, _BELOW_A_PODIUM = 6, 24
"""There is room for so many rows of the ranking, and of final standings."""
_ROWS, _COLUMNS = 8, 4
"""So many figures can be read from a sofa. Only a tournament with more entrants than that gets more rows."""


async def show_on_tv(
    user: User, client: Client, link: Callable[[], str], ranking: Callable[[], Path | None] = lambda: None
) -> None:
    """The main flow of a big screen. It never ends.

    `link` gives what phones should open, and `ranking` the host's folder for as long as its ranking may be shown.
    """
    session = HostSession(user, client)
    margin = _Margin(session, link, ranking)
    async with session.listening():
        await client.connect()
        following = asyncio.create_task(margin.follow_ranking())
        try:
            await user.open(_Standby(session, margin))
        finally:
            following.cancel()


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


class _Margin:
    """What stands beside all that a big screen shows: the code to scan and, between games, the top of the ranking."""

    def __init__(self, session: HostSession, link: Callable[[], str], ranking: Callable[[], Path | None]) -> None:
        self._session = session
        self._link = link
        self._folder = ranking
        self._rows: Sequence[RankingRow] = ()

    def panels(self, *, between_games: bool) -> tuple[Panel, ...]:
        code = Panel(_("Scan to join"), (QrCode(self._link()),))
        if not (between_games and self._rows and self._folder()):
            return (code,)
        rows = (
            Row(cells(Line(str(row.rank), "quiet"), Line(row.name, "news" if row.rank == 1 else "plain"), row.value))
            for row in self._rows
        )
        columns = Column(""), Column(_("player"), numeric=False), Column(_("wins"))
        return Panel(_("Ranking"), (Grid(columns, tuple(rows)),)), code

    async def follow_ranking(self) -> None:
        """Read it again when it is turned on, and whenever a game at the host begins or ends."""
        pages, read_at = self._session.user.pages, None
        while True:
            now = folder, _stages = self._folder(), [(table.id, table.stage) for table in self._session.client.tables]
            if now == read_at:
                await pages.next_change()
                continue
            read_at, rows = now, []
            with suppress(Refusal):
                rows = await asyncio.to_thread(_best_players, folder) if folder else []
            if rows != list(self._rows):
                self._rows = rows
                pages.changed()


def _best_players(folder: Path) -> list[RankingRow]:
    """Those with the most wins in the present season, as the page Ranking opens."""
    from zv.store.ranking.ranking import local_ranking
    from zv.store.ranking.seasons import season_names

    season = next(reversed(season_names(folder)), None)
    return [row for row in local_ranking(folder, "wins", season=season) if row.rank][:_RANKED]


class _Standby(SessionPage[None]):
    def __init__(self, session: HostSession, margin: _Margin) -> None:
        super().__init__(session)
        self._margin = margin
        self._why = ""

    def show(self) -> Display:
        words = EmptyState(_("There is no table to show yet."), self._why)
        aside = self._margin.panels(between_games=True)
        return Display(where="start", title="Zegen & Vloek", body=(words,), aside=aside)

    async def run(self) -> None:
        session = self.session
        while True:
            while (table := worth_seeing(session.client.tables)) is None:
                await self.user.pages.next_change()
            try:
                await self._watch(table)
                await self.user.open(_Watching(session, self._margin))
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
    def __init__(self, session: HostSession, margin: _Margin) -> None:
        super().__init__(session)
        self._margin = margin

    def show(self) -> Display:
        shown = super().show()
        head, body, aside = shown.head, shown.body, self._margin.panels(between_games=True)
        if (info := self.session.tournament) and info.stage != "lobby":
            head, blocks, _playing = tournament.tournament_parts(info)
            most = _BELOW_A_PODIUM if info.stage == "over" else None
            body = tuple(panel for block in blocks for panel in _side_by_side(block, most))
            aside = self._margin.panels(between_games=info.stage == "over" or info.is_between_games)
            prompt = tuple(tournament.next_game_lines(self.session, info))
            head = (*head, Text(prompt)) if prompt else head
        elif shown.scene:
            aside = (_totals(shown.scene), *self._margin.panels(between_games=False))
        elif shown.where == "lobby":
            head = ()
        elif shown.where in ("round", "final"):
            body = (*body[:1], *(part for part in shown.aside if _is_chart(part)))
            aside = self._margin.panels(between_games=shown.where == "final")
        prompt = shown.prompt[:1] if shown.scene and not self.call() else ()
        return replace(shown, head=head, body=body, aside=aside, prompt=prompt, log=(), actions=())

    def call(self) -> Call | None:
        """The whole room sees why the game stands still."""
        if not ((table := self.session.table) and table.vote):
            return None
        names = listed([table.seats[seat].name for seat in table.vote.waiting])
        words = f"{calls.take_back_request(table, table.vote)} {_('That waits for {names}.').format(names=names)}"
        return Call(words, (Line(words, "strong"),))

    def preview(self, key: str) -> None:
        return None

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


def _is_chart(part: Block | Panel) -> bool:
    return isinstance(part, Panel) and any(isinstance(block, Chart) for block in part.blocks)


def _totals(scene: Scene) -> Panel:
    seats = sorted(scene.seats, key=lambda seat: -seat.total)
    rows = (Row(cells(seat.name, Line(str(seat.total), "strong"))) for seat in seats)
    return Panel("", (Grid((Column(_("player"), numeric=False), Column(_("total"))), tuple(rows)),))


def _side_by_side(block: Block, most: int | None) -> list[Panel]:
    """Nobody scrolls a big screen, so long standings stand side by side, with only their place, name and lead."""
    if not isinstance(block, Grid):
        return [Panel("", (block,))]
    if len(block.rows) <= _ROWS:
        return [Panel("", (replace(block, long=False),))]
    rows = [Row(row.cells[:3]) for row in block.rows[:most]]
    columns = min(_COLUMNS, ceil(len(rows) / _ROWS))
    each = ceil(len(rows) / columns)
    return [Panel("", (Grid(block.columns[:3], tuple(rows[at : at + each])),)) for at in range(0, len(rows), each)]
