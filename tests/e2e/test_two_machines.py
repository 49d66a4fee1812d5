"""A game that crosses a real interface."""

import asyncio

import pytest

from tests.e2e.netns import needs_namespaces, two_machines
from tests.e2e.processes import processes
from zv.game.record import final_state
from zv.store.games.record_files import load_record

pytestmark = [pytest.mark.slow, needs_namespaces]


async def test_a_game_between_two_namespaces_outlasts_a_pulled_cable(tmp_path):
    with two_machines() as (here, there):
        async with processes(tmp_path) as zv:
            options = ("--players", 3, "--bots", 1, "--pace", 0.05, "--save", tmp_path / "games")
            host = await zv("host", "host", "--headless", *options, prefix=here.prefix)
            assert (await host.says(r"zv join (\S+)"))[1] == here.address
            bots = [await zv("bots", "bot", here.address, prefix=there.prefix) for _ in range(2)]
            await host.says("takes the trick")
            there.plug(False)
            await host.says("has lost the link")
            await bots[0].says("The link is lost")
            there.plug(True)
            assert [await bot.ends() for bot in bots] == [0, 0]
    [file] = (tmp_path / "games").iterdir()
    assert final_state(load_record(file)).winners


async def test_each_way_of_not_getting_there_has_its_own_sentence(tmp_path):
    with two_machines() as (here, there):
        there.ip(
            "neighbour", "add", "192.168.77.9", "lladdr", "02:00:00:00:00:09", "dev", "eth0"
        )  # takes, never answers
        sentences = {here.address: "refused the connection", "192.168.77.9": "No answer", "192.168.78.1": "no route"}
        async with processes(tmp_path) as zv:
            bots = [await zv("bots", "bot", address, prefix=there.prefix) for address in sentences]
            assert await asyncio.gather(*(bot.ends() for bot in bots)) == [1, 1, 1]
    for bot, sentence in zip(bots, sentences.values(), strict=True):
        assert sentence in bot.output
