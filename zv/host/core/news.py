"""What a host tells its operator. All of it is public at the table."""

from typing import Literal

from msgspec import Struct

from zv.game.events import Event
from zv.game.refusal import Refusal
from zv.game.standings import Standings
from zv.net.messages import TournamentPlace

RoomEventKind = Literal[
    "opened", "resumed", "closed", "started", "abandoned",
    "sat", "watches", "back", "lost", "left", "stood", "removed", "took_over", "stand_in",
    "claims", "renamed", "took_back", "drawn", "tournament_over",
    "break_held", "break_ended", "break_lapsed",
    "hands_in", "wants_account",
]  # fmt: skip


class RoomEvent(Struct, frozen=True):
    what: RoomEventKind
    name: str = ""


class TableDrawn(Struct, frozen=True):
    """One table of a tournament's draw."""

    place: TournamentPlace
    players: tuple[str, ...]


class News(Struct, frozen=True):
    table: str
    """The room's id. It is empty for what concerns the whole host."""
    players: tuple[str, ...]
    item: Event | RoomEvent | TableDrawn | Refusal | Standings
