"""The others see who is in a lesson."""

from tests.host.harness import all_back, catch_up
from zv.net import messages as m


def in_lessons(seats):
    return [seat.name for seat in seats if seat.in_lesson]


async def test_a_lesson_shows_at_the_table_ends_with_the_link_and_is_told_again(club):
    await club.open()
    anna, bram = await club.sit("Anna"), await club.sit("Bram")
    bram.client.tell_of_lesson(True)
    bram.client.tell_of_lesson(True)
    await anna.until(lambda: in_lessons(anna.table.seats) == ["Bram"])
    assert sum(b"in_lesson" in data for data in bram.said) == 1

    bram.cut()
    await anna.until(lambda: anna.table.seats[1].presence == "lost")
    assert not in_lessons(anna.table.seats)
    bram.online.set()
    await all_back([bram])
    await anna.until(lambda: in_lessons(anna.table.seats) == ["Bram"])
    bram.client.tell_of_lesson(False)
    await anna.until(lambda: not in_lessons(anna.table.seats))


async def test_a_lesson_shows_in_a_tournament_and_at_its_tables(club):
    await club.open(tournament=2, bots=5)
    anna = await club.connect()
    assert await anna.refusal(m.InLesson(True)) is None
    await anna.client.sit("Anna")
    await anna.request(m.Start())
    await catch_up([anna])
    assert in_lessons(anna.tournament.entrants) == in_lessons(anna.table.seats) == ["Anna"]
    await anna.request(m.InLesson(False))
    await catch_up([anna])
    assert in_lessons(anna.tournament.entrants) == in_lessons(anna.table.seats) == []
