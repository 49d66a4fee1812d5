"""Seasons: named periods of the ranking. Each lasts until the next begins, and has ratings of its own."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.db.database import Database, in_batches, reading, transaction
from zv.store.disk.layout import has_database
from zv.store.games.dates import check_date, local_day, timestamp
from zv.store.ranking.ladders import note_correction
from zv.words.plain import name_key, plain

MOST_CHARACTERS = 40
_GAMES_AT_ONCE = 100
_MOST_SECONDS_FAST = 366 * 24 * 60 * 60


class Season(Struct, frozen=True):
    number: int
    name: str
    began: int
    """Midnight of its first day, in seconds since 1970."""


def all_seasons(db: Database) -> list[Season]:
    """List the seasons, oldest first. One that was started while the clock ran fast has begun by today."""
    today = timestamp(date.today().isoformat())
    rows = db.execute("SELECT number, name, min(began, ?) FROM seasons ORDER BY number", (today,)).fetchall()
    return [Season(*row) for row in rows]


def season_names(folder: Path) -> list[str]:
    """List the seasons, oldest first, so that the last is the present one."""
    if not has_database(folder):
        return []
    with reading(folder) as db:
        return [season.name for season in all_seasons(db)]


def games_by_season(db: Database) -> dict[int | None, int]:
    """Count the finished games in which an account played."""
    return dict(
        db.execute("SELECT season, count(DISTINCT game) FROM results WHERE finished GROUP BY season").fetchall()
    )


def find_season(db: Database, name: str) -> int:
    seasons = all_seasons(db)
    for season in seasons:
        if name_key(season.name) == name_key(name):
            return season.number
    known = ", ".join(season.name for season in seasons)
    raise Refusal("unknown_season", name=name[:MOST_CHARACTERS], known=known or "-")


def season_at(db: Database, played: int) -> int | None:
    """Return the season for a game that is being stored.

    If a season has yet to begin, it was started while the clock ran fast. It begins today for good, unless the gap is
    so large that it is today's clock that must be wrong.
    """
    today = timestamp(date.today().isoformat())
    db.execute("UPDATE seasons SET began = ?1 WHERE began BETWEEN ?1 + 1 AND ?1 + ?2", (today, _MOST_SECONDS_FAST))
    return max((season.number for season in all_seasons(db) if season.began <= played), default=None)


def start_season(db: Database, typed: str, first_day: str = "") -> str:
    """Start a season, and return its name.

    It gets all games since its `first_day`. Without one, it gets those that are counted from now on, unless they were
    played before today.
    """
    check_date(first_day)
    began = timestamp(local_day(first_day) or date.today().isoformat())
    with transaction(db):
        name = _free_name(db, typed)
        if (latest := all_seasons(db)[-1:]) and began < latest[0].began:
            raise Refusal("season_too_early", name=latest[0].name)
        number = db.execute("INSERT INTO seasons VALUES (NULL, ?, ?)", (name, began)).lastrowid
    if first_day.strip():
        _move_games(db, "played >= ?", began, into=number)
    return name


def rename_season(db: Database, name: str, typed: str) -> None:
    with transaction(db):
        number = find_season(db, name)
        db.execute("UPDATE seasons SET name = ? WHERE number = ?", (_free_name(db, typed, number), number))


def remove_latest_season(db: Database, name: str) -> None:
    """Take back the start of the present season. Its games go to the one before it, if there is one."""
    *earlier, number = [None, *(season.number for season in all_seasons(db))]
    if number != find_season(db, name):
        raise Refusal("not_now")
    before = earlier[-1]
    _move_games(db, "season = ?", number, into=before)
    with transaction(db):
        _move_games(db, "season = ?", number, into=before)  # those that a host has counted meanwhile
        db.execute("DELETE FROM seasons WHERE number = ?", (number,))


def _free_name(db: Database, typed: str, own: int | None = None) -> str:
    name = plain(typed)
    if not 0 < len(name) <= MOST_CHARACTERS:
        raise Refusal("season_name", most=MOST_CHARACTERS)
    if any(name_key(other.name) == name_key(name) for other in all_seasons(db) if other.number != own):
        raise Refusal("season_exists", name=name)
    return name


def _move_games(db: Database, where: str, value: int | None, *, into: int | None) -> None:
    def move(numbers: Sequence[tuple[int]]) -> None:
        rows = [(into, number) for [number] in numbers]
        db.executemany("UPDATE games SET season = ? WHERE number = ?", rows)
        db.executemany("UPDATE results SET season = ? WHERE game = ?", rows)
        note_correction(db)

    query = f"SELECT number FROM games INDEXED BY games_in_order WHERE {where}"
    in_batches(db, db.execute(query, (value,)).fetchall(), _GAMES_AT_ONCE, move)
