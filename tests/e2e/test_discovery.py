"""mDNS between two network namespaces: nobody types an address."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.e2e.netns import needs_namespaces, two_machines
from tests.e2e.terminal import PATIENCE, Terminal
from zv.game.record import final_state
from zv.store.games.record_files import load_record

pytestmark = [pytest.mark.slow, needs_namespaces]

LIST_HOSTS = """
import asyncio
from zv.net.discovery import Finder

def show(hosts):
    tables = [f"{host.addresses[0]} seats {len(table.players)}" for host in hosts for table in host.tables]
    print("found:", *tables, ".")

async def main():
    await Finder(show).start()
    await asyncio.Event().wait()

asyncio.run(main())
"""


@contextmanager
def on(machine, home, *arguments):
    """Python in a terminal on that machine. Discovery is on here alone, where it cannot leave the cable."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = os.environ | {"ZV_HOME": str(home), "ZV_DISCOVERY": "on"}
    command = [*machine.prefix, sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        try:
            yield Terminal(process, ours)
        finally:
            process.kill()
            os.close(ours)


def host_on(machine, folder, *options):
    table = ("--players", 3, "--pace", 0, "--rule", "rounds=1", "--rule", "cards=8", "--save", folder / "games")
    return on(machine, folder / "host", "-m", "zv", "host", "--headless", *table, *options)


def play_until(player, host, pattern):
    """Press Enter whenever the player's screen is at rest, until the host's log has this."""
    deadline = time.monotonic() + PATIENCE
    while not re.search(pattern, host.drawn):
        assert time.monotonic() < deadline, host.drawn
        if not host.read(0) and not player.read(0.05):
            player.type("\r")


def move(machine, address):
    machine.ip("address", "flush", "dev", "eth0")
    machine.ip("address", "add", f"{address}/24", "dev", "eth0")


def test_a_player_finds_a_host_and_finds_it_again_when_it_resumes_elsewhere(tmp_path):
    with two_machines() as (here, there), on(there, tmp_path / "eva", "-m", "zv", "join", "--name", "Eva") as eva:
        eva.shows("No host answers")
        with host_on(here, tmp_path, "--bots", 2) as host:
            eva.shows(f"{here.address} · ")
            play_until(eva, host, "takes the trick")
        move(here, "192.168.77.50")
        with host_on(here, tmp_path, "--resume") as host:
            play_until(eva, host, "(?s)Eva is back.*Won by")
            host.process.terminate()
            assert host.ends() == 0
    assert final_state(load_record(next((tmp_path / "games").iterdir()))).winners


def test_the_list_follows_seats_addresses_a_goodbye_and_a_crash(tmp_path):
    def lists(text):
        finder.shows(f"found: {text}\\.")
        finder.type("")

    with two_machines() as (here, there), on(there, tmp_path, "-c", LIST_HOSTS) as finder:
        with host_on(here, tmp_path) as host:
            lists(f"{here.address} seats 0 ")
            with on(there, tmp_path / "bot", "-m", "zv", "bot", here.address):
                lists(f"{here.address} seats 1 ")
            move(here, "192.168.77.50")
            lists(r"192\.168\.77\.50 seats \d ")
            host.process.terminate()
            lists("")
            assert (host.ends(), "Traceback" in host.drawn) == (0, False)
        with host_on(here, tmp_path):
            lists(r"192\.168\.77\.50 seats 0 ")
        lists("")
    assert b"Traceback" not in finder.output


def test_a_host_whose_announcements_are_all_lost_is_found_by_a_list_that_has_long_been_open(tmp_path):
    with two_machines() as (here, there), on(there, tmp_path, "-c", LIST_HOSTS) as finder:
        assert not finder.read(16)
        here.lose_packets(True)
        with host_on(here, tmp_path) as host:
            host.shows("The table is open")
            assert not finder.read(7)
            here.lose_packets(False)
            began = time.monotonic()
            finder.shows(f"found: {here.address}")
            assert time.monotonic() - began < 15


def test_an_interface_that_is_down_or_unplugged_is_not_offered():
    def offered(machine):
        program = "from zv.net.interfaces import lan_addresses; print(*lan_addresses())"
        return subprocess.check_output([*machine.prefix, sys.executable, "-c", program], text=True).split()

    with two_machines() as (here, there):
        assert offered(here) == [here.address]
        here.plug(False)
        assert offered(here) == offered(there) == []
