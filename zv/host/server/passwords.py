"""Hashing passwords, and slowing down those who guess."""

import math
import time
import unicodedata

from zv.game.refusal import Refusal
from zv.net import limits

FREE_GUESSES = 3
LONGEST_WAIT = 60
_FORGET_SECONDS = 900


def normal_form(password: str) -> str:
    """Make a password the same on every keyboard, whether that types é as one character or as two."""
    return unicodedata.normalize("NFKC", password)


def hash_password(password: str) -> str:
    """Hash with Argon2id. That takes a tenth of a second and 64 MiB, so a host calls it on one thread of its own."""
    from argon2 import PasswordHasher

    if len(password) not in limits.PASSWORD_LENGTHS:
        raise Refusal("password_length", least=limits.PASSWORD_LENGTHS[0], most=limits.PASSWORD_LENGTHS[-1])
    return PasswordHasher().hash(normal_form(password).encode(errors="replace"))


def is_password(password: str, hash: str) -> bool:
    from argon2 import PasswordHasher
    from argon2.exceptions import InvalidHashError, VerificationError

    try:
        return PasswordHasher().verify(hash, normal_form(password))
    except (VerificationError, InvalidHashError):
        return False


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
