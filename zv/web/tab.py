"""What crosses a page's socket, as JSON in binary frames. `static/link.js` is the other end."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.link import Link, LinkClosed
from zv.words.language import speaking
from zv.words.refusals import explain

TAP_SECONDS = 1 / limits.MESSAGES_PER_SECOND
TAPS_AT_ONCE = 3
"""So many taps can follow each other at once. Further ones are taken `TAP_SECONDS` apart."""


class Tap(Struct, frozen=True):
    """What a page sends: an action to do, or without one, a heartbeat."""

    id: Annotated[str, Meta(max_length=40)]
    do: str = ""
    option: str | list[str] | None = None
    moment: str = ""


_decode = msgspec.json.Decoder(Tap).decode


class Tab:
    """One socket of a browser."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._parts: Mapping[str, str] = {}
        self._state: Mapping[str, object] = {}

    def show(self, parts: Mapping[str, str], state: Mapping[str, object]) -> None:
        """Send what differs from what the tab has."""
        new_parts = {slot: html for slot, html in parts.items() if self._parts.get(slot) != html}
        new_state = {name: value for name, value in state.items() if self._state.get(name) != value}
        self._parts, self._state = parts, state
        if new_parts or new_state:
            self.link.send(msgspec.json.encode({"parts": new_parts, "state": new_state}))

    async def taps(self) -> AsyncIterator[Tap]:
        """Yield taps until the socket closes, or carries something else.

        A page that sends too much is slowed down, and what still waits when it closes is dropped.
        """
        loop, next_at = asyncio.get_running_loop(), 0.0
        with suppress(LinkClosed, msgspec.DecodeError, UnicodeError, RecursionError):
            while True:
                tap = _decode(await self.link.receive())
                if tap.do:
                    yield tap
                    await asyncio.sleep(0)  # what it changes leaves in the same write
                self.link.send(msgspec.json.encode({"heard": tap.id}))
                next_at = max(next_at, loop.time() - (TAPS_AT_ONCE - 1) * TAP_SECONDS) + TAP_SECONDS
                if next_at > loop.time():
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(next_at):
                            await self.link.wait_closed()
                            return


def turn_away(link: Link, refusal: Refusal, language: str) -> None:
    """Close a socket with a refusal. The page shows it, and does not come back by itself."""
    with speaking(lambda: language):
        link.send(msgspec.json.encode({"refused": explain(refusal)}))
    link.close()
