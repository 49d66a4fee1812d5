"""A headless host and `zv bot`, as real processes."""

import os
import re
import signal
import sys
import threading

import pytest

from tests.e2e.processes import processes
from tests.e2e.terminal import terminal
from tests.host.harness import Player, finish, hosting
from tests.host.tournament.test_tournament import figures_of, standings_from_records
from zv.cli import main
from zv.cli.log import QueuedLog
from zv.game.record import final_state
from zv.net import messages as m
from zv.net.address import Address
from zv.net.link import short_fingerprint
from zv.net.websocket import dial
from zv.store.db.database import opened
from zv.store.games.record_files import load_record
from zv.store.hosting.tables import resumable_tables
from zv.store.profile.keyring import Keyring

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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGTERM")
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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Unix pty")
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


async def test_bots_play_a_tournament_through_a_kill_and_exit_after_its_last_game(tmp_path):
    options = ("--tournament", 2, "--players", 6, "--bots", 4, "--rule", "cards=4", "--save", tmp_path / "games")
    async with processes(tmp_path) as zv:
        host = await zv("host", *HOST, *options, "--port", 0, "--pace", 0.01)
        address = (await host.says(r"zv join (\S+)"))[1]
        await host.says("The table is open")
        bots = [await zv("bots", "bot", address, "--level", "easy") for _ in range(2)]
        await host.says("Round 2")
        host.process.kill()
        await host.ends()
        host = await zv("host", *HOST, *options, "--port", address.partition(":")[2], "--resume")
        assert [await bot.ends() for bot in bots] == [0, 0]
        standings = await zv("host", "standings", "--json")
        assert await standings.ends() == 0
    assert figures_of(standings.output) == standings_from_records(tmp_path / "games")
    assert "The tournament is won by" in bots[0].output and len(list((tmp_path / "games").iterdir())) == 4


@pytest.mark.parametrize(
    "options",
    ["--players 7", "--bots 7", "--leaders-last", "--tournament 2 --players 5", "--tournament 2 --rule target=50",
     "--tournament 2 --rule cards=dealer", "--tournament 2 --rule cards=11", "--tournament 0"],
)  # fmt: skip
def test_what_fits_neither_a_table_nor_a_tournament_is_wrong_usage(options):
    with pytest.raises(SystemExit, match="2"):
        main(["host", "--headless", "--bind", "127.0.0.1", *options.split()])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Unix pty")
async def test_games_go_on_and_a_signal_stops_the_host_while_its_terminal_is_stopped(tmp_path):
    with terminal(tmp_path / "host", *HOST, "--port", 0, "--bots", 2) as host:
        port = int(host.shows(r"(?s)127.0.0.1:(\d+).*table is open")[1])
        host.type("\x13")
        anna = Player(dial(Address("127.0.0.1", port)), Keyring(None))
        await anna.client.connect()
        await anna.client.sit("Anna")
        await finish([anna])
        await anna.close()
        host.process.terminate()
        assert host.process.wait(20) == 0


def test_a_log_that_is_not_read_drops_lines_and_says_so(monkeypatch):
    reading, written = threading.Event(), []
    monkeypatch.setattr("zv.cli.log.MOST_LINES", 3)
    monkeypatch.setattr("zv.cli.log._write_line", lambda _, line: reading.wait() and written.append(line))
    with QueuedLog() as log:
        for number in range(10):
            log.say(str(number))
        reading.set()
    assert written[-1] == f"The log was not read for a while, so {11 - len(written)} lines were dropped."


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no ulimit")
async def test_a_signal_stops_a_host_that_resumes_on_a_full_disk(tmp_path):
    async with hosting(tmp_path) as club:
        await club.game()
    async with processes(tmp_path) as zv:
        with opened(club.options.folder) as db:
            for _ in range(60):  # the next write goes to the end of a log that is past the limit
                db.execute("REPLACE INTO page_key VALUES (1, hex(randomblob(8)))")
            host = await zv(
                "host", *HOST, "--port", 0, "--resume", prefix=("sh", "-c", 'ulimit -f 128; exec "$@"', "sh")
            )
            await host.says("full")
            host.process.send_signal(signal.SIGINT)
            assert await host.ends() == 0
    assert len(resumable_tables(club.options.folder, private=False)) == 1
