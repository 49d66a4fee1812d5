"""Whatever one client sends, it alone is refused, and the table plays on."""

import asyncio
import ssl

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.host.harness import finish, hosting, refusal_of
from zv.game.rules import Rules
from zv.net import limits
from zv.net import messages as m

HELLO = msgpack.packb({"type": "hello", "protocol": 1})

ANY_CERTIFICATE = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
ANY_CERTIFICATE.check_hostname, ANY_CERTIFICATE.verify_mode = False, ssl.CERT_NONE


def raw(club, **options):
    """A client that shares no code with zv."""
    return connect(f"wss://127.0.0.1:{club.host.port}/", ssl=ANY_CERTIFICATE, proxy=None, **options)


async def ask(socket, **fields):
    await socket.send(msgpack.packb(fields | {"ref": 7}))
    while (reply := msgpack.unpackb(await socket.recv())).get("ref") != 7:
        pass
    return reply


async def last_words(socket):
    heard = []
    with pytest.raises(ConnectionClosed):
        async with asyncio.timeout(20):
            while True:
                heard.append(msgpack.unpackb(await socket.recv()))
    return heard[-1] if heard else None


@pytest.fixture
async def playing(club, caplog):
    """A game that must still finish after the test, with no fault in the log."""
    players = await club.game()
    yield players
    await finish(players)
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.mark.parametrize(
    "data",
    [b"\xc1", b"\x81\xa4type", HELLO + b"\0", msgpack.packb([1]), msgpack.packb({"type": 1}), b"\xdd\xff\xff\xff\xff",
     b"\x82\xa4type\xa3say\xa1x" + b"\x91" * 1000 + b"\xc0", msgpack.packb({"type": "say", "x": [0] * 65})],
    ids=["reserved", "cut short", "trailing", "no map", "no type", "huge array", "deep", "wide"],
)  # fmt: skip
async def test_broken_msgpack_ends_that_connection(club, playing, data):
    async with raw(club) as socket:
        await socket.send(HELLO)
        await socket.send(data)
        last = await last_words(socket)
    assert (last["code"], last["last"]) == ("bad_message", True)


async def test_wrong_types_and_unknown_messages_are_refused_and_unknown_keys_skipped(club, playing):
    async with raw(club) as socket:
        assert (await ask(socket, type="hello", protocol=1, colour="red"))["type"] == "welcome"
        assert (await ask(socket, type="hello", protocol=1))["code"] == "not_now"
        assert (await ask(socket, type="dance"))["code"] == "unknown_message"
        assert (await ask(socket, type="update"))["code"] == "unknown_message"
        assert (await ask(socket, type="start"))["code"] == "not_at_table"
        for fields in ({"name": 5}, {"name": b"Anna"}, {}, {"name": "Anna", "table": []}):
            assert (await ask(socket, type="sit", **fields))["code"] == "bad_message"
        for answer in (True, 1.0, None, [1]):
            assert (await ask(socket, type="move", game="x", ask=1, answer=answer))["code"] == "bad_message"
        assert (await ask(socket, type="open", rules={"rounds": 2**63, "cards": {}}))["code"] == "bad_rule"
        assert (await ask(socket, type="watch", name="Dirk"))["type"] == "ok"


@pytest.mark.parametrize(("protocol", "code"), [(0, "client_too_old"), (2, "host_too_old")])
async def test_a_version_mismatch_says_who_must_upgrade(club, monkeypatch, protocol, code):
    async with raw(club) as socket:
        await socket.send(msgpack.packb({"type": "hello", "protocol": protocol, "app": {"of another": "shape"}}))
        details = {"host": 1, "client": protocol}
        assert await last_words(socket) == {"type": "refused", "code": code, "details": details, "last": True}
    monkeypatch.setattr("zv.net.conversation.PROTOCOL", protocol)
    assert await refusal_of(club.connect()) == code


@pytest.mark.parametrize(("data", "code"), [("hello", 1003), (b"\0" * (limits.CLIENT_MESSAGE_BYTES + 1), 1009)])
async def test_a_text_frame_or_a_large_message_closes_the_link_with_a_reason(club, playing, data, code):
    async with raw(club) as socket:
        await socket.send(data)
        await last_words(socket)
    assert (socket.close_code, bool(socket.close_reason)) == (code, True)
    assert await playing[0].refusal(m.Say("x" * 5000)) == "message_too_large"


async def test_a_message_may_come_in_fragments(club):
    async with raw(club) as socket:
        await socket.send([HELLO[:5], HELLO[5:]])
        assert msgpack.unpackb(await socket.recv())["type"] == "welcome"


async def test_a_web_page_is_refused(club, playing):
    with pytest.raises(InvalidStatus, match="403"):
        await raw(club, origin="https://example.org")


@pytest.mark.parametrize(
    ("tls", "data", "reply"),
    [(None, b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", b""), (None, b"", b""), (ANY_CERTIFICATE, b"", b""),
     (ANY_CERTIFICATE, b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", b"HTTP/1.1 426"), (ANY_CERTIFICATE, b"\0\xff\r\n", b"")],
    ids=["http", "silence", "silence in tls", "https", "junk in tls"],
)  # fmt: skip
async def test_what_is_no_websocket_is_closed(club, playing, monkeypatch, tls, data, reply):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 5 if data else 0.3)
    reader, writer = await asyncio.open_connection("127.0.0.1", club.host.port, ssl=tls)
    writer.write(data)
    assert (await asyncio.wait_for(reader.read(), 20)).startswith(reply)
    writer.close()


async def test_a_client_must_say_hello_first_and_in_time(club, monkeypatch):
    async with raw(club) as socket:
        await socket.send(msgpack.packb({"type": "start"}))
        assert (await last_words(socket))["code"] == "no_hello"
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.5)
    async with raw(club) as socket:
        assert (await last_words(socket))["code"] == "no_hello"


async def test_a_flood_ends_that_connection_but_moves_are_free(club, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 8)
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 0)
    async with raw(club) as socket:
        await socket.send(HELLO)
        for _ in range(9):
            await socket.send(msgpack.packb({"type": "nudge"}))
        assert (await last_words(socket))["code"] == "too_fast"
    [anna] = await club.game(Rules(cards=12, rounds=1), names=["Anna"], bots=2)
    await finish([anna])
    assert len(anna.said) > 12
    assert not any(b"too_fast" in data for data in anna.heard)


async def test_a_flood_of_pings_ends_that_connection(club, playing):
    async with raw(club) as socket:
        await ask(socket, type="hello", protocol=1)
        socket.transport.write(b"\x89\x80\0\0\0\0" * 1000)
        await asyncio.wait_for(socket.wait_closed(), 3)


async def test_a_client_that_stops_reading_is_dropped(club, playing, monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 100_000)
    anna = playing[0]
    async with raw(club, close_timeout=0) as socket:
        await ask(socket, type="hello", protocol=1)
        await ask(socket, type="watch", name="Dirk")
        socket.transport.pause_reading()
        await anna.until(lambda: anna.table.watchers)
        [dirk] = [one for place, one in club.host.venue.find(None).present.items() if place.name == "Dirk"]
        for _ in range(2000):  # far more than the system's own buffers hold
            dirk.send(m.Said("Anna", "x" * 10_000))
            await asyncio.sleep(0)
        await anna.until(lambda: not anna.table.watchers)
        assert dirk.link._silent_beats <= limits.MISSED_HEARTBEATS, "the backlog did it, not the heartbeat"
        socket.transport.abort()


async def test_connections_are_limited_in_all_and_per_address_but_for_loopback(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 2)
    async with hosting(tmp_path / "1", max_connections=3) as club:
        for _ in range(3):
            await club.connect()
        assert await refusal_of(club.connect()) == "host_full"
    monkeypatch.setattr("zv.net.places.is_loopback", lambda _: False)
    async with hosting(tmp_path / "2") as club:
        for _ in range(2):
            await club.connect()
        assert await refusal_of(club.connect()) == "address_full"
