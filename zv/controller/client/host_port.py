"""How the controller runs a host without importing one: the command line hands it a `StartHost`."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from msgspec import Struct

from zv.game.table_options import TableOptions
from zv.net.link import Dial


class Entrances(Protocol):
    """How others get to a host."""

    addresses: tuple[str, ...]
    links: tuple[str, ...]
    """The links for phones; empty while those are not let in."""

    async def let_phones_in(self, on: bool) -> None: ...

    def show_ranking(self, on: bool) -> None:
        """Let the big screen show the ranking between games, which else only those who are signed in can see."""

    async def renew_key(self) -> None:
        """Give a closed host a new key, so that the links that were given out stop working."""


class OwnHost(Struct, frozen=True):
    """A host that runs in this process, with the id of the table that it was started for."""

    dial: Dial
    table: str
    stop: Callable[[], Awaitable[None]]
    entrances: Entrances | None = None
    """It is None for a game against bots, which opens no port."""
    closed: bool = False
    set_pace: Callable[[float], None] | None = None
    """Change the seconds that this host's bots wait. It is None where the command line has fixed those."""


class StartHost(Protocol):
    def __call__(self, table: TableOptions | str, *, private: bool) -> AbstractAsyncContextManager[OwnHost]:
        """Start a host with a new table, or with the stored table of this id."""
