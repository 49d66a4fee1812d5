"""The ranking. Pointing at a score shows the player's own beside it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, get_args

import msgspec
from msgspec.structs import replace
from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.client import Client
from zv.tui import rulebook
from zv.tui.canvas import Canvas
from zv.tui.keys import Key
from zv.tui.screens.account import AccountMenu
from zv.tui.screens.page import Page, Places
from zv.tui.widgets.menu import Menu, Row, turned
from zv.words.language import N_, _, ngettext, with_own_decimals
from zv.words.plain import MOST_NAME, name_key

if TYPE_CHECKING:
    from zv.tui.app import ZvApp

Fetch = Callable[[m.AskRanking], Awaitable[Sequence[m.RankingRow]]]

_TYPES = {
    "wins": N_("games won"),
    "win-rate": N_("win %"),
    "exact-rate": N_("exact bid %"),
    "average": N_("score per round"),
    "best": N_("best game"),
    "rating": N_("skill rating"),
}
_PERIODS = {
    "all": N_("all time"),
    "year": N_("past year"),
    "month": N_("past month"),
    "week": N_("past week"),
    "day": N_("past day"),
}


async def show_host_ranking(app: ZvApp, client: Client, name: str) -> None:
    """A guest is first invited to make an account."""

    async def fetch(question: m.AskRanking) -> Sequence[m.RankingRow]:
        reply = await client.request(question)
        if not isinstance(reply, m.Ranking):
            raise Refusal("bad_host")
        return reply.rows

    if client.account is None:
        await app.open(AccountMenu(client, name))
    if client.account:
        await app.open(RankingScreen(fetch, client.account, await fetch(m.AskRanking())))


async def show_own_ranking(app: ZvApp) -> None:
    from zv.store.ranking import local_ranking

    async def fetch(ask: m.AskRanking) -> Sequence[m.RankingRow]:
        rows = await asyncio.to_thread(local_ranking, app.folder, ask.by, ask.period, ask.game, ask.bots)
        return msgspec.convert(rows, list[m.RankingRow], from_attributes=True)

    await app.open(RankingScreen(fetch, app.settings.name or "", await fetch(m.AskRanking())))


class _Pointed(Menu):
    """The cursor follows the mouse."""

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (action := self.canvas.action_at(0, event.y)) and event.y != self.cursor - self.top:
            self.post_message(self.Clicked(action))


class RankingScreen(Page[None]):
    def __init__(self, fetch: Fetch, own_name: str, standings: Sequence[m.RankingRow]) -> None:
        super().__init__()
        self.fetch, self.own_key = fetch, name_key(own_name)
        self.question = m.AskRanking()
        self.menu = _Pointed(self._rows)
        self.parts = [self.menu]
        self._take(standings)

    def heading(self) -> str:
        return _("Ranking")

    def places(self, width: int, height: int) -> Places:
        inner = min(width - 2, 90)
        return {self.menu: Region((width - inner) // 2, 6, inner, height - 9)} if self.standings else {}

    def keys(self) -> list[Key]:
        return [
            Key("left", partial(self._turn, "by", -1)),
            Key("right t", partial(self._turn, "by", 1), "←→", _("type")),
            *self.menu.keys(),
            Key("p", partial(self._turn, "period", 1), "P", _("period")),
            Key("g", partial(self._turn, "game", 1), "G", _("game")),
            Key("b", partial(self._turn, "bots", 1), "B", _("bots")),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        question, inner = self.question, min(canvas.width - 2, 90)
        left = (canvas.width - inner) // 2
        selectors = (
            ("by", _("Type"), _(_TYPES[question.by])),
            ("period", _("Period"), _(_PERIODS[question.period])),
            ("game", _("Game"), _(rulebook.PRESET_NAMES[question.game]) if question.game != "all" else _("all games")),
            ("bots", _("Against bots"), _("counted") if question.bots else _("left out")),
        )
        for index, (key, label, value) in enumerate(selectors):
            x, y = left + 2 + index % 2 * (inner // 2 - 2), 2 + index // 2
            canvas.put(x, y, label, "soft")
            x += 1 + max(cell_len(other[1]) for other in selectors[index % 2 :: 2])
            end = canvas.put(canvas.put(x, y, "◄ ", "faint"), y, value, "accent" if key == "by" else "strong")
            canvas.put(end, y, " ►", "faint")
            canvas.spot(Region(x, y, 2, 1), partial(self._turn, key, -1))
            canvas.spot(Region(x + 2, y, end - x, 1), partial(self._turn, key, 1))
        if self.standings:
            canvas.line(left + 2, 5, inner - 2, self._columns("", _("player"), _("games"), _("score")), "soft")
        else:
            text = _("Nobody yet. Games count for players who are signed in, and played against other people.")
            canvas.paragraph(Region(left + 2, 7, inner - 4, 3), text, "soft", "centre")

    def _take(self, standings: Sequence[m.RankingRow]) -> None:
        self.standings = standings
        self.own = next((row for row in standings if name_key(row.name) == self.own_key), None)
        self._name_width = max([MOST_NAME // 2, *(cell_len(row.name) for row in standings)])
        self._lines = [
            Row(
                self._columns(str(row.rank or "–"), row.name, str(row.games), self._figure(row.value)),
                value=self._missing(row),
                ink="accent" if row is self.own else "",
            )
            for row in standings
        ]

    def _rows(self) -> Sequence[Row]:
        rows, at = list(self._lines), self.menu.cursor
        if at < len(rows) and not rows[at].value:
            rows[at] = rows[at]._replace(value=self._beside(self.standings[at]))
        return rows

    def _columns(self, rank: str, name: str, games: str, score: str) -> str:
        return f"{rank:>3}  {name}{' ' * (self._name_width - cell_len(name))} {games:>7} {score:>7}"

    def _figure(self, value: float | None, sign: str = "") -> str:
        kind = {"win-rate": ".0%", "exact-rate": ".0%", "average": ".2f", "rating": ".1f"}.get(self.question.by, ".0f")
        return "–" if value is None else with_own_decimals(format(value, sign + kind))

    def _missing(self, row: m.RankingRow) -> str:
        if row.value is not None or not row.missing:
            return ""
        if self.question.by == "exact-rate":
            return ngettext("{count} more round", "{count} more rounds", row.missing).format(count=row.missing)
        return ngettext("{count} more game", "{count} more games", row.missing).format(count=row.missing)

    def _beside(self, row: m.RankingRow) -> str:
        own = self.own
        if row is own:
            return _("you")
        if own is None or own.value is None or row.value is None:
            return _("you: no score yet")
        return _("you: {own} ({difference})").format(
            own=self._figure(own.value), difference=self._figure(own.value - row.value, "+")
        )

    async def _turn(self, key: str, step: int) -> None:
        options: dict[str, Sequence[object]] = {
            "by": get_args(m.RankingType),
            "period": get_args(m.Period),
            "game": ["all", *rulebook.PRESET_NAMES],
            "bots": [False, True],
        }
        question = replace(self.question, **{key: turned(options[key], getattr(self.question, key), step)})
        standings = await self.fetch(question)
        self.question = question
        self._take(standings)
