"""What the tests of `zv import` and of the commands that read its games share."""

from zv.game.record_json import write_record
from zv.store.disk.files import data_folder
from zv.store.games.history import History
from zv.store.ranking.ranking import local_ranking

GAMES = "date,Anna,Bram,Cees,Daan\n2025-12-01,24,17,,30\n2025-12-08,19,22,22,11\n"


def values(by):
    return {row.name: row.value for row in local_ranking(data_folder(), by)}


def counts():
    with History(data_folder()) as history:
        return len(history.games()), {(row.games, row.rounds) for row in local_ranking(data_folder())}


def saved(folder, name, record):
    (folder / name).write_bytes(write_record(record))
    return folder / name
