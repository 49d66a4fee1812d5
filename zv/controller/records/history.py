"""Lists of finished games, each of which leads to its replay: those on this machine, and those at a host."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form
from zv.controller.core.lookup import Lookup
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import EmptyState
from zv.controller.display.score_grids import Sheet, ordinal, places_grid, signed, totals_chart
from zv.controller.learn.replay import Replay
from zv.controller.text.lines import Line
from zv.game.ranking import GameSummary
from zv.game.record import Record, final_state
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


async def show_history(user: User, play: Callable[[], Awaitable[object]] | None = None) -> None:
    page = OwnGames(user, play)
    await page.read()
    await user.open(page)


async def own_record(user: User, id: str) -> Record:
    def read() -> Record:
        with History(user.folder) as history:
            return history.record(id)

    return await asyncio.to_thread(read)


async def show_games_at_host(session: HostSession) -> None:
    games = (await session.query(m.AskGames(), m.Games)).games
    await session.user.open(GameList(session.user, games, session.fetch_record))


class GameList(Page[None], Generic[G]):
    """A list of one player's games, each leading to its replay. Subclasses override the title, figures and tools."""

    own = True
    """The player whose games these are is the reader."""

    def __init__(self, user: User, games: Sequence[G], load: Callable[[str], Awaitable[Record]]) -> None:
        super().__init__(user)
        self.games = games
        self.load = load
        self._sheets = Lookup(user, self._sheet_of)

    def title(self) -> str:
        return _("Your games")

    def beside(self) -> tuple[d.Panel, ...]:
        return ()

    def figure_titles(self) -> Sequence[str]:
        return [_("rating")]

    def figures(self, game: G) -> Sequence[str]:
        return ["" if game.rating_change is None else signed(game.rating_change)]

    def date_of(self, game: G) -> str:
        return short_date(game.played)

    def tools(self, recorded: list[str]) -> list[d.Action]:
        return []

    async def run(self) -> None:
        await self._sheets.serve()

    def show(self) -> d.Display:
        if not self.games:
            nothing = EmptyState(_("No games yet"), _("Each game is kept here, to replay and to review."))
            return d.Display(where="page", title=self.title(), body=(nothing,), actions=tuple(self.tools([])))
        recorded = [game.id for game in self.games if game.has_record]
        played = [game.id for game in self.games if game.has_record and game.seat is not None]
        actions = (
            *d.row_actions("replay", _("replay"), self.replay, recorded),
            *d.row_actions("review", _("review"), partial(self.replay, review=True), played, "row", keys="r"),
            *self.tools(recorded),
        )
        columns = (
            d.Column(_("date"), numeric=False),
            d.Column(_("result"), numeric=False),
            *(d.Column(title, spare=1) for title in self.figure_titles()),
            d.Column(_("totals"), numeric=False, spare=2),
        )
        grid = d.Grid(columns, tuple(map(self._row, self.games)), action="replay", long=True)
        return d.Display(where="page", title=self.title(), body=(grid,), aside=self.beside(), actions=actions)

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        game = next(game for game in self.games if game.id == key)
        places = places_grid(game.players, game.totals, game.seat, finished=is_finished(game))
        panels = [d.Panel(_("The game of {date}").format(date=self.date_of(game)), (places,))]
        if game.has_record and (sheet := self._sheets.get(key)):
            panels += totals_chart(sheet, game.players, optional=True)
        return tuple(panels)

    async def replay(self, id: str, *, review: bool = False) -> None:
        seat = next(game.seat for game in self.games if game.id == id)
        record = await self.load(id)
        await self.user.open(Replay(self.user, record, seat, own=self.own and seat is not None, review=review))

    async def _sheet_of(self, id: str) -> Sheet:
        return (await asyncio.to_thread(final_state, await self.load(id))).sheet

    def _row(self, game: G) -> d.Row:
        totals = Line(result_line(game.players, game.totals), "quiet")
        return d.Row(d.cells(self.date_of(game), result_of(game), *self.figures(game), totals), game.id)


class OwnGames(GameList[OwnGame]):
    """This machine's history, which also knows how accurate the play was."""

    def __init__(self, user: User, play: Callable[[], Awaitable[object]] | None = None) -> None:
        """`play` starts a game, as the first step while there are none."""
        super().__init__(user, (), partial(own_record, user))
        self._play = play
        self._limit = _AT_A_TIME

    async def read(self, more: int = 0) -> None:
        def games() -> list[OwnGame]:
            with History(self.user.folder) as history:
                return history.games(self._limit)

        self._limit += more
        self.games = await asyncio.to_thread(games)

    def beside(self) -> tuple[d.Panel, ...]:
        return form_chart(self.games)

    def figure_titles(self) -> Sequence[str]:
        return [_("bid accuracy"), _("card accuracy")]

    def figures(self, game: OwnGame) -> Sequence[str]:
        return ["" if share is None else f"{share:.0%}" for share in (game.bid_accuracy, game.card_accuracy)]

    def date_of(self, game: OwnGame) -> str:
        return short_date(game.date)

    def tools(self, recorded: list[str]) -> list[d.Action]:
        actions = list(d.row_actions("export", _("export"), self._export, recorded, "row", keys="e"))
        if len(self.games) == self._limit:
            actions.append(d.Action("older", _("older games"), lambda: self.read(_AT_A_TIME), "tool", keys="o"))
        if not self.games and self._play:
            actions.append(d.main_action(_("play against bots"), self._play_first))
        return actions

    async def _play_first(self) -> None:
        assert self._play is not None
        await self._play()
        await self.read()

    async def replay(self, id: str, *, review: bool = False) -> None:
        await super().replay(id, review=review)
        await self.read()  # a review may have added the game's accuracy

    async def _export(self, id: str) -> None:
        record = await self.load(id)
        await ask_folder(self, _("Export this game"), lambda folder: save_record(record, folder))


def form_chart(games: Sequence[OwnGame]) -> tuple[d.Panel, ...]:
    """A chart of the accuracy, once two games have been reviewed; until then, one of the score."""
    reviewed = [game for game in games if None not in (game.bid_accuracy, game.card_accuracy)][:_CHARTED][::-1]
    if len(reviewed) > 1:
        bids = d.Series(_("bids"), tuple(100 * (game.bid_accuracy or 0) for game in reviewed), 0)
        cards = d.Series(_("cards"), tuple(100 * (game.card_accuracy or 0) for game in reviewed), 1)
        return (d.Panel(_("Your accuracy in %, game by game"), (d.Chart((bids, cards), numbered=False),)),)
    form = [game.totals[game.seat] / game.rounds for game in games if game.seat is not None and game.rounds]
    chart = d.Chart((d.Series(_("you"), tuple(form[:_CHARTED][::-1])),), numbered=False)
    return (d.Panel(_("Your score per round, game by game"), (chart,)),) if len(form) > 1 else ()


def is_finished(game: GameSummary) -> bool:
    return game.finished if isinstance(game, OwnGame) else game.place is not None


def result_of(game: GameSummary) -> Line:
    if game.place is None and is_finished(game):  # the reader did not play in it
        return Line(_("imported") if game.has_record else _("on paper"), "quiet")
    if game.place is None:
        return Line(_("unfinished"), "quiet")
    if game.place == 1:
        return Line(_("won"), "good")
    return Line(_("{place} of {players}").format(place=ordinal(game.place), players=len(game.players)))
