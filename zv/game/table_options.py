"""The choices that are made when a table or a tournament is opened."""

from msgspec import Struct

from zv.game.levels import Level
from zv.game.rules import Rules


class TableOptions(Struct, frozen=True):
    rules: Rules = Rules()
    starts_at: int | None = None
    bots: int = 0
    level: Level = "normal"
    tournament: int = 0
    """The number of games, if it is a tournament."""
    leaders_last: bool = False
    """The tournament's last game seats the leaders together."""
