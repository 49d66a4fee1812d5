"""Each earlier release is installed from this repository's history, and plays with today's zv."""

import asyncio
import json
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.e2e.terminal import PATIENCE, terminal
from tests.web.socket_page import SocketPage
from zv.controller.display.score_grids import ordinal
from zv.game.places import place_of
from zv.game.record import final_state
from zv.store.games.record_files import load_record

FIRST, SECOND = RELEASES = ("812d583", "3217ba5")
"""The second brought phones and tournaments."""
ROOT = Path(__file__).parents[2]
TABLE = ("--bind", "127.0.0.1", "--pace", 0, "--players", 4, "--rule", "cards=4", "--rule", "rounds=3")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Unix pty")]


def install(commit, folder):
    subprocess.run(["git", "-C", ROOT, "archive", "--prefix=zv/", "-o", folder / "zv.tar.gz", commit], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    python = folder / "venv" / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "-q", folder / "zv.tar.gz"], check=True)
    return python


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Each release's commit leads to a Python that has it. They are installed side by side, to save time."""
    folders = [tmp_path_factory.mktemp("release") for _ in RELEASES]
    with ThreadPoolExecutor() as pool:
        return dict(zip(RELEASES, pool.map(install, RELEASES, folders), strict=True))


@pytest.fixture
def zv(released, tmp_path, monkeypatch):
    """Starts a command in a terminal of its own, on the machine of this name, as released or as it is today."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    with ExitStack() as running:

        def start(version, machine, *arguments):
            where = {"cwd": ROOT} if version == "today" else {"python": released[version], "cwd": tmp_path}
            return running.enter_context(terminal(tmp_path / machine, *arguments, **where))

        yield start


def open_table(zv, version, folder, *options):
    host = zv(version, "host", "host", "--headless", *TABLE, "--save", folder / "games", *options)
    return host, host.shows(r"(?s)zv join (\S+).*The table is")[1]


def link_for_phones(host):
    return host.shows(r"or open (\S+) in a browser")[1]


def play_until(host, apps, pattern):
    """Press Enter in each app whose screen is at rest during the game, until the host's log has this."""
    deadline = time.monotonic() + 2 * PATIENCE
    while not re.search(pattern, host.drawn):
        assert time.monotonic() < deadline, (host.drawn[-1000:], [app.drawn[-1000:] for app in apps])
        for app in apps:
            if not host.read(0) and not app.read(0.05) and re.search("The game starts|is resumed", host.drawn):
                app.type("\r")


def saved_games(folder):
    records = [load_record(file) for file in (folder / "games").iterdir()]
    for record in records:
        assert final_state(record).winners
        assert len(record.occupancies) == len(record.players), "everyone played their own seat"
    return records


def saved_game(folder):
    [record] = saved_games(folder)
    return record


def cards_of(record):
    return [card for done in record.rounds for trick in done.tricks for card in trick]


def printed(command):
    assert command.ends() == 0, command.drawn
    return json.loads(command.drawn)


async def play_to_the_end(phone):
    await phone.play_until(lambda: phone.state["where"] == "final")


@pytest.mark.parametrize(
    ("version", "release"), [("today", FIRST), (FIRST, FIRST), ("today", SECOND), (SECOND, SECOND)]
)
def test_an_app_and_a_bot_of_each_version_finish_a_game_at_this_host(zv, tmp_path, version, release):
    host, address = open_table(zv, version, tmp_path, "--port", 0)
    apps = [zv(own, name, "join", address, "--name", name) for own, name in (("today", "Today"), (release, "Released"))]
    bots = [zv(own, f"{own} bot", "bot", address) for own in ("today", release)]
    play_until(host, apps, "Won by")
    assert [bot.ends() for bot in bots] == [0, 0]
    assert set(saved_game(tmp_path).players) == {"Today", "Released", "Bot 1", "Bot 2"}


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_hosts_folder_resumes_in_mid_game_and_so_does_a_released_players(zv, tmp_path, release):
    host, address = open_table(zv, release, tmp_path, "--port", 0, "--bots", 1)
    anna, bram = (zv(release, name, "join", address, "--name", name) for name in ("Anna", "Bram"))
    bot = zv(release, "bot", "bot", address)
    play_until(host, [anna, bram], "(?s)Round 2.*takes the trick")
    for upgraded in (host, bram):
        upgraded.process.kill()
        upgraded.ends()
    played = re.findall(r"plays (\w+)\.", host.drawn)

    host, _ = open_table(zv, "today", tmp_path, "--port", address.partition(":")[2], "--resume")
    bram = zv("today", "Bram", "join", address, "--name", "Bram")
    play_until(host, [anna, bram], "(?s)Bram is back.*Won by")
    assert bot.ends() == 0
    assert cards_of(saved_game(tmp_path))[: len(played)] == played and len(played) > 16


def test_the_first_releases_app_and_bot_are_told_to_upgrade_for_a_tournament(zv, tmp_path):
    _, address = open_table(zv, "today", tmp_path, "--port", 0, "--tournament", 2, "--players", 6)
    for command in ("join", "bot"):
        zv(FIRST, command, command, address, "--name", "Old").shows("Upgrade your zv")


@pytest.mark.parametrize("version", ["today", SECOND])
def test_an_app_and_a_bot_of_each_version_finish_a_tournament_at_this_host(zv, tmp_path, version):
    options = ("--port", 0, "--tournament", 2, "--players", 6, "--bots", 2, "--rule", "rounds=1")
    host, address = open_table(zv, version, tmp_path, *options)
    apps = [zv(own, name, "join", address, "--name", name) for own, name in (("today", "Today"), (SECOND, "Released"))]
    bots = [zv(own, f"{own} bot", "bot", address) for own in ("today", SECOND)]
    play_until(host, apps, "The tournament is over")
    assert [bot.ends() for bot in bots] == [0, 0]

    points = Counter()
    for record in saved_games(tmp_path):
        points.update(dict(zip(record.players, final_state(record).totals, strict=True)))
    assert len(points) == 6 and {"Today", "Released", "Bot 1", "Bot 2"} < set(points)
    for own in {"today", version}:  # a release reads no database that is newer than itself
        rows = printed(zv(own, "host", "standings", "--json"))["rows"]
        assert {row["name"]: (row["games"], row["points"]) for row in rows} == {n: (2, p) for n, p in points.items()}


def test_todays_commands_reach_a_released_host_and_do_not_upgrade_its_database_under_it(zv, tmp_path):
    host, _ = open_table(zv, SECOND, tmp_path, "--port", 0)
    table = host.shows(r"(\w+) The table is open")[1]
    zv("today", "host", "ranking", "--new-season", "Winter").shows("An older zv is still running")
    assert zv("today", "host", "tables", "--close", table).ends() == 0
    host.shows(f"{table} The table is closed")
    assert zv(SECOND, "host", "tables").ends() == 0


async def test_phones_get_their_seats_and_an_account_back_when_todays_host_replaces_a_released_one(zv, tmp_path):
    host, _ = open_table(zv, SECOND, tmp_path, "--port", 0, "--web", "--bots", 2)
    fien = await SocketPage().sit(link_for_phones(host), "Fien")
    for action in ("menu", "own_account", "register"):
        await fien.tap(action)
    await fien.see("It counts in the ranking for Fien.")
    await fien.until(lambda: fien.offers("own_account"))
    await fien.tap("close")
    gijs = await SocketPage().sit(link_for_phones(host), "Gijs")
    playing = asyncio.create_task(play_to_the_end(gijs))
    await fien.play_until(lambda: "Round 2/3" in fien.text and len(fien.hand) == 3 and fien.proposed)
    playing.cancel()  # The game waits for Fien.
    hand = fien.hand
    host.shows("(?s)Round 2.*takes the trick")
    host.process.kill()
    host.ends()
    played = re.findall(r"plays (\w+)\.", host.drawn)

    host, _ = open_table(zv, "today", tmp_path, "--port", 0, "--web", "--resume")
    fien, gijs = phones = [await SocketPage(phone.cookie).open(link_for_phones(host)) for phone in (fien, gijs)]
    await fien.until(lambda: fien.proposed)
    assert fien.hand == hand
    await asyncio.gather(*map(play_to_the_end, phones), asyncio.to_thread(host.shows, "Won by"))
    for action in ("menu", "more", "own_account"):
        await fien.tap(action)
    await fien.see("You are signed in as Fien.")

    record = saved_game(tmp_path)
    assert cards_of(record)[: len(played)] == played and len(played) > 16
    rows = printed(zv("today", "host", "ranking", "--type", "best", "--json"))["rows"]
    total = final_state(record).totals[record.players.index("Fien")]
    assert [(row["name"], row["value"]) for row in rows] == [("Fien", total)]
    for phone in phones:
        await phone.close()


async def test_a_released_app_todays_app_and_a_phone_finish_a_game_at_todays_host(zv, tmp_path):
    host, address = open_table(zv, "today", tmp_path, "--port", 0, "--web", "--players", 3)
    phone = await SocketPage().sit(link_for_phones(host), "Phone")
    apps = [zv(own, name, "join", address, "--name", name) for own, name in (("today", "Today"), (SECOND, "Released"))]
    await asyncio.gather(play_to_the_end(phone), asyncio.to_thread(play_until, host, apps, "Won by"))
    record = saved_game(tmp_path)
    assert set(record.players) == {"Phone", "Today", "Released"}
    totals = final_state(record).totals
    for seat, name in enumerate(record.players):
        assert f"{name} {ordinal(place_of(totals, seat))} {totals[seat]}" in phone.text
    await phone.close()
