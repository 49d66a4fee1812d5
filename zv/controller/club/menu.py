"""The club's menu: the way to all that the operator does, and its exports and backups."""

import asyncio
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession
from zv.controller.club import wording
from zv.controller.club.files import FileChooser
from zv.controller.club.games import ClubGames
from zv.controller.club.importing import FilePreview
from zv.controller.club.members import MemberList
from zv.controller.club.pads import PadList
from zv.controller.club.page import ClubPage
from zv.controller.club.seasons import SeasonList
from zv.controller.core.dialogs import Choice, Confirm
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.records.evenings import evenings_grid, show_local_evenings
from zv.controller.records.ranking import LocalRanking, show_ranking
from zv.controller.records.ranking_grid import ranking_grid
from zv.game.evenings import EveningSummary
from zv.game.ranking import RankingRow, RankingType
from zv.store.backup import back_up, looks_like_backup, restore
from zv.store.club.exports import VALUE_HEADINGS, export_games, export_rankings, export_records
from zv.store.club.imports import is_game_file
from zv.store.club.pads import count_waiting
from zv.store.club.undo import PastImport, latest_import, undo_import
from zv.store.db.database import Database
from zv.store.disk.files import unused_file, unused_path
from zv.store.hosting.past_evenings import past_evenings
from zv.store.profile.settings import SettingsFile
from zv.store.ranking.accounts import all_accounts
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.seasons import all_seasons, games_by_season
from zv.words.dates import short_date
from zv.words.language import _

_EVENINGS_SHOWN = 20


async def show_club(user: User, session: HostSession | None) -> None:
    """`session` is given while this machine is hosting."""
    await ClubMenu(user, session).visit()


class ClubMenu(ClubPage):
    _members: int
    _games: int
    _pads: int
    _seasons: list[str]
    _leaders: list[RankingRow]
    _evenings: list[EveningSummary]
    _last_import: PastImport | None

    def __init__(self, user: User, session: HostSession | None) -> None:
        super().__init__(user)
        assert isinstance(user.preferences.store, SettingsFile)
        self._settings = user.preferences.store
        self._session = session
        self._files = FileChooser(user)

    def load(self, db: Database) -> None:
        self._members = len(all_accounts(db))
        self._games = sum(games_by_season(db).values())
        self._pads = count_waiting(db)
        self._seasons = [season.name for season in all_seasons(db)]
        self._leaders = local_ranking(self.user.folder, season=self._season)
        self._evenings = past_evenings(self.user.folder, _EVENINGS_SHOWN, 0)
        self._last_import = latest_import(db)

    async def run(self) -> None:
        """Follow the pads that are handed in meanwhile."""
        while session := self._session:
            told = session.status.pads
            await self.user.pages.until(lambda: session.status.pads != told)  # noqa: B023
            await self.reload()

    def show(self) -> d.Display:
        proposed = "pads" if self._pads else ""
        actions = (
            *d.section(_("The club"), *self._club_rows()),
            *d.section(_("Files"), *self._file_rows()),
            *self._tools(),
        )
        return d.Display(
            where="page", title=_("The club"), actions=actions, aside=tuple(self._panels()), proposed=proposed
        )

    def _panels(self) -> Iterator[d.Panel]:
        title = " · ".join(filter(None, (_("Ranking"), self._season)))
        nobody = d.text(_("Nobody yet. Import your score sheets, or host a game for members."), kind="quiet")
        grid = ranking_grid(self._leaders, "wins", self.user.settings.name or "") if self._leaders else nobody
        yield d.Panel(title, (grid,), "ranking")
        if self._evenings:
            yield d.Panel(_("Past evenings"), (evenings_grid(self._evenings),), "evenings", optional=True)
        if past := self._last_import:
            yield d.Panel(_("The latest import"), (d.text(_describe_import(past)),))

    @property
    def _season(self) -> str | None:
        return self._seasons[-1] if self._seasons else None

    def _club_rows(self) -> Iterator[d.Action]:
        def row(id: str, label: str, page: type[ClubPage], key: str, value: object, note: str) -> d.Action:
            return d.Action(id, label, lambda: self.go_to(page(self.user)), keys=key, value=str(value), note=note)

        note = _("Give a code to sign in, rename someone, or merge two accounts.")
        yield row("members", _("Members"), MemberList, "m", self._members, note)
        note = _("Remove or restore any game, and correct one on paper.")
        yield row("games", _("Games"), ClubGames, "g", self._games, note)
        note = _("A pad that was handed in counts once you accept it.")
        waiting = _("{count} waiting").format(count=self._pads) if self._pads else ""
        yield replace(row("pads", _("Score pads"), PadList, "p", waiting, note), kind="chat" if waiting else "plain")
        note = _("Start a new season, or look at an earlier one.")
        yield row("seasons", _("Seasons"), SeasonList, "s", self._season or "", note)

    def _file_rows(self) -> Iterator[d.Action]:
        note = _("Score sheets or game records. You see what would change first.")
        yield d.Action("import", _("Import games"), self._import, keys="i", note=note)
        note = _("The ranking or the games, as a workbook or as records.")
        yield d.Action("export", _("Export"), self._export, keys="x", note=note)
        note = _("A copy of everything, to keep safe or to take to another machine.")
        yield d.Action("backup", _("Make a backup"), self._back_up, keys="b", note=note)
        if not self._session:
            note = _("To move a club to this machine. What is here now is kept aside.")
            yield d.Action("restore", _("Restore a backup"), self._restore, keys="t", note=note)

    def _tools(self) -> Iterator[d.Action]:
        user = self.user
        source = LocalRanking(user.folder, user.settings.name or "")
        yield d.Action("ranking", _("Ranking"), lambda: show_ranking(user, source), "tool", keys="r")
        yield d.Action("evenings", _("Past evenings"), lambda: show_local_evenings(user), "tool", keys="e")
        if past := self._last_import:
            warning = f"{_describe_import(past)} {_('The ranking will be as it was without it.')}"
            label, undo = _("Take back the latest import"), partial(self._undo, past)
            yield d.Action("undo", label, undo, "tool", keys="u", brief=_("take the import back"), warning=warning)

    async def _import(self) -> None:
        def has_games(folder: Path) -> bool:
            return any(map(is_game_file, folder.iterdir()))

        here = _("All games in this folder")
        while path := await self._files.choose(_("Import games"), here, is_game_file, has_games):
            if report := await FilePreview(self.user, path).visit():
                await self.reload()
                self.report(wording.imported(report))
                return

    async def _undo(self, expected: PastImport) -> None:
        past = await self.change(undo_import, expected)
        self.report(_("Taken back: {what}.").format(what=wording.past_import(past)))

    async def _export(self) -> None:
        ways = [
            (_("The ranking, as a workbook"), self._export_ranking),
            (_("All games, as a workbook"), self._export_games),
            (_("The games played in zv, as records"), self._export_records),
        ]
        if way := await self.user.open(Choice(self.user, _("Export"), "", ways)):
            await self._save(_("Export"), way)

    def _export_ranking(self, folder: Path) -> Path:
        """Write a tab for each type of ranking in the present season, and one with the wins of each earlier season."""
        own = self.user.folder
        tabs = {
            _(VALUE_HEADINGS[by]): (by, local_ranking(own, by, season=self._season)) for by in get_args(RankingType)
        }
        earlier = {name: name for name in reversed(self._seasons[:-1])} | (
            {_("all seasons"): None} if self._seasons else {}
        )
        tabs |= {title: ("wins", local_ranking(own, season=season)) for title, season in earlier.items()}
        export_rankings(path := unused_file(folder, f"zv-ranking-{date.today()}", ".xlsx"), tabs)
        return path

    def _export_games(self, folder: Path) -> Path:
        export_games(self.user.folder, path := unused_file(folder, f"zv-games-{date.today()}", ".xlsx"))
        return path

    def _export_records(self, folder: Path) -> Path:
        export_records(self.user.folder, path := unused_path(folder / f"zv-records-{date.today()}"))
        return path

    async def _back_up(self) -> None:
        def write(folder: Path) -> Path:
            back_up(
                self.user.folder, path := unused_path(folder / f"zv-backup-{date.today()}"), self._settings.path.parent
            )
            return path

        await self._save(_("Make a backup"), write)

    async def _save(self, title: str, write: Callable[[Path], Path]) -> None:
        if folder := await self._files.choose(title, _("Save it in this folder")):
            self.say(_("One moment…"), "quiet", stays=True)
            self.report(_("Saved as {path}").format(path=await asyncio.to_thread(write, folder)))

    async def _restore(self) -> None:
        title = _("Restore a backup")
        if not (backup := await self._files.choose(title, _("This folder is the backup"), fits=looks_like_backup)):
            return
        question = _("{backup} takes the place of the club on this machine. What is here now is kept aside.")
        if await self.user.open(Confirm(self.user, title, question.format(backup=backup.name), _("Yes"))):
            aside = await asyncio.to_thread(restore, backup, self.user.folder, self._settings.path.parent)
            self._settings.reload()
            await self.reload()
            kept = _("What was here before is kept in {path}.").format(path=aside) if aside else ""
            self.report(f"{_('The backup is restored.')} {kept}")


def _describe_import(past: PastImport) -> str:
    return f"{short_date(past.made)}, {wording.past_import(past)}."
