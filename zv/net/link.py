"""A link carries whole messages as bytes, in order. `pipe` makes one in memory, `websocket` one over the network."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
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


class _PipeEnd:
    def __init__(self, fingerprint: str, peer: str, mine: Inbox, theirs: Inbox) -> None:
        self.fingerprint, self.peer = fingerprint, peer
        self._mine, self._theirs = mine, theirs

    def send(self, data: bytes) -> None:
        self._theirs.put(data)
        if self._theirs.overflows:
            self.close()

    async def receive(self) -> bytes:
        return await self._mine.get()

    async def answers(self, seconds: float) -> bool:
        return not self._theirs.closed

    def close(self) -> None:
        self._mine.close()
        self._theirs.close()

    async def wait_closed(self) -> None:
        """A pipe closes at once."""


def pipe(fingerprint: str, peer: str = MEMORY) -> tuple[Link, Link]:
    """The two ends of a link in memory."""
    one, other = Inbox(), Inbox()
    return _PipeEnd(fingerprint, peer, one, other), _PipeEnd(fingerprint, peer, other, one)
