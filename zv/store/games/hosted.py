"""The latest games at this host, for players whose own device keeps no history."""

import json
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from zv.game.places import place_of
from zv.game.ranking import GameSummary
from zv.game.record import Record
from zv.game.record_json import read_record, write_record
from zv.game.state import State
from zv.store.db.database import Database
from zv.store.games.dates import timestamp

MOST_GAMES = 2000
MOST_LISTED = 100
_PLAYED_IN = """FROM hosted JOIN hosted_seats ON game = hosted.id
    WHERE (token = :token OR account IN (SELECT value FROM json_each(:accounts)))"""


def keep_hosted(db: Database, record: Record, state: State, seats: Sequence[tuple[int, str, int | None]]) -> None:
    """Store a game. `seats` has the number, the hashed token and the account of each person who may see it again."""
    if not (record.id and record.rounds and seats):
        return
    summary = GameSummary(
        id=record.id,
        played=timestamp(record.date),
        players=record.players,
        totals=state.totals,
        seat=0,
        place=1 if state.winners else None,  # `hosted_games` puts in the reader's own seat and place.
    )
    row = record.id, msgspec.json.encode(summary).decode(), write_record(record)
    newest = db.execute("REPLACE INTO hosted VALUES (?, ?, ?)", row).lastrowid or 0
    db.executemany("REPLACE INTO hosted_seats VALUES (?, ?, ?, ?)", [(record.id, *seat) for seat in seats])
    dropped = newest - MOST_GAMES
    db.execute("DELETE FROM hosted_seats WHERE game IN (SELECT id FROM hosted WHERE rowid <= ?)", (dropped,))
    db.execute("DELETE FROM hosted WHERE rowid <= ?", (dropped,))


def hosted_games(db: Database, token: str, accounts: Sequence[int]) -> list[GameSummary]:
    """List the games that this hashed token or one of these accounts played in, newest first."""
    query = f"SELECT summary, seat {_PLAYED_IN} GROUP BY id ORDER BY hosted.rowid DESC LIMIT {MOST_LISTED}"
    games = []
    for summary, seat in db.execute(query, {"token": token, "accounts": json.dumps(accounts)}).fetchall():
        game = msgspec.json.decode(summary, type=GameSummary)
        games.append(replace(game, seat=seat, place=place_of(game.totals, seat) if game.place else None))
    return games


def hosted_record(db: Database, id: str, token: str, accounts: Sequence[int]) -> tuple[Record, int] | None:
    """Return a game's record and the reader's seat, or None unless they played in it."""
    values = {"id": id, "token": token, "accounts": json.dumps(accounts)}
    rows = db.execute(f"SELECT record, seat {_PLAYED_IN} AND id = :id", values)
    return next(((read_record(record), seat) for record, seat in rows.fetchall()), None)
