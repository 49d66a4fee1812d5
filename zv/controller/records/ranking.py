"""The page of the ranking, from a host or from this machine."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession
from zv.controller.core.lookup import Lookup
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import EmptyState
from zv.controller.display.score_grids import ordinal
from zv.controller.records.account import AccountPage
from zv.controller.records.profile import ProfilePage, profile_preview
from zv.controller.records.ranking_grid import COLUMNS, ranking_grid
from zv.controller.text import rulebook
from zv.game.ranking import PlayerPage
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.words.language import N_, _
from zv.words.plain import name_key

Tools = Callable[[], Sequence[d.Action]]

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


async def show_ranking(user: User, source: RankingSource, season: str | None = None, tools: Tools = tuple) -> None:
    """Show the ranking of a season. By default that is the present one, or all time if there are no seasons.

    The first of the `tools` is proposed while the ranking is empty.
    """
    query = m.AskRanking(season=season)
    if (reply := await source.ranking(query)).seasons and not season:
        reply = await source.ranking(query := replace(query, season=reply.seasons[-1]))
    await user.open(RankingPage(user, source, query, reply, tools))


async def show_profile(user: User, source: RankingSource, name: str) -> None:
    own = name_key(name) == name_key(source.viewer)
    await user.open(ProfilePage(user, await source.profile(name), source.record, own=own))


class RankingPage(Page[None]):
    def __init__(self, user: User, source: RankingSource, query: m.AskRanking, reply: m.Ranking, tools: Tools) -> None:
        super().__init__(user)
        self.source = source
        self.query = query
        self.reply = reply
        self._tools = tools
        self._profiles = Lookup(user, source.profile)

    async def run(self) -> None:
        await self._profiles.serve()

    def show(self) -> d.Display:
        rows, tools = self.reply.rows, list(self._tools())
        actions = [*self._filters(), *tools]
        if not rows:
            words = _("Games count for players who are signed in, and played against other people.")
            actions += [d.main_action(one.label, one.run) for one in tools[:1]]
            body: d.Block = EmptyState(_("Nobody yet"), words)
        else:
            if self.source.has_profiles:
                show = partial(show_profile, self.user, self.source)
                actions += d.row_actions("player", _("player"), show, [row.name for row in rows])
            body = ranking_grid(rows, self.query.by, self.source.viewer, action="player", sorter="by")
        return d.Display(where="page", title=_("Ranking"), body=(body,), actions=tuple(actions))

    def preview(self, key: str) -> tuple[d.Panel, ...] | None:
        if not self.source.has_profiles:
            return None
        rank, count = next(row.rank for row in self.reply.rows if row.name == key), len(self.reply.rows)
        place = _("{place} of {players}").format(place=ordinal(rank), players=count) if rank else ""
        return profile_preview(", ".join(filter(None, (key, place))), self._profiles.get(key))

    def _filters(self) -> list[d.Action]:
        query = self.query
        games = {"all": _("all games")} | {key: _(name) for key, name in rulebook.PRESET_NAMES.items()}
        types = {key: _(column.name) for key, column in COLUMNS.items()}
        periods = {key: _(name) for key, name in _PERIODS.items()}
        actions = [
            self._filter("by", _("Type"), "t", types, query.by),
            self._filter("period", _("Period"), "p", periods, query.period),
            self._filter("game", _("Game"), "g", games, query.game),
            self._filter("bots", _("Against bots"), "b", {0: _("left out"), 1: _("counted")}, int(query.bots)),
        ]
        if seasons := self.reply.seasons:
            named = {season: season for season in reversed(seasons)} | {"": _("all seasons")}
            actions.append(self._filter("season", _("Season"), "s", named, query.season or ""))
        return actions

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
