"""A database and a keyring of the first release must open in every later one."""

import shutil

import pytest

from tests.compat.conversation import V1
from tests.host.harness import finish, hosting
from zv.game.record import final_state
from zv.net import messages as m
from zv.store.db.database import opened
from zv.store.games.history import History
from zv.store.hosting.tables import resumable_tables
from zv.store.profile.keyring import Keyring
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.results import recount

TABLE = "z32vw"
TOTALS = (10, 8, 7)
HOST = (V1 / "fingerprint.txt").read_text().strip()


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(V1 / "keyring", tmp_path / "host" / "keyring")
    shutil.copy(V1 / "zv.sqlite", tmp_path / "host")
    return tmp_path / "host"


def test_its_history_and_its_ranking(folder):
    with History(folder) as history:
        [game] = history.games()
        assert (game.players, game.seat, game.totals) == (("Anna", "Bram", "Cees"), 0, TOTALS)
        assert final_state(history.record(game.id)).totals == TOTALS
    for _ in range(2):
        assert {row.name: row.value for row in local_ranking(folder, "best")} == {"Anna": TOTALS[0], "Bram": TOTALS[1]}
        with opened(folder) as db:
            assert recount(db) == 1


async def test_its_game_goes_on_in_mid_trick_by_a_login_a_password_and_a_seat_token(folder, tmp_path):
    assert [(table.id, table.round) for table in resumable_tables(folder, private=False)] == [(TABLE, 2)]
    keyring = Keyring(folder)
    async with hosting(tmp_path) as club:
        assert await club.host.resume() == [TABLE]
        anna, bram, cees = players = [await club.connect() for _ in range(3)]
        await anna.request(m.ShowLogin(keyring.logins(HOST)[0][1]))
        await anna.request(m.Sit("Anna"))
        await bram.request(m.SignIn("Bram", "secret"))
        await bram.request(m.Sit("Bram"))
        await cees.request(m.Sit("Cees", TABLE, keyring.seat(HOST, TABLE, "Cees")))
        view = (await anna.next(m.Update)).view
        assert (view.hand, view.trick, view.totals) == (("6D", "10H", "10S", "KH"), ("JOKER",), (1, 5, 5))
        await finish(players, games=2)
    assert [row.games for row in local_ranking(folder)] == [2, 2]
