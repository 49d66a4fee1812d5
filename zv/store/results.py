"""Counting a game in the ranking. The game is stored as a record; its results and ratings are derived from that."""

import hashlib
import json
from collections.abc import Sequence

from msgspec.structs import replace

from zv.game.presets import preset_of
from zv.game.record import Record, final_state
from zv.game.record_json import read_record, write_record
from zv.game.rules import settle
from zv.game.state import State
from zv.store.database import Database, timestamp

Accounts = Sequence[int | None]
"""By seat: whose result it is."""


def identity(record: Record) -> str:
    """A game is known by its id, else by what was played, however the file spelt or ordered it."""
    if record.id:
        return record.id.encode(errors="replace").decode()
    rounds = tuple(replace(done, hands=tuple(tuple(sorted(hand)) for hand in done.hands)) for done in record.rounds)
    essence = Record(rules=settle(record.rules, len(record.players)), players=record.players, rounds=rounds)
    return hashlib.sha256(write_record(essence)).hexdigest()[:32]


def starters(record: Record) -> list[str | None]:
    """By seat: the name of the person who began the game there, or None for a bot."""
    first = {spell.seat: spell for spell in reversed(record.spells)}
    return [None if seat in first and first[seat].by == "bot" else name for seat, name in enumerate(record.players)]


def is_counted(db: Database, record: Record, state: State) -> bool:
    """Whether the ranking has this game already, as far as this record goes."""
    row = db.execute("SELECT finished, rounds FROM games WHERE id = ?", (identity(record),)).fetchone()
    return row is not None and (row[0] or tuple(row) >= (state.phase == "over", len(record.rounds)))


def count_game(db: Database, record: Record, state: State, accounts: Accounts) -> bool:
    """Count a game once. An unfinished one is replaced when it has gone further."""
    if not record.rounds or is_counted(db, record, state):
        return False
    id, played = identity(record), timestamp(record.date)
    for number, earlier in db.execute("SELECT number, accounts FROM games WHERE id = ?", (id,)).fetchall():
        db.executemany("DELETE FROM results WHERE account = ? AND game = ?", [(a, number) for a in json.loads(earlier)])
    row = (id, played, len(record.rounds), state.phase == "over", json.dumps(list(accounts)), write_record(record))
    number = db.execute("REPLACE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
    assert number is not None
    _derive(db, number, played, record, state, accounts)
    return True


def recount(db: Database) -> int:
    """Work out all results and ratings again from the stored games, and tell how many those are."""
    db.execute("DELETE FROM results")
    db.execute("DELETE FROM ratings")
    games = 0
    for number, played, accounts, data in db.execute("SELECT number, played, accounts, record FROM games ORDER BY 1"):
        record = read_record(data)
        _derive(db, number, played, record, final_state(record), json.loads(accounts))
        games += 1
    return games


def _derive(db: Database, number: int, played: int, record: Record, state: State, accounts: Accounts) -> None:
    seats = {account: seat for seat, account in reversed(list(enumerate(accounts))) if account is not None}
    preset = preset_of(record.rules, state.players)
    bots_only = sum(name is not None for name in starters(record)) < 2
    finished, sheet = state.phase == "over", state.sheet
    for account, seat in seats.items():
        exact = sum(row.bids[seat] == row.points[seat] for row in sheet)
        result = (finished, seat in state.winners, state.totals[seat], len(sheet), exact)
        db.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (account, number, played, preset, bots_only, *result),
        )
    if finished and seats:
        for game in ("all", preset) if preset else ("all",):
            for bots in (True,) if bots_only else (True, False):
                _rate(db, game, bots, seats, state.totals)


def _rate(db: Database, game: str, bots: bool, seats: dict[int, int], totals: Sequence[int]) -> None:
    """Update the ratings under one filter. A guest or a bot is rated as a newcomer each time."""
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull()
    teams = [[model.rating()] for _ in totals]
    for account, seat in seats.items():
        query = "SELECT mu, sigma FROM ratings WHERE game = ? AND bots = ? AND account = ?"
        if known := db.execute(query, (game, bots, account)).fetchone():
            teams[seat] = [model.rating(*known)]
    rated = model.rate(teams, ranks=[sum(other > total for other in totals) for total in totals])
    db.executemany(
        "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)",
        [(game, bots, account, rated[seat][0].mu, rated[seat][0].sigma) for account, seat in seats.items()],
    )
