"""What a preview shows, fetched in the background so that the cursor never waits."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from zv.controller.core.user import User
from zv.game.refusal import Refusal

T = TypeVar("T")

_MOST_KEPT = 30
_PAUSE_SECONDS = 0.1
"""Between two fetches. A host ends the link of a client that asks 20 times a second."""


class Lookup(Generic[T]):
    """Fetches one thing at a time: the one that was asked for last. Its page awaits `serve` in `run`."""

    def __init__(self, user: User, fetch: Callable[[str], Awaitable[T]]) -> None:
        self._user = user
        self._fetch = fetch
        self._found: dict[str, T | None] = {}
        self._wanted = ""
        self._is_wanted = asyncio.Event()

    def get(self, key: str) -> T | None:
        """Return it, or None while it is on its way. What was refused stays None: opening its row tells why."""
        if key not in self._found:
            self._wanted = key
            self._is_wanted.set()
        return self._found.get(key)

    def forget(self) -> None:
        self._found = {}

    async def serve(self) -> None:
        while True:
            await self._is_wanted.wait()
            self._is_wanted.clear()
            key, found = self._wanted, self._found
            if key in found:
                continue
            try:
                found[key] = await self._fetch(key)
            except Refusal:
                found[key] = None
            if len(found) > _MOST_KEPT:
                del found[next(iter(found))]
            self._user.pages.changed()
            await asyncio.sleep(_PAUSE_SECONDS)
