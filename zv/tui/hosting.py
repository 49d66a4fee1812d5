"""How the app gets a host without knowing one: the command line hands it a `StartHost`."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager

from msgspec import Struct

from zv.game.rules import Rules
from zv.net.link import Dial
from zv.net.messages import Level, TableSummary

Tables = Callable[[], Sequence[TableSummary]]


class Plan(Struct, frozen=True, kw_only=True):
    private: bool = False
    """A game against bots, with no port open."""
    rules: Rules = Rules()
    starts_at: int | None = None
    bots: int = 0
    level: Level = "normal"
    resume: str | None = None
    """The stored table to go on with, instead of opening a new one."""


class Invitation(Struct, frozen=True, kw_only=True):
    """How others get to a table."""

    addresses: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    """For browser guests."""
    qr: tuple[str, ...] = ()


class Hosted(Struct, frozen=True):
    dial: Dial
    table: str
    invitation: Invitation
    tables: Tables
    """All of the host's tables as they are now."""


StartHost = Callable[[Plan], AbstractAsyncContextManager[Hosted]]
