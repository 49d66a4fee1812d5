"""Past evenings and tournaments: their list, the standings of one, and its games. From a host, or from this machine."""

import asyncio
from datetime import date
from pathlib import Path
from typing import Protocol

from zv.controller.client.host_session import HostSession
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display import score_grids
from zv.controller.records.history import ask_folder
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.evenings import EveningReport, EveningSummary
from zv.game.standings import TableResult
from zv.net import limits
from zv.net import messages as m
from zv.store.disk.files import unused_file
from zv.store.hosting.past_evenings import past_evening, past_evenings
from zv.store.standings_export import write_standings
from zv.words.language import _, ngettext


async def show_local_evenings(user: User) -> None:
    """Show the evenings that were hosted on this machine. No host need be running."""
    await _show(user, _LocalEvenings(user.folder), user.settings.name or "")


async def show_host_evenings(session: HostSession) -> None:
    await _show(session.user, _HostEvenings(session), session.name)


class _Source(Protocol):
    async def evenings(self, skip: int) -> list[EveningSummary]:
        """List as many as a host sends at a time, after the latest `skip`."""

    async def evening(self, id: str) -> EveningReport: ...


class _LocalEvenings:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def evenings(self, skip: int) -> list[EveningSummary]:
        return await asyncio.to_thread(past_evenings, self._folder, limits.EVENINGS_LISTED, skip)

    async def evening(self, id: str) -> EveningReport:
        return await asyncio.to_thread(past_evening, self._folder, id)


class _HostEvenings:
    def __init__(self, session: HostSession) -> None:
        self._session = session

    async def evenings(self, skip: int) -> list[EveningSummary]:
        return list((await self._session.query(m.AskEvenings(skip), m.Evenings)).evenings)

    async def evening(self, id: str) -> EveningReport:
        return (await self._session.query(m.AskEvening(id), m.PastEvening)).report


async def _show(user: User, source: _Source, own_name: str) -> None:
    page = EveningList(user, source, own_name)
    await page.read_more()
    await user.open(page)


class EveningList(Page[None]):
    def __init__(self, user: User, source: _Source, own_name: str) -> None:
        super().__init__(user)
        self._source = source
        self._own_name = own_name
        self._evenings: dict[str, EveningSummary] = {}
        self._has_more = False

    async def read_more(self) -> None:
        more = await self._source.evenings(len(self._evenings))
        self._evenings |= {evening.id: evening for evening in more}
        self._has_more = len(more) >= limits.EVENINGS_LISTED

    def show(self) -> d.Display:
        title = _("Past evenings")
        if not self._evenings:
            empty = _("No evenings yet. Each evening and tournament at this host is kept here, from its first game on.")
            return d.Display(where="page", title=title, body=(d.text(empty),))
        columns = tuple(d.Column(one, numeric=False) for one in (_("date"), _("kind"), _("first place")))
        grid = d.Grid(columns, tuple(map(self._row, self._evenings.values())), action="open", long=True)
        actions = list(d.row_actions("open", _("standings"), self._open, self._evenings))
        if self._has_more:
            actions.append(d.Action("older", _("older evenings"), self.read_more, "tool", keys="o"))
        return d.Display(where="page", title=title, body=(grid,), actions=tuple(actions))

    def _row(self, evening: EveningSummary) -> d.Row:
        games = ngettext("{count} game", "{count} games", evening.games).format(count=evening.games)
        players = ngettext("{count} player", "{count} players", len(evening.players)).format(count=len(evening.players))
        note = " · ".join(filter(None, (games, players, _("not over yet") if evening.under_way else "")))
        leaders = Line(narration.listed(evening.players[: evening.leaders]), "strong")
        return d.Row(d.cells(_day(evening), _kind(evening), leaders), evening.id, note=note)

    async def _open(self, id: str) -> None:
        await self.user.open(EveningStandings(self.user, await self._source.evening(id), self._own_name))


class EveningStandings(Page[None]):
    def __init__(self, user: User, report: EveningReport, own_name: str) -> None:
        super().__init__(user)
        self._report = report
        self._own_name = own_name

    def show(self) -> d.Display:
        summary, standings = self._report.summary, self._report.standings
        actions = [d.main_action(_("the games"), self._show_games)]
        if not self.user.remote:
            actions.append(d.Action("export", _("save as a workbook"), self._save, "tool", keys="e"))
        headline = score_grids.standings_headline(standings, final=not summary.under_way)
        return d.Display(
            where="page",
            title=f"{_kind(summary)} · {_day(summary)}",
            body=(headline, score_grids.standings_grid(standings, self._own_name)),
            proposed=self._own_name,
            prompt=(score_grids.lead_explained(),),
            actions=tuple(actions),
        )

    async def _show_games(self) -> None:
        await self.user.open(EveningGames(self.user, self._report, self._own_name))

    async def _save(self) -> None:
        def write(folder: Path) -> Path:
            path = unused_file(folder, f"zv-standings-{_day(self._report.summary)}", ".xlsx")
            write_standings(path, self._report.standings)
            return path

        await ask_folder(self, _("Save the standings"), write)


class EveningGames(Page[None]):
    def __init__(self, user: User, report: EveningReport, own_name: str) -> None:
        super().__init__(user)
        self._report = report
        self._own_name = own_name
        self._has_tables = any(result.table for result in report.results)

    def show(self) -> d.Display:
        numbers = (_("game"), _("table")) if self._has_tables else (_("game"),)
        columns = (*map(d.Column, numbers), d.Column(_("totals"), numeric=False))
        grid = d.Grid(columns, tuple(map(self._row, self._report.results)), long=True)
        return d.Display(where="page", title=f"{_('The games')} · {_day(self._report.summary)}", body=(grid,))

    def _row(self, result: TableResult) -> d.Row:
        ranked = sorted(zip(result.players, result.totals, strict=True), key=lambda pair: -pair[1])
        totals = ", ".join(f"{name} {total}" for name, total in ranked)
        numbers = (result.game, result.table or "") if self._has_tables else (result.game,)
        is_own_table = self._has_tables and self._own_name in result.players
        return d.Row(d.cells(*numbers, totals), result.id, own=is_own_table, note=totals)


def _kind(evening: EveningSummary) -> str:
    return _("Tournament") if evening.tournament else _("Evening")


def _day(evening: EveningSummary) -> str:
    return date.fromtimestamp(evening.played).isoformat()
