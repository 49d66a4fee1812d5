"""The games that this machine's user played or imported, wherever they were hosted."""

from __future__ import annotations

from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from zv.game.presets import preset_of
from zv.game.record import Record, final_state
from zv.game.record_json import read_record, write_record
from zv.game.refusal import Refusal
from zv.store.database import connect, explained, timestamp, transaction
from zv.store.results import identity
from zv.words.plain import MOST_NAME, plain


class PastGame(Struct, frozen=True):
    id: str
    date: str | None
    players: tuple[str, ...]
    seat: int | None
    """The user's; None for a game that was watched or imported."""
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    """Empty for a game that was broken off."""
    rounds: int
    preset: str | None


class History:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._db = connect(folder)

    def __enter__(self) -> History:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def keep(self, record: Record, seat: int | None) -> bool:
        """Whether this is news: a game with a finished round that was not here, or that has gone on since."""
        state = final_state(record)
        if not record.rounds:
            return False
        id, seat = identity(record), seat if seat in range(state.players) else None
        players = tuple(plain(name)[:MOST_NAME] for name in record.players)
        date = plain(record.date)[:40] if record.date else None
        preset = preset_of(record.rules, state.players)
        summary = PastGame(id, date, players, None, state.totals, state.winners, len(record.rounds), preset)
        with explained(self._folder), transaction(self._db):
            known = self._db.execute("SELECT seat, record FROM history WHERE id = ?", (id,)).fetchone()
            is_news = known is None or _goes_on(read_record(known[1]), record)
            if known and known[0] is not None:
                seat = known[0]
            if is_news:
                row = (id, timestamp(record.date), seat, msgspec.json.encode(summary).decode(), write_record(record))
                self._db.execute("REPLACE INTO history VALUES (?, ?, ?, ?, ?)", row)
            elif read_record(known[1]).players == record.players:
                self._db.execute("UPDATE history SET seat = ? WHERE id = ?", (seat, id))
        return is_news

    def games(self, limit: int = 500) -> list[PastGame]:
        """Newest first."""
        query = "SELECT summary, seat FROM history ORDER BY played DESC, rowid DESC LIMIT ?"
        with explained(self._folder):
            rows = self._db.execute(query, (limit,)).fetchall()
        return [replace(msgspec.json.decode(summary, type=PastGame), seat=seat) for summary, seat in rows]

    def record(self, id: str) -> Record:
        with explained(self._folder):
            row = self._db.execute("SELECT record FROM history WHERE id = ?", (id,)).fetchone()
        if row is None:
            raise Refusal("not_in_history")
        return read_record(row[0])


def _goes_on(earlier: Record, later: Record) -> bool:
    """Only the same game, played further, replaces a record: no host can overwrite another's by using its id."""
    played = len(earlier.rounds)
    return len(later.rounds) > played and later.rounds[:played] == earlier.rounds
