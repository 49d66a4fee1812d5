"""The player's past games, with a chart of their form."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from textual.geometry import Region

from zv.game.record import Record
from zv.store.history import History, PastGame
from zv.store.record_files import save_record
from zv.tui.canvas import Canvas
from zv.tui.keys import Key
from zv.tui.screens.form import Blank, Form
from zv.tui.screens.menu_page import MenuPage
from zv.tui.screens.page import Places
from zv.tui.screens.replay import ReplayScreen
from zv.tui.widgets.chart import Series, draw_lines
from zv.tui.widgets.menu import Row
from zv.words.language import _, with_own_decimals
from zv.words.paths import typed_path

_FORM_GAMES = 30


def short_date(date: str | None) -> str:
    try:
        return datetime.fromisoformat(date or "").astimezone().strftime("%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return _("no date").ljust(16)


def read_history(folder: Path) -> list[PastGame]:
    with History(folder) as history:
        return history.games(limit=10_000)


class HistoryScreen(MenuPage[None]):
    def __init__(self, games: Sequence[PastGame]) -> None:
        super().__init__()
        self.games = games
        own = [game.totals[game.seat] / game.rounds for game in games if game.seat is not None]
        self.form = own[:_FORM_GAMES][::-1]
        self._rows = [self._row(game) for game in games]

    def heading(self) -> str:
        return _("Your games")

    def rows(self) -> Sequence[Row]:
        return self._rows or [Row(_("No games yet. Each game that you play is kept here."), self.close)]

    def keys(self) -> list[Key]:
        return (
            [*self.menu.keys(_("replay")), Key("e", self._export, "E", _("export"))] if self.games else super().keys()
        )

    def places(self, width: int, height: int) -> Places:
        chart = self._chart(width, height)
        top = chart.bottom + bool(chart.height)
        return {self.menu: Region(chart.x, top, chart.width, height - top - 4)}

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if (chart := self._chart(canvas.width, canvas.height)).height:
            series = [Series(with_own_decimals(f"{self.form[-1]:.1f}"), self.form, "accent")]
            draw_lines(canvas, chart, series, _("your score per round in your latest games"), first=1)

    def _chart(self, width: int, height: int) -> Region:
        inner = min(width - 2, 100)
        return Region((width - inner) // 2, 2, inner, height // 3 if len(self.form) > 1 else 0)

    def _row(self, game: PastGame) -> Row:
        if not game.winners:
            outcome = _("unfinished")
        elif game.seat is None:
            outcome = ""
        elif game.seat in game.winners:
            outcome = _("won")
        else:
            place = 1 + sum(total > game.totals[game.seat] for total in game.totals)
            outcome = _("place {place} of {players}").format(place=place, players=len(game.players))
        ranked = sorted(zip(game.players, game.totals, strict=True), key=lambda pair: -pair[1])
        scores = ", ".join(f"{name} {total}" for name, total in ranked)
        ink = "good" if game.seat in game.winners else ""
        return Row(f"{short_date(game.date)}  {outcome}", partial(self._replay, game), scores, note=scores, ink=ink)

    def _load(self, game: PastGame) -> Record:
        with History(self.app.folder) as history:
            return history.record(game.id)

    async def _replay(self, game: PastGame) -> None:
        await self.app.open(ReplayScreen(await asyncio.to_thread(self._load, game), game.seat))

    async def _export(self) -> None:
        record = await asyncio.to_thread(self._load, self.games[self.menu.cursor])

        def save(folder: str) -> None:
            typed = folder.strip().strip("\"'")
            path = save_record(record, typed_path(typed))
            self.notice = (_("Saved as {path}").format(path=path), "good")

        await self.app.open(Form(_("Export this game"), "", [Blank(_("Folder"), str(Path.cwd()))], save))
