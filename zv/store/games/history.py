"""The games that this machine's user played or imported, wherever they were hosted."""

from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from zv.game.places import place_of
from zv.game.ranking import GameSummary
from zv.game.record import Record
from zv.store.db.database import Database, connect, refusing_faults, transaction
from zv.store.disk.layout import has_database
from zv.store.games.dates import read_date, timestamp
from zv.store.games.duplicates import add_missing_hashes, find_copy, first_round_hash, free_key, stored_game
from zv.store.games.outcome import outcome_of, seat_names
from zv.store.games.paper import StoredGame, replayable, write_game
from zv.words.plain import shown_name


class OwnGame(GameSummary, frozen=True, kw_only=True):
    """A game's summary, with what only this machine's history knows."""

    seat: int | None  # type: ignore[assignment]  # only a history has games that its reader did not play in
    date: str | None
    """The game's own date in ISO 8601, if it has one."""
    finished: bool
    rounds: int
    bid_accuracy: float | None = None
    """From 0 to 1, once the user's play has been reviewed."""
    card_accuracy: float | None = None


class _SummaryColumn(Struct, frozen=True):
    """The stored form of the column `summary`. The seat and the accuracies are read from columns of their own."""

    id: str
    date: str | None
    players: tuple[str, ...]
    seat: int | None
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    rounds: int
    preset: str | None
    names: tuple[str, ...] = ()
    """The players as they are shown. Version 1 lacks these, and has its date as the record spelt it."""
    paper: bool = False
    bid_accuracy: float | None = None
    card_accuracy: float | None = None


class History:
    """This machine's own list of games. It holds the database open until its `with` block ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._db = connect(folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def keep(self, record: Record, seat: int | None) -> bool:
        """Store a game that has a finished round. Tell whether it was new here, or has gone on since."""
        with refusing_faults(self._folder):
            add_missing_hashes(self._db, "history")
            with transaction(self._db):
                return bool(record.rounds) and keep_game(self._db, record, seat, by_id=bool(record.id))

    def keep_accuracy(self, record: Record, seat: int, bids: float | None, cards: float | None) -> None:
        """Store the result of a review, unless it is the review of another seat than the user's."""
        with refusing_faults(self._folder):
            add_missing_hashes(self._db, "history")
            if copy := find_copy(self._db, "history", record, by_id=bool(record.id)):
                change = "UPDATE history SET bid_accuracy = ?, card_accuracy = ? WHERE id = ? AND seat = ?"
                self._db.execute(change, (bids, cards, copy.key, seat))

    def games(self, limit: int = 500) -> list[OwnGame]:
        """List the latest games, newest first."""
        columns = "summary, played, seat, bid_accuracy, card_accuracy"
        with refusing_faults(self._folder):
            rows = self._db.execute(f"SELECT {columns} FROM history ORDER BY played DESC, rowid DESC LIMIT ?", (limit,))
            return [self._own_game(*row) for row in rows.fetchall()]

    def record(self, id: str) -> Record:
        with refusing_faults(self._folder):
            return replayable(stored_game(self._db, "history", id))

    def _own_game(self, summary: str, played: int, seat: int | None, bids: float, cards: float) -> OwnGame:
        game = msgspec.json.decode(summary, type=_SummaryColumn)
        return OwnGame(
            id=game.id,
            played=played,
            players=game.names or seat_names(stored_game(self._db, "history", game.id)),
            totals=game.totals,
            seat=seat,
            place=place_of(game.totals, seat) if game.winners and seat is not None else None,
            has_record=not game.paper,
            date=_in_iso(game.date),
            finished=bool(game.winners),
            rounds=game.rounds,
            bid_accuracy=bids,
            card_accuracy=cards,
        )


def keep_game(db: Database, game: StoredGame, seat: int | None, *, by_id: bool = False) -> bool:
    """Store a game, and tell whether it added anything.

    Only the same game, played further, replaces a copy: no host can overwrite another's game by using its id.
    """
    outcome = outcome_of(game)
    copy = find_copy(db, "history", game, by_id=by_id)
    seat = seat if seat in range(len(game.players)) else None
    key = copy.key if copy else free_key(db, "history", game)
    is_new = copy is None or len(game.rounds) > len(copy.game.rounds)
    if copy and len(game.rounds) == len(copy.game.rounds):
        is_new = outcome.finished and not outcome_of(copy.game).finished
    if is_new:
        date = game.date or (copy.game.date if copy else None)
        players = tuple(map(shown_name, game.players))
        figures = (outcome.totals, outcome.winners, outcome.rounds, outcome.preset)
        summary = _SummaryColumn(key, _in_iso(date), players, None, *figures, outcome.names, outcome.paper)
        row = (key, timestamp(date), msgspec.json.encode(summary).decode(), write_game(game), first_round_hash(game))
        db.execute(
            "REPLACE INTO history (id, played, summary, record, opening, seat)"
            " VALUES (?, ?, ?, ?, ?, (SELECT seat FROM history WHERE id = ?))",
            (*row, key),
        )
    db.execute("UPDATE history SET seat = ? WHERE id = ? AND seat IS NULL", (seat, key))
    return is_new


def _in_iso(date: str | None) -> str | None:
    moment = read_date(date)
    return moment.isoformat() if moment else None


def latest_own_games(folder: Path, most: int) -> list[tuple[Record, int]]:
    """List the latest games that can be replayed and in which the user had a seat, newest first, with that seat."""
    if not has_database(folder):
        return []
    with History(folder) as history:
        seats = [(game.id, game.seat) for game in history.games() if game.has_record and game.seat is not None]
        return [(history.record(id), seat) for id, seat in seats[:most]]
