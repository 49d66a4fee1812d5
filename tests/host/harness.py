"""A real host and real clients on loopback, for tests that wait on what the host says."""

import asyncio
import itertools
import os
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import msgpack
from argon2 import PasswordHasher
from msgspec.structs import replace

from zv.cli import main
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.host.core.options import HostOptions
from zv.host.server.host import Host
from zv.net import messages as m
from zv.net.address import Address
from zv.net.client import Client, LinkBack
from zv.net.websocket import dial
from zv.store.backup import back_up
from zv.store.profile.keyring import Keyring

SHORT = Rules(cards=4, rounds=1)
PATIENCE = 30


class Tap:
    """A link that notes the bytes that cross it, and can be cut or made deaf."""

    def __init__(self, link, heard, said, released=False):
        self.link, self.heard, self.said, self.released = link, heard, said, released
        self.fingerprint, self.peer = link.fingerprint, link.peer
        self.close, self.wait_closed = link.close, link.wait_closed
        self.mute = self.deaf = False

    def send(self, data):
        if self.released:
            data = msgpack.packb({key: value for key, value in msgpack.unpackb(data).items() if key != "can"})
        if not self.mute:
            self.said.append(data)
            self.link.send(data)

    async def answers(self, seconds):
        if self.mute or self.deaf:
            return await asyncio.sleep(seconds, False)
        return await self.link.answers(seconds)

    async def receive(self):
        data = await self.link.receive()
        while self.deaf:
            data = await self.link.receive()
        self.heard.append(data)
        return bytes(data)  # so it is decoded and vetted, also from a pipe


class Player:
    """A client with all that it was told. With `choose` set, it answers every ask by itself.

    A `released` one names no features, like a client of the first release.
    """

    def __init__(self, dial, keyring, released=False, **options):
        self.released = released
        self.heard, self.said, self.items = [], [], []
        self.table = self.tournament = self.update = self.rights = self.choose = self.tap = None
        self.online = asyncio.Event()
        self.online.set()
        self.dial = dial
        self.client = Client(self._dial, keyring, **options)
        self.request = self.client.request
        self._news = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    async def _dial(self):
        await self.online.wait()
        self.tap = Tap(await self.dial(), self.heard, self.said, self.released)
        return self.tap

    async def _listen(self):
        async for item in self.client:
            if isinstance(item, m.Rights):
                self.rights = item
            else:
                self.items.append(item)
            if isinstance(item, m.TournamentInfo):
                self.tournament = item
            elif isinstance(item, m.TableInfo):
                self.table = item
            elif isinstance(item, m.Update):
                self.update = item
                if self.choose and item.ask:
                    self.answer(self.choose(item))
            self._news.set()

    def answer(self, answer=None):
        ask = self.update.ask
        self.client.move(self.update.game, ask.id, ask.options[0] if answer is None else answer)

    def play_on(self, choose=lambda update: update.ask.options[0]):
        self.choose = choose
        if self.update and self.update.ask:
            self.answer(choose(self.update))

    def cut(self):
        """Lose the link, until `online` is set again."""
        self.online.clear()
        self.tap.link.close()

    def go_silent(self):
        """The link dies, and neither end is told."""
        self.online.clear()
        self.tap.link.data_received = lambda _: None
        self.tap.link._flush = lambda: None

    def may(self, kind=m.Message):
        return [right for right in self.rights.may if isinstance(right, kind)]

    def all(self, kind):
        return [item for item in self.items if isinstance(item, kind)]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                self._news.clear()
                await self._news.wait()
        return result

    async def next(self, kind, count=1):
        """The `count`th item of this kind."""
        return (await self.until(lambda: self.all(kind)[count - 1 :]))[0]

    async def catch_up(self):
        """Have all that the host has sent so far. A reply comes after it, and a second hello changes nothing."""
        assert await self.refusal(m.Hello(m.PROTOCOL, "again")) == "not_now"
        await asyncio.sleep(0)

    async def refusal(self, message):
        return await refusal_of(self.request(message))

    async def close(self):
        await self.client.close()
        await self._listening


class Club:
    """One host, which can be restarted, and the players who visit it."""

    def __init__(self, folder, **options):
        self.folder = folder
        self.options = HostOptions(folder / "host", **{"bind": "127.0.0.1", "port": 0, "pace": 0} | options)
        self.players = []
        self.host = None
        self._disks = itertools.count()

    async def start(self):
        self.host = Host(self.options)
        await self.host.start()
        self.options = replace(self.options, port=self.host.port)

    async def restart(self):
        await self.host.stop()
        await self.start()
        return await self.host.resume()

    async def crash(self):
        """The next host has only what is on disk now, and nobody hears a goodbye."""
        disk = self.folder / f"host-{next(self._disks)}"
        back_up(self.options.folder, disk)
        for connection in self.host.services.connections:
            connection.link.close()
        await self.host.stop()
        self.options = replace(self.options, folder=disk)
        await self.start()
        return await self.host.resume()

    async def open(self, rules=SHORT, **options):
        return await self.host.open_table(TableOptions(rules, **options))

    async def dial(self):
        return await (dial(Address("127.0.0.1", self.host.port)) if self.options.listen else self.host.dial)()

    async def connect(self, machine=None, dial=None, **options):
        """A client on a machine of its own, or on the one of this name."""
        player = Player(dial or self.dial, Keyring(self.folder / machine if machine else None), **options)
        self.players.append(player)
        await player.client.connect()
        return player

    async def sit(self, name, table=None, *, machine=None, bot=False, **options):
        player = await self.connect(machine, **options)
        await player.client.sit(name, table, bot=bot)
        await player.until(lambda: player.table or player.tournament)
        return player

    async def watch(self, name, table=None, **options):
        player = await self.connect(**options)
        await player.client.watch(name, table)
        await player.until(lambda: player.table or player.tournament)
        return player

    async def game(self, rules=SHORT, names=("Anna", "Bram", "Cees"), bots=0):
        """A game at its first question. Each player's machine goes by the player's name."""
        table = await self.open(rules, starts_at=len(names) + bots, bots=bots)
        players = [await self.sit(name, table, machine=name) for name in names]
        await catch_up(players)
        return players


@asynccontextmanager
async def hosting(folder, **options):
    club = Club(folder, **options)
    await club.start()
    try:
        yield club
    finally:
        await asyncio.gather(*(player.close() for player in club.players))
        await club.host.stop()


async def catch_up(players):
    for player in players:
        await player.catch_up()


async def on_turn(players):
    await catch_up(players)
    return next(player for player in players if player.update.ask)


async def step(players, times=1):
    """Whoever is asked gives the first allowed answer."""
    for _ in range(times):
        player = await on_turn(players)
        await player.request(m.Move(player.update.game, player.update.ask.id, player.update.ask.options[0]))
    await catch_up(players)


async def finish(players, games=1):
    """Play to the end of this many games in all, and give each player's last record."""
    for player in players:
        player.play_on()
    for player in players:
        await player.until(lambda player=player: player.table.games >= games and player.table.stage == "over")
        await player.catch_up()
        player.choose = None
    return [player.all(m.GameRecord)[-1] for player in players]


async def all_back(players, times=1):
    for player in players:
        await player.next(LinkBack, times)
    await catch_up(players)


async def command(folder, *arguments):
    """A command beside the host of this folder. It gives the exit status."""
    with patch.dict(os.environ, ZV_HOME=str(folder)):
        return await asyncio.to_thread(main, [str(argument) for argument in arguments])


async def refusal_of(call):
    try:
        await call
    except Refusal as refusal:
        return refusal.code
    return None


def quicken(monkeypatch):
    """Retry at once, hash cheaply, and allow the many requests with which tests keep in step."""
    monkeypatch.setattr("zv.net.client.reconnect.RETRY_SECONDS", (0.01,))
    monkeypatch.setattr("zv.host.server.orders.POLL_SECONDS", 0.02)
    monkeypatch.setattr("zv.net.limits.MESSAGE_BURST", 10_000)
    monkeypatch.setattr("argon2.PasswordHasher", partial(PasswordHasher, time_cost=1, memory_cost=64))
