"""The client against what is not a good host."""

import asyncio
import errno
import socket

import msgpack
import pytest

from tests.host.harness import Player, finish, hosting, on_turn, quicken, refusal_of
from zv.game.rules import Rules
from zv.net import limits
from zv.net import messages as m
from zv.net.address import Address
from zv.net.client import Client, LinkBack, LinkLost, LinkQuiet, relocator
from zv.net.codec import encode
from zv.net.link import LinkClosed, pipe
from zv.net.websocket import dial
from zv.store.profile.keyring import Keyring

WELCOME = m.Welcome(m.PROTOCOL, "zv", "host", ref=1)


def table(**changes):
    fields = {"seats": (m.SeatInfo(name="Anna"),), "you": 0, "name": "Anna", "owner": 0, "pace": 0} | changes
    return encode(m.TableInfo(id="abc", stage="lobby", rules=Rules(), **fields))


async def told(*said):
    """A player whose host says these things after its welcome, once."""
    near, far = pipe("f" * 64)

    async def once():
        player.online.clear()
        return near

    player = Player(once, Keyring(None))
    connecting = asyncio.create_task(player.client.connect())
    await far.receive()
    for data in (encode(WELCOME), *said):
        far.send(data)
    await connecting
    return player


async def test_nobody_listening():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert await refusal_of(dial(Address(*unused.getsockname()))()) == "connection_refused"


async def test_an_unknown_name(monkeypatch):
    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr("socket.getaddrinfo", unknown)
    assert await refusal_of(dial(Address("laptop"))()) == "unknown_host"


@pytest.mark.parametrize(
    ("error", "code"), [(errno.ENETUNREACH, "no_route"), (errno.EHOSTUNREACH, "no_route"), (None, "no_answer")]
)
async def test_no_route_and_no_answer(monkeypatch, error, code):
    async def connect(*_):
        if error is None:
            await asyncio.Event().wait()
        raise OSError(error, "")

    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.3 if error is None else 5)
    monkeypatch.setattr(asyncio.get_running_loop(), "sock_connect", connect)
    assert await refusal_of(dial(Address("127.0.0.1"))()) == code


async def test_another_kind_of_server():
    def banner(_, writer):
        writer.write(b"SSH-2.0-OpenSSH\r\n")
        writer.close()

    async with await asyncio.start_server(banner, "127.0.0.1", 0) as server:
        assert await refusal_of(dial(Address(*server.sockets[0].getsockname()))()) == "not_a_host"


@pytest.mark.parametrize(
    "data",
    [b"\xc1", msgpack.packb({"type": "table"}), table(you=3), table(owner=-1), table(pace=float("nan")),
     encode(m.Seated("abc", "Anna", "../../x")), encode(m.GameRecord({"players": []}, 2))],
)  # fmt: skip
async def test_nonsense_from_a_host_drops_the_link(data):
    player = await told(data)
    assert (await player.next(LinkLost)).refusal.code == "bad_host"
    assert len(player.items) == 1
    await player.close()


async def test_text_from_a_host_is_made_plain():
    player = await told(table(name="\x1b[2JAnna\u202e" + "x" * 99), encode(m.Said("\x07", "a\x1b]0;title\x07\nb")))
    assert await player.next(m.Said) == m.Said("?", "a b")
    assert player.table.name.startswith("Annax") and len(player.table.name) <= 20
    await player.close()


async def test_a_pipe_whose_reader_falls_behind_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 5)
    near, far = pipe("")
    for data in (b"1234", b"5678", b"9"):
        near.send(data)
    assert [await far.receive(), await far.receive()] == [b"1234", b"5678"]
    with pytest.raises(LinkClosed):
        await far.receive()


async def test_both_ends_notice_a_link_that_died_silently(tmp_path, monkeypatch):
    quicken(monkeypatch)
    async with hosting(tmp_path) as club:
        await club.open()
        anna = await club.sit("Anna")
        monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.05)
        bram = await club.sit("Bram")
        bram.go_silent()
        await bram.next(LinkLost)
        await anna.until(lambda: anna.table.seats[-1].presence == "lost")
        bram.online.set()
        await bram.next(LinkBack)


async def test_a_host_whose_word_has_changed_is_given_up(tmp_path, monkeypatch):
    quicken(monkeypatch)
    async with hosting(tmp_path, password="old") as club:
        anna = await club.connect()
        await anna.client.enter("old")
        await club.host.stop()
        async with hosting(tmp_path, password="new", port=club.host.port):
            assert (await anna.next(m.Dismissed)).code == "wrong_password"


async def test_a_closed_client_ends_its_items_and_refuses_requests():
    client = Client(None, Keyring(None))
    await client.close()
    assert [item async for item in client] == []
    assert await refusal_of(client.request(m.Start())) == "link_down"


def test_only_a_host_beyond_loopback_is_looked_for_on_the_network():
    assert [relocator(Address(host, 7878)) for host in ("127.0.0.1", "localhost", "::1")] == [None] * 3
    assert callable(relocator(Address("laptop.local", 7878)))


async def test_a_move_on_a_quiet_link_is_noticed_and_its_question_stays_closed(tmp_path, monkeypatch):
    assert 2 * limits.QUIET_SECONDS < 3
    quicken(monkeypatch)
    async with hosting(tmp_path) as club:
        mover = await on_turn(await club.game())
        question = mover.update.game, mover.update.ask.id
        monkeypatch.setattr(limits, "QUIET_SECONDS", 0.02)
        assert mover.client.is_open(*question)
        mover.tap.mute = True
        mover.answer()
        assert (await mover.next(LinkQuiet), mover.client.is_open(*question)) == (LinkQuiet(True), False)
        mover.tap.mute = False
        assert await mover.next(LinkQuiet, 2) == LinkQuiet(False)

        mover.tap.mute = True
        mover.client.check_link()
        await mover.next(LinkBack)
        await mover.until(lambda: mover.update.view.bids[mover.table.you] is not None)


async def test_a_refused_answer_opens_its_question_again(tmp_path):
    async with hosting(tmp_path) as club:
        mover = await on_turn(await club.game())
        mover.answer(99)
        await mover.next(m.Refused)
        assert mover.client.is_open(mover.update.game, mover.update.ask.id)


async def test_the_keyring_lists_a_seat_for_as_long_as_it_is_held(tmp_path):
    def held():
        return [(seat.address, seat.owner, seat.name) for seat in Keyring(tmp_path / "Bram").held_seats()]

    async with hosting(tmp_path) as club:
        await club.open(starts_at=3, bots=1)
        papa, bram = await club.sit("Papa"), await club.sit("Bram", machine="Bram", address="laptop")
        await bram.until(lambda: bram.update)
        await bram.request(m.Leave())
        assert held() == [("laptop", "Papa", "Bram")]
        [seat] = Keyring(tmp_path / "Bram").held_seats()
        again = await club.sit(seat.name, seat.table, machine="Bram", address="laptop")
        await finish([papa, again])
        await again.request(m.Leave())
        assert held() == []


async def test_a_table_that_one_has_left_may_have_more_seats_when_one_comes_back(tmp_path):
    async with hosting(tmp_path) as club:
        anna, *_ = await club.game()
        dirk = await club.watch("Dirk")
        await dirk.request(m.Leave())
        for request in (m.Abandon(), m.Rematch(lobby=True), m.AddBot(), m.Start()):
            await anna.request(request)
        await dirk.client.watch("Dirk")
        assert (len(dirk.table.seats), dirk.all(LinkLost)) == (4, [])
