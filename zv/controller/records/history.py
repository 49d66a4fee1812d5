"""Lists of finished games, each of which leads to its replay: those on this machine, and those at a host."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.score_grids import ordinal, signed
from zv.controller.learn.replay import Replay
from zv.controller.text.lines import Line
from zv.game.ranking import GameSummary
from zv.game.record import Record
from zv.net import messages as m
from zv.store.games.history import History, OwnGame
from zv.store.games.outcome import result_line
from zv.store.games.record_files import save_record
from zv.words.dates import short_date
from zv.words.language import _
from zv.words.paths import typed_path

G = TypeVar("G", bound=GameSummary)

_CHARTED = 20
_AT_A_TIME = 200


async def ask_folder(page: Page[None], title: str, save: Callable[[Path], Path]) -> None:
    async def submit(folder: str) -> None:
        path = await asyncio.to_thread(save, typed_path(folder.strip().strip("\"'")))
        page.say(_("Saved as {path}").format(path=path), "good", stays=True)

    await page.user.open(Form(page.user, title, "", [d.Field(_("Folder"), str(Path.cwd()), most=1000)], submit))


async def show_history(user: User) -> None:
    page = OwnGames(user)
    await page.read()
    await user.open(page)


async def show_games_at_host(session: HostSession) -> None:
    games = (await session.query(m.AskGames(), m.Games)).games
    await session.user.open(GameList(session.user, games, session.fetch_record))


class GameList(Page[None], Generic[G]):
    """A list of one player's games, each leading to its replay. Subclasses override the title, figure and tools."""

    own = True
    """The player whose games these are is the reader."""

    def __init__(self, user: User, games: Sequence[G], load: Callable[[str], Awaitable[Record]]) -> None:
        super().__init__(user)
        self.games = games
        self.load = load

    def title(self) -> str:
        return _("Your games")

    def above(self) -> list[d.Block]:
        return []

    def figure_title(self) -> str:
        return _("rating")

    def describe(self, game: G) -> tuple[str, Line, str]:
        """A game's date, result and figure."""
        return short_date(game.played), _result(game), "" if game.rating_change is None else signed(game.rating_change)

    def tools(self, recorded: list[str]) -> list[d.Action]:
        return []

    def show(self) -> d.Display:
        recorded = [game.id for game in self.games if game.has_record]
        actions = (*d.row_actions("replay", _("replay"), self.replay, recorded), *self.tools(recorded))
        date, result, totals = (d.Column(title, numeric=False) for title in (_("date"), _("result"), _("totals")))
        columns = date, result, d.Column(self.figure_title()), totals
        above = self.above()
        body = (*above, d.Grid(columns, tuple(map(self._row, self.games)), action="replay", long=True))
        if not self.games and not above:
            body = (d.text(_("No games yet. Each game that you play is kept here.")),)
        return d.Display(where="page", title=self.title(), body=body, actions=actions)

    async def replay(self, id: str) -> None:
        seat = next(game.seat for game in self.games if game.id == id)
        await self.user.open(Replay(self.user, await self.load(id), seat, own=self.own and seat is not None))

    def _row(self, game: G) -> d.Row:
        totals = result_line(game.players, game.totals)
        return d.Row(d.cells(*self.describe(game), Line(totals, "quiet")), game.id, note=totals)


class OwnGames(GameList[OwnGame]):
    """This machine's history, which also knows how accurate the play was."""

    def __init__(self, user: User) -> None:
        super().__init__(user, (), lambda id: asyncio.to_thread(self._record, id))
        self._limit = _AT_A_TIME

    async def read(self, more: int = 0) -> None:
        def games() -> list[OwnGame]:
            with History(self.user.folder) as history:
                return history.games(self._limit)

        self._limit += more
        self.games = await asyncio.to_thread(games)

    def above(self) -> list[d.Block]:
        """A chart of the accuracy, once two games have been reviewed; until then, one of the score."""
        reviewed = [game for game in self.games if None not in (game.bid_accuracy, game.card_accuracy)][:_CHARTED][::-1]
        if len(reviewed) > 1:
            bids = d.Series(_("bids"), tuple(100 * (game.bid_accuracy or 0) for game in reviewed), 0)
            cards = d.Series(_("cards"), tuple(100 * (game.card_accuracy or 0) for game in reviewed), 1)
            return [d.Chart(_("accuracy in %, in your latest reviewed games"), (bids, cards))]
        form = [game.totals[game.seat] / game.rounds for game in self.games if game.seat is not None and game.rounds]
        series = d.Series(_("you"), tuple(form[:_CHARTED][::-1]))
        return [d.Chart(_("your score per round in your latest games"), (series,))] if len(form) > 1 else []

    def figure_title(self) -> str:
        return _("accuracy")

    def describe(self, game: OwnGame) -> tuple[str, Line, str]:
        result = _result(game)
        if game.finished and game.seat is None:
            result = Line("" if game.has_record else _("on paper"), "quiet")
        accuracy = " ".join(f"{share:.0%}" for share in (game.bid_accuracy, game.card_accuracy) if share is not None)
        return short_date(game.date), result, accuracy

    def tools(self, recorded: list[str]) -> list[d.Action]:
        actions = list(d.row_actions("export", _("export"), self._export, recorded, "row", keys="e"))
        if len(self.games) == self._limit:
            actions.append(d.Action("older", _("older games"), lambda: self.read(_AT_A_TIME), "tool", keys="o"))
        return actions

    async def replay(self, id: str) -> None:
        await super().replay(id)
        await self.read()  # a review may have added the game's accuracy

    def _record(self, id: str) -> Record:
        with History(self.user.folder) as history:
            return history.record(id)

    async def _export(self, id: str) -> None:
        record = await self.load(id)
        await ask_folder(self, _("Export this game"), lambda folder: save_record(record, folder))


def _result(game: GameSummary) -> Line:
    if game.place is None:
        return Line(_("unfinished"), "quiet")
    if game.place == 1:
        return Line(_("won"), "good")
    return Line(_("{place} of {players}").format(place=ordinal(game.place), players=len(game.players)))
