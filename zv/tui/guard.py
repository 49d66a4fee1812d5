"""The guard that keeps a reflex or a held key from confirming anything."""

import asyncio
from collections.abc import Callable
from time import monotonic

REFLEX_SECONDS = 0.4
"""For how long something new ignores a key that was probably meant for what it replaced."""
REPEAT_SECONDS = 0.14
"""A held key repeats faster than this, and nobody presses one faster on purpose."""
DELAY_SECONDS = 1.1
"""A held key starts to repeat within this time."""


class Guard:
    """A terminal does not say that a key is held. Its first repeat looks like a press, until the second follows."""

    def __init__(self) -> None:
        self._key = ""
        self._pressed_at = self._new_at = 0.0
        self._gap = float("inf")  # seconds since the same key came before
        self._waiting: tuple[asyncio.TimerHandle, Callable[[], object]] | None = None

    def something_new(self) -> None:
        self._new_at = monotonic()

    def pressed(self, key: str) -> None:
        """Note a key, or a click, which is the key `""`."""
        now = monotonic()
        self._gap = now - self._pressed_at if key and key == self._key else float("inf")
        self._key, self._pressed_at = key, now
        if self._waiting:
            self._settle(meant=self._gap > REPEAT_SECONDS)

    def if_meant(self, act: Callable[[], object]) -> None:
        """Act, unless the last key was a reflex or a repeat. If it may be a first repeat, wait for a second."""
        if monotonic() < self._new_at + REFLEX_SECONDS or self._gap <= REPEAT_SECONDS:
            return
        if self._gap > DELAY_SECONDS:
            act()
        else:
            self._waiting = asyncio.get_running_loop().call_later(REPEAT_SECONDS, self._settle), act

    def _settle(self, meant: bool = True) -> None:
        assert self._waiting is not None
        (timer, act), self._waiting = self._waiting, None
        timer.cancel()
        if meant:
            act()
