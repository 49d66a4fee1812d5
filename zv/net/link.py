"""A link carries whole messages as bytes, in order. `pipe` makes one in memory, `websocket` one over the network."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from zv.net import limits

MEMORY = "memory"
"""The peer of the host's own user, whose link stays within the process."""


class LinkClosed(Exception):
    pass


class Link(Protocol):
    @property
    def fingerprint(self) -> str:
        """The SHA-256 of the host's certificate, in hex. Only the client's end has it."""

    @property
    def peer(self) -> str:
        """The address of the other end."""

    def send(self, data: bytes) -> None:
        """Send without waiting or failing. A link whose reader falls too far behind is dropped."""

    async def receive(self) -> bytes:
        """Return the next message, or raise `LinkClosed` after the last."""

    async def answers(self, seconds: float) -> bool:
        """Ping the other end, and tell whether anything comes from it in time."""

    def close(self) -> None:
        """Close the link. What was sent before still arrives, if the other end reads it."""

    async def wait_closed(self) -> None: ...


Dial = Callable[[], Awaitable[Link]]
"""Makes a new link to one host, or raises a `Refusal`."""
Sockets = Callable[[], Sequence[Link]]
"""Gives the open sockets of the browser for which a pipe stands."""


def short_fingerprint(fingerprint: str) -> str:
    """Format the first 64 bits, for people to compare.

    >>> short_fingerprint("3fa9c01277be45d0" + "0" * 48)
    '3FA9 C012 77BE 45D0'
    """
    return " ".join(fingerprint[start : start + 4] for start in range(0, 16, 4)).upper().strip()


class Inbox:
    """The messages that have arrived on a link, for its one reader."""

    def __init__(self) -> None:
        self.closed = False
        self._messages: deque[bytes] = deque()
        self._bytes = 0
        self._reader: asyncio.Future[None] | None = None

    @property
    def overflows(self) -> bool:
        return self._bytes > limits.BACKLOG_BYTES

    def put(self, data: bytes) -> None:
        if not self.closed:
            self._messages.append(data)
            self._bytes += len(data)
            self._wake()

    def close(self) -> None:
        self.closed = True
        self._wake()

    async def get(self) -> bytes:
        while not self._messages:
            if self.closed:
                raise LinkClosed
            self._reader = asyncio.get_running_loop().create_future()
            await self._reader
        data = self._messages.popleft()
        self._bytes -= len(data)
        return data

    def _wake(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)


class PipeEnd:
    def __init__(self, fingerprint: str, peer: str, mine: Inbox, theirs: Inbox, sockets: Sockets | None) -> None:
        self.fingerprint, self.peer = fingerprint, peer
        self._mine, self._theirs = mine, theirs
        self._sockets = sockets

    @property
    def is_deserted(self) -> bool:
        """Whether it is closed, or leads to a browser without an open tab."""
        return self._theirs.closed or (self._sockets is not None and not self._sockets())

    def send(self, data: bytes) -> None:
        self._theirs.put(data)
        if self._theirs.overflows:
            self.close()

    async def receive(self) -> bytes:
        return await self._mine.get()

    async def answers(self, seconds: float) -> bool:
        """A browser answers through its sockets. If all of them stay silent, they are closed."""
        if self._sockets is None or self.is_deserted:
            return not self.is_deserted
        sockets = list(self._sockets())
        answers = await asyncio.gather(*(socket.answers(seconds) for socket in sockets))
        if not any(answers):
            for socket in sockets:
                socket.close()
        return any(answers)

    def close(self) -> None:
        self._mine.close()
        self._theirs.close()

    async def wait_closed(self) -> None:
        """A pipe closes at once."""


def pipe(fingerprint: str, peer: str = MEMORY, sockets: Sockets | None = None) -> tuple[PipeEnd, PipeEnd]:
    """The client's end and the host's end of a link in memory. The client of a page gives its `sockets`."""
    one, other = Inbox(), Inbox()
    return PipeEnd(fingerprint, peer, one, other, None), PipeEnd(fingerprint, peer, other, one, sockets)
