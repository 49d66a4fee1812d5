"""What is announced and believed. No test here sends a packet: tests/e2e/test_discovery.py does, between namespaces."""

import asyncio
import secrets
import zlib
from ipaddress import IPv4Interface

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.host.harness import hosting
from zv.game.rules import Rules
from zv.host.server.announce import Announcer
from zv.net.address import Address
from zv.net.advert import FoundHost, read_advert, write_advert
from zv.net.discovery import Finder, nearest_first, relocate
from zv.net.messages import PROTOCOL, TableSummary, Welcome

FINGERPRINT = "3f" * 32
TABLE = TableSummary(id="abcde", stage="lobby", rules=Rules(joker="each"), players=("Anna", "Zoë"))
WELCOME = Welcome(PROTOCOL, "zv 1", "laptop", tables=(TABLE,))


def advert(addresses=("192.168.1.20",), **changes):
    return write_advert(FINGERPRINT, addresses, replace(WELCOME, **changes))


def test_an_advert_carries_the_tables_and_the_addresses_in_order():
    addresses = (Address("192.168.1.20", 9000), Address("10.8.0.2", 9000))
    found = read_advert(advert([address.host for address in addresses]), 9000)
    assert found == FoundHost("laptop", FINGERPRINT, addresses, (TABLE,), closed=False)


def test_a_closed_host_tells_no_tables():
    found = read_advert(advert(closed=True), 7878)
    assert (found.closed, found.tables) == (True, ())


def test_a_club_fits_one_packet_and_tells_its_open_tables_first():
    names = [tuple(secrets.token_hex(10) for _ in range(6)) for _ in range(200)]
    properties = advert(tables=(*(replace(TABLE, stage="playing", players=players) for players in names), TABLE))
    assert max(len(key) + 1 + len(value) for key, value in properties.items()) <= 255
    assert sum(map(len, properties.values())) < 1200
    assert read_advert(properties, 7878).tables[0] == TABLE


def test_text_from_a_stranger_is_made_plain():
    found = read_advert(advert(name="\x1b[2Jlap\u202etop", tables=(replace(TABLE, players=("A\nB\x07",)),)), 7878)
    assert (found.name, found.tables[0].players) == ("laptop", ("A B",))


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0", "224.0.0.251", "255.255.255.255", "example.org", "::1"])
def test_an_advert_points_only_at_one_other_machine(address):
    assert read_advert(advert([address]), 7878) is None


@pytest.mark.parametrize("packed", [None, b"junk", zlib.compress(b"\xc1"), zlib.compress(b"\x91" * 200_000)])
def test_a_host_with_an_unreadable_welcome_is_listed_by_its_address(packed):
    found = read_advert(advert() | {b"w0": packed}, 7878)
    assert (found.name, found.tables) == ("192.168.1.20", ())


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from([b"id", b"at", b"w0", b"w1"]), st.none() | st.binary()), st.integers(0, 65535))
def test_any_bytes_give_a_sound_host_or_none(changes, port):
    found = read_advert(advert() | changes, port)
    assert found is None or (found.name and found.addresses and found.fingerprint == FINGERPRINT)


def test_the_address_in_ones_own_network_comes_first_and_dockers_last():
    own = [IPv4Interface("192.168.1.5/24"), IPv4Interface("172.17.0.1/16")]
    docker, vpn, lan = map(Address, ["172.17.0.1", "10.8.0.2", "192.168.1.20"])
    assert nearest_first([docker, vpn, lan], own) == (lan, vpn, docker)


@pytest.fixture
def tries(monkeypatch):
    """A machine on a network where multicast fails. The queue gets each try."""
    tries = asyncio.Queue()

    def refuse(interfaces):
        tries.put_nowait(interfaces)
        raise OSError("no multicast")

    monkeypatch.setattr("zeroconf.asyncio.AsyncZeroconf", refuse)
    for module in ("zv.net.interfaces", "zv.host.server.announce"):
        monkeypatch.setattr(f"{module}.lan_addresses", lambda: ["192.168.1.5"])
    return tries


async def test_without_multicast_nothing_is_found_and_nothing_fails(tries, monkeypatch):
    monkeypatch.delenv("ZV_DISCOVERY")
    finder = Finder(pytest.fail)
    await finder.start()
    assert await asyncio.wait_for(tries.get(), 30) == ["192.168.1.5"]
    await finder.stop()
    assert await relocate(FINGERPRINT) is None


async def test_the_switch_turns_finding_off(tries):
    finder = Finder(pytest.fail)
    await finder.start()
    assert (finder._task, await relocate(FINGERPRINT), tries.empty()) == (None, None, True)


@pytest.mark.parametrize(
    ("switch", "bind", "announces"), [("off", None, False), ("", "127.0.0.1", False), ("", None, True)]
)
async def test_a_host_announces_unless_it_is_on_loopback_or_switched_off(
    tries, monkeypatch, tmp_path, switch, bind, announces
):
    monkeypatch.setenv("ZV_DISCOVERY", switch)
    async with hosting(tmp_path) as club:
        club.host.options = replace(club.host.options, bind=bind)
        announcer = Announcer(club.host)
        announcer.start()
        if announces:
            assert await asyncio.wait_for(tries.get(), 30) == ["192.168.1.5"]
        assert (announcer._task is not None) == announces
        await announcer.stop()
