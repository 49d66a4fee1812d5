from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zv.game.refusal import Refusal
from zv.net.address import Address, parse_address
from zv.net.interfaces import join_addresses, lan_addresses


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", 7878),
        (" 192.168.1.20:9000\r\n", "192.168.1.20", 9000),
        ("192,168,001,020", "192.168.1.20", 7878),
        ("Laptop", "laptop", 7878),
        ("laptop.LOCAL.", "laptop.local", 7878),
        ("laptop 9000", "laptop", 9000),
        ("::1", "::1", 7878),
        ("[::1]", "::1", 7878),
        ("[FE80::1%eth0]:9000", "fe80::1%eth0", 9000),
        ("WS://laptop:9000/", "laptop", 9000),
        ("wss://[::1]:7878/", "::1", 7878),
        ("'zv join 10.0.0.2'", "10.0.0.2", 7878),
        ("\u200b１０.0.0.2：80", "10.0.0.2", 80),
    ],
)
def test_an_address_as_people_type_it(typed, host, port):
    assert parse_address(typed) == Address(host, port) == parse_address(str(Address(host, port)))


@pytest.mark.parametrize("typed", ["", "192.168.1", "192.168.1.256", "7878", "a:b", "a:0", "a:65536", "[a]", "ftp://a"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Refusal, match=r"bad_address|bad_port"):
        parse_address(typed)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text() | st.text("01.:[]%/af "))
def test_any_text_gives_an_address_or_a_refusal(text):
    try:
        address = parse_address(text)
    except Refusal:
        return
    assert address.host and 1 <= address.port <= 65535


def test_the_likely_address_comes_first(monkeypatch):
    adapters = {
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "lo": "127.0.0.1",
        "eth1": "169.254.3.4",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "wlan0": "172.20.10.3",
        "eth0": ("fe80::1", 0, 2),
    }
    found = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip, network_prefix=24)]) for n, ip in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr("zv.net.interfaces._is_up", lambda *_: True)
    assert lan_addresses() == ["172.20.10.3", "169.254.3.4", "192.168.56.1", "10.8.0.2", "172.17.0.1"]
    assert [str(address) for address in join_addresses("127.0.0.1", 9000)] == ["127.0.0.1:9000"]
    found.clear()
    assert join_addresses(None, 7878) == [Address("127.0.0.1")]
