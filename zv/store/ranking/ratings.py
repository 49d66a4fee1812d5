"""What a finished game does to the ratings.

The model is Bradley-Terry with full pairing, from Weng and Lin (2011), with the constants of the library openskill.
That library is too slow to rate a club's whole past at each correction, so only the tests use it, to compare.

A ladder is one set of ratings. There is one for each preset and each season, with and without games against bots.
"""

from collections.abc import Sequence
from itertools import combinations
from math import exp, sqrt

from msgspec import Struct

from zv.store.games.outcome import Outcome

Rating = tuple[float, float]
"""The mean μ and the uncertainty σ of a player's skill."""
Ladder = tuple[str, bool]
"""A `ladder_name`, and whether games against bots alone count."""
AccountBySeat = Sequence[int | None]

NEWCOMER: Rating = (25, 25 / 3)
_LUCK = 2 * (25 / 6) ** 2
"""The variance of the difference between two players' play in one game: 2β²."""
_DRIFT = (25 / 300) ** 2
"""The variance that a rating gains before each game: τ²."""
_LEAST_VARIANCE_KEPT = 1e-4


class RatingUpdate(Struct, frozen=True, array_like=True):
    """What one game did on one ladder, by seat. A guest or a bot is rated as a newcomer each time."""

    ladder: str
    bots: bool
    before: list[float]
    """Each seat's `shown_rating`."""
    after: list[Rating]


def ladder_name(game: str, season: int | None) -> str:
    return game if season is None else f"{game} in {season}"


def ladders_of(outcome: Outcome, season: int | None) -> list[Ladder]:
    """List the ladders that a game is rated on. The first is the one whose changes players are shown."""
    games = ("all", outcome.preset) if outcome.preset else ("all",)
    names = [ladder_name(game, during) for game in games for during in ((None, season) if season else (None,))]
    return [(name, bots) for name in names for bots in ((True,) if outcome.bots_only else (False, True))]


def shown_rating(rating: Rating) -> float:
    return rating[0] - 3 * rating[1]


def seat_by_account(accounts: AccountBySeat) -> dict[int, int]:
    """Map each account to its seat. One that had two seats counts for the first."""
    return {account: seat for seat, account in reversed(list(enumerate(accounts))) if account is not None}


def rate(ratings: Sequence[Rating], totals: Sequence[int]) -> list[Rating]:
    """Return each seat's rating after a game. Each pair of seats counts as a win, a draw or a loss."""
    variances = [sigma * sigma + _DRIFT for _, sigma in ratings]
    surprises = [0.0] * len(totals)
    certainties = [0.0] * len(totals)
    for one, other in combinations(range(len(totals)), 2):
        spread = sqrt(variances[one] + variances[other] + _LUCK)
        expected = 1 / (1 + exp((ratings[other][0] - ratings[one][0]) / spread))
        result = 0.5 if totals[one] == totals[other] else totals[one] > totals[other]
        surprise = (result - expected) / spread
        certainty = expected * (1 - expected) / (spread * spread * spread)
        surprises[one] += surprise
        surprises[other] -= surprise
        certainties[one] += certainty
        certainties[other] += certainty
    return [
        (mu + variance * surprise, sqrt(variance * max(1 - variance**1.5 * certainty, _LEAST_VARIANCE_KEPT)))
        for (mu, _), variance, surprise, certainty in zip(ratings, variances, surprises, certainties, strict=True)
    ]
