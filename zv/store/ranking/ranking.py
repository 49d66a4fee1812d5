"""The ranking, read from the results of the counted games."""

from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from zv.game.presets import PRESETS
from zv.game.ranking import FEWEST, PROVISIONAL_GAMES, PlayerFigures, RankingRow
from zv.game.refusal import Refusal
from zv.store.db.database import reading, snapshot
from zv.store.disk.layout import has_database
from zv.store.ranking.ladders import Ratings
from zv.store.ranking.ratings import ladder_name
from zv.store.ranking.seasons import find_season

_PERIOD_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
"""Periods reach back from now, so that an evening is not cut in two at midnight."""

_COUNTS = "(:game = 'all' OR preset = :game) AND (:bots OR NOT bots_only) AND (:season IS NULL OR season = :season)"
_TOTALS = f"""
    SELECT name, games, wins, rounds, exact, points, best, accounts.id, (
        SELECT count(*) FROM (
            SELECT 1 FROM results WHERE account = accounts.id AND finished AND {_COUNTS} LIMIT {PROVISIONAL_GAMES}
        )
    )
    FROM (
        SELECT account, sum(finished) AS games, sum(won) AS wins, sum(rounds) AS rounds, sum(exact) AS exact,
            sum(CASE WHEN rounds THEN total ELSE 0 END) AS points, max(CASE WHEN finished THEN total END) AS best
        FROM results
        WHERE played >= :since AND {_COUNTS}
        GROUP BY account
    ) AS tally
    JOIN accounts ON accounts.id = tally.account AND key IS NOT NULL
    ORDER BY accounts.key
"""


class _PlayerTotals(Struct, frozen=True):
    name: str
    games: int
    wins: int
    rounds: int
    exact: int
    points: int
    best: int | None
    account: int
    first_games: int
    """The finished games of any period, counted no further than `PROVISIONAL_GAMES`."""


def local_ranking(
    folder: Path,
    by: str = "wins",
    period: str = "all",
    game: str = "all",
    bots: bool = False,
    season: str | None = None,
) -> list[RankingRow]:
    """Read the ranking of this folder, of all time or of one season. It only reads, and may run on any thread."""
    if game != "all" and game not in PRESETS:
        raise Refusal("unknown_preset", name=game[:40], known=", ".join(["all", *PRESETS]))
    if not has_database(folder):
        if season is not None:
            raise Refusal("unknown_season", name=season[:40], known="-")
        return []
    since = (datetime.now() - timedelta(_PERIOD_DAYS[period])).timestamp() if period in _PERIOD_DAYS else float("-inf")
    with reading(folder) as db, snapshot(db):
        number = None if season is None else find_season(db, season)
        filters = {"since": since, "game": game, "bots": bots, "season": number}
        totals = [_PlayerTotals(*row) for row in db.execute(_TOTALS, filters).fetchall()]
        ratings = Ratings(db).on_ladder((ladder_name(game, number), bots))
    return _ranked(totals, by, ratings)


def _ranked(players: list[_PlayerTotals], by: str, ratings: dict[int, float]) -> list[RankingRow]:
    """Order the players, best first. Equal values share a rank, and those without a value come last."""
    valued = []
    for player in players:
        figures = _figures(player, ratings.get(player.account))
        valued.append((*_value(player, figures, by), player, figures))
    valued.sort(key=lambda entry: (entry[1], -(entry[0] or 0)))
    rows: list[RankingRow] = []
    for place, (value, missing, one, figures) in enumerate(valued, 1):
        rank = None if value is None else rows[-1].rank if rows and rows[-1].value == value else place
        row = RankingRow(
            rank=rank, name=one.name, value=value, games=one.games, rounds=one.rounds, missing=missing, figures=figures
        )
        rows.append(row)
    return rows


def _figures(player: _PlayerTotals, rating: float | None) -> PlayerFigures:
    return PlayerFigures(
        rating=round(rating, 9) if player.games and rating is not None else None,
        wins=player.wins,
        win_rate=player.wins / player.games if player.games >= FEWEST else None,
        exact_rate=player.exact / player.rounds if player.rounds >= FEWEST else None,
        average=player.points / player.rounds if player.rounds else None,
        best=player.best,
        provisional=0 < player.first_games < PROVISIONAL_GAMES,
    )


def _value(player: _PlayerTotals, figures: PlayerFigures, by: str) -> tuple[int | float | None, int]:
    """Return the value to rank by and 0, or None and how many more games or rounds that needs."""
    value, missing = {
        "win-rate": (figures.win_rate, FEWEST - player.games),
        "exact-rate": (figures.exact_rate, FEWEST - player.rounds),
        "average": (figures.average, 1),
        "best": (figures.best, 1),
        "rating": (figures.rating, 1),
    }.get(by, (figures.wins, 0))
    return value, missing if value is None else 0
