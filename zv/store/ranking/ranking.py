"""The ranking, read from the results of the counted games."""

from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from zv.game.presets import PRESETS
from zv.game.ranking import RankingRow
from zv.game.refusal import Refusal
from zv.store.db.database import Database, reading
from zv.store.disk.layout import has_database
from zv.store.ranking.ratings import ladder_name
from zv.store.ranking.seasons import find_season

FEWEST = 5
"""The games that a win rate needs, and the rounds that an exact rate needs."""

_TALLIES = """
    SELECT name, games, wins, rounds, exact, points, best, mu - 3 * sigma
    FROM (
        SELECT account, sum(finished) AS games, sum(won) AS wins, sum(rounds) AS rounds, sum(exact) AS exact,
            sum(CASE WHEN rounds THEN total ELSE 0 END) AS points, max(CASE WHEN finished THEN total END) AS best
        FROM results
        WHERE played >= :since AND (:game = 'all' OR preset = :game) AND (:bots OR NOT bots_only)
            AND (:season IS NULL OR season = :season)
        GROUP BY account
    ) AS tally
    JOIN accounts ON accounts.id = tally.account AND name IS NOT NULL
    LEFT JOIN ratings ON ratings.game = :ladder AND ratings.bots = :bots AND ratings.account = tally.account
    ORDER BY accounts.key
"""


class _Tally(Struct, frozen=True):
    name: str
    games: int
    wins: int
    rounds: int
    exact: int
    points: int
    best: int | None
    rating: float | None


def local_ranking(
    folder: Path,
    by: str = "wins",
    period: str = "all",
    game: str = "all",
    bots: bool = False,
    season: str | None = None,
) -> list[RankingRow]:
    """The ranking of this folder, of all time or of one season. It only reads, on any thread."""
    if game != "all" and game not in PRESETS:
        raise Refusal("unknown_preset", name=game[:40], known=", ".join(["all", *PRESETS]))
    if not has_database(folder):
        if season is not None:
            raise Refusal("unknown_season", name=season[:40], known="-")
        return []
    with reading(folder) as db:
        number = None if season is None else find_season(db, season)
        return ranking(db, by, period_start(period, datetime.now()), game, bots, number)


def ranking(
    db: Database, by: str, since: datetime | None, game: str, bots: bool, season: int | None = None
) -> list[RankingRow]:
    """Best first; equal values share a rank. Rows that have no value yet come last."""
    filters: dict[str, object] = {"since": since.timestamp() if since else float("-inf"), "game": game, "bots": bots}
    filters |= {"season": season, "ladder": ladder_name(game, season)}
    tallies = [_Tally(*row) for row in db.execute(_TALLIES, filters).fetchall()]
    valued = [(*_value(tally, by), tally) for tally in tallies]
    valued.sort(key=lambda entry: (entry[1], -(entry[0] or 0)))
    rows: list[RankingRow] = []
    for place, (value, missing, tally) in enumerate(valued, 1):
        rank = None if value is None else rows[-1].rank if rows and rows[-1].value == value else place
        rows.append(
            RankingRow(rank=rank, name=tally.name, value=value, games=tally.games, rounds=tally.rounds, missing=missing)
        )
    return rows


def period_start(period: str, now: datetime) -> datetime | None:
    """Periods reach back from now, so that an evening is not cut in two at midnight."""
    days = {"day": 1, "week": 7, "month": 30, "year": 365}.get(period)
    return now - timedelta(days) if days else None


def _value(tally: _Tally, by: str) -> tuple[int | float | None, int]:
    """The value, or None and how much is missing."""
    match by:
        case "win-rate":
            return (tally.wins / tally.games, 0) if tally.games >= FEWEST else (None, FEWEST - tally.games)
        case "exact-rate":
            return (tally.exact / tally.rounds, 0) if tally.rounds >= FEWEST else (None, FEWEST - tally.rounds)
        case "average":
            return (tally.points / tally.rounds, 0) if tally.rounds else (None, 1)
        case "best":
            return (tally.best, 0) if tally.games else (None, 1)
        case "rating":
            return (round(tally.rating, 9), 0) if tally.games and tally.rating is not None else (None, 1)
    return tally.wins, 0
