"""Backing up all that users stored, and restoring it. Both check the copy.

A backup is laid out as a data folder, with the settings in it and a list of its files.
"""

import errno
import hashlib
import json
import os
import shutil
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.db.database import Database, is_in_use, reading, refusing_faults
from zv.store.db.locks import ProcessLock
from zv.store.disk.contents import MANIFEST_NAME, copy_privately, copy_time, stored_paths
from zv.store.disk.files import make_private, move_patiently, numbered, read_at_most, unused_path, write_atomically
from zv.store.disk.layout import DATABASE_NAME, SETTINGS_NAME, certificate_path, database_path, has_database
from zv.store.games.paper import read_game
from zv.store.hosting.certificate import read_fingerprint

VERSION = 1

_DATABASE = Path(DATABASE_NAME)
_SETTINGS = Path(SETTINGS_NAME)
_OTHER_SETTINGS = Path("settings-folder")
"""Where a backup keeps all else from a settings folder that is not the data folder."""
_DATABASE_LOGS = tuple(Path(f"{DATABASE_NAME}-{kind}") for kind in ("wal", "shm", "journal"))
_STORED_BEFORE_MANIFESTS = (DATABASE_NAME, SETTINGS_NAME, "host.pem", "keyring", "pads", "training", "browsers")
_MOST_MANIFEST_BYTES = 100_000_000


class _Manifest(Struct, frozen=True):
    """What a backup holds. It is written last, so a folder that has one is a whole backup."""

    version: int
    paths: list[str]
    digests: dict[str, str] = {}
    """The SHA-256 of each file but the database, which is checked by reading it."""


def back_up(folder: Path, target: Path, settings: Path | None = None) -> None:
    """Copy a data folder and the `settings` folder, all but what `LEFT_OUT` names. Nothing is overwritten."""
    if target.resolve().is_relative_to(folder.resolve()) and any(target.glob("*")):
        raise Refusal("backup_in_the_way", path=str(target))  # Later backups would take it all for a backup.
    apart = settings if settings and settings.resolve() != folder.resolve() else None
    sources = {path: folder / path for path in stored_paths(folder, [target, apart or target])}
    if apart:
        for path in stored_paths(apart, [target, folder]):
            place = path if path == _SETTINGS else _OTHER_SETTINGS / path
            if place in sources and not sources[place].is_dir():  # The data folder's is not in use, but is kept too.
                names = map(place.with_name, numbered(place.name))
                sources[next(name for name in names if name not in sources)] = sources[place]
            sources[place] = apart / path
    if not any(source.is_file() for source in sources.values()):
        raise Refusal("nothing_to_back_up", path=str(folder))
    _copy(folder, sources, target)


def looks_like_backup(folder: Path) -> bool:
    return has_database(folder) or os.path.lexists(folder / MANIFEST_NAME)


def restore(backup: Path, folder: Path, settings: Path | None = None) -> Path | None:
    """Put a backup in place once it has proved whole. Return the folder that holds what it replaced, if anything.

    The settings go to the `settings` folder, or without one to the data folder.
    """
    backup = backup.parent if backup.name in (DATABASE_NAME, MANIFEST_NAME) else backup
    if not looks_like_backup(backup):
        raise Refusal("not_a_backup", path=str(backup))
    with refusing_faults(folder), ExitStack() as cleanup:
        if backup.resolve() == folder.resolve():
            raise Refusal("restore_onto_itself", path=str(folder))
        host_lock = ProcessLock(folder, "host")
        cleanup.callback(host_lock.release)
        if not host_lock.acquire() or is_in_use(folder):
            raise Refusal("restore_while_running", path=str(folder))
        checked = unused_path(folder / "restoring")
        cleanup.callback(shutil.rmtree, checked, ignore_errors=True)
        try:
            _copy(backup, {path: backup / path for path in _backed_up_paths(backup, folder)}, checked)
        except Refusal as refusal:
            if refusal.code not in ("database_damaged", "certificate_damaged"):
                raise
            raise Refusal("backup_damaged", path=refusal.details["path"]) from None
        aside = unused_path(folder / f"before-restore-{datetime.now():%Y-%m-%d-%H%M%S}")
        return aside if _swap(checked, _places(checked, folder, settings or folder), aside) else None


def _copy(folder: Path, sources: Mapping[Path, Path], target: Path) -> None:
    """Write a backup, whole or not at all. `sources` has the file or folder for each path in it.

    The database comes after the other files and in one step: to earlier releases it marks a whole backup.
    """
    names = {path.parts[0] for path in sources}
    with refusing_faults(target), ExitStack() as undo:
        in_the_way = (*names, DATABASE_NAME, MANIFEST_NAME, certificate_path(target).name)
        if any(os.path.lexists(target / name) for name in in_the_way):
            raise Refusal("backup_in_the_way", path=str(target))
        read_fingerprint(folder)  # This refuses a damaged certificate.
        target.mkdir(parents=True, exist_ok=True)
        draft = unused_path(target / ".zv-database")
        for name in (*names, draft.name):
            undo.callback(_remove, target / name)
        if _DATABASE in sources:
            _copy_database(folder, draft)
        copied = [path for path in sources if path != _DATABASE and copy_privately(sources[path], target / path)]
        for path in copied:
            copy_time(sources[path], target / path)
        if _DATABASE in sources:
            move_patiently(draft, database_path(target))
            copied.append(_DATABASE)
        _write_manifest(target, [path for path in copied if (target / path).is_file()])
        undo.pop_all()


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _write_manifest(backup: Path, paths: Iterable[Path]) -> None:
    names = sorted(path.as_posix() for path in paths)
    digests = {name: _digest(backup / name) for name in names if name != DATABASE_NAME and (backup / name).is_file()}
    listed = json.dumps({"version": VERSION, "paths": names, "digests": digests}, indent=1)
    write_atomically(backup / MANIFEST_NAME, listed.encode(), private=True)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _backed_up_paths(backup: Path, folder: Path) -> list[Path]:
    """List what belongs to a backup, which may share its folder with other things, as on a USB stick."""
    manifest = backup / MANIFEST_NAME
    if (backup / "locks").is_dir():  # It has been used as a data folder, so all in it is zv's.
        return stored_paths(backup, [folder])
    if not manifest.exists():
        return stored_paths(backup, [folder], only=_STORED_BEFORE_MANIFESTS)
    try:
        listed = msgspec.convert(json.loads(read_at_most(manifest, _MOST_MANIFEST_BYTES)), _Manifest)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise Refusal("backup_damaged", path=str(manifest)) from None
    if listed.version > VERSION:
        raise Refusal("database_too_new", path=str(manifest), version=listed.version, known=VERSION)
    for path in listed.paths:
        if not os.path.lexists(backup / path):
            raise Refusal("backup_incomplete", path=str(backup / path))
        if path in listed.digests and _digest(backup / path) != listed.digests[path]:
            raise Refusal("backup_damaged", path=str(backup / path))
    return stored_paths(backup, [folder], only={path.partition("/")[0] for path in listed.paths})


def _copy_database(folder: Path, draft: Path) -> None:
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


def _places(new: Path, folder: Path, settings: Path) -> dict[Path, Path]:
    """Say where each file or folder of a checked backup goes, by its path in there. The database comes last."""
    names = [Path(entry.name) for entry in new.iterdir() if entry.name not in (MANIFEST_NAME, _OTHER_SETTINGS.name)]
    places = {name: (settings if name == _SETTINGS else folder) / name for name in names if name != _DATABASE}
    for entry in (new / _OTHER_SETTINGS).glob("*"):
        path = entry.relative_to(new)
        is_taken = settings.resolve() == folder.resolve() and Path(entry.name) in names
        places[path] = folder / path if is_taken else settings / entry.name
    if _DATABASE in names:  # The old logs must go with their database, or SQLite would apply them to the new one.
        places |= {name: folder / name for name in (*_DATABASE_LOGS, _DATABASE)}
    return places


def _swap(new: Path, places: dict[Path, Path], aside: Path) -> bool:
    """Move the new files to their places, all or none, and tell whether old ones went aside, as a backup."""
    going = [path for path, place in reversed(places.items()) if os.path.lexists(place)]
    coming = [path for path in places if (new / path).exists()]
    with ExitStack() as undo:
        if going:
            aside.mkdir(0o700)
        for source, target in (
            *((places[path], aside / path) for path in going),
            *((new / path, places[path]) for path in coming),
        ):
            _move(source, target)
            undo.callback(_move, target, source)
        if going:
            _write_manifest(aside, [path for path in going if path not in _DATABASE_LOGS])
        undo.pop_all()
    return bool(going)


def _move(source: Path, target: Path) -> None:
    """Move a file or a folder. The settings may be on another disk than the data."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        move_patiently(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(source, target)
