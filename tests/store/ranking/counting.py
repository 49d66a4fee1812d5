"""Counting games, for tests of the ranking."""

from itertools import count as numbers

from zv.store.club.file_import import GameFile
from zv.store.club.imports import Importer
from zv.store.games.paper import PaperGame
from zv.store.ranking.ranking import local_ranking

_FILES = numbers()


def count(folder, *games):
    """Import each game from a file of its own, as another game however much it looks like an earlier one."""
    counted = []
    for game in games:
        importer = Importer(folder, [GameFile(f"file {next(_FILES):06}", [game])], ranked=True)
        importer.if_alike = "add"
        counted.append(importer.carry_out().counted)
    return counted


def ratings(folder, **filters):
    return {row.name: row.value for row in local_ranking(folder, "rating", **filters)}


def paper(*totals, players=("Anna", "Bram", "Cees"), date=None):
    return PaperGame(players=players, totals=totals, date=date)
