"""What keeping tables and keeping tournaments share: every change is followed up, and a fault stays in its room."""

import asyncio
import logging
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from zv.game.refusal import Refusal
from zv.host.core.services import Services
from zv.host.rooms.listing import Listing
from zv.host.rooms.room import Room
from zv.store.hosting.tables import is_stored

LINGER_SECONDS = 300.0
"""How long a lobby or a finished table waits for players who have all lost their links."""

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"

R = TypeVar("R", bound=Room[Any])
log = logging.getLogger(__name__)


class OpenRooms(ABC, Generic[R]):
    def __init__(self, services: Services, listing: Listing) -> None:
        self.rooms: dict[str, R] = {}
        self._services, self._listing = services, listing
        self._changing: set[R] = set()
        self._lingering: dict[R, asyncio.TimerHandle] = {}

    @contextmanager
    def changing(self, room: R) -> Iterator[None]:
        """Every change to a room happens in here. Afterwards it is stored and told, and its bots and timers follow."""
        if room in self._changing:
            yield
            return
        self._changing.add(room)
        try:
            try:
                yield
            except Refusal:
                self._finish(room)
                raise
            self._finish(room)
        except Refusal:
            raise
        except Exception:
            log.exception("Table %s has a fault. It stays stored, and can be resumed.", room.id)
            self._take_down(room, Refusal("table_fault"))
            raise Refusal("table_fault") from None
        finally:
            self._changing.discard(room)

    def close(self, room: R, cause: str = "table_closed") -> None:
        self._drop(room)
        room.note("closed")
        self._take_down(room, Refusal(cause))

    def close_if_empty(self, room: R) -> None:
        """A game that is under way always waits."""
        if room.id in self.rooms and room.state.stage != "playing" and room.is_empty:
            self.close(room)

    def new_id(self) -> str:
        while True:
            id = "".join(secrets.choice(_ID_LETTERS) for _ in range(5))
            taken = id in self.rooms or id in self._listing.summaries
            if not (taken or self._services.read(is_stored, id, False) or self._services.read(is_stored, id, True)):
                return id

    def check_limit(self) -> None:
        most = self._services.options.max_connections
        if len(self._listing.in_use()) >= most:
            raise Refusal("too_many_tables", most=most)

    @abstractmethod
    def _follow_up(self, room: R) -> None: ...

    @abstractmethod
    def _drop(self, room: R) -> None:
        """Remove what is stored."""

    @abstractmethod
    def _has_lingered(self, room: R) -> None: ...

    def _put_to_rest(self, room: R) -> None:
        self.rooms.pop(room.id, None)
        self._linger(room, None)

    def _linger(self, room: R, seconds: float | None) -> None:
        """Call `_has_lingered` after this long, unless this is called with None first."""

        def ring() -> None:
            del self._lingering[room]
            with suppress(Refusal), self.changing(room):
                self._has_lingered(room)

        if seconds is None and room in self._lingering:
            self._lingering.pop(room).cancel()
        elif seconds is not None and room not in self._lingering:
            self._lingering[room] = self._services.loop.call_later(seconds, ring)

    def _finish(self, room: R) -> None:
        if room.id in self.rooms:
            self._follow_up(room)
        self._see_out(room)

    def _take_down(self, room: R, cause: Refusal) -> None:
        self._put_to_rest(room)
        for place in list(room.present):
            room.dismiss(place, cause)
        if cause.code == "table_fault":  # a table that fails as it opens must not open again at once
            self._services.loop.call_later(0.2, self._listing.put, room.id, None)
        else:
            self._listing.put(room.id, None)
        self._see_out(room)

    def _see_out(self, room: R) -> None:
        while room.departed:
            connection = room.departed.pop()
            if not connection.at and connection in self._services.connections:
                self._listing.show(connection)
