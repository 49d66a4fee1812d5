"""The one SQLite file of a folder: opening it, bringing it up to date, and saying what is wrong with it."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from zv.game.refusal import Refusal
from zv.store.db.schema import APPLICATION_ID, MIGRATIONS
from zv.store.disk.files import make_private
from zv.store.disk.layout import database_path, emptied_warning, has_database
from zv.words.refusals import explain

Database = sqlite3.Connection
T = TypeVar("T")

_PATIENCE_SECONDS = 10
_LEAST_PAUSE_SECONDS, _MOST_PAUSE_SECONDS = 0.003, 0.03
_CANNOT_WRITE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)
_STORAGE_FAULTS = (
    *_CANNOT_WRITE, sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB,
)  # fmt: skip

log = logging.getLogger(__name__)


def file_uri(path: Path) -> str:
    """Spell a path as a URI for SQLite, which wants the server of a Windows share in the path, not before it."""
    uri = path.absolute().as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def is_locked(path: Path) -> bool:
    """Tell whether any process holds the `ProcessLock` with this file, this one included."""
    try:
        with closing(sqlite3.connect(f"{file_uri(path)}?mode=ro", timeout=0, uri=True)) as probe:
            probe.execute("SELECT * FROM sqlite_master")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def is_in_use(folder: Path) -> bool:
    """Tell whether a host, or a game against bots, runs from this folder."""
    return any(map(is_locked, folder.glob("locks/run-*")))


def connect(folder: Path, *, verify: bool = False, version: int | None = None) -> Database:
    """Open the database, or make it. One that is newer, damaged or someone else's is refused and left as it is.

    An older one is upgraded, unless it has the `version` that the caller needs. That is refused while an earlier zv
    runs from it, which could then save no more games.
    """
    path = database_path(folder)
    _warn_if_emptied(folder)
    with refusing_faults(folder):
        if not has_database(folder):
            folder.mkdir(parents=True, exist_ok=True)
            make_private(path)
        db = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            outdated = _version(db, path) < (version or len(MIGRATIONS))
            if verify and (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise Refusal("database_damaged", path=str(path), cause=verdict)
            _use_write_ahead_log(db)
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the drive's cache
            if outdated:
                with transaction(db):
                    if 0 < _version(db, path) < len(MIGRATIONS) and is_in_use(folder):
                        raise Refusal("older_zv_runs", path=str(folder))
                    _migrate(db, path)
        except BaseException:
            db.close()
            raise
    return db


def check_writable(db: Database, folder: Path) -> None:
    """Refuse a read-only database, which SQLite opens without complaint. The trial write changes nothing."""
    with refusing_faults(folder), transaction(db):
        db.execute("DELETE FROM tables WHERE 0")


@contextmanager
def opened(folder: Path, *, version: int | None = None) -> Iterator[Database]:
    with closing(connect(folder, version=version)) as db, refusing_faults(folder):
        yield db


@contextmanager
def reading(folder: Path, *, unmigrated: bool = False) -> Iterator[Database]:
    """Open the database to read, also in a read-only folder or on a full disk. An older one is migrated in memory."""
    path = database_path(folder)
    with refusing_faults(folder), closing(_open_to_read(path)) as db:
        version = _version(db, path)
        if unmigrated and not version:
            raise Refusal("database_damaged", path=str(path), cause="it is empty")
        if unmigrated or version == len(MIGRATIONS):
            yield db
            return
        _warn_if_emptied(folder)
        with _in_memory(db, path) as copy:
            yield copy


@contextmanager
def trial_copy(folder: Path) -> Iterator[Database]:
    """Copy the database into memory, to see what a change would do. Without one, the copy starts empty."""
    with (
        reading(folder) if has_database(folder) else nullcontext() as db,
        _in_memory(db, database_path(folder)) as copy,
    ):
        yield copy


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Commit the block as a whole, or roll it back. Within another transaction, it is part of that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def in_batches(db: Database, items: Sequence[T], size: int, write: Callable[[Sequence[T]], object]) -> None:
    """Write many items in short transactions, with a pause between them in which a running host can write.

    A writer that waits looks again at intervals that grow with its wait. So a pause lasts as long as the batch did.
    """
    is_shared = db.execute("PRAGMA journal_mode").fetchall() != [("memory",)]
    for start in range(0, len(items), size):
        began = time.monotonic()
        with transaction(db):
            write(items[start : start + size])
        if is_shared and start + size < len(items):
            time.sleep(min(time.monotonic() - began + _LEAST_PAUSE_SECONDS, _MOST_PAUSE_SECONDS))


@contextmanager
def snapshot(db: Database) -> Iterator[None]:
    """Let all queries in the block see the same moment. No writer waits for them."""
    db.execute("SAVEPOINT snapshot")
    try:
        yield
    finally:
        db.execute("RELEASE snapshot")


@contextmanager
def refusing_faults(folder: Path) -> Iterator[None]:
    """Turn what SQLite or the disk raises into a refusal."""
    path = str(database_path(folder))
    try:
        yield
    except OSError as error:
        raise Refusal("cannot_write", path=str(folder), cause=error.strerror) from None
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                raise Refusal("disk_full", path=path) from None
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise Refusal("database_read_only", path=path) from None
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise Refusal("database_busy", path=path) from None
            case sqlite3.SQLITE_IOERR:
                raise Refusal("disk_error", path=path) from None
        raise Refusal("database_damaged", path=path, cause=str(error)) from None


def is_storage_fault(error: Exception) -> bool:
    """Tell whether the disk, a lock or the file is at fault, rather than the statement that met it."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _STORAGE_FAULTS


def has_row(db: Database, query: str, *values: object) -> bool:
    return bool(db.execute(query, values).fetchall())


def valid_json(column: str) -> str:
    """Write SQL for a JSON column that is NULL in a damaged row, on which SQLite's JSON functions would raise."""
    return f"CASE WHEN json_valid({column}) THEN {column} END"


def decode_or_none(text: str, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, Refusal):
        return None


def now() -> str:
    """Return the local time with its offset, in ISO 8601."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


@contextmanager
def _in_memory(db: Database | None, path: Path) -> Iterator[Database]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        if db:
            db.backup(copy)
        _migrate(copy, path)
        yield copy


def _open_to_read(path: Path) -> Database:
    """Connect to read. Where the log's shared index file cannot be made, no host is writing, so do without it."""
    has_log = path.with_name(f"{path.name}-wal").exists()
    sole_reader = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none" if has_log else "immutable=1"
    for options in ("mode=rw", sole_reader):
        db = sqlite3.connect(f"{file_uri(path)}?{options}", timeout=_PATIENCE_SECONDS, isolation_level=None, uri=True)
        try:
            db.execute(f"PRAGMA locking_mode = {'EXCLUSIVE' if options == sole_reader else 'NORMAL'}")
            db.execute("PRAGMA query_only = ON")
            db.execute("SELECT count(*) FROM sqlite_master").fetchall()
            break
        except sqlite3.Error as error:
            db.close()
            if options == sole_reader or error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE:
                raise
    return db


def _warn_if_emptied(folder: Path) -> None:
    if warning := emptied_warning(folder):
        log.warning("%s", explain(warning))


def _version(db: Database, path: Path) -> int:
    query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    version, owner, tables = db.execute(query).fetchone()
    if (tables or version) and (owner != APPLICATION_ID or version < 1):
        raise Refusal("database_damaged", path=str(path), cause="not a database of zv")
    if version > len(MIGRATIONS):
        raise Refusal("database_too_new", path=str(path), version=version, known=len(MIGRATIONS))
    return int(version)


def _use_write_ahead_log(db: Database) -> None:
    """Switch to WAL, retrying: SQLite does not wait for this as for a lock, and two first starts may collide."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _migrate(db: Database, path: Path) -> None:
    with transaction(db):
        for migration in MIGRATIONS[_version(db, path) :]:  # another process may have been first
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
