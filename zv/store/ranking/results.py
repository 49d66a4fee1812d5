"""Counting a game in the ranking. The game itself is stored; its results and ratings are derived from that."""

from __future__ import annotations

import json
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from zv.game.record import Record
from zv.game.state import State
from zv.store.db.database import Database, transaction
from zv.store.games.dates import timestamp
from zv.store.games.duplicates import Copy, find_copy, first_round_hash, free_key
from zv.store.games.outcome import Outcome, outcome_of
from zv.store.games.paper import PaperGame, StoredGame, read_game, write_game
from zv.store.ranking.ratings import Accounts, Known, Rating, RatingUpdate, rate, seats_of, shown
from zv.store.ranking.seasons import season_at


class _Entry(Struct, frozen=True):
    number: int
    played: int
    season: int | None
    accounts: Accounts


def count_game(db: Database, record: Record, state: State, accounts: Accounts) -> bool:
    """Count a game of this host once. An unfinished one is replaced when it has gone further."""
    if not record.rounds:
        return False
    outcome, copy = outcome_of(record, state), find_copy(db, "games", record, by_id=bool(record.id))
    if is_news := adds_to(db, copy, outcome):
        enter_game(db, record, outcome, accounts, copy)
    return is_news


def adds_to(db: Database, copy: Copy | None, outcome: Outcome) -> bool:
    """Whether a game goes further than the ranking's copy. A finished one cannot, except on paper."""
    if copy is None:
        return True
    [(finished, rounds)] = db.execute("SELECT finished, rounds FROM games WHERE id = ?", (copy.key,)).fetchall()
    is_open = not finished or isinstance(copy.game, PaperGame)
    return is_open and (outcome.finished, outcome.rounds) > (finished, rounds)


def enter_game(db: Database, game: StoredGame, outcome: Outcome, accounts: Accounts, copy: Copy | None) -> None:
    """In the place of its shorter `copy`, if any. If that was rated, the ratings are right only after `recount`."""
    played = copy.played if copy and not game.date else timestamp(game.date)
    [(number,)] = db.execute("SELECT coalesce(max(number), 0) + 1 FROM games").fetchall()
    entry = _Entry(number, played, season_at(db, played), accounts)
    key = copy.key if copy else free_key(db, "games", game)
    for earlier, theirs in db.execute("SELECT number, accounts FROM games WHERE id = ?", (key,)).fetchall():
        db.executemany("DELETE FROM results WHERE account = ? AND game = ?", [(a, earlier) for a in json.loads(theirs)])
    columns = (outcome.rounds, outcome.finished, json.dumps(list(accounts)), write_game(game), first_round_hash(game))
    db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (number, key, played, *columns, entry.season))

    def known(*ladder_and_account: object) -> Rating | None:
        query = "SELECT mu, sigma FROM ratings WHERE game = ? AND bots = ? AND account = ?"
        return next(iter(db.execute(query, ladder_and_account).fetchall()), None)

    ledger = _Ledger()
    ledger.add(entry, outcome, known)
    ledger.write(db)


def rating_changes(db: Database, game_id: str) -> dict[int, tuple[float, float]]:
    """By seat with an account: its rating before the game and after it."""
    query = "SELECT accounts, moves FROM games JOIN rated ON game = number WHERE id = ?"
    return {
        seat: (move.before[seat], shown(move.after[seat]))
        for accounts, moves in db.execute(query, (game_id,)).fetchall()
        for move in _read_moves(moves)[:1]
        for seat in seats_of(json.loads(accounts)).values()
    }


def adopt_game(db: Database, game_id: str, seat: int, account: int) -> bool:
    """Give a guest's seat to an account without results. Both are newcomers, so no other rating changes."""
    query = "SELECT number, played, season, accounts, record, moves FROM games JOIN rated ON game = number WHERE id = ?"
    rows = db.execute(query, (game_id,)).fetchall()
    if not rows or db.execute("SELECT 1 FROM results WHERE account = ? LIMIT 1", (account,)).fetchall():
        return False
    [(number, played, season, listed, stored, moves)] = rows
    accounts = json.loads(listed)
    if accounts[seat] is not None:
        return False
    accounts[seat] = account
    db.execute("UPDATE games SET accounts = ? WHERE number = ?", (json.dumps(accounts), number))
    ledger, alone = _Ledger(), [own if own == account else None for own in accounts]
    ledger.note(_Entry(number, played, season, alone), outcome_of(read_game(stored)), _read_moves(moves))
    ledger.write(db)
    return True


def recount(db: Database) -> int:
    """Work out all results and ratings again from the stored games, and tell how many those are.

    The work is done beside a running host, and done over if that has meanwhile changed a game that was worked out.
    Only the games that it has added since, and the final swap, keep it from writing.
    """
    outcomes: dict[int, Outcome] = {}

    def work_out(ledger: _Ledger, entries: Iterable[_Entry]) -> None:
        for entry in entries:
            if entry.number not in outcomes:
                for [stored] in db.execute("SELECT record FROM games WHERE number = ?", (entry.number,)).fetchall():
                    outcomes[entry.number] = outcome_of(read_game(stored))
            if entry.number in outcomes:
                ledger.add(entry, outcomes[entry.number], lambda *key: ledger.ratings.get(key))

    while True:
        ledger, before = _Ledger(), _entries(db)
        work_out(ledger, before.values())
        with transaction(db):
            now = _entries(db)
            changed = {number for number, entry in before.items() if now.get(number) != entry}
            if any(number in now or (number in outcomes and outcomes[number].finished) for number in changed):
                continue
            ledger.results = [row for row in ledger.results if row[1] not in changed]
            work_out(ledger, (entry for number, entry in now.items() if number not in before))
            for table in ("results", "ratings", "rated"):
                db.execute(f"DELETE FROM {table}")
            ledger.write(db)
            return len(now)


def _entries(db: Database) -> dict[int, _Entry]:
    rows = db.execute("SELECT number, played, season, accounts FROM games INDEXED BY games_in_brief ORDER BY number")
    return {row[0]: _Entry(row[0], row[1], row[2], msgspec.json.decode(row[3])) for row in rows.fetchall()}


def _read_moves(stored: bytes) -> list[RatingUpdate]:
    return msgspec.json.decode(stored, type=list[RatingUpdate])


class _Ledger:
    """Rows for the tables that are derived from `games`."""

    def __init__(self) -> None:
        self.results: list[tuple[object, ...]] = []
        self.ratings: dict[tuple[object, ...], Rating] = {}
        self._rated: list[tuple[int, bytes]] = []

    def add(self, entry: _Entry, outcome: Outcome, known: Known) -> None:
        self.note(entry, outcome, rate(outcome, entry.season, entry.accounts, known))

    def note(self, entry: _Entry, outcome: Outcome, moves: list[RatingUpdate]) -> None:
        if moves:
            self._rated.append((entry.number, msgspec.json.encode(moves)))
        game = (entry.number, entry.played, outcome.preset, outcome.bots_only, outcome.finished)
        for account, seat in seats_of(entry.accounts).items():
            own = (outcome.place(seat) == 1, outcome.totals[seat], outcome.rounds, outcome.exact[seat])
            self.results.append((account, *game, *own, entry.season))
            self.ratings |= {(move.ladder, move.bots, account): move.after[seat] for move in moves}

    def write(self, db: Database) -> None:
        db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", self.results)
        db.executemany("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", [(*k, *v) for k, v in self.ratings.items()])
        db.executemany("REPLACE INTO rated VALUES (?, ?)", self._rated)
