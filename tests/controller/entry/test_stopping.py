"""A host that is stopped in good order keeps all that a crash would keep."""

import asyncio
import re
from datetime import datetime, timedelta
from functools import partial

import pytest

from tests.controller.person import FINAL, hosting_as, joining, on_a_phone, serving, starter
from tests.host.harness import SHORT, all_back, command, finish
from zv.controller.entry.hosting import host, host_or_resume
from zv.game.table_options import TableOptions
from zv.net import messages as m
from zv.store.db.database import opened
from zv.store.hosting.past_evenings import past_evenings
from zv.store.hosting.tables import resumable_tables, stored_tables

AGAINST_BOTS = TableOptions(SHORT, starts_at=3, bots=2)


def resuming(folder):
    return serving(partial(host_or_resume, start_host=starter(folder), table=TableOptions()), folder)


@pytest.mark.parametrize("abandoned", [False, True])
async def test_a_table_between_games_keeps_its_owner_and_its_standings(club, abandoned):
    await club.open(SHORT, starts_at=3, bots=1)
    bram = await club.sit("Bram")
    async with joining(club, "Anna") as anna:
        await asyncio.gather(finish([bram]), anna.play_until(FINAL))
        if abandoned:
            await bram.request(m.Rematch())
            await bram.request(m.Abandon())
        await bram.catch_up()
        before = bram.table
        assert await club.restart() == [before.id]
        await all_back([bram])
        await bram.until(lambda: bram.table == before)
        await anna.do("standings")
        assert len(anna.grid().rows) == 3
        assert await bram.refusal(m.Rematch()) is None


async def test_a_finished_tournament_keeps_its_podium(club):
    await club.open(SHORT, tournament=1, starts_at=6, bots=5)
    async with on_a_phone(club, "Anna") as anna:
        await anna.play_until(lambda: anna.display.title == "Tournament" and anna.session.tournament.stage == "over")
        podium = anna.display.body
        await club.host.stop()
    await club.start()
    await club.host.resume()
    async with on_a_phone(club, "Anna") as anna:
        await anna.play_until(lambda: anna.display.body == podium)


@pytest.mark.parametrize("way_out", [["quit", "yes"], ["menu", "leave"]])
async def test_the_hosts_user_finds_their_finished_table_again(tmp_path, way_out):
    async with hosting_as("Anna", tmp_path, AGAINST_BOTS) as anna:
        await anna.play_until(FINAL)
        for id in way_out:
            await anna.do(id)
        await anna.until(anna.finished.done)
    async with resuming(tmp_path) as anna:
        await anna.choose("Go on with it")
        await anna.see(FINAL, "rematch", "standings")
    async with resuming(tmp_path) as anna:
        await anna.choose("Close it")
        await anna.see("What do the others call you?")
    assert stored_tables(tmp_path, private=False) == []


async def test_only_a_lobby_that_nobody_has_changed_and_a_finished_private_game_are_dropped(tmp_path):
    alone = partial(host, start_host=starter(tmp_path), table=AGAINST_BOTS, name="Anna", private=True)
    async with serving(alone, tmp_path) as anna:
        await anna.play_until(FINAL)
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.see("Anna (you, owner)")
    assert stored_tables(tmp_path, private=True) == stored_tables(tmp_path, private=False) == []
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.do("bot:go")
    assert [table.players for table in stored_tables(tmp_path, private=False)] == [("Anna", "Vink")]


async def test_a_finished_table_that_is_not_resumed_hands_its_evening_to_the_next(club):
    await finish(await club.game())
    await club.host.stop()
    await club.start()
    anna, *_ = players = await club.game()
    await finish(players)
    assert anna.all(m.EveningInfo)[-1].standings.games == 2
    assert [table.id for table in stored_tables(club.options.folder, private=False)] == [anna.table.id]


async def test_next_week_nobody_waits_for_a_room_that_was_finished(club, capsys):
    folder = club.options.folder
    await finish(await club.game())
    await club.open(SHORT, tournament=1, starts_at=6, bots=6)
    watcher = await club.watch("Wim", club.host.summaries()[-1].id)
    await watcher.until(lambda: watcher.tournament.stage == "over")
    under_way = (await club.game(names=("Daan", "Eva", "Fien")))[0].table.id

    def let_a_week_pass():
        with opened(folder) as db:
            for rooms in ("tables", "tournaments"):
                db.execute(f"UPDATE {rooms} SET saved = ?", ((datetime.now().astimezone() - timedelta(7)).isoformat(),))

    let_a_week_pass()
    assert [table.expired for table in stored_tables(folder, private=False)] == [False] * 3, "they are still open"
    await club.host.stop()
    let_a_week_pass()
    assert [table.id for table in resumable_tables(folder, private=False)] == [under_way]
    assert await command(folder, "tables") == 0
    assert sorted(re.findall("expired|stored", capsys.readouterr().out)) == ["expired", "expired", "stored"]
    assert [evening.under_way for evening in past_evenings(folder)] == [False, False]
    await club.start()
    await club.host.services.journal.settled()
    with opened(folder) as db:
        assert db.execute("SELECT id FROM tables UNION SELECT id FROM tournaments").fetchall() == [(under_way,)]
        assert db.execute("SELECT count(DISTINCT game) FROM steps").fetchall() == [(1,)]


async def test_a_phone_does_not_wait_for_a_finished_table_once_the_host_has_opened_another(club):
    await club.open(SHORT, starts_at=3, bots=2)
    async with on_a_phone(club, "Anna") as anna:
        await anna.play_until(FINAL)
    await club.host.stop()
    await club.start()
    new = await club.open()
    async with on_a_phone(club, "Anna") as anna:
        await anna.see("Anna (you, owner)")
        assert anna.session.table.id == new


async def test_a_finished_table_of_the_first_release_does_not_expire(club):
    await finish(players := await club.game())
    table = players[0].table.id
    await club.host.stop()
    with opened(club.options.folder) as db:
        db.execute("UPDATE tables SET saved = '2025-01-01T20:00:00', state = json_remove(state, '$.evening')")
    await club.start()
    assert await club.host.resume() == [table]
