"""What a finished game does to the ratings.

A ladder is one set of ratings. There is one for each preset and each season, with and without games against bots.
"""

from collections.abc import Callable, Sequence
from itertools import product

from msgspec import Struct

from zv.game.places import place_of
from zv.store.games.outcome import Outcome

Rating = tuple[float, float]
"""The mean μ and the uncertainty σ of a player's skill."""
AccountBySeat = Sequence[int | None]
RatingLookup = Callable[[str, bool, int], Rating | None]
"""A function from a ladder's name, its `bots` and an account to the rating so far."""


class RatingUpdate(Struct, frozen=True, array_like=True):
    """What one game did on one ladder, by seat. A guest or a bot is rated as a newcomer each time."""

    ladder: str
    bots: bool
    before: list[float]
    """Each seat's `shown_rating`."""
    after: list[Rating]


def ladder_name(game: str, season: int | None) -> str:
    return game if season is None else f"{game} in {season}"


def shown_rating(rating: Rating) -> float:
    return rating[0] - 3 * rating[1]


def seat_by_account(accounts: AccountBySeat) -> dict[int, int]:
    """Map each account to its seat. One that had two seats counts for the first."""
    return {account: seat for seat, account in reversed(list(enumerate(accounts))) if account is not None}


def rate(outcome: Outcome, season: int | None, accounts: AccountBySeat, rating_of: RatingLookup) -> list[RatingUpdate]:
    """Rate a game on every ladder that it belongs to. The first update is that of the default ranking."""
    if not outcome.finished:
        return []
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull()
    updates = []
    games = ("all", outcome.preset) if outcome.preset else ("all",)
    seasons = (None, season) if season else (None,)
    for game, during, bots in product(games, seasons, (True,) if outcome.bots_only else (False, True)):
        ladder = ladder_name(game, during)
        teams = [[model.rating()] for _ in outcome.totals]
        for account, seat in seat_by_account(accounts).items():
            if rating := rating_of(ladder, bots, account):
                teams[seat] = [model.rating(*rating)]
        before = [shown_rating((player.mu, player.sigma)) for [player] in teams]
        rated = model.rate(teams, ranks=[place_of(outcome.totals, seat) for seat in range(len(teams))])
        updates.append(RatingUpdate(ladder, bots, before, [(player.mu, player.sigma) for [player] in rated]))
    return updates
