"""Storing the results of an evening or a tournament. Field names here are a stored format."""

import time
from pathlib import Path

import msgspec
from msgspec import Struct

from zv.game.standings import Standings, TableResult, standings_of
from zv.store.db.database import Database, decode_or_none, reading, valid_json
from zv.store.disk.layout import has_database


class Evening(Struct, frozen=True, kw_only=True):
    """The results of the games that were played in a row at one table, or in one tournament."""

    id: str
    results: tuple[TableResult, ...] = ()
    entrants: tuple[str, ...] = ()
    """Empty unless it is a tournament."""
    playing: tuple[str, ...] = ()
    """The entrants who have yet to finish a game of which there are results."""

    def standings(self) -> Standings:
        return standings_of(self.results, self.entrants, self.playing)


def save_evening(db: Database, evening: Evening) -> None:
    if evening.results:
        state = msgspec.json.encode(evening).decode()
        db.execute("REPLACE INTO evenings VALUES (?, ?, ?)", (evening.id, time.time(), state))
    else:
        db.execute("DELETE FROM evenings WHERE id = ?", (evening.id,))


def load_evening(db: Database, id: str) -> Evening:
    return next(iter(_evenings(db, "WHERE id = ?", id)), Evening(id=id))


def interrupted_evenings(db: Database, seconds: float) -> list[Evening]:
    """List the evenings that had a game within this time and whose table is gone, the latest first."""
    in_use = f"SELECT json_extract({valid_json('state')}, '$.evening') AS evening FROM tables WHERE evening NOT NULL"
    condition = f"WHERE saved > ? AND id NOT IN ({in_use}) ORDER BY saved DESC LIMIT 20"
    return [evening for evening in _evenings(db, condition, time.time() - seconds) if not evening.entrants]


def latest_evening(folder: Path) -> Evening | None:
    if not has_database(folder):
        return None
    with reading(folder) as db:
        return next(iter(_evenings(db, "ORDER BY saved DESC, rowid DESC LIMIT 1")), None)


def _evenings(db: Database, condition: str, *values: object) -> list[Evening]:
    rows = db.execute(f"SELECT state FROM evenings {condition}", values).fetchall()
    return [evening for [state] in rows if (evening := decode_or_none(state, Evening))]
