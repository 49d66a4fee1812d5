"""What a host tells its operator. All of it is public at the table."""

from typing import Literal

from msgspec import Struct

from zv.game.events import Event
from zv.game.refusal import Refusal
from zv.game.standings import Standings

Happening = Literal[
    "opened", "resumed", "closed", "started", "abandoned",
    "sat", "watches", "back", "lost", "left", "stood", "removed", "took_over", "stand_in",
    "claims", "renamed", "took_back", "drawn", "tournament_over",
]  # fmt: skip


class Notice(Struct, frozen=True):
    what: Happening
    name: str = ""


class News(Struct, frozen=True):
    table: str
    """Empty for a refusal that concerns the whole host."""
    players: tuple[str, ...]
    item: Event | Notice | Refusal | Standings
