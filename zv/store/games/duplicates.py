"""Recognising a game that is stored already. What was played decides: an id can be missing, added later, or reused."""

import hashlib
import json
from typing import Literal

from msgspec import Struct

from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.store.db.database import Database, has_row, transaction
from zv.store.disk.files import numbered
from zv.store.games.paper import PaperGame, StoredGame, read_game
from zv.words.plain import name_key

GameTable = Literal["games", "history"]
"""The database tables that hold games: the ranking's, and the user's own."""


class StoredCopy(Struct, frozen=True):
    key: str
    played: int
    game: StoredGame


def first_round_hash(game: StoredGame) -> str:
    """Hash what all copies of a game share, however far each goes. This is stored, so it must never change."""
    return hashlib.sha256(json.dumps(_canonical_rounds(game)[0]).encode()).hexdigest()[:32]


def is_same_game(one: StoredGame, other: StoredGame) -> bool:
    """Tell whether one game is the other, or the start of it."""
    if any(ours != theirs for ours, theirs in zip(_canonical_rounds(one), _canonical_rounds(other), strict=False)):
        return False
    if isinstance(one, Record) and isinstance(other, Record):
        same_names = [*map(name_key, one.players)] == [*map(name_key, other.players)]
        return same_names or (bool(one.id) and one.id == other.id)
    return True


def find_copy(db: Database, table: GameTable, game: StoredGame, *, by_id: bool = False) -> StoredCopy | None:
    """Find the longest stored copy. A game that comes straight from its host has a true id: look for it `by_id`."""
    where = "id = :id OR id BETWEEN :id || '~' AND :id || '~~'" if by_id else "opening = :opening"
    values = {"id": _preferred_key(game), "opening": first_round_hash(game)}
    rows = db.execute(f"SELECT id, played, record FROM {table} WHERE {where}", values).fetchall()
    copies = [StoredCopy(key, played, read_game(stored)) for key, played, stored in rows]
    same = [copy for copy in copies if is_same_game(copy.game, game)]
    return max(same, key=lambda copy: len(copy.game.rounds), default=None)


def stored_game(db: Database, table: GameTable, key: str) -> StoredGame:
    for [stored] in db.execute(f"SELECT record FROM {table} WHERE id = ?", (key,)).fetchall():
        return read_game(stored)
    raise Refusal("not_in_history")


def free_key(db: Database, table: GameTable, game: StoredGame) -> str:
    """Return the game's id, with a number after it if another game has that already."""
    keys = numbered(_preferred_key(game), "~")
    return next(key for key in keys if not has_row(db, f"SELECT 1 FROM {table} WHERE id = ?", key))


def add_missing_hashes(db: Database, table: GameTable) -> None:
    """Hash the games from version 1 of the database, a few at a time so that a running host never waits."""
    while rows := db.execute(f"SELECT id, record FROM {table} WHERE opening IS NULL LIMIT 200").fetchall():
        hashes = [(first_round_hash(read_game(stored)), key) for key, stored in rows]
        with transaction(db):
            db.executemany(f"UPDATE {table} SET opening = ? WHERE id = ?", hashes)


def _preferred_key(game: StoredGame) -> str:
    return game.id.encode(errors="replace").decode() if isinstance(game, Record) and game.id else first_round_hash(game)


def _canonical_rounds(game: StoredGame) -> list[object]:
    """Describe each round in a form that does not depend on how a file spelt or ordered it."""
    if isinstance(game, PaperGame):
        keys = [name_key(name) for name in game.players]
        lines = [(done.bids, done.points) for done in game.rounds] or [(game.totals, game.totals)]
        return [[game.date, game.twin, bool(game.rounds), sorted(zip(keys, *line, strict=True))] for line in lines]
    return [
        [done.dealer, done.blessing, done.curse, [sorted(hand) for hand in done.hands], done.bids, done.tricks]
        for done in game.rounds
    ] or [None]
