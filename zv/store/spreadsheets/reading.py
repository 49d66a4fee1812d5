"""What reading a spreadsheet gives: its games, what was passed over, and what only a person can decide."""

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.games.paper import PaperGame


class ReadGame(Struct, frozen=True):
    game: PaperGame
    row: int
    """The row in which the game begins, from 1."""
    tab: str | None = None
    """It is None in a file with one tab."""


class Doubt(Struct, frozen=True):
    """A row or column whose numbers may or may not be scores. They are left out, unless a person says to count them."""

    key: str
    """It stays the same when the file is read again, whatever is counted."""
    cause: Refusal
    """Its place, and why it is doubtful. A script is refused with this."""


class Reading(Struct, frozen=True):
    games: list[ReadGame]
    passed_over: list[Refusal] = []
    """The place and the reason of everything with a number that is no part of a game. None of these is raised."""
    doubts: list[Doubt] = []
    """All doubts, also those that were counted."""
