"""All that users stored in a folder of zv's, known by what it is not, and copying that."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from zv.game.refusal import Refusal
from zv.store.disk.files import make_private
from zv.store.disk.layout import DATABASE_NAME, has_database

MANIFEST_NAME = "zv-backup.json"

LEFT_OUT = {
    "locks": "They only say which processes run now.",
    f"{DATABASE_NAME}-wal": "What the database's log holds is in the copy of the database.",
    f"{DATABASE_NAME}-shm": "It is an index to that log.",
    f"{DATABASE_NAME}-journal": "It is the same log in SQLite's other mode.",
    "*.log": "A log tells what happened, and nothing is read from it.",
    ".zv-*": "It is a file that is still being written.",
    "*/.zv-*": "It is a file that is still being written.",
    "restoring*": "It is a restore that is under way, or was cut off.",
    "before-restore-*": "It is a backup itself, of what a restore replaced.",
    MANIFEST_NAME: "Each backup lists its own files.",
}
"""What a backup does not take, as patterns for the path within the folder, and why. Add nothing that users stored."""


def stored_paths(folder: Path, skipped: Collection[Path] = (), only: Collection[str] | None = None) -> list[Path]:
    """List the files in a folder, relative to it, each after the folders that it is in.

    A link counts as what it points to. A backup that was put in there is left out, as are the `skipped` folders.
    `only` limits the list to what has, or is in, one of those names.
    """
    try:
        return list(_walk(folder, Path(), {path.resolve() for path in (folder, *skipped)}, only))
    except OSError as error:
        raise Refusal("cannot_read", path=str(error.filename or folder), cause=error.strerror) from None


def copy_privately(source: Path, target: Path) -> bool:
    """Copy a file, or make a folder, for its owner alone. Return False if a running zv has just removed the source."""
    if source.is_dir():
        target.mkdir(0o700, parents=True, exist_ok=True)
        return True
    try:
        original = source.open("rb")
    except FileNotFoundError:
        return False
    except OSError as error:
        raise Refusal("cannot_read", path=str(source), cause=error.strerror) from None
    with original:
        target.parent.mkdir(0o700, parents=True, exist_ok=True)
        make_private(target)
        with target.open("wb") as copy:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())
    return True


def copy_time(source: Path, target: Path) -> None:
    """Keep when something was last changed: a host goes by that to forget the phones that came longest ago."""
    with suppress(OSError):
        status = source.stat()
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def _walk(root: Path, within: Path, not_again: set[Path], only: Collection[str] | None = None) -> Iterator[Path]:
    try:
        entries = sorted(entry for entry in (root / within).iterdir() if only is None or entry.name in only)
    except FileNotFoundError:
        return
    for entry in entries:
        path = within / entry.name
        if any(fnmatchcase(path.as_posix(), pattern) for pattern in LEFT_OUT):
            continue
        if entry.is_file():
            yield path
        elif entry.is_dir() and entry.resolve() not in not_again and not _is_backup(entry):
            held = list(_walk(root, path, not_again | {entry.resolve()}))
            yield from [path, *held] if held else ()


def _is_backup(folder: Path) -> bool:
    """Tell whether a folder is a backup. One of an earlier release has only its database to show that."""
    return (folder / MANIFEST_NAME).exists() or has_database(folder)
