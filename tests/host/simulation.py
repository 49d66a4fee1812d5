"""Seeded games between the real host and real clients, through a proxy that mistreats their links.

`python -m tests.host.simulation 1000` plays a thousand and prints the totals. The seed fixes the table, the rules,
the deals and the odds of each fault; where a fault falls depends on timing too.
"""

import asyncio
import contextlib
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import msgpack
import msgspec
import pytest
from msgspec.structs import replace

from tests.host.harness import Player
from zv.game.cards import DECK, JOKER, Card
from zv.game.play import apply
from zv.game.record import final_state
from zv.game.record_json import record_from_dict
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.steps import Bid, ChooseCards, Play, Step
from zv.game.table_options import TableOptions
from zv.game.view import ask_of, view_of
from zv.host.core.options import HostOptions
from zv.host.server.host import Host
from zv.net import messages as m
from zv.net.address import Address
from zv.net.client import LinkBack
from zv.net.websocket import dial
from zv.store.backup import back_up
from zv.store.db.database import opened
from zv.store.db.journal import Journal
from zv.store.profile.keyring import Keyring

ODDS = {"delay": 0.05, "cut": 0.004, "half-close": 0.003, "silence": 0.002, "crash": 0.002}
"""Of each fault, for each chunk of bytes that crosses the proxy."""
CARDS = {*DECK, JOKER}


def shorten_waits(monkeypatch):
    monkeypatch.setattr("zv.net.client.reconnect.RETRY_SECONDS", (0.01, 0.05))
    monkeypatch.setattr("zv.net.limits.HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr("zv.net.limits.HELLO_SECONDS", 1.0)
    monkeypatch.setattr("zv.net.websocket._CLOSING_SECONDS", 0.1)
    commit = Journal._commit

    def slow_commit(journal, group):
        """A crash must be able to fall between a move and its commit."""
        time.sleep(0.002)
        commit(journal, group)

    monkeypatch.setattr(Journal, "_commit", slow_commit)


class World:
    """A host behind a proxy. After a crash the next host has only what was committed at that instant."""

    def __init__(self, folder, chance):
        self.folder, self.chance = folder, chance
        self.faults = Counter()
        self.host = self._server = None
        self._writers, self._tasks = set(), set()

    async def start(self, table):
        self.host = await self._boot(self.folder / "0")
        await self.host.open_table(table)
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        return Address("127.0.0.1", self._server.sockets[0].getsockname()[1])

    async def stop(self):
        self._server.close()
        self._cut(self._writers)
        while self._tasks:
            await asyncio.gather(*self._tasks)
            self._tasks = {task for task in self._tasks if not task.done()}
        await self.host.stop()

    async def _boot(self, folder):
        host = Host(HostOptions(folder, bind="127.0.0.1", port=0, pace=0))
        await host.start()
        host.services.chance = Random(self.chance.random())
        self.disk = folder
        return host

    async def _relay(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        host, writers = self.host, [writer]
        with contextlib.suppress(OSError):
            if host and self._server.is_serving():
                host_reader, host_writer = await asyncio.open_connection("127.0.0.1", host.port)
                writers.append(host_writer)
                self._writers.update(writers)
                if self.host is host and self._server.is_serving():
                    pumps = self._pump(reader, host_writer, writers), self._pump(host_reader, writer, writers)
                    await asyncio.gather(*pumps)
        self._cut(writers)

    async def _pump(self, reader, writer, pair):
        passing = True
        with contextlib.suppress(OSError):
            while (data := await reader.read(65536)) and not writer.is_closing():
                [fault] = self.chance.choices([None, *ODDS], [1 - sum(ODDS.values()), *ODDS.values()])
                if not passing:
                    continue
                self.faults[fault] += 1
                if fault == "delay":
                    await asyncio.sleep(self.chance.uniform(0, 0.02))
                elif fault == "crash":
                    self._crash()
                elif fault:
                    data, passing = data[: self.chance.randrange(len(data))], False
                if not writer.is_closing():
                    writer.write(data)
                    if fault == "half-close":
                        writer.write_eof()
                    elif fault == "cut":
                        break
        self._cut(pair if passing or fault == "cut" else [])

    def _cut(self, writers):
        for writer in list(writers):
            writer.transport.abort()
            self._writers.discard(writer)

    def _crash(self):
        dead, self.host = self.host, None
        disk = self.folder / str(self.faults["crash"])
        back_up(self.disk, disk)
        self._cut(self._writers)
        self.disk = disk
        self._tasks.add(asyncio.create_task(self._revive(dead, disk)))

    async def _revive(self, dead, disk):
        await dead.stop()
        host = await self._boot(disk)
        await host.resume()
        self.host = host


def random_table(chance):
    rules = Rules(
        joker=chance.choice(["dealt", "deck", "each", "none"]),
        omens=chance.choice(["suits", "cards"]),
        bidding=chance.choice(["open", "secret"]),
        curse_points=chance.choice([0, -2]),
        cards=chance.choice(["dealer", 4, 5]),
        rounds=chance.randint(1, 2),
    )
    seats = chance.randint(3, 6)
    return TableOptions(rules, starts_at=seats, bots=chance.randint(0, seats - 2), level="easy")


async def simulate(seed, folder):
    """Play one game and check it. The result counts what it went through."""
    chance = Random(seed)
    table, world = random_table(chance), World(folder, Random(chance.random()))
    address = await world.start(table)
    names = [f"Player {number}" for number in range(table.starts_at - table.bots)]
    players = {name: Player(dial(address), Keyring(None)) for name in [*names, "Watcher"]}
    answers = {}
    try:
        async with asyncio.timeout(300), asyncio.TaskGroup() as visits:
            for name, player in players.items():
                player.choose = lambda update: answer_once(update, answers, seed)
                visits.create_task(visit(player, name))
        with opened(world.disk) as db:
            stored = db.execute("SELECT step, by FROM steps ORDER BY number").fetchall()
            counted = db.execute("SELECT count(*) FROM games").fetchone()[0]
    finally:
        await asyncio.gather(*(player.close() for player in players.values()))
        await world.stop()
    assert counted == 1
    moves = check(table, stored, list(players.values()), answers)
    del world.faults[None]
    returns = sum(len(player.all(LinkBack)) for player in players.values())
    messages = sum(len(player.heard) for player in players.values())
    return world.faults + Counter(games=1, moves=moves, returns=returns, messages=messages)


def answer_once(update, answers, seed):
    options = update.ask.options[:2] if update.ask.kind == "cards" else update.ask.options
    return answers.setdefault(update.ask.id, Random(f"{seed} {update.step}").choice(options))


async def visit(player, name):
    """Joining is not spared either, so it takes tries."""
    while not await succeeds(player.client.connect()):
        pass
    while not player.table:
        await succeeds(player.client.watch(name) if name == "Watcher" else player.client.sit(name))
        await asyncio.sleep(0)
    while not player.all(m.GameRecord):  # a slow machine may take long, as long as the game moves
        await player.until(lambda before=player.update: player.update is not before or player.all(m.GameRecord))


async def succeeds(call):
    try:
        await call
    except Refusal as refusal:
        assert refusal.code in ("link_down", "no_reply", "not_a_host", "no_hello", "already_at_table")
        await asyncio.sleep(0.02)
        return False
    return True


def check(table, stored, players, answers):
    """Everything that any client ever heard must fit the one game that the last host has stored."""
    states, events, moves = [new_game(table.rules, table.starts_at)], [()], 0
    for text, by in stored:
        step = msgspec.json.decode(text, type=Step, dec_hook=lambda _, code: Card(code))
        if by == "person":
            given = answers.pop(ask_of(view_of(states[-1], step.seat)).id)
            assert step in (Play(step.seat, given), Bid(step.seat, given), ChooseCards(step.seat, given))
            moves += 1
        state, caused = apply(states[-1], step)
        states.append(state)
        events.append(caused)
    assert states[-1].phase == "over"
    assert not answers, "every answer was played, once"

    for player in players:
        seat, updates = player.table.you, player.all(m.Update)
        assert not player.all(m.Refused) and not player.all(m.Dismissed)
        assert [update.step for update in updates] == sorted(update.step for update in updates)
        for update in updates:
            assert update.view == view_of(states[update.step], seat)
            assert update.events in ((), events[update.step])
        assert updates[-1].step == len(stored)
        scored = final_state(record_from_dict(player.all(m.GameRecord)[0].record))
        assert replace(scored, round=states[-1].round) == states[-1]
        for data in player.heard:
            check_secrecy(data, states, seat)
    return moves


def check_secrecy(data, states, seat, played=frozenset()):
    """This reads the bytes and the host's states alone, not the views that the host makes of them.

    A take-back names its card, which must be among those that were `played` at this table.
    """
    fields = msgpack.unpackb(data)
    if fields["type"] == "update":
        state = states[fields["step"]]
        now = state.round
        known = {*now.trick, *(card for trick in now.tricks for card in trick.cards)}
        known.update(now.hands[seat] if seat is not None else ())
        known.update((now.deal.omens.blessing, now.deal.omens.curse) if now.deal else ())
        assert cards_in(data) <= known
        if state.phase == "bidding" and state.rules.bidding == "secret":
            assert all(bid is None for other, bid in enumerate(fields["view"]["bids"]) if other != seat)
            assert all(event.get("bid") is None for event in fields.get("events", ()))
    elif fields["type"] == "table":
        assert cards_in(data) <= played & {(fields.get("vote") or {}).get("move")}
    elif fields["type"] != "record":
        assert not cards_in(data)


def cards_in(data):
    """Every card that a message names, anywhere."""

    def walk(value):
        if isinstance(value, dict):
            value = [*value, *value.values()]
        if isinstance(value, list):
            return set().union(*map(walk, value))
        return {value} & CARDS

    return walk(msgpack.unpackb(data))


async def main(games):
    totals, seeds = Counter(), iter(range(games))

    async def work():
        for seed in seeds:
            with tempfile.TemporaryDirectory() as folder:
                try:
                    totals.update(await simulate(seed, Path(folder)))
                except Exception as error:
                    totals["failed"] += 1
                    print(f"seed {seed}: {error!r}", file=sys.stderr)

    await asyncio.gather(*(work() for _ in range(4)))
    for what in ("games", "failed", "moves", "messages", *ODDS, "returns"):
        print(f"{what:12}{totals[what]:9,}")
    return bool(totals["failed"])


if __name__ == "__main__":
    shorten_waits(pytest.MonkeyPatch())
    sys.exit(asyncio.run(main(int(sys.argv[1]))))
