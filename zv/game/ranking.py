"""The values that a ranking is made of. The store works them out, and the wire carries them under these names."""

from typing import Literal

from msgspec import Struct

RankingType = Literal["wins", "win-rate", "exact-rate", "average", "best", "rating"]
Period = Literal["all", "year", "month", "week", "day"]
PadState = Literal["unknown", "waiting", "accepted", "rejected"]
"""What has become of a score pad at a host. It is unknown until it has been handed in there."""

FEWEST = 5
"""The games that a win rate needs, and the rounds that an exact rate needs."""
PROVISIONAL_GAMES = 3
"""A rating is provisional while fewer games than this are behind it."""


class PlayerFigures(Struct, frozen=True, kw_only=True):
    """A player's value in each type of ranking, under the same filters. None stands for too few games or rounds."""

    rating: float | None
    wins: int
    win_rate: float | None
    exact_rate: float | None
    average: float | None
    best: int | None
    provisional: bool = False
    """The rating has too few games behind it. A period does not change that, as it does not change the rating."""


class RankingRow(Struct, frozen=True, kw_only=True):
    rank: int | None
    name: str
    value: int | float | None
    games: int
    rounds: int
    missing: int = 0
    """How many more games or rounds the value needs."""
    figures: PlayerFigures | None = None
    """An older host sends none, and nor does one whose ranking is too long for that."""


class GameSummary(Struct, frozen=True, kw_only=True):
    """A game as every list of games shows it: the history, a profile, and a phone's games at a host."""

    id: str
    played: int
    """In seconds since 1970."""
    players: tuple[str, ...]
    totals: tuple[int, ...]
    seat: int
    """The seat of the player whose list this is."""
    place: int | None = None
    """That seat's place, from 1. It is None for a game that was broken off."""
    rating_change: float | None = None
    has_record: bool = True


class Versus(Struct, frozen=True):
    """How often one player ended ahead of another, level and behind, in the finished games that they shared."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


class PlayerPage(Struct, frozen=True, kw_only=True):
    name: str
    rating: float | None = None
    form: tuple[int, ...] = ()
    """Their place in each of their latest finished games, oldest first."""
    versus: Versus | None = None
    """This player against the reader; None on the reader's own page."""
    games: tuple[GameSummary, ...] = ()
    """Newest first."""
    ratings: tuple[float, ...] = ()
    """The rating after each of their latest rated games, oldest first. The last is `rating`."""
    provisional: bool = False
    """They have a rating, but with too few games behind it."""


class RatingChange(Struct, frozen=True, kw_only=True):
    seat: int
    before: float
    after: float
    provisional: bool = False
    """The rating after this game still has too few games behind it."""
