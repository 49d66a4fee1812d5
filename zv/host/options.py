"""What the operator chooses for a host, and for a table that it opens."""

from pathlib import Path

from msgspec import Struct

from zv.game.levels import Level
from zv.game.rules import Rules
from zv.net import limits
from zv.net.address import DEFAULT_PORT


class HostOptions(Struct, frozen=True):
    folder: Path
    listen: bool = True
    """Without it the tables are private: only `Host.dial` reaches them."""
    bind: str | None = None
    port: int = DEFAULT_PORT
    pace: float = 0.7
    password: str | None = None
    save: Path | None = None
    max_connections: int = limits.CONNECTIONS


class TableOptions(Struct, frozen=True):
    rules: Rules = Rules()
    starts_at: int | None = None
    bots: int = 0
    level: Level = "normal"
    tournament: int = 0
    """A tournament of this many games instead of one table."""
    leaders_last: bool = False
    """The tournament's last game seats the leaders together."""
