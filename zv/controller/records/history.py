"""A person's past games: on this machine, or for a phone, at this host."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form
from zv.controller.core.user import Page, User
from zv.controller.display import score_grids
from zv.controller.display.display import (
    Action,
    Block,
    Chart,
    Column,
    Display,
    Field,
    Grid,
    Option,
    Row,
    Series,
    cells,
    text,
)
from zv.controller.learn.replay import Replay
from zv.controller.text.lines import Line
from zv.game.ranking import GameSummary
from zv.game.record import Record
from zv.game.record_json import record_from_dict
from zv.net import messages as m
from zv.store.games.history import History, OwnGame
from zv.store.games.record_files import save_record
from zv.words.dates import short_date
from zv.words.language import _
from zv.words.paths import typed_path

_CHARTED, _AT_A_TIME = 20, 200


async def ask_folder(page: Page[None], title: str, save: Callable[[Path], Path]) -> None:
    def submit(folder: str) -> None:
        path = save(typed_path(folder.strip().strip("\"'")))
        page.say(_("Saved as {path}").format(path=path), "good", stays=True)

    await page.user.open(Form(page.user, title, "", [Field(_("Folder"), str(Path.cwd()), most=1000)], submit))


def games_grid(games: Sequence[GameSummary]) -> Grid:
    def row(game: GameSummary) -> Row:
        change = "" if game.rating_change is None else score_grids.signed(game.rating_change)
        scores = _scores(game.players, game.totals)
        outcome = _outcome(game.place, len(game.players))
        return Row(cells(short_date(game.played), outcome, change, scores), game.id, note=scores.text)

    columns = (_column(_("date")), _column(_("result")), Column(_("rating")), _column(_("totals")))
    return Grid(columns, tuple(map(row, games)), action="replay", long=True)


def _column(title: str) -> Column:
    return Column(title, numeric=False)


def _scores(names: Sequence[str], totals: Sequence[int]) -> Line:
    ranked = sorted(zip(names, totals, strict=False), key=lambda pair: -pair[1])
    return Line(", ".join(f"{name} {total}" for name, total in ranked), "quiet")


def _outcome(place: int | None, players: int) -> Line:
    if place is None:
        return Line(_("unfinished"), "quiet")
    return (
        Line(_("won"), "good")
        if place == 1
        else Line(_("{place} of {players}").format(place=score_grids.ordinal(place), players=players))
    )


def _no_games() -> Display:
    return Display(
        where="page", title=_("Your games"), body=(text(_("No games yet. Each game that you play is kept here.")),)
    )


async def show_history(user: User) -> None:
    page = OwnGames(user)
    await page.read()
    await user.open(page)


async def show_games_at_host(session: HostSession) -> None:
    await session.user.open(GamesAtHost(session, (await session.ask(m.AskGames(), m.Games)).games))


class OwnGames(Page[None]):
    def __init__(self, user: User) -> None:
        super().__init__(user)
        self.games: Sequence[OwnGame] = ()
        self._limit = _AT_A_TIME

    async def read(self, more: int = 0) -> None:
        def games() -> list[OwnGame]:
            with History(self.user.folder) as history:
                return history.games(self._limit)

        self._limit += more
        self.games = await asyncio.to_thread(games)

    def show(self) -> Display:
        if not self.games:
            return _no_games()
        replays = tuple(Option(game.id, "") for game in self.games if game.has_record)
        actions = [
            Action("replay", _("replay"), self._replay, "part", options=replays),
            Action("export", _("export"), self._export, "row", options=replays),
        ] * bool(replays)
        if len(self.games) == self._limit:
            actions.append(Action("older", _("older games"), lambda: self.read(_AT_A_TIME), "tool"))
        columns = (_column(_("date")), _column(_("result")), Column(_("accuracy")), _column(_("totals")))
        grid = Grid(columns, tuple(map(self._row, self.games)), action="replay", long=True)
        return Display(where="page", title=_("Your games"), body=(*self._chart(), grid), actions=tuple(actions))

    def _chart(self) -> list[Block]:
        """Of the accuracy, once two games have been reviewed; until then, of the score."""
        reviewed = [game for game in self.games if None not in (game.bid_accuracy, game.card_accuracy)][:_CHARTED][::-1]
        if len(reviewed) > 1:
            bids = Series(_("bids"), tuple(100 * (game.bid_accuracy or 0) for game in reviewed), 0)
            cards = Series(_("cards"), tuple(100 * (game.card_accuracy or 0) for game in reviewed), 1)
            return [Chart(_("accuracy in %, in your latest reviewed games"), (bids, cards))]
        form = [game.totals[game.seat] / game.rounds for game in self.games if game.seat is not None and game.rounds]
        series = Series(_("you"), tuple(form[:_CHARTED][::-1]))
        return [Chart(_("your score per round in your latest games"), (series,))] if len(form) > 1 else []

    def _row(self, game: OwnGame) -> Row:
        scores, outcome = _scores(game.players, game.totals), _outcome(game.place, len(game.totals))
        if game.finished and game.seat is None:
            outcome = Line("" if game.has_record else _("on paper"), "quiet")
        accuracy = " ".join(f"{share:.0%}" for share in (game.bid_accuracy, game.card_accuracy) if share is not None)
        return Row(cells(short_date(game.date), outcome, accuracy, scores), game.id, note=scores.text)

    def _load(self, id: str) -> Record:
        with History(self.user.folder) as history:
            return history.record(id)

    async def _replay(self, id: str) -> None:
        seat = next(game.seat for game in self.games if game.id == id)
        await self.user.open(Replay(self.user, await asyncio.to_thread(self._load, id), seat, own=seat is not None))
        await self.read()

    async def _export(self, id: str) -> None:
        record = await asyncio.to_thread(self._load, id)
        await ask_folder(self, _("Export this game"), lambda folder: save_record(record, folder))


class GamesAtHost(Page[None]):
    def __init__(self, session: HostSession, games: Sequence[GameSummary]) -> None:
        super().__init__(session.user)
        self.session, self.games = session, games

    def show(self) -> Display:
        if not self.games:
            return _no_games()
        replays = tuple(Option(game.id, "") for game in self.games if game.has_record)
        actions = (Action("replay", _("replay"), self._replay, "part", options=replays),) if replays else ()
        return Display(where="page", title=_("Your games"), body=(games_grid(self.games),), actions=actions)

    async def _replay(self, id: str) -> None:
        reply = await self.session.ask(m.AskRecord(id), m.GameRecord)
        seat = next(game.seat for game in self.games if game.id == id)
        await self.user.open(Replay(self.user, record_from_dict(reply.record), seat, own=True))
