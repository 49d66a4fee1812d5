"""What the operator chooses for a host."""

from pathlib import Path

from msgspec import Struct

from zv.net import limits
from zv.net.address import DEFAULT_PORT

USUAL_PACE = 0.7


class HostOptions(Struct, frozen=True):
    folder: Path
    listen: bool = True
    """Without it the tables are private: only `Host.dial` reaches them."""
    bind: str | None = None
    port: int = DEFAULT_PORT
    pace: float | None = None
    """The seconds that a bot waits before its move. Without it, the host's own user may change that as it runs."""
    password: str | None = None
    save: Path | None = None
    max_connections: int = limits.CONNECTIONS
