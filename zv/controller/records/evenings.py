"""Past evenings and tournaments: their list, the standings of one, and its games. From a host, or from this machine."""

import asyncio
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Protocol

from zv.controller.client.host_session import HostSession
from zv.controller.core.lookup import Lookup
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import EmptyState
from zv.controller.display.score_grids import places_grid, podium_panel
from zv.controller.display.standings import games_counted, standings_grid, standings_podium, standings_preview
from zv.controller.records.history import ask_folder
from zv.controller.text.lines import Line
from zv.game.evenings import EveningReport, EveningSummary
from zv.game.places import leading_seats
from zv.game.standings import TableResult
from zv.net import limits
from zv.net import messages as m
from zv.store.disk.files import unused_file
from zv.store.games.outcome import result_line
from zv.store.hosting.past_evenings import past_evening, past_evenings
from zv.store.standings_export import write_standings
from zv.words.language import _, listed, ngettext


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


def evenings_grid(evenings: Sequence[EveningSummary], action: str = "") -> d.Grid:
    def row(evening: EveningSummary) -> d.Row:
        players = ngettext("{count} player", "{count} players", len(evening.players)).format(count=len(evening.players))
        parts = games_counted(evening.games), players, _("not over yet") if evening.under_way else ""
        leaders = Line(listed(evening.players[: evening.leaders]), "strong")
        line = d.cells(_day(evening), _kind(evening), evening.games, len(evening.players), leaders)
        return d.Row(line, evening.id, note=" · ".join(filter(None, parts)))

    day, kind, first = (d.Column(one, numeric=False) for one in (_("date"), _("kind"), _("first place")))
    columns = day, kind, d.Column(_("games"), spare=1), d.Column(_("players"), spare=2), first
    return d.Grid(columns, tuple(map(row, evenings)), action=action, long=True)


class EveningList(Page[None]):
    def __init__(self, user: User, source: _Source, own_name: str) -> None:
        super().__init__(user)
        self._source = source
        self._own_name = own_name
        self._evenings: dict[str, EveningSummary] = {}
        self._has_more = False
        self._reports = Lookup(user, source.evening)

    async def run(self) -> None:
        await self._reports.serve()

    async def read_more(self) -> None:
        more = await self._source.evenings(len(self._evenings))
        self._evenings |= {evening.id: evening for evening in more}
        self._has_more = len(more) >= limits.EVENINGS_LISTED

    def show(self) -> d.Display:
        title = _("Past evenings")
        if not self._evenings:
            words = _("Each evening and tournament at this host is kept here, from its first game on.")
            return d.Display(where="page", title=title, body=(EmptyState(_("No evenings yet"), words),))
        grid = evenings_grid(list(self._evenings.values()), "open")
        actions = list(d.row_actions("open", _("standings"), self._open, self._evenings))
        if self._has_more:
            actions.append(d.Action("older", _("older evenings"), self.read_more, "tool", keys="o"))
        return d.Display(where="page", title=title, body=(grid,), actions=tuple(actions))

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        evening, report = self._evenings[key], self._reports.get(key)
        title = f"{_kind(evening)} · {_day(evening)}"
        if not report:
            return (d.Panel(title),)
        podium = standings_podium(report.standings, self._own_name, final=not evening.under_way)
        return d.Panel(title, (standings_grid(report.standings, self._own_name),)), d.Panel(
            "", (podium,), optional=True
        )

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
        return d.Display(
            where="page",
            title=f"{_kind(summary)} · {_day(summary)}",
            head=(standings_podium(standings, self._own_name, final=not summary.under_way),),
            body=(standings_grid(standings, self._own_name),),
            proposed=self._own_name,
            actions=tuple(actions),
        )

    def preview(self, key: str) -> tuple[d.Panel, ...] | None:
        return standings_preview(self._report.standings, key)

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
        columns = (*map(d.Column, numbers), d.Column(_("first place"), numeric=False))
        columns += (d.Column(_("totals"), numeric=False, spare=1),)
        grid = d.Grid(columns, tuple(map(self._row, self._report.results)), long=True)
        return d.Display(where="page", title=f"{_('The games')} · {_day(self._report.summary)}", body=(grid,))

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        result = next(result for result in self._report.results if result.id == key)
        own = result.players.index(self._own_name) if self._own_name in result.players else None
        title = _("game {number}").format(number=result.game).capitalize()
        places = places_grid(result.players, result.totals, own)
        return d.Panel(title, (places,)), podium_panel(result.players, result.totals)

    def _row(self, result: TableResult) -> d.Row:
        winners = Line(listed([result.players[seat] for seat in leading_seats(result.totals)]), "strong")
        totals = Line(result_line(result.players, result.totals), "quiet")
        numbers = (result.game, result.table or "") if self._has_tables else (result.game,)
        is_own_table = self._has_tables and self._own_name in result.players
        return d.Row(d.cells(*numbers, winners, totals), result.id, own=is_own_table)


def _kind(evening: EveningSummary) -> str:
    return _("Tournament") if evening.tournament else _("Evening")


def _day(evening: EveningSummary) -> str:
    return date.fromtimestamp(evening.played).isoformat()
