"""Who gets the page, and the limits that docs/phones.md states."""

import asyncio
import gzip
import json
import os
import re
import socket
import time

import pytest
from websockets.exceptions import InvalidStatus

from tests.host.harness import hosting, refusal_of
from tests.web.serving import serving
from tests.web.socket_page import SocketPage, exchange, get
from zv.cli.outreach import HostEntrances
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.net.client import Client, LinkLost
from zv.net.ports import Port
from zv.store.profile import browsers
from zv.store.profile.browsers import BrowserSettings
from zv.web import files
from zv.web.tab import TAPS_AT_ONCE


async def test_the_first_load_is_small_and_names_no_other_site(club):
    status, headers, page = await get(club.link, Accept_Language="fy, nl;q=0.9")
    assert (status, b'lang="nl"' in page) == (200, True)
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert re.fullmatch(rf"zv-{club.host.fingerprint[:12]}=[\w-]{{43}};.*HttpOnly; SameSite=Lax", headers["Set-Cookie"])
    assert set(re.findall(r'(?:src|href)="(/[^"]*)"', page.decode())) <= files.served()
    zipped = [(await get(club.link, path, Accept_Encoding="gzip"))[2] for path in files.served()]
    assert len(page) + sum(map(len, zipped)) < 150_000
    assert not re.search(rb"https?://(?!www.w3.org)", b"".join([page, *map(gzip.decompress, zipped)]))


@pytest.mark.parametrize("path", ["/site.py", "/static/page.js", f"{files.prefix()}/../site.py", "//", "/%00"])
async def test_nothing_else_is_served(club, path):
    status, _headers, page = await get(club.link, path, Accept_Language="nl")
    assert (status, b"Die pagina bestaat niet." in page) == (404, True)


async def test_head_gives_the_headers_of_get_and_no_other_method_is_allowed(club):
    for path in ("/", "/nothing", min(files.served())):
        (status, headers, body), head = [await get(club.link, path, method) for method in ("GET", "HEAD")]
        assert (head[0], head[1].keys(), head[2]) == (status, headers.keys(), b"")
        assert head[1]["Content-Length"] == str(len(body))
    assert (await exchange(club.link, "HEAD / HTTP/1.1\r\n\r\n"))[::2] == (400, b"")
    status, headers, page = await get(club.link, method="DELETE")
    assert (status, headers["Allow"], b"does not understand" in page) == (405, "GET, HEAD", True)


async def test_the_big_screen_is_found_in_capitals_too(club):
    replies = [await get(club.link, path) for path in ("/TV", "/Tv/?Key")]
    assert [(status, headers["Location"]) for status, headers, _ in replies] == [(301, "/tv"), (301, "/tv/?Key")]


GET = "GET / HTTP/1.1\r\nHost: laptop\r\n"
ODD_REQUESTS = {
    "two in one write": (f"{GET}\r\n{GET}\r\n", 200, "Pulling up a chair"),
    "HTTP 1.0": ("GET / HTTP/1.0\r\nHost: laptop\r\n\r\n", 200, "Pulling up a chair"),
    "absolute": ("GET http://laptop HTTP/1.1\r\nHost: a.example\r\n\r\n", 200, "Pulling up a chair"),
    "a blank line first": (f"\r\n{GET}\r\n", 200, "Pulling up a chair"),
    "not ASCII": (f"{GET}Cookie: é\r\n\r\n", 200, "Pulling up a chair"),
    "a large body": (f"POST{GET[3:]}Content-Length: 500000\r\n\r\n{'x' * 500_000}", 405, "does not understand"),
    "no upgrade": ("GET /ws HTTP/1.1\r\nHost: laptop\r\n\r\n", 426, "no such page"),
    "no host": ("GET / HTTP/1.1\r\n\r\n", 400, "does not understand"),
    "TLS": ("\x16\x03\x01", 400, "begrijpt dat verzoek niet"),
    "too large": (f"{GET}Cookie: a={'b' * 16_384}\r\n\r\n", 431, "too many cookies"),
}


@pytest.mark.parametrize("name", ODD_REQUESTS)
async def test_an_odd_request_gets_one_whole_reply_with_a_sentence(club, name):
    request, expected, sentence = ODD_REQUESTS[name]
    status, headers, page = await exchange(club.link, request)
    assert (status, sentence in page.decode(), int(headers["Content-Length"])) == (expected, True, len(page))
    assert "close" in headers["Connection"]


async def test_a_file_is_zipped_only_for_who_accepts_that(club):
    accepted = ("br, GZIP", "gzip;q=0.5", "gzip; q=0.0, br", "")
    replies = [await get(club.link, min(files.served()), Accept_Encoding=one) for one in accepted]
    assert ["Content-Encoding" in headers for _, headers, _ in replies] == [True, True, False, False]


async def test_it_answers_only_to_names_on_the_local_network(club):
    club.host.name = "Laptop"
    local = ["pc:1", "PC.local", "[::1]:1", "10.0.0.2", "laptop.fritz.box:1", "laptop.lan.", "Laptop.home.arpa"]
    others = ["a.example", "", "10.0.0.2.example", "a; script-src *", "pc.lan", "laptop.example", "laptop.a.lan"]
    assert [name for name in local + others if (await get(club.link, Host=name))[0] != 403] == local


async def test_a_socket_needs_the_page_s_own_origin_and_a_cookie(club):
    with pytest.raises(InvalidStatus, match="403"):
        await SocketPage().open(club.link, origin="http://127.0.0.1:1")
    assert "needs a cookie" in (await SocketPage(cookie="other=1").open(club.link)).refused


async def test_a_cookie_is_kept_among_the_odd_ones_of_other_sites(club):
    cookie = (await get(club.link))[1]["Set-Cookie"].partition(";")[0]
    assert (await get(club.link, Cookie=f'a={{"b c": 1}}; d; {cookie}'))[1]["Set-Cookie"].startswith(cookie)


async def test_a_browser_with_12_kb_of_other_sites_cookies_gets_a_seat(club):
    await club.open()
    others = "; ".join(f"app{number}={'x' * 4000}" for number in range(3))
    cookie = (await get(club.link, Cookie=others))[1]["Set-Cookie"].partition(";")[0]
    assert (await SocketPage(f"{others}; {cookie}").sit(club.link, "Anna")).state["where"] == "lobby"


async def test_a_closed_host_takes_its_key_and_a_new_key_reaches_only_those_at_a_table(tmp_path):
    async with serving(tmp_path, password="sesame") as club:
        await club.open()
        bare, key = club.link.split("?")
        for link in (bare, f"{bare}tv", f"{bare}?sesame"):
            assert (await get(link))[0] == 403
        assert (await get(f"{bare}tv?{key}&from=chat"))[0] == 200
        anna, stranger = await SocketPage().sit(club.link, "Anna"), await SocketPage().open(club.link)

        await club.entrances.renew_key()
        await stranger.until(lambda: stranger.refused)
        await anna.until(lambda: anna.state["key"] != key)
        assert club.entrances.links == (f"{bare}?{anna.state['key']}",)
        assert anna.state["key"].encode() not in b"".join(stranger.everything)
        assert "no longer works" in (await stranger.open(club.link)).refused


@pytest.mark.parametrize(
    "data",
    [b"\xff", b"[]", b'{"id": 1}', b'{"id": "\\ud800"}', b'{"id": "a", "x": ' + b"[" * 3000, "text",
     json.dumps({"id": "a", "do": "submit", "option": ["x" * 4096]}).encode()],
    ids=range(7),
)  # fmt: skip
async def test_what_is_no_tap_closes_only_that_socket(club, data):
    await club.open()
    anna = await SocketPage().sit(club.link, "Anna")
    await anna.socket.send(data)
    await anna.reading
    assert (await anna.open(club.link)).state["where"] == "lobby"


async def test_a_page_that_sends_too_much_is_slowed_down(club, monkeypatch):
    monkeypatch.setattr("zv.web.tab.TAP_SECONDS", 0.05)
    page, began = await SocketPage().open(club.link), time.monotonic()
    taps = [await page.send("") for _ in range(TAPS_AT_ONCE + 5)]
    await page.until(lambda: taps[-1] in page.heard)
    assert time.monotonic() - began >= 4 * 0.05  # five waits, less one for a clock as coarse as that of Windows


async def test_apps_and_pages_share_the_places_and_a_page_without_a_tab_gives_way_to_either(tmp_path):
    async with serving(tmp_path, max_connections=4) as club:
        await club.open()
        anna, bram, cees = [await SocketPage().sit(club.link, name) for name in ("Anna", "Bram", "Cees")]
        dirk = await club.sit("Dirk")
        assert await refusal_of(club.connect()) == "host_full"
        late = await SocketPage().open(club.link)
        assert "has its 4 connections" in await late.until(lambda: late.refused)

        for page in (anna, bram):
            await page.close()
        await club.sit("Eva")
        await late.sit(club.link, "Fien")
        await dirk.catch_up()
        assert [seat.presence for seat in dirk.table.seats] == ["lost"] * 2 + ["here"] * 4

        await anna.open(club.link)
        await anna.see("has its 4 connections")
        await cees.close()
        await dirk.until(lambda: dirk.table.seats[0].presence == "here")


async def test_waves_of_browsers_that_come_and_close_all_get_in(tmp_path, monkeypatch):
    async def visit(name):
        page = await SocketPage().open(club.link)
        await page.until(lambda: page.refused or page.offers("submit"))
        assert not page.refused
        await page.tap("submit", [name])
        return page

    async def slow_goodbye(client, close=Client.close):
        await finished.wait()
        await close(client)

    finished = asyncio.Event()
    monkeypatch.setattr(Client, "close", slow_goodbye)  # as at a busy host
    async with serving(tmp_path, max_connections=4) as club:
        try:
            for wave in range(3):
                for page in await asyncio.gather(*(visit(f"Guest {wave}-{number}") for number in range(4))):
                    await page.close()
            assert len(club.entrances.site.visitors.visits) == 4
        finally:
            finished.set()


async def test_a_page_that_closes_frees_its_place_however_much_it_has_sent(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.web.tab.TAP_SECONDS", 0.05)
    async with serving(tmp_path, max_connections=1) as club:
        page = await SocketPage().open(club.link)
        for _ in range(200):
            await page.send("")
        await page.close()
        await SocketPage().sit(club.link, "Anna")


async def test_one_address_holds_a_limited_number_of_places_and_pushes_out_only_its_own(club, monkeypatch):
    monkeypatch.setattr("zv.net.places.is_loopback", lambda _address: False)
    monkeypatch.setattr("zv.net.limits.CONNECTIONS_PER_ADDRESS", 3)
    neighbour = await club.connect(dial=club.host.dial_for("192.168.1.30", sockets=list))
    await club.connect(), await club.connect()
    first, second = [await SocketPage().open(club.link) for _ in range(2)]
    assert "Your address has 3" in await second.until(lambda: second.refused)
    await first.close()
    await club.connect()
    await neighbour.catch_up()
    assert not neighbour.all(LinkLost)


async def test_a_port_that_cannot_be_had_is_explained(club):
    for number, code in ((club.host.port, "web_port_in_use"), (65536, "web_cannot_listen")):
        club.host.page_port = Port("127.0.0.1", number)
        with pytest.raises(Refusal, match=code):
            await HostEntrances(club.host).let_phones_in(True)


async def test_with_port_0_the_next_port_is_kept_for_the_page_while_phones_are_not_let_in(tmp_path):
    async with hosting(tmp_path) as club:
        entrances = HostEntrances(club.host)
        for _ in range(2):
            with socket.socket() as other_program, pytest.raises(OSError):
                other_program.bind(("127.0.0.1", club.host.port + 1))
            await entrances.let_phones_in(True)
            assert entrances.links == (f"http://127.0.0.1:{club.host.port + 1}/",)
            await entrances.let_phones_in(False)


def test_the_browser_that_was_seen_longest_ago_gives_way(tmp_path, monkeypatch):
    monkeypatch.setattr(browsers, "MOST_BROWSERS", 3)
    for age, name in enumerate("abc"):
        BrowserSettings(tmp_path, name).change(name=name)
        os.utime(tmp_path / "browsers" / name, (age, age))
    BrowserSettings(tmp_path, "looks only")
    BrowserSettings(tmp_path, "d", present={"a"}).change(name="d")
    assert sorted(path.name for path in (tmp_path / "browsers").iterdir()) == ["a", "c", "d"]


def test_a_browser_s_settings_are_kept_whole_and_its_house_rules_are_limited(tmp_path):
    settings, games = BrowserSettings(tmp_path, "a"), {str(n): Rules(cards=5, rounds=n + 1) for n in range(20)}
    assert settings.change(language="nl", house_rules=games) is None
    assert settings.change(house_rules=games | {"more": Rules()}).code == "web_too_many_house_rules"
    assert BrowserSettings(tmp_path, "a").current == settings.current
    assert (settings.current.house_rules, settings.current.theme) == (games, "basic")
