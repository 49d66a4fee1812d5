"""The list of a host's tables and tournaments, for those who look for one; and what waits for the host's own user."""

import asyncio
from collections.abc import Callable

from zv.host.core.connection import Connection
from zv.host.core.services import Services
from zv.net import messages as m
from zv.net.address import is_loopback
from zv.net.codec import encode
from zv.net.link import MEMORY

LIST_SECONDS = 0.2
"""Changes to the list go out this often at most."""


class Listing:
    def __init__(self, services: Services) -> None:
        self.summaries: dict[str, m.TableSummary] = {}
        self.listeners: list[Callable[[], object]] = []
        """Called when the list goes out."""
        self.on_use: Callable[[], object] = lambda: None
        """Called at once when a table comes into use or goes out of it."""
        self._services = services
        self._claims: dict[str, tuple[m.WaitingClaim, ...]] = {}
        self._reached = self._stopped = False
        self._timer: asyncio.TimerHandle | None = None
        self._sent_at = services.loop.time() - LIST_SECONDS

    def tables(self) -> tuple[m.TableSummary, ...]:
        return tuple(self.summaries.values())

    def in_use(self) -> list[str]:
        return [summary.id for summary in self.summaries.values() if not summary.deserted]

    def put(self, id: str, summary: m.TableSummary | None, claims: tuple[m.WaitingClaim, ...] = ()) -> None:
        """Without a summary, the table leaves the list."""
        before = self.summaries.get(id)
        if summary:
            self.summaries[id] = summary
        elif before:
            del self.summaries[id]
        if self._stopped:
            return
        if claims != self._claims.get(id, ()):
            self._claims = {key: value for key, value in (self._claims | {id: claims}).items() if value}
            self._tell_operators()
        if summary != before and self._timer is None:
            self._timer = self._services.loop.call_at(self._sent_at + LIST_SECONDS, self._send)
        if (before and before.deserted) != (summary and summary.deserted):
            self.on_use()

    def show(self, connection: Connection) -> None:
        if not self._stopped:
            connection.send(m.Tables(self.tables()))

    def greet(self, connection: Connection) -> None:
        peer = connection.link.peer
        is_news = not self._reached and peer != MEMORY and not is_loopback(peer)
        self._reached |= is_news
        if is_news or connection.is_operator:
            self._tell_operators()

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()

    def _tell_operators(self) -> None:
        status = m.HostStatus(tuple(claim for claims in self._claims.values() for claim in claims), self._reached)
        for connection in self._services.connections:
            if connection.is_operator and not self._services.private:
                connection.tell(status)

    def _send(self) -> None:
        self._timer, self._sent_at = None, self._services.loop.time()
        if looking := [
            one for one in self._services.connections if one.admitted and (one.follows_tables or not one.at)
        ]:
            data = encode(m.Tables(self.tables()))
            for connection in looking:
                connection.send_bytes(data)
        for listener in self.listeners:
            self._services.journal.then(listener)
