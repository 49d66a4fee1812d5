"""Which stored game a game is. What was played decides: an id can be missing, added later, or used twice."""

import hashlib
import json
from itertools import count
from typing import Literal

from msgspec import Struct

from zv.game.record import Record
from zv.store.db.database import Database, transaction
from zv.store.games.paper import PaperGame, StoredGame, read_game
from zv.words.plain import name_key

Shelf = Literal["games", "history"]
"""The tables that hold games: the ranking's, and the user's own."""


class Copy(Struct, frozen=True):
    """A stored game, under its key in the column `id`."""

    key: str
    played: int
    game: StoredGame


def first_round_hash(game: StoredGame) -> str:
    """Equal for all copies of a game, however far each goes. It is stored, so it never changes."""
    return hashlib.sha256(json.dumps(_course(game)[0]).encode()).hexdigest()[:32]


def is_same(one: StoredGame, other: StoredGame) -> bool:
    """Whether one is the other, or the start of it."""
    if any(ours != theirs for ours, theirs in zip(_course(one), _course(other), strict=False)):
        return False
    if isinstance(one, Record) and isinstance(other, Record):
        same_names = [*map(name_key, one.players)] == [*map(name_key, other.players)]
        return same_names or (bool(one.id) and one.id == other.id)
    return True


def find_copy(db: Database, shelf: Shelf, game: StoredGame, *, by_id: bool = False) -> Copy | None:
    """The longest stored copy. A game that comes straight from its host has a true id, and is looked for `by_id`."""
    where = "id = :id OR id BETWEEN :id || '~' AND :id || '~~'" if by_id else "opening = :opening"
    rows = db.execute(
        f"SELECT id, played, record FROM {shelf} WHERE {where}",
        {"id": _own_key(game), "opening": first_round_hash(game)},
    ).fetchall()
    copies = [Copy(key, played, read_game(stored)) for key, played, stored in rows]
    same = [copy for copy in copies if is_same(copy.game, game)]
    return max(same, key=lambda copy: len(copy.game.rounds), default=None)


def free_key(db: Database, shelf: Shelf, game: StoredGame) -> str:
    """The game's id, with a number after it if another game has that already."""
    keys = (_own_key(game) + f"~{number}" * (number > 1) for number in count(1))
    return next(key for key in keys if not db.execute(f"SELECT 1 FROM {shelf} WHERE id = ?", (key,)).fetchall())


def add_missing_hashes(db: Database, shelf: Shelf) -> None:
    """Version 1 of the database stored none. They are added a few at a time, so that a running host never waits."""
    while rows := db.execute(f"SELECT id, record FROM {shelf} WHERE opening IS NULL LIMIT 200").fetchall():
        openings = [(first_round_hash(read_game(stored)), key) for key, stored in rows]
        with transaction(db):
            db.executemany(f"UPDATE {shelf} SET opening = ? WHERE id = ?", openings)


def _own_key(game: StoredGame) -> str:
    return game.id.encode(errors="replace").decode() if isinstance(game, Record) and game.id else first_round_hash(game)


def _course(game: StoredGame) -> list[object]:
    """Round by round, free of how a file spelt or ordered it."""
    if isinstance(game, PaperGame):
        keys = [name_key(name) for name in game.players]
        lines = [(done.bids, done.points) for done in game.rounds] or [(game.totals, game.totals)]
        return [[game.date, game.twin, bool(game.rounds), sorted(zip(keys, *line, strict=True))] for line in lines]
    return [
        [done.dealer, done.blessing, done.curse, [sorted(hand) for hand in done.hands], done.bids, done.tricks]
        for done in game.rounds
    ] or [None]
