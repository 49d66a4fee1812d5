"""The one scheme for a small JSON file that carries a version: settings, the keyring, score pads and training."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from zv.game.refusal import Refusal
from zv.store.disk.files import unused_path, write_atomically

T = TypeVar("T")


class VersionedFile(Generic[T]):
    """A JSON object with the key `version` beside the fields of a `kind`. One of a newer version is never overwritten.

    A damaged file is moved aside, unless it is `disposable`: then it counts as missing, like one that cannot be read.
    """

    def __init__(self, path: Path, kind: type[T], version: int, *, disposable: bool = False) -> None:
        self.path = path
        self._kind, self._version = kind, version
        self._disposable = disposable

    def load(self) -> T | None:
        """Read the value, or None without a file. Refuse a newer file, and a damaged one as it is moved aside."""
        try:
            if (fields := self.read_fields()) is None:
                return None
            if self.is_newer(fields):
                raise Refusal("database_too_new", path=str(self.path), version=fields["version"], known=self._version)
            if not isinstance(fields.get("version"), int):
                raise ValueError("no version")
            return self._convert(fields)
        except (msgspec.DecodeError, ValueError, RecursionError):
            if self._disposable:
                return None
            aside = unused_path(self.path.with_suffix(".damaged"))
            with suppress(OSError):
                self.path.rename(aside)
            raise Refusal("file_set_aside", path=str(aside)) from None

    def save(self, value: T | dict[str, Any]) -> None:
        """Write a value, or its fields. Whatever `load` refuses is not overwritten."""
        self.load()
        self.write_fields(msgspec.to_builtins(value))

    def clear(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise Refusal("cannot_write", path=str(self.path), cause=error.strerror) from None

    def read_fields(self) -> dict[str, Any] | None:
        """Read the JSON object whatever its version and keys, or None without a file. Other JSON is a `ValueError`."""
        try:
            fields = self._decode(self.path.read_bytes())
        except OSError as error:
            if self._disposable or isinstance(error, FileNotFoundError | NotADirectoryError):
                return None
            raise Refusal("cannot_read", path=str(self.path), cause=error.strerror) from None
        if not isinstance(fields, dict):
            raise ValueError("no JSON object")
        return fields

    def is_newer(self, fields: dict[str, Any]) -> bool:
        return isinstance(fields.get("version"), int) and fields["version"] > self._version

    def write_fields(self, fields: dict[str, Any]) -> None:
        """Replace the file with these fields and this version. The caller has made sure that it is not newer."""
        self._write({"version": self._version} | {key: value for key, value in fields.items() if key != "version"})

    def _convert(self, fields: dict[str, Any]) -> T:
        try:
            return msgspec.convert(fields, self._kind)
        except Refusal as refusal:  # rules that no game can have
            raise ValueError(refusal.code) from None

    def _decode(self, data: bytes) -> object:
        return msgspec.json.decode(data)

    def _write(self, fields: dict[str, Any]) -> None:
        write_atomically(self.path, msgspec.json.encode(fields), private=True)


def owners_path(folder: Path, owner: str = "") -> Path:
    """Name the file of one owner in a folder. An owner is any text, and is empty for the app's user."""
    return folder / f"{hashed_name(owner) if owner else 'own'}.json"


def hashed_name(text: str) -> str:
    """Turn any text, such as one that a peer chose, into a safe file name."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
