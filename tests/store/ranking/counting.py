"""Counting games, for tests of the ranking."""

from zv.store.db.database import opened
from zv.store.games.paper import PaperGame
from zv.store.ranking.ranking import local_ranking
from zv.store.spreadsheets.imports import import_files


def count(folder, *records):
    with opened(folder) as db:
        return [import_files(db, [[record]], ranked=True).new_in_ranking for record in records]


def ratings(folder, **filters):
    return {row.name: row.value for row in local_ranking(folder, "rating", **filters)}


def paper(*totals, players=("Anna", "Bram", "Cees"), date=None):
    return PaperGame(players=players, totals=totals, date=date)
