"""The club's seasons: starting, renaming and removing one."""

from datetime import date

from zv.controller.club.page import ClubPage
from zv.controller.core.lookup import Lookup
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import EmptyState
from zv.controller.records.ranking import LocalRanking, show_ranking
from zv.controller.records.ranking_grid import ranking_grid
from zv.controller.text.lines import Line
from zv.net.messages import AskRanking
from zv.store.db.database import Database
from zv.store.ranking.seasons import (
    MOST_CHARACTERS,
    Season,
    all_seasons,
    games_by_season,
    remove_latest_season,
    rename_season,
    start_season,
)
from zv.words.dates import short_date
from zv.words.language import _


class SeasonList(ClubPage):
    _seasons: list[Season]
    _games: dict[int | None, int]

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._source = LocalRanking(user.folder, user.settings.name or "")
        self._rankings = Lookup(user, lambda season: self._source.ranking(AskRanking(season=season)))

    async def run(self) -> None:
        await self._rankings.serve()

    async def reload(self) -> None:
        await super().reload()
        self._rankings.forget()

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        blocks: list[d.Block] = []
        if ranking := self._rankings.get(key):
            grid = ranking_grid(ranking.rows, ranking.by, self._source.viewer)
            blocks.append(grid if ranking.rows else d.text(_("Nobody yet"), kind="quiet"))
        return (d.Panel(f"{_('Ranking')} · {key}", tuple(blocks)),)

    def load(self, db: Database) -> None:
        self._games = games_by_season(db)
        self._seasons = all_seasons(db)[::-1]

    def show(self) -> d.Display:
        intro = _("A season lasts until the next begins. Its ranking and its ratings start afresh.")
        if not self._seasons:
            body = (EmptyState(_("No season yet"), f"{_('The ranking is that of all time.')} {intro}"),)
            return d.Display(
                where="page", title=_("Seasons"), body=body, actions=(d.main_action(_("new season"), self._start),)
            )
        names = [season.name for season in self._seasons]
        warning = _(
            "Its games stay, and go to the season before it. To get it back, start it again with its first day."
        )
        actions = (
            *d.row_actions("ranking", _("ranking"), self._show_ranking, names),
            d.Action("new", _("new season"), self._start, "tool", keys="n", brief=_("new")),
            *d.row_actions("rename", _("rename"), self._rename, names, "row", keys="r"),
            *d.row_actions("remove", _("remove"), self._remove, names[:1], "row", keys="d delete", warning=warning),
        )
        columns = (d.Column(_("season"), numeric=False), d.Column(_("first day"), numeric=False), d.Column(_("games")))
        rows = tuple(
            d.Row(d.cells(one.name, short_date(one.began)[:10], self._games.get(one.number, 0)), one.name)
            for one in self._seasons
        )
        grid = d.Grid(columns, rows, action="ranking", long=True)
        return d.Display(
            where="page", title=_("Seasons"), body=(grid,), actions=actions, prompt=(Line(intro, "quiet"),)
        )

    async def _show_ranking(self, name: str) -> None:
        await show_ranking(self.user, self._source, name)

    async def _start(self) -> None:
        def start(db: Database, name: str, day: str) -> None:
            start_season(db, name, "" if day.strip() == fields[1].value else day)

        intro = _("It begins now. With an earlier first day, it also gets the games since then.")
        fields = [
            d.Field(_("Name"), most=MOST_CHARACTERS),
            d.Field(_("First day"), date.today().isoformat(), most=40),
        ]
        if await self.change_by_form(_("New season"), intro, fields, start):
            self.report(_("The season {name} has begun.").format(name=self._seasons[0].name))

    async def _rename(self, name: str) -> None:
        fields = [d.Field(_("Name"), name, most=MOST_CHARACTERS)]
        await self.change_by_form(
            _("Rename {name}").format(name=name), "", fields, lambda db, new: rename_season(db, name, new)
        )

    async def _remove(self, name: str) -> None:
        await self.change(remove_latest_season, name)
        self.report(_("The season {name} is removed.").format(name=name))
