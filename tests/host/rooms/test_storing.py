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
