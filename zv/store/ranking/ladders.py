"""Keeping the stored ratings in step with the games, in the order of their dates.

A game that is its players' latest is rated as it is counted. Any other change only notes a correction, which is quick.
`rerate` then works everything out beside a running host. Until it is done, readers work the ratings out for themselves.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import cached_property
from itertools import takewhile

import msgspec

from zv.store.db.database import Database, has_row, in_batches, snapshot, transaction
from zv.store.ranking.counted import CountedGame, counted_games
from zv.store.ranking.ratings import (
    NEWCOMER,
    Ladder,
    Rating,
    RatingUpdate,
    ladders_of,
    rate,
    seat_by_account,
    shown_rating,
)

_Statement = tuple[str, tuple[object, ...]]
_STATEMENTS_AT_ONCE = 400
_GAMES_BETWEEN_BREATHS = 4


class _Overtaken(Exception):
    """Another correction was made, or another process has rated this one."""


class _Ladders:
    """Ratings in memory: what the tables `ratings` and `rated` hold."""

    def __init__(self, games: Iterable[CountedGame] = ()) -> None:
        self.ratings: defaultdict[Ladder, dict[int, Rating]] = defaultdict(dict)
        self.updates: dict[int, bytes] = {}
        for count, game in enumerate(games):
            self.add(game)
            if not count % _GAMES_BETWEEN_BREATHS:
                time.sleep(0)  # a host's event loop in this process gets its turn

    def add(self, game: CountedGame) -> None:
        if not game.is_rated:
            return
        seats = seat_by_account(game.accounts).items()
        known: list[Rating] = []
        after: list[Rating] = []
        for ladder in ladders_of(game.outcome, game.season):
            ratings = self.ratings[ladder]
            before = [NEWCOMER] * len(game.accounts)
            for account, seat in seats:
                before[seat] = ratings.get(account, NEWCOMER)
            if before != known:  # most ladders agree with the one before
                known, after = before, rate(before, game.outcome.totals)
            for account, seat in seats:
                ratings[account] = after[seat]
            if game.number not in self.updates:
                update = RatingUpdate(*ladder, [*map(shown_rating, before)], after)
                self.updates[game.number] = msgspec.json.encode([update])

    def rows(self) -> dict[tuple[object, ...], Rating]:
        return {(*ladder, one): rating for ladder, ratings in self.ratings.items() for one, rating in ratings.items()}


class Ratings:
    """The ratings for a reader, right also while the stored ones are not. Use it within one `snapshot`."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def on_ladder(self, ladder: Ladder) -> dict[int, float]:
        """Return the shown rating of each account."""
        if self._worked_out:
            return {account: shown_rating(rating) for account, rating in self._worked_out.ratings[ladder].items()}
        rows = self._db.execute("SELECT account, mu, sigma FROM ratings WHERE game = ? AND bots = ?", ladder)
        return {account: shown_rating((mu, sigma)) for account, mu, sigma in rows.fetchall()}

    def changes(self, game: CountedGame) -> dict[int, tuple[float, float]]:
        """Return, for each seat with an account, its rating before the game and after it."""
        if self._worked_out:
            stored = self._worked_out.updates.get(game.number)
        else:
            stored = dict(self._db.execute("SELECT * FROM rated WHERE game = ?", (game.number,))).get(game.number)
        if not stored:
            return {}
        update = msgspec.json.decode(stored, type=list[RatingUpdate])[0]
        seats = seat_by_account(game.accounts).values()
        return {seat: (update.before[seat], shown_rating(update.after[seat])) for seat in seats}

    @cached_property
    def _worked_out(self) -> _Ladders | None:
        return _Ladders(counted_games(self._db)) if needs_rerating(self._db) else None


def note_correction(db: Database) -> None:
    """Mark the stored ratings as out of date. Call this in the transaction that makes them so."""
    db.execute("UPDATE corrections SET made = made + 1")


def needs_rerating(db: Database) -> bool:
    return has_row(db, "SELECT 1 FROM corrections WHERE rated < made")


def rate_new_game(db: Database, game: CountedGame) -> None:
    """Rate a game that was just stored, or note a correction if one of its players has a later game."""
    if not game.is_rated:
        return
    players = set(game.accounts) - {None}
    since = counted_games(db, "played + late >= ?", game.played, newest_first=True)
    later = takewhile(lambda other: other.number != game.number, since)
    with closing(since):
        is_out_of_order = any(other.is_rated and not players.isdisjoint(other.accounts) for other in later)
    if is_out_of_order:
        note_correction(db)
    elif not needs_rerating(db):
        _rate_on_stored(db, game)


def rerate(db: Database) -> None:
    """Bring the stored ratings up to date, if they are not. A running host can write all the while."""
    while needs_rerating(db):
        with suppress(_Overtaken):
            _rerate_once(db)


def _rerate_once(db: Database) -> None:
    with snapshot(db):
        [(correction, last)] = db.execute("SELECT made, (SELECT max(number) FROM games) FROM corrections").fetchall()
        ladders = _Ladders(counted_games(db))
        statements = _differences(db, ladders)

    def write(batch: Sequence[_Statement]) -> None:
        if not has_row(db, "SELECT 1 FROM corrections WHERE made = ? AND rated < made", correction):
            raise _Overtaken
        for statement in batch:
            db.execute(*statement)

    in_batches(db, statements, _STATEMENTS_AT_ONCE, write)
    with transaction(db):
        write([("UPDATE corrections SET rated = made", ())])
        for game in list(counted_games(db, "number IN (SELECT number FROM games WHERE number > ?)", last or 0)):
            _rate_on_stored(db, game, ladders)


def _differences(db: Database, ladders: _Ladders) -> list[_Statement]:
    """List the statements that turn the stored ratings into these."""
    ratings = ladders.rows()
    stored = {row[:3]: row[3:] for row in db.execute("SELECT * FROM ratings")}
    updates = dict(db.execute("SELECT * FROM rated"))
    return [
        *(("DELETE FROM ratings WHERE (game, bots, account) = (?, ?, ?)", key) for key in stored.keys() - ratings),
        *(("DELETE FROM rated WHERE game = ?", (game,)) for game in updates.keys() - ladders.updates),
        *(_store_rating(key, rating) for key, rating in ratings.items() if stored.get(key) != rating),
        *(_store_update(*row) for row in ladders.updates.items() if updates.get(row[0]) != row[1]),
    ]


def _rate_on_stored(db: Database, game: CountedGame, known: _Ladders | None = None) -> None:
    """Rate one more game and store that. The ratings so far are read from the database, unless they are `known`."""
    if not game.is_rated:
        return
    keys = [
        (*one, account) for one in ladders_of(game.outcome, game.season) for account in seat_by_account(game.accounts)
    ]
    ladders = known or _Ladders()
    for key in () if known else keys:
        for rating in db.execute("SELECT mu, sigma FROM ratings WHERE (game, bots, account) = (?, ?, ?)", key):
            ladders.ratings[key[:2]][key[2]] = rating
    ladders.add(game)
    for key in keys:
        db.execute(*_store_rating(key, ladders.ratings[key[:2]][key[2]]))
    db.execute(*_store_update(game.number, ladders.updates[game.number]))


def _store_rating(key: tuple[object, ...], rating: Rating) -> _Statement:
    return "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", (*key, *rating)


def _store_update(game: int, update: bytes) -> _Statement:
    return "REPLACE INTO rated VALUES (?, ?)", (game, update)
