"""The web server with a plain HTTP client. tests/e2e/test_browser.py uses a real browser."""

import asyncio
import json
import re
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest

from tests.e2e.processes import processes
from tests.host.harness import hosting
from zv.game.refusal import Refusal
from zv.web import WebGuests
from zv.web.page import language_of
from zv.web.session import Ending

ECHO = r"""
import json, os, sys
def say(kind, payload):
    os.write(1, kind + len(payload).to_bytes(4, "big") + payload)
os.write(1, b"__GANGLION__\n")
say(b"M", b'{"type": "open_url", "url": "http://example.invalid", "new_tab": true}')
say(b"D", json.dumps({"arguments": sys.argv[1:], "environment": dict(os.environ)}).encode())
while header := sys.stdin.buffer.read(5):
    payload = sys.stdin.buffer.read(int.from_bytes(header[1:], "big"))
    assert payload != b"crash"
    say(b"D", header[:1] + payload)
"""


@pytest.fixture
def echo(monkeypatch):
    """In place of the app: a process that tells how it was started, and repeats what it is sent."""
    start = asyncio.create_subprocess_exec

    def start_echo(*command, **options):
        return start(sys.executable, "-S", "-c", ECHO, *command[command.index("join") :], **options)

    monkeypatch.setattr(asyncio, "create_subprocess_exec", start_echo)


class Browser:
    def __init__(self, link, **headers):
        self.link = link
        self.http = aiohttp.ClientSession(link, cookie_jar=aiohttp.CookieJar(unsafe=True), headers=headers)

    async def get(self, path, **headers):
        async with self.http.get(path, headers=headers) as response:
            return response.status, await response.text(errors="replace")

    async def tab(self, query="?width=100&height=30"):
        await self.get("/")
        return await self.http.ws_connect(f"/ws{query}", origin=self.link.rstrip("/"))


@asynccontextmanager
async def serving(host_port=7878):
    guests, browsers = WebGuests(host_port, "127.0.0.1", 0), []
    await guests.start()
    try:
        async with asyncio.timeout(60):
            yield guests, lambda **headers: browsers.append(Browser(guests.links[0], **headers)) or browsers[-1]
    finally:
        await guests.stop()
        for browser in browsers:
            await browser.http.close()


async def started(tab):
    return json.loads(await tab.receive_bytes())


async def ending(tab):
    async for _ in tab:
        pass
    return tab.close_code


async def test_the_page_needs_nothing_from_elsewhere_and_serves_nothing_else():
    async with serving() as (_, browser):
        visitor = browser()
        status, page = await visitor.get("/")
        assert (status, "//" in page) == (200, False)
        for name in re.findall(r'(?:src|href)="([^"]+)"', page):
            assert (await visitor.get(f"/{name}"))[0] == 200
        for path in ("/page.html", "/..%2Fsite.py", "/static/", "/download/x"):
            assert (await visitor.get(path))[0] == 404


async def test_a_guest_gets_its_own_folder_and_none_of_the_hosts_environment(echo, monkeypatch):
    monkeypatch.setenv("ZV_PASSWORD", "the owner's")
    async with serving() as (_, browser):
        dutch, other = [await started(await browser(**{"Accept-Language": name}).tab()) for name in ("nl-BE", "de")]
        homes = [Path(guest["environment"]["ZV_HOME"]) for guest in (dutch, other)]
        assert dutch["arguments"] == ["join", "127.0.0.1", "--guest", "--lang", "nl"]
        assert other["arguments"][-1] == "en"
        assert "ZV_PASSWORD" not in dutch["environment"]
        assert homes[0] != homes[1]
        assert all(home.is_dir() for home in homes)
    assert not homes[0].parent.exists()


async def test_a_second_tab_takes_over_the_same_folder(echo):
    async with serving() as (guests, browser):
        visitor = browser()
        first = await visitor.tab()
        before = await started(first)
        second = await visitor.tab()
        assert await ending(first) == Ending.OTHER_TAB
        assert await started(second) == before
        assert await asyncio.gather(ending(second), guests.stop()) == [Ending.HOST_STOPPED, None]


async def test_only_keys_size_and_focus_reach_the_app(echo):
    async with serving() as (_, browser):
        tab = await browser().tab("?width=999999999&height=x")
        environment = (await started(tab))["environment"]
        assert (environment["COLUMNS"], environment["ROWS"]) == ("300", "33")
        for junk in ("{", "[" * 9000, "7", '["quit"]', '["stdin", 7]', '["stdin", ""]', '["resize", null]'):
            await tab.send_str(junk)
        await tab.send_json(["resize", {"width": 10**9, "height": 40, "type": "quit"}])
        await tab.send_json(["stdin", "é"])
        assert await tab.receive_bytes() == b'M{"type": "resize", "width": 300, "height": 40}'
        assert await tab.receive_bytes() == "Dé".encode()


@pytest.mark.parametrize("limit", ["MOST_GUESTS", "MOST_PER_ADDRESS"])
async def test_guests_are_capped_but_one_who_reloads_gets_in(echo, monkeypatch, limit):
    monkeypatch.setattr(f"zv.web.site.{limit}", 1)
    async with serving() as (_, browser):
        first = browser()
        before = await started(await first.tab())
        assert await ending(await browser().tab()) == Ending.FULL
        assert await started(await first.tab()) == before


async def test_the_oldest_idle_folder_makes_room(echo, monkeypatch):
    monkeypatch.setattr("zv.web.site.MOST_IDLE_HOMES", 1)
    async with serving() as (_, browser):
        homes, tabs = [], []
        for stays in (True, False, False, True):
            tabs.append(tab := await browser().tab())
            homes.append(Path((await started(tab))["environment"]["ZV_HOME"]))
            if not stays:
                await tab.send_json(["stdin", "crash"])
                assert await ending(tab) == Ending.FAULT
        assert [home.exists() for home in homes] == [True, False, True, True]


async def test_other_sites_and_browsers_without_cookies_start_nothing(monkeypatch):
    monkeypatch.setattr(asyncio, "create_subprocess_exec", pytest.fail)
    async with serving() as (guests, browser):
        visitor = browser()
        assert await ending(await visitor.http.ws_connect("/ws", origin=guests.links[0][:-1])) == Ending.NO_COOKIE
        await visitor.get("/")
        assert (await visitor.get("/ws", Origin="http://example.invalid"))[0] == 403
        assert (await visitor.get("/ws"))[0] == 403
        assert (await visitor.get("/ws", Host="example.invalid", Origin="http://example.invalid"))[0] == 403
        for name in ("laptop:7879", "Laptop.local:7879", "[::1]:7879", "192.168.1.20"):
            assert (await visitor.get("/", Host=name))[0] == 200


async def test_a_real_guest_sits_down_and_a_reload_returns_to_the_seat(tmp_path):
    async def shows(tab, text):
        screen = b""
        while text not in screen:
            screen += await tab.receive_bytes()

    async with hosting(tmp_path) as club, serving(club.host.port) as (_, browser):
        anna, visitor = await club.sit("Anna", await club.open()), browser()
        tab = await visitor.tab()
        await shows(tab, b"name")
        await tab.send_json(["stdin", "Eva\r"])
        await shows(tab, b"Anna")
        await tab.close()
        await anna.until(lambda: anna.table.seats[-1].presence == "lost")
        await shows(await visitor.tab(), b"Anna")
        await anna.catch_up()
        assert [(seat.name, seat.presence) for seat in anna.table.seats] == [("Anna", "here"), ("Eva", "here")]


async def test_a_real_guest_that_cannot_join_is_told_why():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        async with serving(unused.getsockname()[1]) as (_, browser):
            tab = await browser().tab()
            await tab.send_json(["stdin", "Eva\r"])
            [(kind, sentence)] = [message.json() async for message in tab if isinstance(message.data, str)]
    assert (kind, "refused the connection" in sentence, tab.close_code) == ("refusal", True, Ending.FAULT)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="a guest's app cannot tell there that its host was killed")
async def test_a_killed_host_leaves_no_guest_behind(tmp_path):
    psutil = pytest.importorskip("psutil")
    async with processes(tmp_path) as zv:
        host = await zv("host", "host", "--headless", "--web", "--bind", "127.0.0.1", "--port", 0, TMPDIR=str(tmp_path))
        visitor = Browser((await host.says(r"http://\S+"))[0])
        async with visitor.http:
            tab = await visitor.tab()
            await tab.receive_bytes()
            [guest] = psutil.Process(host.process.pid).children()
            [home] = tmp_path.glob("zv-web-*/*")
            host.process.kill()
            await asyncio.to_thread(guest.wait, 30)
    assert not home.exists()


async def test_a_taken_port_and_a_missing_extra_are_refused(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Refusal, match="web_port_in_use"):
        await WebGuests(7878, "127.0.0.1", taken.getsockname()[1]).start()
    with pytest.raises(Refusal, match="web_cannot_listen"):
        await WebGuests(65535, "127.0.0.1", 65536).start()
    monkeypatch.setitem(sys.modules, "textual_serve", None)
    with pytest.raises(Refusal, match="web_extra_missing"):
        await WebGuests(7878, "127.0.0.1", 0).start()


@pytest.mark.parametrize(
    ("header", "language"), [("", "en"), ("NL", "nl"), ("en-GB,nl;q=0.8", "en"), ("fy, nl;q=.9", "nl")]
)
def test_the_language_is_the_browsers(header, language):
    assert language_of(header) == language
