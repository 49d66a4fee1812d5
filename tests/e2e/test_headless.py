"""A headless host and `zv bot`, as real processes."""

import os
import re
import sys

import pytest

from tests.e2e.processes import processes
from tests.host.harness import Player, finish, hosting
from zv.game.record import final_state
from zv.net import messages as m
from zv.net.address import Address
from zv.net.link import short_fingerprint
from zv.net.websocket import dial
from zv.store.keyring import Keyring
from zv.store.record_files import load_record

HOST = ("host", "--headless", "--bind", "127.0.0.1", "--pace", "0", "--players", "3", "--rule", "rounds=2")


async def test_a_host_that_is_killed_in_mid_trick_goes_on_at_the_same_card(tmp_path):
    async with processes(tmp_path) as zv:
        host = await zv("host", *HOST, "--port", 0, "--bots", 1)
        port = int((await host.says(r"zv join 127.0.0.1:(\d+)"))[1])
        await host.says("The table is open")
        bot = await zv("bot", "bot", f"127.0.0.1:{port}")
        anna = Player(dial(Address("127.0.0.1", port)), Keyring(None))
        await anna.client.connect()
        await anna.client.sit("Anna")
        while not (before := await anna.until(lambda: anna.update and anna.update.ask and anna.update)).view.trick:
            anna.answer()
            await anna.until(lambda before=before: anna.update is not before)
        host.process.kill()
        await host.ends()

        host = await zv("host", *HOST, "--port", port, "--resume", "--save", tmp_path / "games")
        await anna.until(lambda: anna.update is not before)
        assert (anna.update.view, anna.update.ask, anna.update.step) == (before.view, before.ask, before.step)
        await finish([anna])
        assert await bot.ends() == 0
        await anna.close()

    [file] = (tmp_path / "games").iterdir()
    record = load_record(file)
    assert final_state(record).totals == anna.update.view.totals
    trick = record.rounds[before.view.round - 1].tricks[len(before.view.tricks)]
    assert trick[: len(before.view.trick)] == before.view.trick
    assert not anna.all(m.Refused)


@pytest.mark.skipif(sys.platform == "win32", reason="there, terminate() kills")
async def test_bots_play_at_a_closed_host_which_logs_it_and_stops_in_good_order(tmp_path):
    (tmp_path / "cheat.py").write_text(
        "from zv import Bot\nclass Cheat(Bot):\n    def bid(self, view): return 99\n    def play(self, view): ...\n"
    )
    async with processes(tmp_path) as zv:
        host = await zv("host", *HOST, "--port", 0, "--bots", 1, "--password", ZV_PASSWORD="sesame")
        address = (await host.says(r"zv join (\S+) --password"))[1]
        join = ("bot", address, "--password")
        stranger = await zv("bots", *join, ZV_PASSWORD="guess")
        bots = [await zv("bots", *join, "--level", "easy", ZV_PASSWORD="sesame") for _ in range(2)]
        assert [await bot.ends() for bot in (stranger, *bots)] == [1, 0, 0]
        assert "not this host's word" in stranger.output
        await host.says("The table is closed")

        await zv("bots", *join, ZV_PASSWORD="sesame")
        cheat = await zv(
            "bots", *join, "--name", "Sly", "--bot", f"{tmp_path / 'cheat.py'}:Cheat", ZV_PASSWORD="sesame"
        )
        assert (await cheat.ends(), "99" in cheat.output) == (1, True)
        await host.says("Sly leaves")
        host.process.terminate()
        assert await host.ends() == 0
        assert len(re.findall(r"(Vink|Bot \d) plays (\w+)", host.output)) == 2 * 3 * 8
        assert "sesame" not in host.output

        host = await zv("host", *HOST, "--port", 0)
        await host.says("Stored tables: 1")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
async def test_zv_ranking_shows_the_fingerprint_before_it_asks_for_a_password_and_remembers_the_login(tmp_path):
    async with hosting(tmp_path) as club, processes(tmp_path) as zv:
        await (await club.connect()).request(m.Register("Anna", "secret"))
        command = ("ranking", f"127.0.0.1:{club.host.port}", "--json")
        keyboard, terminal = os.openpty()
        ranking = await zv("Anna", *command, stdin=terminal)
        await ranking.says(short_fingerprint(club.host.fingerprint))
        os.write(keyboard, b"anna\n")
        await ranking.process.stdout.readuntil(b"Password: ")
        os.write(keyboard, b"secret\n")
        assert await ranking.ends() == 0
        os.close(keyboard)
        os.close(terminal)
        again = await zv("Anna", *command)
        assert (await again.ends(), again.output) == (0, '{"type": "wins", "rows": []}\n')
