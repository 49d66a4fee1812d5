"""Tables as they are stored, from their opening until they close. Field names here are a stored format."""

from pathlib import Path

import msgspec
from msgspec import Struct

from zv.game.levels import Level
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.state import Stage
from zv.store.database import Database, has_database, now, opened, transaction
from zv.store.games import Game, Heading, drop_steps, load_game
from zv.store.locks import Lock
from zv.store.results import count_game


class Seat(Struct, kw_only=True, eq=False):
    name: str
    token: str | None = None
    """Hashed. None for one of the host's own bots, which has a `level` instead."""
    level: Level | None = None
    bot: bool = False
    account: int | None = None
    arrived: int = 0
    """Of the people who are there, the one with the lowest number owns the table."""
    starter: bool = False
    """This player has had the seat since the game began."""
    quit: bool = False
    stand_in: bool = False
    hints: bool | None = None
    """None leaves it to the table."""
    wins: int = 0


class Watcher(Struct, kw_only=True, eq=False):
    name: str
    token: str
    claims: int | None = None
    booked: bool = False


class TableState(Struct, kw_only=True):
    id: str
    rules: Rules
    stage: Stage = "lobby"
    seats: list[Seat] = []
    watchers: list[Watcher] = []
    game: Heading | None = None
    level: Level = "normal"
    """Of a bot that takes over a seat."""
    starts_at: int | None = None
    locked: bool = False
    clock: int = 0
    hints: bool | None = None
    """None: for someone who plays against bots alone."""
    games: int = 0
    abandoned: bool = False


class SavedTable(Struct, frozen=True):
    """What a menu says of a table that can be resumed."""

    id: str
    stage: Stage
    players: tuple[str, ...]
    round: int
    date: str


def saved_tables(folder: Path, *, private: bool) -> list[SavedTable]:
    """The tables that no live process is running, newest first. Private ones are those of `zv play`."""
    if not has_database(folder):
        return []
    with opened(folder) as db:
        rows = db.execute("SELECT runner, saved, state FROM tables WHERE private = ? ORDER BY rowid DESC", (private,))
        return [
            SavedTable(state.id, state.stage, tuple(seat.name for seat in state.seats), _round(db, state), saved)
            for runner, saved, text in rows.fetchall()
            if not Lock(folder, runner).is_held() and (state := _decode(text))
        ]


def abandon_saved(folder: Path, id: str) -> None:
    """Give up a stored table. Nobody wins its game, but its finished rounds count."""
    with opened(folder) as db, transaction(db):
        state, game = _load(db, folder, id)
        if game:
            count_game(db, game.record(), game.state, game.accounts)
        drop_table(db, id, state.game.id if state.game else None)


def take_over(db: Database, folder: Path, id: str, runner: str, private: bool) -> tuple[TableState, Game | None]:
    """Load a table and mark it as this runner's. Within a transaction, only one process can succeed."""
    if not is_stored(db, id, private):
        raise Refusal("no_saved_table")
    loaded = _load(db, folder, id)
    db.execute("UPDATE tables SET runner = ? WHERE id = ?", (runner, id))
    return loaded


def is_stored(db: Database, id: str, private: bool) -> bool:
    return bool(db.execute("SELECT 1 FROM tables WHERE id = ? AND private = ?", (id, private)).fetchall())


def snapshot(state: TableState) -> str:
    return msgspec.json.encode(state).decode()


def save_table(db: Database, id: str, private: bool, runner: str, snapshot: str) -> None:
    db.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", (id, private, runner, now(), snapshot))


def drop_table(db: Database, id: str, game: str | None) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (id,))
    if game:
        drop_steps(db, game)


def _load(db: Database, folder: Path, id: str) -> tuple[TableState, Game | None]:
    row = db.execute("SELECT runner, state FROM tables WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise Refusal("no_saved_table")
    last_runner = Lock(folder, row[0])
    if last_runner.is_held():
        raise Refusal("table_in_use")
    last_runner.discard()
    state = _decode(row[1])
    try:
        if state:
            return state, load_game(db, state.game) if state.game else None
    except (msgspec.DecodeError, Refusal):
        pass
    raise Refusal("table_damaged", table=id)


def _decode(text: str) -> TableState | None:
    try:
        return msgspec.json.decode(text, type=TableState)
    except (msgspec.DecodeError, Refusal):
        return None


def _round(db: Database, state: TableState) -> int:
    if state.game is None:
        return 0
    query = """SELECT count(*) FROM steps WHERE game = ? AND step LIKE '{"step":"round"%'"""
    return int(db.execute(query, (state.game.id,)).fetchone()[0])
