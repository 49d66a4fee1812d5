"""The rooms that are open at a host, by id."""

import secrets
from collections.abc import Iterable
from typing import Generic, TypeVar

from zv.game.refusal import Refusal
from zv.host.core.services import Services
from zv.host.rooms.listing import Listing
from zv.net import limits
from zv.store.hosting.tables import is_stored
from zv.store.ranking.accounts import Account, accounts_today

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"

R = TypeVar("R")


class Registry(Generic[R]):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, R] = {}
        """Unlike the listing, this also holds the tables of tournaments."""
        self.listing = Listing(services)
        self.draws_without_organiser = False
        """Each next game of a tournament starts by itself, as at a headless host."""
        self.accounts: dict[int, Account] = {}
        """The accounts of all seats and games, so that a room needs no query to describe itself."""

    def load_accounts(self, ids: Iterable[int | None]) -> None:
        if missing := {id for id in ids if id is not None and id not in self.accounts}:
            self.accounts |= self.services.read(accounts_today, missing)

    def account(self, id: int | None) -> Account | None:
        """What has become of an account that a room knows by its id. None if it was deleted."""
        return None if id is None else self.accounts.get(id)

    def new_id(self) -> str:
        """Return an id that no open or stored room has."""
        while True:
            id = "".join(secrets.choice(_ID_LETTERS) for _ in range(5))
            is_open = id in self.rooms or id in self.listing.summaries
            if not (is_open or any(self.services.read(is_stored, id, private) for private in (False, True))):
                return id

    def check_limit(self) -> None:
        most = self.services.options.max_connections
        if len(self.listing.in_use()) >= most:
            raise Refusal("too_many_tables", most=most)

    def check_tournament_limit(self) -> None:
        if sum(not one.deserted for one in self.listing.tables() if one.tournament) >= limits.TOURNAMENTS:
            raise Refusal("too_many_tournaments", most=limits.TOURNAMENTS)
