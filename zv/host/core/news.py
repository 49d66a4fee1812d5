"""What a host tells its operator. All of it is public at the table."""

from typing import Literal

from msgspec import Struct

from zv.game.events import Event
from zv.game.refusal import Refusal
from zv.game.standings import Standings

RoomEventKind = Literal[
    "opened", "resumed", "closed", "started", "abandoned",
    "sat", "watches", "back", "lost", "left", "stood", "removed", "took_over", "stand_in",
    "claims", "renamed", "took_back", "drawn", "tournament_over",
]  # fmt: skip


class RoomEvent(Struct, frozen=True):
    what: RoomEventKind
    name: str = ""


class News(Struct, frozen=True):
    table: str
    """The room's id. It is empty for a refusal that concerns the whole host."""
    players: tuple[str, ...]
    item: Event | RoomEvent | Refusal | Standings
