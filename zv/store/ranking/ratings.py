"""What a finished game does to the ratings. Each choice of game, season and bots is a ladder with its own."""

from collections.abc import Callable, Sequence
from itertools import product

from msgspec import Struct

from zv.game.places import place_of
from zv.store.games.outcome import Outcome

Rating = tuple[float, float]
"""μ and σ."""
Accounts = Sequence[int | None]
"""By seat: whose result it is."""
Known = Callable[[str, bool, int], Rating | None]
"""From a ladder's name, its `bots` and an account, to the rating so far."""


class RatingUpdate(Struct, frozen=True, array_like=True):
    """What one game did on one ladder, by seat. A guest or a bot is rated as a newcomer each time."""

    ladder: str
    bots: bool
    before: list[float]
    """As shown."""
    after: list[Rating]


def ladder_name(game: str, season: int | None) -> str:
    return game if season is None else f"{game} in {season}"


def shown(rating: Rating) -> float:
    return rating[0] - 3 * rating[1]


def seats_of(accounts: Accounts) -> dict[int, int]:
    """By account. One that had two seats counts for the first."""
    return {account: seat for seat, account in reversed(list(enumerate(accounts))) if account is not None}


def rate(outcome: Outcome, season: int | None, accounts: Accounts, known: Known) -> list[RatingUpdate]:
    """The first move is on the ladder that a player sees first."""
    if not outcome.finished:
        return []
    from openskill.models import BradleyTerryFull

    model, moves = BradleyTerryFull(), []
    games = ("all", outcome.preset) if outcome.preset else ("all",)
    seasons = (None, season) if season else (None,)
    for game, during, bots in product(games, seasons, (True,) if outcome.bots_only else (False, True)):
        ladder, teams = ladder_name(game, during), [[model.rating()] for _ in outcome.totals]
        for account, seat in seats_of(accounts).items():
            if rating := known(ladder, bots, account):
                teams[seat] = [model.rating(*rating)]
        before = [shown((player.mu, player.sigma)) for [player] in teams]
        rated = model.rate(teams, ranks=[place_of(outcome.totals, seat) for seat in range(len(teams))])
        moves.append(RatingUpdate(ladder, bots, before, [(player.mu, player.sigma) for [player] in rated]))
    return moves
