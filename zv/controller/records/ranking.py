"""The ranking, and the page of one of its players."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from zv.controller.client.host_session import HostSession
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.score_grids import ordinal
from zv.controller.records.account import AccountPage
from zv.controller.records.history import GameList
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.game.ranking import GameSummary, PlayerPage, RankingRow
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.words.language import N_, _, ngettext, with_own_decimals
from zv.words.plain import name_key

_TYPES = {
    "wins": (N_("games won"), ".0f"),
    "win-rate": (N_("win %"), ".0%"),
    "exact-rate": (N_("exact bid %"), ".0%"),
    "average": (N_("score per round"), ".2f"),
    "best": (N_("best game"), ".0f"),
    "rating": (N_("skill rating"), ".1f"),
}
_PERIODS = {
    "all": N_("all time"),
    "year": N_("past year"),
    "month": N_("past month"),
    "week": N_("past week"),
    "day": N_("past day"),
}


class HostRanking:
    def __init__(self, session: HostSession) -> None:
        self._query = session.query
        self.record = session.fetch_record
        self.viewer = session.client.account or ""
        self.has_profiles = session.client.can("profiles")

    async def ranking(self, query: m.AskRanking) -> m.Ranking:
        return await self._query(query, m.Ranking)

    async def profile(self, name: str) -> PlayerPage:
        return (await self._query(m.AskProfile(name), m.Profile)).page


class LocalRanking:
    has_profiles = True

    def __init__(self, folder: Path, viewer: str) -> None:
        self._folder = folder
        self.viewer = viewer

    async def ranking(self, query: m.AskRanking) -> m.Ranking:
        from zv.store.ranking.ranking import local_ranking
        from zv.store.ranking.seasons import season_names

        rows = await asyncio.to_thread(
            local_ranking, self._folder, query.by, query.period, query.game, query.bots, query.season
        )
        return m.Ranking(
            query.by, tuple(rows), query.season, tuple(await asyncio.to_thread(season_names, self._folder))
        )

    async def profile(self, name: str) -> PlayerPage:
        from zv.store.ranking.players import player_page

        return await asyncio.to_thread(player_page, self._folder, name, self.viewer)

    async def record(self, game: str) -> Record:
        from zv.store.ranking.players import game_record

        return await asyncio.to_thread(game_record, self._folder, game)


RankingSource = HostRanking | LocalRanking
"""Both have a `viewer`, `has_profiles`, and the same three ways to ask."""


async def show_host_ranking(session: HostSession) -> None:
    """Show a host's ranking. Someone without an account is first invited to make one."""
    if session.client.account is None:
        await session.user.open(AccountPage(session))
    if session.client.account:
        await show_ranking(session.user, HostRanking(session))


async def show_ranking(user: User, source: RankingSource, season: str | None = None) -> None:
    """Show the ranking of a season. By default that is the present one, or all time if there are no seasons."""
    query = m.AskRanking(season=season)
    if (reply := await source.ranking(query)).seasons and not season:
        reply = await source.ranking(query := replace(query, season=reply.seasons[-1]))
    await user.open(RankingPage(user, source, query, reply))


class RankingPage(Page[None]):
    def __init__(self, user: User, source: RankingSource, query: m.AskRanking, reply: m.Ranking) -> None:
        super().__init__(user)
        self.source = source
        self.query = query
        self.reply = reply

    def show(self) -> d.Display:
        query, rows = self.query, self.reply.rows
        own = next((row for row in rows if name_key(row.name) == name_key(self.source.viewer)), None)
        games = {"all": _("all games")} | {key: _(name) for key, name in rulebook.PRESET_NAMES.items()}
        types = {key: _(name) for key, (name, _format) in _TYPES.items()}
        periods = {key: _(name) for key, name in _PERIODS.items()}
        actions = [
            self._filter("by", _("Type"), "right t", types, query.by),
            self._filter("period", _("Period"), "p", periods, query.period),
            self._filter("game", _("Game"), "g", games, query.game),
            self._filter("bots", _("Against bots"), "b", {0: _("left out"), 1: _("counted")}, int(query.bots)),
        ]
        if seasons := self.reply.seasons:
            named = {season: season for season in reversed(seasons)} | {"": _("all seasons")}
            actions.append(self._filter("season", _("Season"), "s", named, query.season or ""))
        if not rows:
            nobody = _("Nobody yet. Games count for players who are signed in, and played against other people.")
            return d.Display(where="page", title=_("Ranking"), body=(d.text(nobody),), actions=tuple(actions))
        if self.source.has_profiles:
            actions += d.row_actions("player", _("player"), self._show_player, [row.name for row in rows])
        columns = (d.Column(_("place")), d.Column(_("player"), numeric=False), d.Column(_("games played")))
        lines = tuple(self._row(row, own) for row in rows)
        grid = d.Grid((*columns, d.Column(types[query.by])), lines, action="player", long=True)
        return d.Display(where="page", title=_("Ranking"), body=(grid,), actions=tuple(actions))

    def _row(self, row: RankingRow, own: RankingRow | None) -> d.Row:
        line = d.cells(row.rank or "–", row.name, row.games, self._value(row))
        return d.Row(line, row.name, own=row is own, note=self._compared(row, own))

    def _filter(self, field: str, label: str, keys: str, labels: dict[Any, str], chosen: str | int) -> d.Action:
        return d.selector(field, label, partial(self._choose, field), labels, chosen, group="tool", keys=keys)

    async def _choose(self, field: str, value: str | int) -> None:
        query = replace(self.query, **{field: bool(value) if field == "bots" else value or None})
        try:
            self.reply = await self.source.ranking(query)
        except Refusal as refusal:
            if refusal.code == "unknown_season":  # it was renamed or removed while this page was open
                await self._choose("season", "")
            raise
        self.query = query

    async def _show_player(self, name: str) -> None:
        await self.user.open(ProfilePage(self.user, self.source, await self.source.profile(name)))

    def _figure(self, value: float, sign: str = "") -> str:
        return with_own_decimals(format(value, sign + _TYPES[self.query.by][1]))

    def _value(self, row: RankingRow) -> Line:
        if row.value is not None or not row.missing:
            return Line("–" if row.value is None else self._figure(row.value), "strong")
        if self.query.by == "exact-rate":
            words = ngettext("{count} more round", "{count} more rounds", row.missing)
        else:
            words = ngettext("{count} more game", "{count} more games", row.missing)
        return Line(words.format(count=row.missing), "quiet")

    def _compared(self, row: RankingRow, own: RankingRow | None) -> str:
        if row is own or row.value is None:
            return ""
        if own is None or own.value is None:
            return _("you: no score yet")
        difference = self._figure(own.value - row.value, "+")
        return _("you: {own} ({difference})").format(own=self._figure(own.value), difference=difference)


class ProfilePage(GameList[GameSummary]):
    def __init__(self, user: User, source: RankingSource, player: PlayerPage) -> None:
        super().__init__(user, player.games, source.record)
        self.player = player
        self.own = name_key(player.name) == name_key(source.viewer)

    def title(self) -> str:
        return self.player.name

    def above(self) -> list[d.Block]:
        rating = "–" if self.player.rating is None else with_own_decimals(f"{self.player.rating:.1f}")
        places = " ".join(map(ordinal, self.player.form)) or "–"
        facts = [d.Fact(_("Skill rating"), rating, "strong"), d.Fact(_("Latest places"), places)]
        if versus := self.player.versus:
            words = _("{ahead} ahead of you, {level} level, {behind} behind")
            facts.append(d.Fact(_("Against you"), words.format(**asdict(versus))))
        return [d.FactList(tuple(facts))]
