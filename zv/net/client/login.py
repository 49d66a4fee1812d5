"""What a client can show to one host: its word, a login, and the token of a place at a table."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Protocol

from zv.net.messages import Seated, SignedIn, TableSummary
from zv.words.plain import name_key


class TokenStore(Protocol):
    """Where tokens outlive the process. `host` is a certificate's fingerprint."""

    def seat(self, host: str, table: str, name: str) -> str | None: ...
    def keep_seat(self, host: str, table: str, name: str, token: str) -> None: ...
    def forget_seat(self, host: str, table: str, token: str) -> None: ...
    def hold(self, host: str, table: str, name: str, address: str, host_name: str, owner: str) -> None: ...
    def release(self, host: str, table: str, name: str) -> None: ...
    def logins(self, host: str) -> list[tuple[str, str, str | None]]:
        """Account, token, and the name that its player goes by on this machine; newest first."""

    def keep_login(self, host: str, account: str, token: str, alias: str | None) -> None: ...
    def forget_login(self, host: str, account: str) -> None: ...
    def knows(self, host: str) -> bool: ...
    def trust(self, host: str) -> None: ...


class Credentials:
    def __init__(self, keyring: TokenStore, host: str) -> None:
        self._keyring, self._host = keyring, host
        self.word: str | None = None
        self.account: str | None = None
        self.login: str | None = None
        self.signed: SignedIn | None = None
        self.token = secrets.token_urlsafe(24)
        """Of the place that the client has, or asks for."""
        self.name: str | None = None
        """What the player calls themselves, which need not be the name of their account."""
        self.by_password = False
        """The login was made in this run, so it is this player's for certain."""

    def saved_login(self) -> str | None:
        """The token of this player's login. Two people may share a machine, and neither plays as the other."""
        logins = self._keyring.logins(self._host)
        if self.name is None:
            return logins[0][1] if logins else None
        own = (token for account, token, alias in logins if _among(self.name, (account, alias or account)))
        unclaimed = (token for _, token, alias in logins if alias is None)
        return next(own, None) or next(unclaimed, None)

    def signed_in(self, reply: SignedIn) -> None:
        self.account, self.login, self.signed = reply.name, reply.token, reply
        if self.name or self.by_password:
            self._keyring.keep_login(self._host, reply.name, reply.token, self.name)

    def signed_out(self, *, forget: str | None) -> None:
        for account, token, _ in self._keyring.logins(self._host):
            if token == forget:
                self._keyring.forget_login(self._host, account)
        self.account = self.login = self.signed = None
        self.by_password = False

    def seat_token(self, table: str) -> str | None:
        tokens = (self._keyring.seat(self._host, table, name) for name in (self.name, self.account) if name)
        return next(filter(None, tokens), None)

    def own_table(self, tables: Iterable[TableSummary]) -> str | None:
        """The table at which this player still has a seat."""
        for table in tables:
            may_be_there = table.tournament or _among(self.name or "", table.players)
            if self.account in table.players or (may_be_there and self.seat_token(table.id)):
                return table.id
        return None

    def new_login(self) -> str | None:
        """The token for a phone's login that is about to be made; None leaves it to the host."""
        return None

    def renew_token(self) -> None:
        self.token = secrets.token_urlsafe(24)

    def seated(self, reply: Seated) -> None:
        self.token = reply.token
        self._keyring.keep_seat(self._host, reply.table, reply.name, reply.token)

    def unseated(self, table: str) -> None:
        self._keyring.forget_seat(self._host, table, self.token)


class FixedCredentials(Credentials):
    """For a client that remembers nothing but one secret, such as a cookie. All its tokens follow from that."""

    def __init__(self, keyring: TokenStore, host: str, secret: str) -> None:
        super().__init__(keyring, host)
        self.token, self._login = (hashlib.sha256(f"{use} {secret}".encode()).hexdigest() for use in ("seat", "login"))

    def saved_login(self) -> str | None:
        return self._login

    def new_login(self) -> str | None:
        return self._login

    def seat_token(self, table: str) -> str | None:
        return None

    def renew_token(self) -> None:
        """It never changes."""


def _among(name: str, names: Iterable[str]) -> bool:
    return name_key(name) in map(name_key, names)
