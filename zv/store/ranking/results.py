"""Counting a game in the ranking. The game itself is stored; its results and ratings are derived from that."""

import json
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from zv.game.record import Record
from zv.game.state import State
from zv.store.db.database import Database, has_row, transaction
from zv.store.games.dates import timestamp
from zv.store.games.duplicates import StoredCopy, find_copy, first_round_hash, free_key
from zv.store.games.outcome import Outcome, outcome_of
from zv.store.games.paper import PaperGame, StoredGame, read_game, write_game
from zv.store.ranking.ratings import AccountBySeat, Rating, RatingUpdate, rate, seat_by_account, shown_rating
from zv.store.ranking.seasons import season_at


class _CountedGame(Struct, frozen=True):
    number: int
    played: int
    season: int | None
    accounts: AccountBySeat


class _DerivedRows:
    """New rows for `results`, `ratings` and `rated`, the tables that are derived from `games`."""

    def __init__(self) -> None:
        self.results: list[tuple[object, ...]] = []
        self.ratings: dict[tuple[object, ...], Rating] = {}
        self._rated: list[tuple[int, bytes]] = []

    def add(self, entry: _CountedGame, outcome: Outcome, updates: list[RatingUpdate]) -> None:
        if updates:
            self._rated.append((entry.number, msgspec.json.encode(updates)))
        game = (entry.number, entry.played, outcome.preset, outcome.bots_only, outcome.finished)
        for account, seat in seat_by_account(entry.accounts).items():
            own = (outcome.place(seat) == 1, outcome.totals[seat], outcome.rounds, outcome.exact_bids[seat])
            self.results.append((account, *game, *own, entry.season))
            self.ratings |= {(update.ladder, update.bots, account): update.after[seat] for update in updates}

    def write(self, db: Database) -> None:
        db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", self.results)
        db.executemany("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", [(*k, *v) for k, v in self.ratings.items()])
        db.executemany("REPLACE INTO rated VALUES (?, ?)", self._rated)


def count_game(db: Database, record: Record, state: State, accounts: AccountBySeat) -> bool:
    """Count a game of this host once. An unfinished one is replaced when it has gone further."""
    if not record.rounds:
        return False
    outcome = outcome_of(record, state)
    copy = find_copy(db, "games", record, by_id=bool(record.id))
    if is_new := goes_further(db, copy, outcome):
        enter_game(db, record, outcome, accounts, copy)
    return is_new


def goes_further(db: Database, copy: StoredCopy | None, outcome: Outcome) -> bool:
    """Tell whether a game goes further than the ranking's copy. A finished copy is final, except on paper."""
    if copy is None:
        return True
    [(finished, rounds)] = db.execute("SELECT finished, rounds FROM games WHERE id = ?", (copy.key,)).fetchall()
    is_open = not finished or isinstance(copy.game, PaperGame)
    return is_open and (outcome.finished, outcome.rounds) > (finished, rounds)


def enter_game(
    db: Database, game: StoredGame, outcome: Outcome, accounts: AccountBySeat, copy: StoredCopy | None
) -> None:
    """Store a game in place of its shorter `copy`, if any. If that was rated, the ratings need a `recount`."""
    played = copy.played if copy and not game.date else timestamp(game.date)
    [(number,)] = db.execute("SELECT coalesce(max(number), 0) + 1 FROM games").fetchall()
    entry = _CountedGame(number, played, season_at(db, played), accounts)
    key = copy.key if copy else free_key(db, "games", game)
    for earlier, theirs in db.execute("SELECT number, accounts FROM games WHERE id = ?", (key,)).fetchall():
        db.executemany("DELETE FROM results WHERE account = ? AND game = ?", [(a, earlier) for a in json.loads(theirs)])
    columns = (outcome.rounds, outcome.finished, json.dumps(list(accounts)), write_game(game), first_round_hash(game))
    db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (number, key, played, *columns, entry.season))

    def rating_of(*ladder_and_account: object) -> Rating | None:
        query = "SELECT mu, sigma FROM ratings WHERE game = ? AND bots = ? AND account = ?"
        return next(iter(db.execute(query, ladder_and_account).fetchall()), None)

    derived = _DerivedRows()
    derived.add(entry, outcome, rate(outcome, entry.season, accounts, rating_of))
    derived.write(db)


def rating_changes(db: Database, game_id: str) -> dict[int, tuple[float, float]]:
    """Return, for each seat with an account, its rating before the game and after it."""
    query = "SELECT accounts, moves FROM games JOIN rated ON game = number WHERE id = ?"
    for accounts, updates in db.execute(query, (game_id,)).fetchall():
        first = _read_updates(updates)[0]
        seats = seat_by_account(json.loads(accounts)).values()
        return {seat: (first.before[seat], shown_rating(first.after[seat])) for seat in seats}
    return {}


def adopt_game(db: Database, game_id: str, seat: int, account: int) -> bool:
    """Give a guest's seat to an account without results. Both are newcomers, so no other rating changes."""
    query = "SELECT number, played, season, accounts, record, moves FROM games JOIN rated ON game = number WHERE id = ?"
    rows = db.execute(query, (game_id,)).fetchall()
    if not rows or has_row(db, "SELECT 1 FROM results WHERE account = ? LIMIT 1", account):
        return False
    [(number, played, season, listed, stored, updates)] = rows
    accounts = json.loads(listed)
    if accounts[seat] is not None:
        return False
    accounts[seat] = account
    db.execute("UPDATE games SET accounts = ? WHERE number = ?", (json.dumps(accounts), number))
    entry = _CountedGame(number, played, season, [own if own == account else None for own in accounts])
    derived = _DerivedRows()
    derived.add(entry, outcome_of(read_game(stored)), _read_updates(updates))
    derived.write(db)
    return True


def recount(db: Database) -> int:
    """Work out all results and ratings again from the stored games, and tell how many those are.

    The work is done beside a running host, and done over if that has meanwhile changed a game that was worked out.
    Only the games that it has added since, and the final swap, keep it from writing.
    """
    outcomes: dict[int, Outcome] = {}

    def work_out(derived: _DerivedRows, entries: Iterable[_CountedGame]) -> None:
        for entry in entries:
            if entry.number not in outcomes:
                for [stored] in db.execute("SELECT record FROM games WHERE number = ?", (entry.number,)).fetchall():
                    outcomes[entry.number] = outcome_of(read_game(stored))
            if outcome := outcomes.get(entry.number):
                updates = rate(outcome, entry.season, entry.accounts, lambda *key: derived.ratings.get(key))
                derived.add(entry, outcome, updates)

    while True:
        derived = _DerivedRows()
        before = _counted_games(db)
        work_out(derived, before.values())
        with transaction(db):
            now = _counted_games(db)
            changed = {number for number, entry in before.items() if now.get(number) != entry}
            if any(number in now or (number in outcomes and outcomes[number].finished) for number in changed):
                continue
            derived.results = [row for row in derived.results if row[1] not in changed]
            work_out(derived, (entry for number, entry in now.items() if number not in before))
            for table in ("results", "ratings", "rated"):
                db.execute(f"DELETE FROM {table}")
            derived.write(db)
            return len(now)


def _counted_games(db: Database) -> dict[int, _CountedGame]:
    rows = db.execute("SELECT number, played, season, accounts FROM games INDEXED BY games_in_brief ORDER BY number")
    return {row[0]: _CountedGame(row[0], row[1], row[2], msgspec.json.decode(row[3])) for row in rows.fetchall()}


def _read_updates(stored: bytes) -> list[RatingUpdate]:
    return msgspec.json.decode(stored, type=list[RatingUpdate])
