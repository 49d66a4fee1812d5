"""One connection, as the host sees it. An account, a name, a seat and a connection are four things."""

import hashlib
import secrets
import time
from functools import partial
from typing import Literal

from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.codec import encode
from zv.net.link import MEMORY, Link
from zv.net.messages import Message, Refused, Right, Rights
from zv.net.vetting import ID
from zv.store.db.journal import Journal
from zv.store.ranking.accounts import Account

RoomKind = Literal["table", "tournament"]
Clock = tuple[float, tuple[int, ...]]
"""When the turn clock runs out, by `time.monotonic`, and for which seats."""


class Connection:
    def __init__(self, link: Link, journal: Journal, *, admitted: bool, page: bool = False) -> None:
        self.link = link
        self.admitted = admitted
        """The host is open, or has heard its word."""
        self.page = page
        """It serves a web page, over plain HTTP."""
        self.can: frozenset[str] = frozenset()
        self.account: Account | None = None
        self.login: str | None = None
        """Hashed."""
        self.at: dict[RoomKind, str] = {}
        """The ids of where it is. An entrant who plays is at a tournament and at one of its tables."""
        self.token = ""
        """Of its place there. The table itself keeps only the hash."""
        self.tokens: set[str] = set()
        """All that it has held a seat with, hashed."""
        self.opened: str | None = None
        self.follows_tables = False
        self.nudged_at = float("-inf")
        self._journal = journal
        self._told: dict[type[Message], object] = {}
        self._rights: dict[RoomKind, tuple[tuple[Right, ...], Clock | None]] = {}
        self._credit, self._credit_at = float(limits.MESSAGE_BURST), time.monotonic()

    @property
    def is_operator(self) -> bool:
        """The host's own user."""
        return self.link.peer == MEMORY and not self.page

    def arrive(self, kind: RoomKind, id: str, token: str) -> None:
        """From here on it is told everything afresh."""
        self.at[kind], self.token = id, token
        self._told.clear()

    def depart(self, kind: RoomKind) -> None:
        del self.at[kind]
        self._rights.pop(kind, None)
        if not self.at:
            self.token = ""

    def tell(self, message: Message, essence: object = None) -> None:
        """Send a message that describes a state, unless the last one of its kind said the same."""
        essence = message if essence is None else essence
        if self._told.get(type(message)) != essence:
            self._told[type(message)] = essence
            self.send(message)

    def tell_rights(self, kind: RoomKind, may: tuple[Right, ...], clock: Clock | None = None) -> None:
        """Those at a table and those in a tournament go out as one list."""
        self._rights[kind] = may, clock
        may, clock = self._rights.get("table", ((), None))
        if "tournament" in self._rights:
            may += tuple(right for right in self._rights["tournament"][0] if right not in may)
        rights = Rights(may, max(clock[0] - time.monotonic(), 0), clock[1]) if clock else Rights(may)
        self.tell(rights, (may, clock))

    def send(self, message: Message) -> None:
        self.send_bytes(encode(message))

    def send_bytes(self, data: bytes) -> None:
        """Everything that a client hears passes here, and waits until all that came before it is on disk."""
        self._journal.then(partial(self.link.send, data))

    def refuse(self, refusal: Refusal, ref: int | None = None) -> None:
        self.send(Refused(refusal.code, refusal.details, ref=ref))

    def warn(self, refusal: Refusal) -> None:
        """Ahead of all that waits for the disk: this is how a client hears that the disk has failed."""
        self.link.send(encode(Refused(refusal.code, refusal.details)))

    def turn_away(self, refusal: Refusal) -> None:
        """The last word on this link."""
        self.link.send(encode(Refused(refusal.code, refusal.details, last=True)))
        self.link.close()

    def charge(self) -> None:
        """Count a message against the client's rate."""
        now = time.monotonic()
        earned = (now - self._credit_at) * limits.MESSAGES_PER_SECOND
        self._credit, self._credit_at = min(self._credit + earned, limits.MESSAGE_BURST) - 1, now
        if self._credit < 0:
            raise Refusal("too_fast", most=limits.MESSAGES_PER_SECOND)

    def refund(self) -> None:
        """An accepted move is free: the host asked for it."""
        self._credit += 1


def checked_token(token: str | None) -> str:
    """The one that a client chose, else a new one."""
    if token and (len(token) not in limits.TOKEN_LENGTHS or not ID.fullmatch(token)):
        raise Refusal("bad_message", cause="a token is 16 to 128 letters, digits, - or _")
    return token or secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    """Tokens are random and long, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()
