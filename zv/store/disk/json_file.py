"""Small versioned JSON files, of which the app's user and each phone have their own."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from zv.game.refusal import Refusal
from zv.store.disk.files import unused_path, write_atomically

T = TypeVar("T")


class OwnFile(Generic[T]):
    def __init__(self, folder: Path, owner: str, kind: type[T], version: int) -> None:
        """An `owner` is any text, and is empty for the app's user."""
        name = hashlib.sha256(owner.encode(errors="replace")).hexdigest()[:32] if owner else "own"
        self._path, self._kind, self._version = folder / f"{name}.json", kind, version

    def load(self) -> T | None:
        """A damaged file is moved aside, and that is told once. A newer one is left alone."""
        path = self._path
        try:
            stored = msgspec.json.decode(path.read_bytes())
            if stored["version"] > self._version:
                raise Refusal("database_too_new", path=str(path), version=stored["version"], known=self._version)
            return msgspec.convert(stored, self._kind)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise Refusal("cannot_read", path=str(path), cause=error.strerror) from None
        except (msgspec.MsgspecError, LookupError, TypeError, ValueError):
            aside = unused_path(path.with_suffix(".damaged"))
            with suppress(OSError):
                path.rename(aside)
            raise Refusal("file_set_aside", path=str(aside)) from None

    def save(self, value: T) -> None:
        self.load()  # Never overwrite what cannot be read.
        stored = {"version": self._version, **msgspec.to_builtins(value)}
        write_atomically(self._path, msgspec.json.encode(stored), private=True)

    def clear(self) -> None:
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise Refusal("cannot_write", path=str(self._path), cause=error.strerror) from None
