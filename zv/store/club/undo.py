"""Noting what an import changes, and taking the latest import back."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

import msgspec
from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.db.database import Database, has_row, in_batches, transaction
from zv.store.ranking.accounts import delete_account, find_account, unused_accounts
from zv.store.ranking.ladders import note_correction
from zv.store.ranking.results import write_results
from zv.store.ranking.seasons import season_at

ChangedTable = Literal["games", "history", "accounts", "pads"]
_Change = tuple[int, ChangedTable, Any, bytes | None]
_CHANGES_AT_ONCE = 100


class PastImport(Struct):
    number: int
    made: int
    """In seconds since 1970."""
    files: list[str]
    added: int
    """How many games it added to the ranking."""
    replaced: int
    in_history: int
    accounts: list[str] = []
    """The accounts that went with it, once it is taken back."""


class ChangeLog:
    """The changes of one import. An import that changes nothing leaves no trace."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._number: int | None = None
        self.file = ""
        """The name of the file that is being imported."""
        self._files: list[str] = []

    @contextmanager
    def watching(self, table: ChangedTable, id: str | int, columns: str = "*") -> Iterator[None]:
        """Note what the block does to these columns of one row. Use it within the block's transaction."""
        before = _row(self._db, table, id, columns)
        yield
        if _row(self._db, table, id, columns) != before:
            self._note(table, id, before)

    def added(self, table: ChangedTable, id: str | int) -> None:
        self._note(table, id, None)

    def _note(self, table: ChangedTable, id: str | int, before: dict[str, Any] | None) -> None:
        db = self._db
        if self._number is None:
            self._number = db.execute("INSERT INTO imports VALUES (NULL, ?, '[]')", (int(time.time()),)).lastrowid
        if self.file not in self._files:
            self._files.append(self.file)
            db.execute("UPDATE imports SET files = ? WHERE number = ?", (json.dumps(self._files), self._number))
        row = self._number, table, id, before and msgspec.msgpack.encode(before)
        db.execute("INSERT INTO import_changes VALUES (NULL, ?, ?, ?, ?)", row)


def latest_import(db: Database) -> PastImport | None:
    for number, made, files in db.execute("SELECT * FROM imports ORDER BY number DESC LIMIT 1").fetchall():
        changes = _changes(db, number)
        added = {id for _, table, id, before in changes if table == "games" and not before}
        changed = {
            id: msgspec.msgpack.decode(before) for _, table, id, before in changes if table == "games" and before
        }
        replaced = {id for id, before in changed.items() if "record" in before} - added
        in_history = {id for _, table, id, before in changes if table == "history" and not before}
        return PastImport(number, made, json.loads(files), len(added), len(replaced), len(in_history))
    return None


def replaced_versions(db: Database, id: str) -> list[bytes | None]:
    """List the stored forms of a game that imports have replaced."""
    query = "SELECT before FROM import_changes WHERE id = ? AND table_name = 'games' AND before IS NOT NULL"
    return [msgspec.msgpack.decode(before).get("record") for [before] in db.execute(query, (id,)).fetchall()]


def undo_import(db: Database, expected: PastImport | None = None) -> PastImport:
    """Take back the latest import, with the accounts that it made and nobody has used. Again takes the one before.

    It is refused if the latest is no longer the `expected` one, which a person has agreed to.
    """
    past = latest_import(db)
    if past is None:
        raise Refusal("nothing_to_undo")
    if expected and past != expected:
        raise Refusal("other_import")
    changes = _changes(db, past.number)
    made = [change for change in changes if change[1] == "accounts" and not change[3]]
    others = [change for change in changes if change[1] != "accounts" or change[3]]
    in_batches(db, others, _CHANGES_AT_ONCE, partial(_revert, db))
    with transaction(db):
        for account in unused_accounts(db, [id for _, _, id, _ in made]):
            delete_account(db, account.id)
            past.accounts.append(account.name)
        db.execute("DELETE FROM import_changes WHERE import = ?", (past.number,))
        db.execute("DELETE FROM imports WHERE number = ?", (past.number,))
    return past


def _changes(db: Database, number: int) -> list[_Change]:
    query = "SELECT number, table_name, id, before FROM import_changes WHERE import = ? ORDER BY number DESC"
    return db.execute(query, (number,)).fetchall()


def _revert(db: Database, changes: Sequence[_Change]) -> None:
    for number, table, id, stored in changes:
        before = msgspec.msgpack.decode(stored) if stored else None
        if table == "games":
            _revert_game(db, id, before)
        elif table == "accounts" and before and (holder := find_account(db, before["name"])):
            _put_row(db, table, id, {"name": before["name"], "merged_into": holder.id})
        elif before or not has_row(db, "SELECT 1 FROM history WHERE id = ? AND seat IS NOT NULL", id):
            _put_row(db, table, id, before)  # but a game that the user played in stays in their history
        db.execute("DELETE FROM import_changes WHERE number = ?", (number,))


def _revert_game(db: Database, id: str, before: dict[str, Any] | None) -> None:
    """A game that this host has since played on stays as it is. Removals and seasons stay as they are now."""
    if (now := _row(db, "games", id, "number, source, removed, played, season")) and now["source"]:
        db.execute("DELETE FROM results WHERE game = ?", (now["number"],))
        if before:
            played = before.get("played", now["played"])
            before["season"] = now["season"] if played == now["played"] else season_at(db, played)
            before["removed"] = now["removed"]
        _put_row(db, "games", id, before)
        if before:
            write_results(db, id)
        note_correction(db)


def _row(db: Database, table: ChangedTable, id: str | int, columns: str) -> dict[str, Any] | None:
    cursor = db.execute(f"SELECT {columns} FROM {table} WHERE id = ?", (id,))
    names = [column[0] for column in cursor.description]
    return next((dict(zip(names, row, strict=True)) for row in cursor.fetchall()), None)


def _put_row(db: Database, table: ChangedTable, id: str | int, values: dict[str, Any] | None) -> None:
    """Set some columns of a row, or put the whole row back. Without values, delete it."""
    if values is None:
        db.execute(f"DELETE FROM {table} WHERE id = ?", (id,))
    elif "id" in values:
        db.execute(f"REPLACE INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)
    else:
        settings = ", ".join(f"{column} = :{column}" for column in values)
        db.execute(f"UPDATE {table} SET {settings} WHERE id = :id", values | {"id": id})
