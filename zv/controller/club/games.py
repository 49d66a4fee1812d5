"""The games of the ranking: removing and restoring any, and correcting one on paper."""

import asyncio
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from zv.controller.club.page import ClubPage
from zv.controller.core.dialogs import Form
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import EmptyState, Podium, SheetCell
from zv.controller.display.score_grids import places_grid, podium_panel, podium_steps
from zv.controller.learn.replay import Replay
from zv.controller.records import pad_sheet as paper
from zv.controller.text.lines import Line
from zv.game.places import leading_seats
from zv.game.refusal import Refusal
from zv.store.club import corrections
from zv.store.club.corrections import SHORT_ID, ListedGame, listed_games
from zv.store.db.database import Database
from zv.store.games.duplicates import stored_game
from zv.store.games.outcome import result_line
from zv.store.games.paper import PaperGame
from zv.store.profile.pad import Pad, pad_of
from zv.store.ranking.players import game_record
from zv.store.spreadsheets.parse import MOST_POINTS
from zv.words.dates import short_date
from zv.words.language import _, listed
from zv.words.plain import name_key

_AT_A_TIME = 200
_MOST_TOTAL = 9999


def _origin(game: ListedGame) -> str:
    if game.source:
        return _("From {file}.").format(file=game.source)
    return _("Played on paper.") if game.paper else _("Played in zv.")


def _state(game: ListedGame) -> Line:
    if game.removed:
        return Line(_("removed"), "warning")
    return Line("" if game.finished else _("unfinished"), "quiet")


def _title(game: ListedGame) -> str:
    return _("The game of {date}").format(date=short_date(game.played))


def _places(game: ListedGame) -> d.Grid:
    return places_grid(game.players, game.totals, finished=game.finished)


def _about(game: ListedGame) -> d.Text:
    lines = [Line(_origin(game), "quiet")]
    if game.removed:
        lines.append(Line(_("This game is removed, and counts for nothing."), "warning"))
    elif not game.finished:
        lines.append(Line(_("This game is unfinished. Only its rounds count."), "quiet"))
    return d.Text(tuple(lines))


class _GamesPage(ClubPage):
    async def remove(self, id: str) -> None:
        await self.change(corrections.remove_games, [id])
        self.report(_("The game is removed, and counts for nothing. You can restore it."))

    async def restore(self, id: str) -> None:
        await self.change(corrections.restore_games, [id])
        self.report(_("The game counts again."))


class ClubGames(_GamesPage):
    """All games, newest first. A removed one stays in the list, so that it can be restored."""

    _games: list[ListedGame]
    _only_removed = False
    _sought = ""
    _limit = _AT_A_TIME

    def load(self, db: Database) -> None:
        words = name_key(self._sought).split()
        games = (game for game in reversed(listed_games(db)) if game.removed or not self._only_removed)
        self._games = [game for game in games if not words or _has_all(game, words)]

    def show(self) -> d.Display:
        games = self._games[: self._limit]
        which = {0: _("every game"), 1: _("removed games")}
        counting, removed = ([game.id for game in games if game.removed == flag] for flag in (False, True))
        actions = [
            d.selector("which", _("Show"), self._choose, which, int(self._only_removed), group="tool", keys="s"),
            *d.row_actions("game", _("look"), lambda id: self.go_to(ClubGame(self.user, id)), counting + removed),
            *d.row_actions("remove", _("remove"), self.remove, counting, "row", keys="d delete"),
            *d.row_actions("restore", _("restore"), self.restore, removed, "row", keys="r"),
            d.Action("find", _("find"), self._find, "tool", keys="f", rank=1),
        ]
        if len(self._games) > self._limit:
            actions.append(d.Action("older", _("older games"), self._show_older, "tool", keys="o", rank=2))
        title = _("Games with {words}").format(words=self._sought) if self._sought else _("Games")
        day, state, first = (d.Column(title, numeric=False) for title in (_("date"), "", _("first place")))
        columns = day, first, state, d.Column(_("totals"), numeric=False, spare=1)
        body: d.Block = d.Grid(columns, tuple(map(self._row, games)), action="game", long=True)
        if not games and (self._sought or self._only_removed):
            body = EmptyState(_("No such games"), _("Look for other words, or show every game."))
        elif not games:
            body = EmptyState(
                _("No games yet"), _("A game counts for those who are signed in. You can import sheets too.")
            )
        return d.Display(where="page", title=title, body=(body,), actions=tuple(actions))

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        game = next(game for game in self._games if game.id == key)
        podium = [podium_panel(game.players, game.totals)] if game.finished else []
        return d.Panel(_title(game), (_places(game), _about(game))), *podium

    def _row(self, game: ListedGame) -> d.Row:
        winners = listed([game.players[seat] for seat in leading_seats(game.totals) if game.finished])
        totals = Line(result_line(game.players, game.totals), "quiet")
        line = d.cells(
            short_date(game.played), winners, _state(game), totals, kind="quiet" if game.removed else "plain"
        )
        return d.Row(line, game.id)

    async def _choose(self, only_removed: int) -> None:
        self._only_removed = bool(only_removed)
        await self.reload()

    async def _find(self) -> None:
        async def submit(typed: str) -> None:
            self._sought = " ".join(typed.split())
            await self.reload()

        intro = _("Type names, a date such as 2026-11, or a file's name. Leave it empty to see all games.")
        await self.user.open(
            Form(self.user, _("Find games"), intro, [d.Field(_("Find"), self._sought, most=40)], submit)
        )

    def _show_older(self) -> None:
        self._limit += _AT_A_TIME


def _has_all(game: ListedGame, words: list[str]) -> bool:
    text = name_key(" ".join((short_date(game.played), game.source, game.id[:SHORT_ID], *game.players)))
    return all(word in text for word in words)


class ClubGame(_GamesPage):
    _game: ListedGame
    _pad: Pad | None
    """The rounds of a game on paper, if its sheet had them."""

    def __init__(self, user: User, id: str) -> None:
        super().__init__(user)
        self._id = id

    def load(self, db: Database) -> None:
        stored = stored_game(db, "games", self._id)
        [game] = listed_games(db, "id = ?", self._id)
        pad = pad_of(stored) if isinstance(stored, PaperGame) and stored.rounds else None
        self._pad = pad and replace(pad, players=game.players)
        self._game = game

    def show(self) -> d.Display:
        game, pad = self._game, self._pad
        actions = list(self._actions())
        if not pad:
            steps = podium_steps(game.players, game.totals, None)
            podium = Podium(_about(game).lines, steps)
            return d.Display(where="page", title=_title(game), body=(podium,), actions=tuple(actions))
        sheet = paper.pad_sheet(pad, len(pad.rounds), "write")
        cell = paper.cell_at(sheet, self.cursor.key) or SheetCell(0, 0, "bid")
        actions.append(paper.write_action(pad, cell, partial(self._correct_cell, cell)))
        return d.Display(
            where="page",
            title=_title(game),
            body=(_about(game), sheet),
            aside=paper.pad_chart(pad),
            actions=tuple(actions),
        )

    def _actions(self) -> Iterator[d.Action]:
        game = self._game
        if not game.paper:
            yield d.main_action(_("replay"), self._replay)
        elif not self._pad:
            yield d.main_action(_("correct the totals"), self._correct_totals)
        if game.paper:
            yield d.Action("players", _("players"), self._correct_players, "tool", keys="p")
        yield d.Action("date", _("date"), self._correct_date, "tool", keys="t")
        if game.removed:
            yield d.Action("restore", _("restore"), lambda: self.restore(game.id), "tool", keys="r")
        else:
            yield d.Action("remove", _("remove"), lambda: self.remove(game.id), "tool", keys="d delete")

    async def _replay(self) -> None:
        record = await asyncio.to_thread(game_record, self.user.folder, self._id)
        await self.user.open(Replay(self.user, record, None, own=False))

    async def _correct_totals(self) -> None:
        def correct(db: Database, *typed: str) -> None:
            totals = [
                total for total in map(paper.typed_number, typed) if total is not None and abs(total) <= _MOST_TOTAL
            ]
            if len(totals) < len(typed):
                raise Refusal("pad_bad_number", most=_MOST_TOTAL)
            corrections.correct_scores(db, self._id, totals)

        fields = list(map(paper.number_field, self._game.players, self._game.totals))
        self._tell_if(await self.change_by_form(_("The totals"), "", fields, correct))

    async def _correct_cell(self, cell: SheetCell, typed: str) -> None:
        """A game that counts has a number in every cell, so none can be wiped. There is no undo, so it asks first."""
        assert self._pad is not None
        if (number := paper.typed_number(typed)) is None:
            raise Refusal("pad_bad_number", most=MOST_POINTS)
        game = paper.with_number(self._pad, cell, number).game()
        words = _("{name} bid {new}, not {old}?") if cell.part == "bid" else _("{name} took {new}, not {old}?")
        old = paper.number_in(self._pad, cell)
        question = words.format(name=self._pad.players[cell.seat], new=number, old=old)
        if number != old and await paper.is_meant(self.user, cell, f"{question} {_('The ranking changes with it.')}"):
            await self.change(corrections.correct_scores, self._id, game.totals, game.rounds)
            self._tell_if(True)

    async def _correct_players(self) -> None:
        def correct(db: Database, *names: str) -> None:
            corrections.correct_players(db, self._id, names)

        scores = zip(self._game.players, self._game.totals, strict=True)
        fields = [d.name_field(name, _("Total {total}").format(total=total)) for name, total in scores]
        intro = _("This changes only this game. To change a name everywhere, go to Members.")
        self._tell_if(await self.change_by_form(_("Who played?"), intro, fields, correct))

    async def _correct_date(self) -> None:
        def correct(db: Database, typed: str) -> None:
            if typed.strip() != fields[0].value:
                corrections.correct_date(db, self._id, typed)

        fields = [d.Field(_("Date"), short_date(self._game.played), most=40)]
        self._tell_if(await self.change_by_form(_("When was it played?"), "", fields, correct))

    def _tell_if(self, is_corrected: bool) -> None:
        if is_corrected:
            self.report(_("Corrected. The ranking and the ratings are up to date."))
