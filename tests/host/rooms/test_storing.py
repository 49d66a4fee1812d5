"""What becomes of the tables, and what people are told, when the host cannot write."""

import sqlite3
from contextlib import closing

from tests.host.harness import SHORT, finish, on_turn, step
from zv.net import messages as m
from zv.store.disk.layout import database_path


async def test_a_move_that_can_never_be_stored_stops_its_own_table_and_nobody_hears_of_it(club):
    broken, sound = await club.game(), await club.game(SHORT, ("Dirk", "Eva", "Fien"))
    await step(broken)
    mover, table = await on_turn(broken), broken[0].table.id
    before = mover.update
    with closing(sqlite3.connect(database_path(club.options.folder), isolation_level=None)) as db:
        refusing = f"WHEN NEW.game = '{before.game}' BEGIN SELECT RAISE(ABORT, 'a constraint'); END"
        db.execute(f"CREATE TRIGGER refusing BEFORE INSERT ON steps {refusing}")
        mover.answer()
        await mover.until(lambda: mover.all(m.Dismissed) or mover.all(m.Refused))
        assert not mover.all(m.Refused)
        await finish(sound)
        assert [(await player.next(m.Dismissed)).code for player in broken] == ["table_fault"] * 3
        assert [player.update.step for player in broken] == [before.step] * 3
        db.execute("DROP TRIGGER refusing")

    assert table in await club.restart()
    again = await club.sit(mover.table.name, machine=mover.table.name)
    assert (await again.next(m.Update)).view == before.view


async def test_a_change_that_fails_halfway_is_not_stored_and_its_game_can_still_end(club, monkeypatch):
    players = await club.game()
    with monkeypatch.context() as patch:
        patch.setattr("zv.host.table.evening.add_game", lambda *_: 1 / 0)
        for player in players:
            player.play_on()
        assert (await players[0].next(m.Dismissed)).code == "table_fault"
    assert players[0].update.view.phase == "playing"
    await club.restart()
    assert len(await finish([await club.sit(name, machine=name) for name in ("Anna", "Bram", "Cees")])) == 3
