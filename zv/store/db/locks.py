"""Locks that end with their process, however it ends. SQLite's file locking does this on every system."""

import contextlib
import sqlite3
from pathlib import Path

from zv.store.db.database import is_locked, refusing_faults


class ProcessLock:
    def __init__(self, folder: Path, name: str) -> None:
        self._folder = folder
        self._path = folder / "locks" / name
        self._holder: sqlite3.Connection | None = None

    def acquire(self) -> bool:
        with refusing_faults(self._folder):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            holder = sqlite3.connect(self._path, timeout=0.1, isolation_level=None, check_same_thread=False)
            try:
                holder.execute("PRAGMA journal_mode = OFF")
                holder.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                holder.close()
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    return False
                raise
        self._holder = holder
        return True

    def is_held(self) -> bool:
        """Tell whether any process holds the lock, this one included."""
        return is_locked(self._path)

    def release(self) -> None:
        if self._holder:
            self._holder.close()
            self._holder = None

    def discard(self) -> None:
        """Release a lock whose name is never used again."""
        self.release()
        with contextlib.suppress(OSError):
            self._path.unlink()
