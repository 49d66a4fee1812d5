"""Slowing down those who guess passwords and codes."""

import math
import time

from zv.game.refusal import Refusal

FREE_GUESSES = 3
LONGEST_WAIT = 60
_FORGET_SECONDS = 900


class GuessBackoff:
    """After a few wrong guesses, each further one must wait twice as long. A key is a guesser or an account."""

    def __init__(self) -> None:
        self._wrong: dict[object, tuple[int, float]] = {}

    def attempt(self, *keys: object) -> None:
        """Refuse a guess that comes too soon. Any other counts as wrong until it is forgiven."""
        now = time.monotonic()
        self._wrong = {key: entry for key, entry in self._wrong.items() if now < entry[1] + _FORGET_SECONDS}
        entries = [self._wrong.get(key, (0, now)) for key in keys]
        wait = max(last + _wait_after(count) - now for count, last in entries)
        if wait > 0:
            raise Refusal("guess_later", seconds=math.ceil(wait))
        self._wrong.update((key, (count + 1, now)) for key, (count, _) in zip(keys, entries, strict=True))

    def forgive(self, *keys: object) -> None:
        for key in keys:
            self._wrong.pop(key, None)


def _wait_after(wrong: int) -> int:
    return 0 if wrong < FREE_GUESSES else min(1 << min(wrong - FREE_GUESSES + 1, 16), LONGEST_WAIT)
