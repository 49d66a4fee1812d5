"""Phones in Chromium, terminals and a host, each in its own process, through the end of that host."""

import asyncio
import threading
from contextlib import ExitStack, asynccontextmanager

import pytest

from tests.e2e.phone import chromium
from tests.e2e.processes import processes
from tests.e2e.terminal import terminal
from tests.host.tournament.test_tournament import figures_of, standings_from_records
from zv.game.record import final_state
from zv.store.games.record_files import load_record

pytestmark = pytest.mark.slow

MY_CARD = "#hand [data-proposed]"


def headless(folder, *more):
    where = ("--bind", "127.0.0.1", "--port", 0, "--save", folder / "games")
    return ("host", "host", "--headless", "--web", "--pace", 0, "--rule", "cards=4", *where, *more)


def resuming(command, address):
    """The same command again, on the port that its players know."""
    return (*command, "--port", address.partition(":")[2], "--resume")


async def introduction(host):
    found = (await host.says(r"zv join (\S+)"))[1], (await host.says(r"open (http\S+)"))[1]
    await host.says("The table is")
    return found


@asynccontextmanager
async def terminals(folder, address, *names):
    """People who press Enter whenever their screen has come to rest, and have seen the lobby."""
    done = threading.Event()

    def press_enter(screen):
        while not done.is_set():
            if not screen.read(0.3):
                assert screen.process.poll() is None, screen.drawn
                screen.type("\r")

    with ExitStack() as running:
        screens = [running.enter_context(terminal(folder / name, "join", address, "--name", name)) for name in names]
        for screen in screens:
            await asyncio.to_thread(screen.shows, "Learn the game")
        hands = [asyncio.create_task(asyncio.to_thread(press_enter, screen)) for screen in screens]
        try:
            yield
        finally:
            done.set()
            await asyncio.gather(*hands)


@pytest.mark.parametrize("ending", ["kill", "terminate"])
async def test_two_phones_and_a_terminal_finish_a_game_through_the_end_of_their_host(tmp_path, ending):
    command = headless(tmp_path, "--players", 3, "--rule", "rounds=2")
    async with processes(tmp_path) as zv, chromium() as new_phone:
        host = await zv(*command)
        address, link = await introduction(host)
        anna, bram = phones = await new_phone("small"), await new_phone("side")
        await anna.sit(link, "Anna")
        await anna.at("lobby")
        async with terminals(tmp_path, address, "Cees"):
            await bram.sit(link, "Bram")
            assert not await anna.page.evaluate("isSecureContext")
            playing = asyncio.create_task(bram.play_until("[data-where=final]"))
            await anna.play_until("#hand [data-count='3'] [data-proposed]")
            hand = await anna.hand()

            getattr(host.process, ending)()
            await host.ends()
            await anna.sees("No connection")
            host = await zv(*resuming(command, address))
            await anna.page.locator("#lost").wait_for(state="hidden")
            await anna.front(MY_CARD).wait_for()
            assert await anna.hand() == hand
            await asyncio.gather(playing, anna.play_until("[data-where=final]"))

        [record] = map(load_record, (tmp_path / "games").iterdir())
        assert sorted(record.players) == ["Anna", "Bram", "Cees"]
        assert {occupancy.by for occupancy in record.occupancies} <= {"person"}
        for phone in phones:
            assert await phone.front("tfoot td").all_inner_texts() == list(map(str, final_state(record).totals))


async def test_eleven_players_finish_a_tournament_of_three_games_through_a_crash(tmp_path):
    """Three phones, two terminals, two bots that join, and four of the host's own."""
    command = headless(tmp_path, "--tournament", 3, "--players", 11, "--bots", 4, "--rule", "rounds=1")
    async with processes(tmp_path) as zv, chromium() as new_phone:
        host = await zv(*command)
        address, link = await introduction(host)
        tv, phones = await new_phone((1280, 720)), [await new_phone() for _ in range(3)]
        await tv.open(f"{link}tv")
        for phone, name in zip(phones, ("Anna", "Bram", "Cees"), strict=True):
            await phone.sit(link, name)
            await phone.at("lobby")
        async with terminals(tmp_path, address, "Daan", "Eva"):
            bots = [await zv("bots", "bot", address, "--level", "easy") for _ in range(2)]
            await phones[0].at("game")
            playing = [asyncio.create_task(one.play_until("[data-where=page] .festive", 900)) for one in phones]
            for event in ("The game starts", "Won by", "game 2 are drawn", "plays"):
                await host.says(event)
            host.process.kill()
            await host.ends()
            host = await zv(*resuming(command, address))
            await asyncio.gather(*playing)
        assert [await bot.ends() for bot in bots] == [0, 0]

        expected, printed = standings_from_records(tmp_path / "games"), await zv("host", "standings", "--json")
        assert await printed.ends() == 0
        assert figures_of(printed.output) == expected
        assert [figures.expected[3] for figures in expected.values()] == [3] * 11
        await tv.front(".podium").wait_for()
        for screen in (*phones, tv):
            rows = [row.split("\t") for row in await screen.front("#page tbody tr").all_inner_texts()]
            leads = {name: pytest.approx(figures.expected[0], abs=0.051) for name, figures in expected.items()}
            assert {row[1]: float(row[2]) for row in rows} == leads
