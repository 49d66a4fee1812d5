"""Trying again after a lost link, until the host is back or will never let this client in."""

import asyncio
import itertools
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from zv.game.refusal import Refusal
from zv.net.address import Address, is_loopback
from zv.net.link import Dial

RETRY_SECONDS = (0.1, 0.2, 0.5, 1.0, 2.0)
"""The waits before each try. The last one repeats."""
_FINAL = ("client_too_old", "host_too_old", "wrong_password", "wrong_key", "host_closed")
_WORTH_TELLING = ("other_host", "table_asleep", "host_full", "address_full")

Relocate = Callable[[str], Awaitable[Dial | None]]
"""Finds the host with this fingerprint at a new address."""
T = TypeVar("T")


def relocator(address: Address) -> Relocate | None:
    """Return a way to find this host again by mDNS. One on loopback cannot move, so nothing is sent for it."""

    async def relocate(fingerprint: str) -> Dial | None:
        from zv.net import discovery

        return await discovery.relocate(fingerprint)

    return None if is_loopback(address.host) else relocate


class Reconnector:
    def __init__(self, dial: Dial, relocate: Relocate | None) -> None:
        self.dial = dial
        self.hurry = asyncio.Event()
        """Set this to skip the wait before the next try."""
        self._relocate = relocate

    async def retry(
        self, fingerprint: str, rejoin: Callable[[Dial], Awaitable[T]], tell: Callable[[Refusal], None]
    ) -> T:
        """Call `rejoin` until it works. `tell` gets each new cause that a player should know."""
        told = None
        for attempt in itertools.count():
            with suppress(TimeoutError):
                wait = RETRY_SECONDS[min(attempt, len(RETRY_SECONDS) - 1)]
                async with asyncio.timeout(wait * random.uniform(0.7, 1)):
                    await self.hurry.wait()
            self.hurry.clear()
            try:
                return await rejoin(self.dial)
            except Refusal as refusal:
                if refusal.code in _FINAL:
                    raise
                if refusal.code in _WORTH_TELLING and refusal.code != told:
                    told = refusal.code
                    tell(refusal)
                may_have_moved = refusal.code == "no_answer" or attempt % 3 == 2
            if self._relocate and may_have_moved:
                with suppress(Refusal, OSError):
                    if moved := await self._relocate(fingerprint):
                        rejoined = await rejoin(moved)
                        self.dial = moved
                        return rejoined
        raise AssertionError("the tries never run out")
