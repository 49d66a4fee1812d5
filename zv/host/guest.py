"""One connection, as the host sees it. An account, a name, a seat and a connection are four things."""

from __future__ import annotations

import hashlib
import secrets
import time
from functools import partial
from typing import TYPE_CHECKING

from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.codec import encode
from zv.net.link import Link
from zv.net.messages import Message, Refused
from zv.store.accounts import Account
from zv.store.journal import Journal

if TYPE_CHECKING:
    from zv.host.table import Table


class Guest:
    def __init__(self, link: Link, journal: Journal, *, admitted: bool) -> None:
        self.link = link
        self.admitted = admitted
        """The host is open, or the guest has said its word."""
        self.account: Account | None = None
        self.login: str | None = None
        """Hashed."""
        self.table: Table | None = None
        self.token = ""
        """Of the guest's place at `table`. The table itself keeps only the hash."""
        self.opened: Table | None = None
        self.nudged_at = float("-inf")
        self._journal = journal
        self._credit, self._credit_at = float(limits.MESSAGE_BURST), time.monotonic()

    def send(self, message: Message) -> None:
        self.send_bytes(encode(message))

    def send_bytes(self, data: bytes) -> None:
        """Everything that a guest hears passes here, and waits until all that came before it is on disk."""
        self._journal.then(partial(self.link.send, data))

    def refuse(self, refusal: Refusal, ref: int | None = None) -> None:
        self.send(Refused(refusal.code, refusal.details, ref=ref))

    def warn(self, refusal: Refusal) -> None:
        """Ahead of all that waits for the disk: this is how a guest hears that the disk has failed."""
        self.link.send(encode(Refused(refusal.code, refusal.details)))

    def turn_away(self, refusal: Refusal) -> None:
        """The last word on this link."""
        self.link.send(encode(Refused(refusal.code, refusal.details, last=True)))
        self.link.close()

    def charge(self) -> None:
        """Count a message against the guest's rate."""
        now = time.monotonic()
        earned = (now - self._credit_at) * limits.MESSAGES_PER_SECOND
        self._credit, self._credit_at = min(self._credit + earned, limits.MESSAGE_BURST) - 1, now
        if self._credit < 0:
            raise Refusal("too_fast", most=limits.MESSAGES_PER_SECOND)

    def refund(self) -> None:
        """An accepted move is free: the host asked for it."""
        self._credit += 1


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    """Tokens are random and long, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()
