"""Hashing and checking passwords."""

import unicodedata

from zv.game.refusal import Refusal

PASSWORD_LENGTHS = range(6, 201)


def normal_form(password: str) -> str:
    """Make a password the same on every keyboard, whether that types é as one character or as two."""
    return unicodedata.normalize("NFKC", password)


def hash_password(password: str) -> str:
    """Hash with Argon2id. That takes a tenth of a second and 64 MiB, so a host calls it on one thread of its own."""
    from argon2 import PasswordHasher

    if len(password) not in PASSWORD_LENGTHS:
        raise Refusal("password_length", least=PASSWORD_LENGTHS[0], most=PASSWORD_LENGTHS[-1])
    return PasswordHasher().hash(normal_form(password).encode(errors="replace"))


def is_password(password: str, hash: str) -> bool:
    from argon2 import PasswordHasher
    from argon2.exceptions import InvalidHashError, VerificationError

    try:
        return PasswordHasher().verify(hash, normal_form(password))
    except (VerificationError, InvalidHashError):
        return False
