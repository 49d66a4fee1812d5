"""The first release itself, installed from this repository's history, beside today's zv."""

import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.e2e.terminal import PATIENCE, terminal
from zv.game.record import final_state
from zv.store.record_files import load_record

RELEASE = "812d583"
ROOT = Path(__file__).parents[2]
TABLE = ("--bind", "127.0.0.1", "--pace", 0, "--players", 4, "--rule", "cards=4", "--rule", "rounds=3")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Unix pty")]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["git", "-C", ROOT, "archive", "--prefix=zv/", "-o", folder / "zv.tar.gz", RELEASE], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    python = folder / "venv" / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "-q", folder / "zv.tar.gz"], check=True)
    return python


@pytest.fixture
def zv(released, tmp_path, monkeypatch):
    """Starts a command in a terminal of its own, on the machine of this name, as released or as it is today."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    with ExitStack() as running:

        def start(version, machine, *arguments):
            where = {"python": released, "cwd": tmp_path} if version == "released" else {"cwd": ROOT}
            return running.enter_context(terminal(tmp_path / machine, *arguments, **where))

        yield start


def open_table(zv, version, folder, *options):
    host = zv(version, "host", "host", "--headless", *TABLE, "--save", folder / "games", *options)
    return host, host.shows(r"(?s)zv join (\S+).*The table is")[1]


def play_until(host, apps, pattern):
    """Press Enter in each app whose screen is at rest during the game, until the host's log has this."""
    deadline = time.monotonic() + 2 * PATIENCE
    while not re.search(pattern, host.drawn):
        assert time.monotonic() < deadline, (host.drawn[-1000:], [app.drawn[-1000:] for app in apps])
        for app in apps:
            if not host.read(0) and not app.read(0.05) and re.search("The game starts|is resumed", host.drawn):
                app.type("\r")


def saved_game(folder):
    [file] = (folder / "games").iterdir()
    record = load_record(file)
    assert final_state(record).winners and len(record.spells) == len(record.players), "everyone played their own seat"
    return record


@pytest.mark.parametrize("version", ["today", "released"])
def test_an_app_and_a_bot_of_each_version_finish_a_game_at_this_host(zv, tmp_path, version):
    host, address = open_table(zv, version, tmp_path, "--port", 0)
    apps = [zv(own, own, "join", address, "--name", own.title()) for own in ("today", "released")]
    bots = [zv(own, f"{own} bot", "bot", address) for own in ("today", "released")]
    play_until(host, apps, "Won by")
    assert [bot.ends() for bot in bots] == [0, 0]
    assert set(saved_game(tmp_path).players) == {"Today", "Released", "Bot 1", "Bot 2"}


def test_a_released_hosts_folder_resumes_in_mid_game_and_so_does_a_released_players(zv, tmp_path):
    host, address = open_table(zv, "released", tmp_path, "--port", 0, "--bots", 1)
    anna, bram = (zv("released", name, "join", address, "--name", name) for name in ("Anna", "Bram"))
    bot = zv("released", "bot", "bot", address)
    play_until(host, [anna, bram], "(?s)Round 2.*takes the trick")
    for upgraded in (host, bram):
        upgraded.process.kill()
        upgraded.ends()
    played = re.findall(r"plays (\w+)\.", host.drawn)

    host, _ = open_table(zv, "today", tmp_path, "--port", address.partition(":")[2], "--resume")
    bram = zv("today", "Bram", "join", address, "--name", "Bram")
    play_until(host, [anna, bram], "(?s)Bram is back.*Won by")
    assert bot.ends() == 0
    cards = [card for done in saved_game(tmp_path).rounds for trick in done.tricks for card in trick]
    assert cards[: len(played)] == played and len(played) > 16


def test_the_released_app_and_bot_are_told_to_upgrade_for_a_tournament(zv, tmp_path):
    _, address = open_table(zv, "today", tmp_path, "--port", 0, "--tournament", 2, "--players", 6)
    for command in ("join", "bot"):
        zv("released", command, command, address, "--name", "Old").shows("Upgrade your zv")
