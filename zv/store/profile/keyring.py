"""This machine's seat tokens, logins and recent hosts.

Each entry is a private file of its own. So two processes never write over each other's entries, and a damaged
file costs one entry. What cannot be written is remembered for as long as the process lives.
"""

import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.disk.json_file import VersionedFile, hashed_name
from zv.words.plain import name_key

VERSION = 1
_MOST_SEATS = 200
_MOST_RECENT = 8
_HELD_SECONDS = 30 * 86400

T = TypeVar("T")


class _KeyringEntry(Struct, frozen=True):
    time: float
    name: str = ""
    token: str = ""
    alias: str | None = None


class HeldSeat(Struct, frozen=True):
    """A seat at another machine's host that still waits for this machine."""

    time: float
    host: str
    table: str
    name: str
    address: str
    host_name: str
    owner: str
    """The table's owner. It is empty if that is the player, or nobody."""


class Keyring:
    """The entries by `host`, which is a certificate's fingerprint, never an address. Without a folder, in memory."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder / "keyring" if folder else None
        self._unwritten: dict[str, _KeyringEntry | None] = {}
        self._latest = 0.0

    def seat(self, host: str, table: str, name: str) -> str | None:
        entry = self._read(_key("seat", host, table, name_key(name)))
        return entry.token if entry else None

    def seat_name(self, host: str, table: str) -> str | None:
        """Return the first name under which this machine sat at a table. At its own host, that user opened it."""
        return next((entry.name for entry in reversed(self._newest_first(_key("seat", host, table)).values())), None)

    def keep_seat(self, host: str, table: str, name: str, token: str) -> None:
        if self.seat(host, table, name) != token:
            self._write(_key("seat", host, table, name_key(name)), name, token)
            self._keep_newest("seat", _MOST_SEATS)

    def forget_seat(self, host: str, table: str, token: str) -> None:
        for key, entry in self._newest_first(_key("seat", host, table)).items():
            if entry.token == token:
                self._remove(key)

    def held_seats(self) -> list[HeldSeat]:
        """List the held seats of the last month, newest first. The host may have closed such a table since."""
        seats = (self._load(key, HeldSeat) for key in self._keys("held"))
        recent = (seat for seat in seats if seat and seat.time > time.time() - _HELD_SECONDS)
        return sorted(recent, key=lambda seat: -seat.time)

    def hold(self, host: str, table: str, name: str, address: str, host_name: str, owner: str) -> None:
        held = HeldSeat(self._now(), host, table, name, address, host_name, owner)
        self._save(_key("held", host, table, name_key(name)), held)
        self._keep_newest("held", _MOST_RECENT)

    def release(self, host: str, table: str, name: str) -> None:
        self._remove(_key("held", host, table, name_key(name)))

    def logins(self, host: str) -> list[tuple[str, str, str | None]]:
        return [(entry.name, entry.token, entry.alias) for entry in self._newest_first(_key("login", host)).values()]

    def keep_login(self, host: str, account: str, token: str, alias: str | None) -> None:
        if self.logins(host)[:1] != [(account, token, alias)]:
            self._write(_key("login", host, name_key(account)), account, token, alias)

    def forget_login(self, host: str, account: str) -> None:
        self._remove(_key("login", host, name_key(account)))

    def knows(self, host: str) -> bool:
        return bool(self._read(_key("host", host)) or self.logins(host))

    def trust(self, host: str) -> None:
        if not self._read(_key("host", host)):
            self._write(_key("host", host))

    def recent(self) -> list[str]:
        """List the addresses that were visited, newest first."""
        return [entry.name for entry in self._newest_first("recent").values()]

    def visited(self, address: str) -> None:
        self._write(_key("recent", address), address)
        self._keep_newest("recent", _MOST_RECENT)

    def _keys(self, prefix: str) -> set[str]:
        keys = {key for key in self._unwritten if key.startswith(prefix)}
        with suppress(OSError):
            keys.update(path.stem for path in (self._folder.glob(f"{prefix}*.json") if self._folder else ()))
        return keys

    def _newest_first(self, prefix: str) -> dict[str, _KeyringEntry]:
        entries = [(key, entry) for key in self._keys(prefix) if (entry := self._read(key))]
        return dict(sorted(entries, key=lambda item: -item[1].time))

    def _read(self, key: str) -> _KeyringEntry | None:
        return self._unwritten[key] if key in self._unwritten else self._load(key, _KeyringEntry)

    def _write(self, key: str, name: str = "", token: str = "", alias: str | None = None) -> None:
        entry = self._unwritten[key] = _KeyringEntry(self._now(), name, token, alias)
        if self._save(key, entry):
            del self._unwritten[key]

    def _now(self) -> float:
        self._latest = max(time.time(), self._latest + 0.001)  # A coarse clock must not blur the order.
        return self._latest

    def _load(self, key: str, kind: type[T]) -> T | None:
        with suppress(Refusal):
            return _file(self._folder, key, kind).load() if self._folder else None
        return None

    def _save(self, key: str, entry: _KeyringEntry | HeldSeat) -> bool:
        if self._folder:
            with suppress(Refusal, OSError, UnicodeError):
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                _file(self._folder, key, type(entry)).save(entry)
                return True
        return False

    def _remove(self, key: str) -> None:
        self._unwritten[key] = None
        if self._folder:
            with suppress(Refusal):
                _file(self._folder, key, _KeyringEntry).clear()
                del self._unwritten[key]

    def _keep_newest(self, prefix: str, most: int) -> None:
        if len(self._keys(prefix)) > most:
            for key in list(self._newest_first(prefix))[most:]:
                self._remove(key)


def _key(kind: str, *parts: str) -> str:
    """Name an entry's file. Keys that begin with the same parts begin with the same text."""
    return "-".join([kind, *map(hashed_name, parts)])


def _file(folder: Path, key: str, kind: type[T]) -> VersionedFile[T]:
    return VersionedFile(folder / f"{key}.json", kind, VERSION, disposable=True)
