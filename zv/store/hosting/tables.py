"""Storing tables and tournaments, from their opening until they close. Field names here are a stored format.

A `runner` is the process that runs a table, named by its `ProcessLock`. A `private` table is one of `zv play`.
"""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from zv.game.levels import Level
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.state import Stage
from zv.store.db.database import Database, decode_or_none, has_row, now, opened, reading, transaction, valid_json
from zv.store.db.locks import ProcessLock
from zv.store.disk.layout import has_database
from zv.store.hosting.running_game import GameHeader, RunningGame, drop_steps, load_game
from zv.store.ranking.results import count_game

FINISHED_HOURS = 12
"""How long a room whose game is over can be resumed. Its games and its standings are kept apart from it, for good."""
IS_FINISHED = f"json_extract({valid_json('state')}, '$.stage') IS 'over'"
_IS_OLD = f"coalesce(julianday(saved) < julianday('now', '-{FINISHED_HOURS} hours'), 0)"
HAS_EXPIRED = f"({IS_FINISHED} AND {_IS_OLD} AND json_type({valid_json('state')}, '$.evening') NOT NULL)"
"""A table of version 1 of the database never expires, since no evening has its standings."""
_ROOMS = ("tables", "tournaments")


class GuestGame(Struct, frozen=True):
    """A finished game that someone played as a guest, and their seat in it. A new account of theirs gets it."""

    id: str
    seat: int


class Seat(Struct, kw_only=True, eq=False):
    """A seat at a table, or an entrant of a tournament, with the player who has it."""

    name: str
    token: str | None = None
    """The hash of the player's seat token. One of the host's own bots has none, and has a `level` instead."""
    level: Level | None = None
    bot: bool = False
    account: int | None = None
    arrived: int = 0
    """Of the people who are there, the one with the lowest number owns the table."""
    starter: bool = False
    """Whether this player has had the seat since the game began."""
    quit: bool = False
    stand_in: bool = False
    hints: bool | None = None
    """Whether this player gets hints. None leaves it to the table."""
    wins: int = 0
    former_name: str | None = None
    former_account: int | None = None
    """The account that the player was signed out of. While the seat has its name, it can still get the seat back."""
    guest_game: GuestGame | None = None
    """The player's last finished game, once that has been cleared off the table."""


class Watcher(Struct, kw_only=True, eq=False):
    """Someone in a room who has no seat. `claims` is the number of the seat that they ask for."""

    name: str
    token: str
    claims: int | None = None
    booked: bool = False
    """Whether they have a seat in the next game or, at a tournament, wait to be let in."""
    bot: bool = False
    former_name: str | None = None

    @property
    def wants_seat(self) -> bool:
        """Whether they have asked for a new seat, or for one that exists."""
        return self.booked or self.claims is not None


class RoomState(Struct, kw_only=True):
    """What a table and a tournament share. A tournament's `seats` are its entrants."""

    id: str
    rules: Rules
    stage: Stage = "lobby"
    seats: list[Seat] = []
    watchers: list[Watcher] = []
    level: Level = "normal"
    """The level of a bot that takes over a seat."""
    starts_at: int | None = None
    locked: bool = False
    clock: int = 0
    evening: str | None = None
    is_set_up: bool = False
    """Whether its owner has changed anything since it opened."""


class DisplacedPlayer(Struct, frozen=True):
    """A player whose seat went to someone else while they were away."""

    number: int
    seat: Seat


class SeenHand(Struct, frozen=True):
    """A note that someone saw the cards of seat `number` in this round, and so may not take another seat in it."""

    round: int
    number: int
    marks: tuple[str, ...]
    """What that person is known by: tokens, an account, a name."""


class TableState(RoomState, kw_only=True):
    game: GameHeader | None = None
    hints: bool | None = None
    """Whether players get hints. With None, only someone who plays alone against bots does."""
    games: int = 0
    abandoned: bool = False
    take_back: bool = True
    displaced: list[DisplacedPlayer] = []
    seen: list[SeenHand] = []
    tournament: str | None = None
    hand_sizes: list[int] = []
    """The cards of each round, where a tournament draws them for all its tables."""


class TournamentState(RoomState, kw_only=True):
    games: int
    game: int = 0
    """How many of its games have begun."""
    tables: list[str] = []
    """The ids of the latest game's tables."""
    leaders_last: bool = False
    holds_break: bool = False
    """The next game does not start by itself."""


S = TypeVar("S", bound=RoomState)
LoadedTable = tuple[TableState, RunningGame | None]
LoadedRoom = tuple[TournamentState | None, list[LoadedTable]]


class SavedTable(Struct, frozen=True):
    """What a menu says of a stored table or tournament."""

    id: str
    stage: Stage
    players: tuple[str, ...]
    round: int
    """The round that a table is in, or the game that a tournament is in."""
    date: str
    tournament: int = 0
    """A tournament's number of games, and 0 for a table."""
    running: bool = False
    claims: tuple[str, ...] = ()
    """The names of those who ask for a seat."""
    holds_break: bool = False
    expired: bool = False
    """It was finished too long ago to be resumed, and the next start of a host drops it."""


def resumable_tables(folder: Path, *, private: bool) -> list[SavedTable]:
    """List the tables and tournaments that can be resumed, newest first."""
    return [table for table in stored_tables(folder, private=private) if not (table.running or table.expired)]


def stored_tables(folder: Path, *, private: bool) -> list[SavedTable]:
    """List the tables and tournaments, running or not, newest first. A tournament stands for its tables."""
    if not has_database(folder):
        return []
    with reading(folder) as db:
        query = "SELECT runner, saved, state FROM {} ORDER BY rowid DESC"
        tables = db.execute(query.format("tables WHERE private = ?"), (private,)).fetchall()
        tournaments = [] if private else db.execute(query.format("tournaments")).fetchall()
        running = {runner: ProcessLock(folder, runner).is_held() for runner in {row[0] for row in tables + tournaments}}
        expired = [] if private else expired_rooms(db)
        found = [
            _summary(state, state.game, saved, state.games, running[runner], expired)
            for runner, saved, text in tournaments
            if (state := decode_or_none(text, TournamentState))
        ]
        return found + [
            _summary(table, _rounds_begun(db, table), saved, 0, running[runner], expired)
            for runner, saved, text in tables
            if (table := decode_or_none(text, TableState)) and not table.tournament
        ]


def abandon_saved(folder: Path, id: str) -> None:
    """Give up a stored table or tournament. Nobody wins a game that was under way, but its finished rounds count."""
    with opened(folder) as db, transaction(db):
        for state, game in _load_room(db, folder, id)[1]:
            if game:
                count_game(db, *game.ranked())
            drop_table(db, state.id, state.game.id if state.game else None)
        drop_tournament(db, id)


def expired_rooms(db: Database) -> list[str]:
    """List the tables and tournaments that were finished too long ago for anyone to come back to."""
    tables = f"SELECT id FROM tables WHERE {HAS_EXPIRED} AND NOT private AND {_field('tournament')} IS NULL"
    return [id for [id] in db.execute(f"{tables} UNION SELECT id FROM tournaments WHERE {HAS_EXPIRED}").fetchall()]


def drop_expired_rooms(db: Database) -> None:
    """Call this only as a host starts, when it runs no room yet."""
    for id in expired_rooms(db):
        _drop_tables(db, f"id = :id OR {_field('tournament')} = :id", id=id)
        drop_tournament(db, id)


def drop_tables_of_evening(db: Database, evening: str, besides: str) -> None:
    """Drop a finished table that was not resumed, now that its evening goes on at another."""
    _drop_tables(db, f"{_field('evening')} = :evening AND id != :besides", evening=evening, besides=besides)


def load_to_resume(db: Database, folder: Path, id: str, runner: str, private: bool) -> LoadedRoom:
    """Load a table, or a tournament with its tables, and become its runner. In a transaction only one process can."""
    if not is_stored(db, id, private):
        raise Refusal("no_saved_table")
    loaded = _load_room(db, folder, id)
    db.execute("UPDATE tournaments SET runner = ? WHERE id = ?", (runner, id))
    db.executemany("UPDATE tables SET runner = ? WHERE id = ?", [(runner, state.id) for state, _ in loaded[1]])
    return loaded


def is_stored(db: Database, id: str, private: bool) -> bool:
    is_table = has_row(db, "SELECT 1 FROM tables WHERE id = ? AND private = ?", id, private)
    return is_table or (not private and _is_tournament(db, id))


def _is_tournament(db: Database, id: str) -> bool:
    return has_row(db, "SELECT 1 FROM tournaments WHERE id = ?", id)


def is_asleep(db: Database, id: str, private: bool, even_if_finished: bool) -> bool:
    """Tell whether a room is stored, and worth waiting for."""
    where = f"id = ? AND {_worth_waiting(even_if_finished)}"
    return is_stored(db, id, private) and any(has_row(db, f"SELECT 1 FROM {one} WHERE {where}", id) for one in _ROOMS)


def _worth_waiting(even_if_finished: bool) -> str:
    return f"NOT {HAS_EXPIRED}" if even_if_finished else f"NOT ({IS_FINISHED})"


def rooms_that_know(db: Database, token: str, even_if_finished: bool) -> set[str]:
    """The ids of the stored tables and tournaments, worth waiting for, that have this hashed token."""
    # `instr` only saves parsing the rows that cannot match, for this runs on the host's event loop.
    where = f"instr(state, :token) AND atom = :token AND {_worth_waiting(even_if_finished)}"
    queries = (f"SELECT {one}.id FROM {one}, json_tree({valid_json('state')}) WHERE {where}" for one in _ROOMS)
    return {id for [id] in db.execute(" UNION ".join(queries), {"token": token}).fetchall()}


def snapshot(state: RoomState) -> bytes:
    return msgspec.json.encode(state)


def save_table(db: Database, id: str, private: bool, runner: str, snapshot: bytes) -> None:
    db.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", (id, private, runner, now(), snapshot.decode()))


def save_tournament(db: Database, id: str, runner: str, snapshot: bytes) -> None:
    db.execute("REPLACE INTO tournaments VALUES (?, ?, ?, ?)", (id, runner, now(), snapshot.decode()))


def drop_table(db: Database, id: str, game: str | None) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (id,))
    if game:
        drop_steps(db, game)


def drop_tournament(db: Database, id: str) -> None:
    db.execute("DELETE FROM tournaments WHERE id = ?", (id,))


def _drop_tables(db: Database, condition: str, **values: str) -> None:
    for id, game in db.execute(f"SELECT id, {_field('game.id')} FROM tables WHERE {condition}", values).fetchall():
        drop_table(db, id, game)


def _field(path: str) -> str:
    """SQL for one field of a stored state."""
    return f"json_extract({valid_json('state')}, '$.{path}')"


def _summary(
    state: RoomState, round: int, saved: str, tournament: int, running: bool, expired: list[str]
) -> SavedTable:
    claims = tuple(one.name for one in state.watchers if one.claims is not None or (tournament and one.booked))
    players = tuple(seat.name for seat in state.seats)
    holds_break = isinstance(state, TournamentState) and state.holds_break
    is_expired = state.id in expired and not running
    return SavedTable(
        state.id, state.stage, players, round, saved, tournament, running, claims, holds_break, is_expired
    )


def _load_room(db: Database, folder: Path, id: str) -> LoadedRoom:
    if not _is_tournament(db, id):
        return None, [_load_table(db, folder, id)]
    state = _load(db, folder, "tournaments", id, TournamentState)
    return state, [_load_table(db, folder, table) for table in state.tables if is_stored(db, table, private=False)]


def _load_table(db: Database, folder: Path, id: str) -> LoadedTable:
    state = _load(db, folder, "tables", id, TableState)
    try:
        return state, load_game(db, state.game) if state.game else None
    except (msgspec.DecodeError, Refusal):
        raise Refusal("table_damaged", table=id) from None


def _load(db: Database, folder: Path, source: str, id: str, kind: type[S]) -> S:
    row = db.execute(f"SELECT runner, state FROM {source} WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise Refusal("no_saved_table")
    last_runner = ProcessLock(folder, row[0])
    if last_runner.is_held():
        raise Refusal("table_in_use")
    last_runner.discard()
    if state := decode_or_none(row[1], kind):
        return state
    raise Refusal("table_damaged", table=id)


def _rounds_begun(db: Database, state: TableState) -> int:
    query = f"SELECT count(*) FROM steps WHERE game = ? AND json_extract({valid_json('step')}, '$.step') = 'round'"
    return int(db.execute(query, (state.game.id,)).fetchone()[0]) if state.game else 0
