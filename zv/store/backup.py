"""Backing up a data folder, and restoring it. Both check the copy."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

from zv.game.refusal import Refusal
from zv.store.db.database import Database, reading, refusing_faults
from zv.store.db.locks import ProcessLock
from zv.store.disk.files import make_private, read_at_most, unused_path, write_atomically
from zv.store.disk.layout import DATABASE_NAME, certificate_path, database_path, has_database
from zv.store.games.paper import read_game
from zv.store.hosting.certificate import read_fingerprint

_FOLDERS = ("keyring", "pads", "training")
_DATABASE_FILES = (DATABASE_NAME, f"{DATABASE_NAME}-wal", f"{DATABASE_NAME}-shm", f"{DATABASE_NAME}-journal")
_MOST_FILE_BYTES = 100_000_000


def back_up(folder: Path, target: Path) -> None:
    """Copy a data folder. The database comes last and in one step, so a target that has it is a whole backup."""
    if not has_database(folder):
        raise Refusal("nothing_to_back_up", path=str(folder))
    with refusing_faults(target):
        if has_database(target) or certificate_path(target).exists():
            raise Refusal("backup_in_the_way", path=str(target))
        read_fingerprint(folder)  # This refuses a damaged certificate.
        target.mkdir(parents=True, exist_ok=True)
        draft = database_path(target).with_suffix(".draft")
        try:
            _copy_database(folder, draft)
            others = (file for name in _FOLDERS for file in folder.glob(f"{name}/*.json"))
            for file in (*others, *folder.glob(certificate_path(folder).name)):
                write_atomically(target / file.relative_to(folder), read_at_most(file, _MOST_FILE_BYTES), private=True)
            draft.replace(database_path(target))
        finally:
            draft.unlink(missing_ok=True)


def restore(backup: Path, folder: Path) -> Path | None:
    """Put a backup in place once it has proved whole. Return the folder that holds what was there before, if any."""
    backup = backup.parent if backup.name == DATABASE_NAME else backup
    if not has_database(backup):
        raise Refusal("not_a_backup", path=str(backup))
    with refusing_faults(folder), ExitStack() as cleanup:
        if backup.resolve() == folder.resolve():
            raise Refusal("restore_onto_itself", path=str(folder))
        host_lock = ProcessLock(folder, "host")
        cleanup.callback(host_lock.release)
        running_apps = (ProcessLock(folder, lock.name) for lock in folder.glob("locks/run-*"))
        if not host_lock.acquire() or any(lock.is_held() for lock in running_apps):
            raise Refusal("restore_while_running", path=str(folder))
        checked = unused_path(folder / "restoring")
        cleanup.callback(shutil.rmtree, checked, ignore_errors=True)
        try:
            back_up(backup, checked)
        except Refusal as refusal:
            if refusal.code not in ("database_damaged", "certificate_damaged"):
                raise
            raise Refusal("backup_damaged", path=refusal.details["path"]) from None
        aside = unused_path(folder / f"before-restore-{datetime.now():%Y-%m-%d-%H%M%S}")
        return aside if _swap(checked, folder, aside) else None


def _copy_database(folder: Path, draft: Path) -> None:
    draft.unlink(missing_ok=True)
    make_private(draft)
    with reading(folder, unmigrated=True) as db, closing(sqlite3.connect(draft)) as copy:
        try:
            with refusing_faults(draft.parent):
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # One file, which opens from a read-only disk too.
                _check(copy)
        except Refusal as refusal:
            if refusal.code == "database_damaged":
                refusal.details["path"] = str(database_path(folder))
            raise


def _check(db: Database) -> None:
    """Check the pages and every stored game: SQLite does not look at what a long value holds."""
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    for [stored] in db.execute("SELECT record FROM games UNION ALL SELECT record FROM history"):
        try:
            read_game(stored)
        except (Refusal, ValueError):
            raise sqlite3.DatabaseError("a stored game cannot be read") from None


def _swap(new: Path, folder: Path, aside: Path) -> bool:
    """Move the new files in, all or none, and tell whether old ones went aside.

    The old log must go with its database, or SQLite would apply it to the new one.
    """
    coming = sorted((path.name for path in new.iterdir()), key=lambda name: name == DATABASE_NAME)
    going = [name for name in dict.fromkeys((*_DATABASE_FILES, *coming)) if (folder / name).exists()]
    if going:
        aside.mkdir(0o700)
    moves = [*((folder / name, aside / name) for name in going), *((new / name, folder / name) for name in coming)]
    with ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
    return bool(going)
