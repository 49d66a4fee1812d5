"""The list of rooms that clients choose from, and the status that the host's own user is sent."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.host.core.services import Services
from zv.net import messages as m
from zv.net.address import is_loopback
from zv.net.codec import encode
from zv.net.link import MEMORY
from zv.store.club.pads import count_waiting

LIST_SECONDS = 0.2
"""Changes to the list go out this often at most."""


class Listing:
    def __init__(self, services: Services) -> None:
        self.summaries: dict[str, m.TableSummary] = {}
        self.listeners: list[Callable[[], object]] = []
        """These are called when the list goes out."""
        self.on_use: Callable[[], object] = lambda: None
        """This is called at once when a room comes into use or goes out of it."""
        self.asking_for_accounts: Callable[[], list[Connection]] = list
        self._services = services
        self._claims: dict[str, tuple[m.WaitingClaim, ...]] = {}
        self._reached = self._stopped = False
        self._pads = 0
        self._timer: asyncio.TimerHandle | None = None
        self._sent_at = services.loop.time() - LIST_SECONDS

    def tables(self) -> tuple[m.TableSummary, ...]:
        return tuple(self.summaries.values())

    def in_use(self) -> list[str]:
        return [summary.id for summary in self.summaries.values() if not summary.deserted]

    def put(self, id: str, summary: m.TableSummary | None, claims: tuple[m.WaitingClaim, ...] = ()) -> None:
        """Update a room's entry, with the claims that wait there. Without a summary, the room leaves the list."""
        before = self.summaries.get(id)
        if summary:
            self.summaries[id] = summary
        elif before:
            del self.summaries[id]
        if self._stopped:
            return
        if claims != self._claims.get(id, ()):
            self._claims = {key: value for key, value in (self._claims | {id: claims}).items() if value}
            self.send_status()
        if summary != before and self._timer is None:
            self._timer = self._services.loop.call_at(self._sent_at + LIST_SECONDS, self._send)
        if (before and before.deserted) != (summary and summary.deserted):
            self.on_use()

    def send_to(self, connection: Connection) -> None:
        if not self._stopped:
            connection.send(m.Tables(self.tables()))

    def greet(self, connection: Connection) -> None:
        """Note a new connection. The first from another machine shows that no firewall blocks the port."""
        peer = connection.link.peer
        is_news = not self._reached and peer != MEMORY and not is_loopback(peer)
        self._reached |= is_news
        if is_news or connection.is_operator:
            self.send_status()

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()

    def send_status(self) -> None:
        """Tell the host's own user what waits for them, if that has changed."""
        connections = self._services.connections
        operators = [one for one in connections if one.is_operator]
        if self._services.private or self._stopped or not operators:
            return
        claims = tuple(claim for claims in self._claims.values() for claim in claims)
        wanted = sorted({one.wanted_account or "" for one in self.asking_for_accounts() if not one.may_unlock})
        with suppress(Refusal):
            self._pads = self._services.read(count_waiting)
        for operator in operators:
            operator.send_if_changed(m.HostStatus(claims, self._reached, self._pads, tuple(wanted)))

    def _send(self) -> None:
        self._timer = None
        self._sent_at = self._services.loop.time()
        connections = self._services.connections
        if looking := [one for one in connections if one.admitted and (one.follows_tables or not one.rooms)]:
            data = encode(m.Tables(self.tables()))
            for connection in looking:
                connection.send_bytes(data)
        for listener in self.listeners:
            self._services.journal.then(listener)
