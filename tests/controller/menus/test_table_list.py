"""The list of a host's tables."""

from tests.controller.person import (
    joining,
)
from zv.net import messages as m


async def test_looking_at_other_tables_costs_nothing(club):
    first, second = await club.open(), await club.open()
    async with joining(club, "Anna", table=first) as anna:
        await anna.see("Anna (you, owner)")
        await club.sit("Bram", first)
        await anna.go("menu more")
        await anna.choose("Other tables")
        await anna.see("you are here")
        await anna.go("back back back")
        await anna.see("Anna (you, owner)", "Bram")
        await anna.go("menu more")
        await anna.choose("Other tables", "An empty table")
        assert anna.display.title == "An empty table?"
        await anna.choose("Yes")
        await anna.until(lambda: anna.display.where == "lobby" and anna.session.table.id == second)
        assert "Bram" not in anna.text


async def test_someone_who_came_to_watch_takes_no_seat_from_the_list_of_tables(club):
    table = await club.open()
    await club.open()
    async with joining(club, "Wim", watch=True) as wim:
        await wim.do(f"table:{table}")
        await wim.see("Watching: Wim")


async def test_a_locked_table_is_listed_and_not_offered(club):
    locked, free = await club.open(), await club.open()
    await (await club.sit("Anna", locked)).request(m.Lock(True))
    async with joining(club, "Bram") as bram:
        await bram.see("Anna's table", "locked")
        assert bram.display.action(f"table:{free}") and not bram.display.action(f"table:{locked}")
