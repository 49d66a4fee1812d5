"""The ranking, read from the results of the counted games."""

from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from zv.game.presets import PRESETS
from zv.game.refusal import Refusal
from zv.store.database import Database, has_database, opened

FEWEST = 5
"""The games that a win rate needs, and the rounds that an exact rate needs."""

_TALLIES = """
    SELECT name, games, wins, rounds, exact, points, best, mu - 3 * sigma
    FROM (
        SELECT account, sum(finished) AS games, sum(won) AS wins, sum(rounds) AS rounds, sum(exact) AS exact,
            sum(total) AS points, max(CASE WHEN finished THEN total END) AS best
        FROM results
        WHERE played >= :since AND (:game = 'all' OR preset = :game) AND (:bots OR NOT bots_only)
        GROUP BY account
    ) AS tally
    JOIN accounts ON accounts.id = tally.account AND name IS NOT NULL
    LEFT JOIN ratings ON ratings.game = :game AND ratings.bots = :bots AND ratings.account = tally.account
    ORDER BY accounts.key
"""


class Row(Struct, frozen=True, kw_only=True):
    rank: int | None
    name: str
    value: int | float | None
    games: int
    rounds: int
    missing: int = 0
    """How many more games or rounds the value needs."""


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
    folder: Path, by: str = "wins", period: str = "all", game: str = "all", bots: bool = False
) -> list[Row]:
    """The ranking of this folder. It works beside a running host, and on any thread."""
    if game != "all" and game not in PRESETS:
        raise Refusal("unknown_preset", name=game[:40], known=", ".join(["all", *PRESETS]))
    if not has_database(folder):
        return []
    with opened(folder) as db:
        return ranking(db, by, period_start(period, datetime.now()), game, bots)


def ranking(db: Database, by: str, since: datetime | None, game: str, bots: bool) -> list[Row]:
    """Best first; equal values share a rank. Rows that have no value yet come last."""
    filters = {"since": since.timestamp() if since else float("-inf"), "game": game, "bots": bots}
    tallies = [_Tally(*row) for row in db.execute(_TALLIES, filters).fetchall()]
    valued = [(*_value(tally, by), tally) for tally in tallies]
    valued.sort(key=lambda entry: (entry[1], -(entry[0] or 0)))
    rows: list[Row] = []
    for place, (value, missing, tally) in enumerate(valued, 1):
        rank = None if value is None else rows[-1].rank if rows and rows[-1].value == value else place
        rows.append(
            Row(rank=rank, name=tally.name, value=value, games=tally.games, rounds=tally.rounds, missing=missing)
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
            return tally.points / tally.rounds, 0
        case "best":
            return (tally.best, 0) if tally.games else (None, 1)
        case "rating":
            return (round(tally.rating, 9), 0) if tally.games and tally.rating is not None else (None, 1)
    return tally.wins, 0
