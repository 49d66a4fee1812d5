"""Storing the results of an evening or a tournament. Field names here are a stored format."""

import time

import msgspec
from msgspec import Struct

from zv.game.standings import Standings, TableResult, standings_of
from zv.store.db.database import Database, decode_or_none, valid_json
from zv.store.hosting.tables import HAS_EXPIRED, IS_FINISHED

AT_A_TABLE = f"""SELECT json_extract({valid_json("state")}, '$.evening') AS evening FROM tables
    WHERE evening NOT NULL AND NOT {HAS_EXPIRED}"""
"""SQL for the ids of the evenings that a stored table has."""
_CLOCK_DRIFT_SECONDS = 600
"""A clock that is put back by less than this was right enough."""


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


def interrupted_evenings(db: Database, seconds: float, runner: str) -> list[Evening]:
    """List the evenings that had a game within this time and can go on at a new table, the latest first.

    The table of such an evening is gone, or is finished and was not resumed by this `runner`.
    One that was stored by a clock that ran fast is left out: its time is later than now, or than that of a later row.
    """
    put_back = "SELECT 1 FROM evenings AS later WHERE later.rowid > evenings.rowid AND later.saved < evenings.saved - ?"
    in_use = f"{AT_A_TABLE} AND (runner = ? OR NOT {IS_FINISHED})"
    condition = f"""WHERE saved BETWEEN ? AND ? AND id NOT IN ({in_use}) AND NOT EXISTS ({put_back})
        ORDER BY rowid DESC LIMIT 20"""
    now = time.time()
    found = _evenings(db, condition, now - seconds, now + _CLOCK_DRIFT_SECONDS, runner, _CLOCK_DRIFT_SECONDS)
    return [evening for evening in found if not evening.entrants]


def _evenings(db: Database, condition: str, *values: object) -> list[Evening]:
    rows = db.execute(f"SELECT state FROM evenings {condition}", values).fetchall()
    return [evening for [state] in rows if (evening := decode_or_none(state, Evening))]
