"""A token bucket, for messages, guesses and new accounts."""

import math
import time


class RateLimiter:
    """Allows a `burst` of uses at once, and after that only `per_second`."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._credit = float(burst)
        self._credit_at = time.monotonic()

    def allow(self) -> bool:
        """Count one use, unless that is past the limit."""
        now = time.monotonic()
        self._credit = min(self._credit + (now - self._credit_at) * self._per_second, self._burst)
        self._credit_at = now
        if self._credit < 1:
            return False
        self._credit -= 1
        return True

    def seconds_to_wait(self) -> int:
        return math.ceil((1 - self._credit) / self._per_second)

    def refund(self) -> None:
        self._credit += 1
