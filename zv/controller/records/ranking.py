"""The ranking, and the page of one of its players."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession
from zv.controller.core.user import Page, User
from zv.controller.display import score_grids
from zv.controller.display.display import (
    Action,
    Column,
    Display,
    Fact,
    FactList,
    Grid,
    Option,
    Row,
    cells,
    options,
    text,
)
from zv.controller.learn.replay import Replay
from zv.controller.records.account import AccountPage
from zv.controller.records.history import games_grid
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.game.ranking import PlayerPage, RankingRow
from zv.game.record import Record
from zv.game.record_json import record_from_dict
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


class RankingSource(Protocol):
    viewer: str
    has_profiles: bool

    async def ranking(self, ask: m.AskRanking) -> m.Ranking: ...
    async def profile(self, name: str) -> PlayerPage: ...
    async def record(self, game: str) -> Record: ...


class HostRanking:
    def __init__(self, session: HostSession) -> None:
        self._ask, self.viewer = session.ask, session.client.account or ""
        self.has_profiles = session.client.can("profiles")

    async def ranking(self, ask: m.AskRanking) -> m.Ranking:
        return await self._ask(ask, m.Ranking)

    async def profile(self, name: str) -> PlayerPage:
        return (await self._ask(m.AskProfile(name), m.Profile)).page

    async def record(self, game: str) -> Record:
        return record_from_dict((await self._ask(m.AskRecord(game), m.GameRecord)).record)


class LocalRanking:
    has_profiles = True

    def __init__(self, folder: Path, viewer: str) -> None:
        self._folder, self.viewer = folder, viewer

    async def ranking(self, ask: m.AskRanking) -> m.Ranking:
        from zv.store.ranking.ranking import local_ranking
        from zv.store.ranking.seasons import season_names

        rows = await asyncio.to_thread(local_ranking, self._folder, ask.by, ask.period, ask.game, ask.bots, ask.season)
        return m.Ranking(ask.by, tuple(rows), ask.season, tuple(await asyncio.to_thread(season_names, self._folder)))

    async def profile(self, name: str) -> PlayerPage:
        from zv.store.ranking.players import player_page

        return await asyncio.to_thread(player_page, self._folder, name, self.viewer)

    async def record(self, game: str) -> Record:
        from zv.store.ranking.players import game_record

        return await asyncio.to_thread(game_record, self._folder, game)


async def show_host_ranking(session: HostSession) -> None:
    """Someone without an account is first invited to make one."""
    if session.client.account is None:
        await session.user.open(AccountPage(session))
    if session.client.account:
        await show_ranking(session.user, HostRanking(session))


async def show_ranking(user: User, source: RankingSource) -> None:
    """Of the present season, if there are any."""
    ask = m.AskRanking()
    if (reply := await source.ranking(ask)).seasons:
        reply = await source.ranking(ask := replace(ask, season=reply.seasons[-1]))
    await user.open(RankingPage(user, source, ask, reply))


class RankingPage(Page[None]):
    def __init__(self, user: User, source: RankingSource, ask: m.AskRanking, reply: m.Ranking) -> None:
        super().__init__(user)
        self.source, self.ask, self.reply = source, ask, reply

    def show(self) -> Display:
        ask, rows = self.ask, self.reply.rows
        own = next((row for row in rows if name_key(row.name) == name_key(self.source.viewer)), None)
        games = {"all": _("all games")} | {key: _(name) for key, name in rulebook.PRESET_NAMES.items()}
        actions = [
            self._selector("by", _("Type"), {key: _(name) for key, (name, _kind) in _TYPES.items()}, ask.by),
            self._selector("period", _("Period"), {key: _(name) for key, name in _PERIODS.items()}, ask.period),
            self._selector("game", _("Game"), games, ask.game),
            self._selector("bots", _("Against bots"), {0: _("left out"), 1: _("counted")}, int(ask.bots)),
        ]
        if seasons := self.reply.seasons:
            named = {season: season for season in reversed(seasons)} | {"": _("all seasons")}
            actions.append(self._selector("season", _("Season"), named, ask.season or ""))
        if not rows:
            nobody = _("Nobody yet. Games count for players who are signed in, and played against other people.")
            return Display(where="page", title=_("Ranking"), body=(text(nobody),), actions=tuple(actions))
        if self.source.has_profiles:
            players = tuple(Option(row.name, row.name) for row in rows)
            actions.append(Action("player", _("player"), self._show_player, "part", options=players))
        columns = (Column(_("place")), Column(_("player"), numeric=False), Column(_("games played")))
        lines = (
            Row(
                cells(row.rank or "–", row.name, row.games, self._value(row)),
                key=row.name,
                own=row is own,
                note=self._beside(row, own),
            )
            for row in rows
        )
        grid = Grid((*columns, Column(_(_TYPES[ask.by][0]))), tuple(lines), action="player", long=True)
        return Display(where="page", title=_("Ranking"), body=(grid,), actions=tuple(actions))

    def _selector(self, key: str, label: str, labels: dict[Any, str], chosen: str | int) -> Action:
        return Action(key, label, partial(self._choose, key), "tool", options=options(labels), chosen=chosen)

    async def _choose(self, key: str, value: str | int) -> None:
        ask = replace(self.ask, **{key: bool(value) if key == "bots" else value or None})
        self.reply, self.ask = await self.source.ranking(ask), ask

    async def _show_player(self, name: str) -> None:
        await self.user.open(Player(self.user, self.source, await self.source.profile(name)))

    def _figure(self, value: float, sign: str = "") -> str:
        return with_own_decimals(format(value, sign + _TYPES[self.ask.by][1]))

    def _value(self, row: RankingRow) -> Line:
        if row.value is not None or not row.missing:
            return Line("–" if row.value is None else self._figure(row.value), "strong")
        if self.ask.by == "exact-rate":
            words = ngettext("{count} more round", "{count} more rounds", row.missing)
        else:
            words = ngettext("{count} more game", "{count} more games", row.missing)
        return Line(words.format(count=row.missing), "quiet")

    def _beside(self, row: RankingRow, own: RankingRow | None) -> str:
        if row is own or row.value is None:
            return ""
        if own is None or own.value is None:
            return _("you: no score yet")
        difference = self._figure(own.value - row.value, "+")
        return _("you: {own} ({difference})").format(own=self._figure(own.value), difference=difference)


class Player(Page[None]):
    def __init__(self, user: User, source: RankingSource, page: PlayerPage) -> None:
        super().__init__(user)
        self.source, self.page = source, page

    def show(self) -> Display:
        page = self.page
        facts = [
            Fact(_("Skill rating"), "–" if page.rating is None else with_own_decimals(f"{page.rating:.1f}"), "strong"),
            Fact(_("Latest places"), " ".join(map(score_grids.ordinal, page.form)) or "–"),
        ]
        if versus := page.versus:
            words = _("{ahead} ahead of you, {level} level, {behind} behind")
            facts.append(
                Fact(_("Against you"), words.format(ahead=versus.ahead, level=versus.level, behind=versus.behind))
            )
        replays = tuple(Option(game.id, "") for game in page.games if game.has_record)
        actions = (Action("replay", _("replay"), self._replay, "part", options=replays),) if replays else ()
        return Display(
            where="page", title=page.name, body=(FactList(tuple(facts)), games_grid(page.games)), actions=actions
        )

    async def _replay(self, id: str) -> None:
        seat = next(game.seat for game in self.page.games if game.id == id)
        own = name_key(self.page.name) == name_key(self.source.viewer)
        await self.user.open(Replay(self.user, await self.source.record(id), seat, own=own))
