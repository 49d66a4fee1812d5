"""One client's connection, as the host sees it."""

import hashlib
import secrets
import time
from functools import partial
from pathlib import PurePath
from typing import Literal, NamedTuple

from msgspec.structs import replace

from zv.game.refusal import Detail, Refusal
from zv.host.core.rate_limit import RateLimiter
from zv.net import limits
from zv.net.codec import encode, encode_for_client
from zv.net.link import MEMORY, Link
from zv.net.messages import Identity, Message, Refused, Right, Rights
from zv.net.vetting import ID
from zv.store.db.journal import Journal
from zv.store.ranking.accounts import Account

RoomKind = Literal["table", "tournament"]


class TurnClock(NamedTuple):
    """When the turn clock runs out, by `time.monotonic`, and for which seats."""

    deadline: float
    seats: tuple[int, ...]


class Connection:
    """A connection is not a player: a seat, a name and an account all outlast it."""

    def __init__(self, link: Link, journal: Journal, *, admitted: bool, is_page: bool = False) -> None:
        self.link = link
        self.admitted = admitted
        """The host has no password, or has accepted it."""
        self.is_page = is_page
        """The client is a phone's page, which reaches the host over plain HTTP."""
        self.features: frozenset[str] = frozenset()
        self.account: Account | None = None
        self.login: str | None = None
        """The hash of the token with which the client signed in."""
        self.is_phone_login = False
        self.token_stands_for: int | None = None
        """The account of a seat that a client without the feature `identity` came back to by its token alone."""
        self.shown_account: Account | None = None
        """The account as the client and its rooms last heard of it."""
        self.wanted_account: str | None = None
        """The name of the locked account that the client has asked for."""
        self.may_unlock = False
        """The operator has said that it may have that account."""
        self.rooms: dict[RoomKind, str] = {}
        """The ids of the rooms that the client is in. An entrant who plays is in a tournament and at a table."""
        self.token = ""
        """The token of the client's seat or watcher. The room keeps only its hash."""
        self.seat_tokens: set[str] = set()
        """The hash of every token with which this connection has held a seat."""
        self.opened_room: str | None = None
        self.follows_tables = False
        self.in_lesson = False
        self.nudged_at = float("-inf")
        self.message_limit = RateLimiter(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        self._journal = journal
        self._last_sent: dict[type[Message], object] = {}
        self._rights: dict[RoomKind, tuple[tuple[Right, ...], TurnClock | None]] = {}

    @property
    def is_operator(self) -> bool:
        """Whether the client is the host's own user."""
        return self.link.peer == MEMORY and not self.is_page

    def enter(self, kind: RoomKind, id: str, token: str) -> None:
        """Note that the client is in this room. Every state is sent to it again."""
        self.rooms[kind] = id
        self.token = token
        self._last_sent.clear()

    def leave(self, kind: RoomKind) -> None:
        del self.rooms[kind]
        self._rights.pop(kind, None)
        if not self.rooms:
            self.token = ""

    def send_if_changed(self, message: Message, key: object = None) -> None:
        """Send a message that describes a state, unless it (or its `key`) equals the last one of its type."""
        key = message if key is None else key
        if self._last_sent.get(type(message)) != key:
            self._last_sent[type(message)] = key
            self.send(message)

    def send_rights(self, kind: RoomKind, may: tuple[Right, ...], clock: TurnClock | None = None) -> None:
        """Send the client's rights if they changed. Those at a table and in a tournament go out as one list."""
        self._rights[kind] = may, clock
        may, clock = self._rights.get("table", ((), None))
        if "tournament" in self._rights:
            may += tuple(right for right in self._rights["tournament"][0] if right not in may)
        rights = Rights(may, max(clock.deadline - time.monotonic(), 0), clock.seats) if clock else Rights(may)
        self.send_if_changed(rights, (may, clock))

    def send_identity(self, in_room: Identity | None = None) -> None:
        """Tell the client who it is, if that has changed. Its room supplies all but the account."""
        if "identity" not in self.features:
            return
        identity = in_room or Identity()
        if account := self.account:
            identity = replace(
                identity,
                name=identity.name or account.name,
                account=account.name,
                phone=self.is_phone_login,
                passwordless=account.password is None,
            )
        self.send_if_changed(identity)

    def send(self, message: Message) -> None:
        self.send_bytes(encode_for_client(message))

    def send_bytes(self, data: bytes) -> None:
        """Send once every earlier write is on disk, so that no client hears of what a crash could undo."""
        self._journal.then(partial(self.link.send, data))

    def refuse(self, refusal: Refusal, ref: int | None = None) -> None:
        self.send(Refused(refusal.code, self._details(refusal), ref=ref))

    def refuse_at_once(self, refusal: Refusal) -> None:
        """Send a refusal ahead of all that waits for the disk. This is how a client hears that the disk has failed."""
        self.link.send(encode(Refused(refusal.code, self._details(refusal))))

    def close_with(self, refusal: Refusal) -> None:
        self.link.send(encode(Refused(refusal.code, self._details(refusal), last=True)))
        self.link.close()

    def _details(self, refusal: Refusal) -> dict[str, Detail]:
        """Only the host's own user learns where its files are. Anyone else gets just a file's name."""
        if self.is_operator or "path" not in refusal.details:
            return refusal.details
        return refusal.details | {"path": PurePath(str(refusal.details["path"])).name}


def checked_token(token: str | None) -> str:
    """Return the token that a client chose, or else a new one."""
    if token and (len(token) not in limits.TOKEN_LENGTHS or not ID.fullmatch(token)):
        raise Refusal("bad_message", cause="a token is 16 to 128 letters, digits, - or _")
    return token or secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    """Hash a token for storing. Tokens are random and long, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()
