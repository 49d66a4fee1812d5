"""Who gets the page, and the limits that docs/phones.md states."""

import gzip
import json
import os
import re
import socket
import time

import pytest
from msgspec.structs import replace
from websockets.exceptions import InvalidStatus

from tests.web.serving import serving
from tests.web.socket_page import SocketPage, get
from zv.cli.outreach import HostEntrances
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.store.profile import browsers
from zv.store.profile.browsers import BrowserSettings
from zv.web import files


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
    assert (await get(club.link, path))[::2] == (404, b"")


@pytest.mark.parametrize(
    ("name", "status"),
    [("laptop:1", 200), ("Laptop.local", 200), ("[::1]:1", 200), ("10.0.0.2", 200), ("a.example", 403), ("", 403),
     ("10.0.0.2.example", 403), ("a; script-src *", 403)],
)  # fmt: skip
async def test_it_answers_only_to_names_on_the_local_network(club, name, status):
    assert (await get(club.link, Host=name))[0] == status


async def test_a_socket_needs_the_page_s_own_origin_and_a_cookie(club):
    with pytest.raises(InvalidStatus, match="403"):
        await SocketPage().open(club.link, origin="http://127.0.0.1:1")
    assert "needs a cookie" in (await SocketPage(cookie="other=1").open(club.link)).refused


async def test_a_cookie_is_kept_among_the_odd_ones_of_other_sites(club):
    cookie = (await get(club.link))[1]["Set-Cookie"].partition(";")[0]
    assert (await get(club.link, Cookie=f'a={{"b c": 1}}; d; {cookie}'))[1]["Set-Cookie"].startswith(cookie)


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
    taps = [await page.send("") for _ in range(6)]
    await page.until(lambda: taps[-1] in page.heard)
    assert time.monotonic() - began >= 0.24


async def test_a_full_host_says_so_and_an_absent_guest_makes_room(tmp_path):
    async with serving(tmp_path, max_connections=2) as club:
        await club.open()
        anna, _bram = [await SocketPage().sit(club.link, name) for name in ("Anna", "Bram")]
        assert "2" in (await SocketPage().open(club.link)).refused
        await anna.close()
        await SocketPage().sit(club.link, "Cees")


async def test_one_address_holds_a_limited_number_of_visits(club, monkeypatch):
    monkeypatch.setattr("zv.web.visitors.is_loopback", lambda _address: False)
    monkeypatch.setattr("zv.net.limits.CONNECTIONS_PER_ADDRESS", 2)
    pages = [await SocketPage().open(club.link) for _ in range(3)]
    assert [bool(page.refused) for page in pages] == [False, False, True]


async def test_a_port_that_cannot_be_had_is_explained(club):
    club.host.options = replace(club.options, port=1)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for club.host.port, code in ((taken.getsockname()[1] - 1, "web_port_in_use"), (65535, "web_cannot_listen")):
            with pytest.raises(Refusal, match=code):
                await HostEntrances(club.host).let_phones_in(True)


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
