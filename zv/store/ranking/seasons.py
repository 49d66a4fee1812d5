"""Seasons: named periods of the ranking. Each lasts until the next begins, and has ratings of its own."""

from datetime import datetime
from pathlib import Path

from zv.game.refusal import Refusal
from zv.store.db.database import Database, reading, transaction
from zv.store.disk.layout import has_database
from zv.words.plain import name_key, plain

_MOST_CHARACTERS = 40


def start_season(db: Database, typed: str) -> str:
    """Start a season, and return its name. It gets the games counted from now on, unless played before today."""
    name = plain(typed)
    if not 0 < len(name) <= _MOST_CHARACTERS:
        raise Refusal("season_name", most=_MOST_CHARACTERS)
    midnight = datetime.now().replace(hour=0, minute=0, second=0)
    with transaction(db):
        if name_key(name) in map(name_key, _seasons(db).values()):
            raise Refusal("season_exists", name=name)
        db.execute("INSERT INTO seasons VALUES (NULL, ?, ?)", (name, int(midnight.timestamp())))
    return name


def season_names(folder: Path) -> list[str]:
    """List the seasons, oldest first, so that the last is the present one."""
    if not has_database(folder):
        return []
    with reading(folder) as db:
        return list(_seasons(db).values())


def find_season(db: Database, name: str) -> int:
    seasons = _seasons(db)
    for number, known in seasons.items():
        if name_key(known) == name_key(name):
            return number
    raise Refusal("unknown_season", name=name[:_MOST_CHARACTERS], known=", ".join(seasons.values()) or "-")


def season_at(db: Database, played: int) -> int | None:
    number: int | None = db.execute("SELECT max(number) FROM seasons WHERE began <= ?", (played,)).fetchall()[0][0]
    return number


def _seasons(db: Database) -> dict[int, str]:
    return dict(db.execute("SELECT number, name FROM seasons ORDER BY number").fetchall())
