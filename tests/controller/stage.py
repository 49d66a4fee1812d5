"""A host that says exactly what a test wants, over the real codec, so that a picture is the same every time."""

import asyncio
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tests.game.games import play_out
from zv.bots.base import answer
from zv.bots.loader import load_bot
from zv.controller.client.host_session import HostSession
from zv.controller.entry.arriving import stay
from zv.game.record import record_of
from zv.game.record_json import record_to_dict
from zv.game.view import ask_of, view_of
from zv.net import messages as m
from zv.net.client import Client
from zv.net.codec import decode_from_client, encode
from zv.net.link import LinkClosed, pipe
from zv.store.profile.keyring import Keyring


class Stage:
    """A seeded game, of which the app sees the moments that the test picks. The app has seat 0 unless it watches."""

    def __init__(self, rules, names, *, seed=1, pace=0, you=0, choose=None):
        bot = load_bot("zero")

        def plain_play(view):
            return {"choosing": 8, "bidding": (view.seat * 2 + view.round) % 4}.get(view.phase) or (
                0 if view.phase == "bidding" else answer(bot, view)
            )

        self.moments = list(play_out(rules, len(names), Random(seed), choose or plain_play))
        self.names, self.you, self.said, self.link = names, you, [], None
        seats = tuple(m.SeatInfo(name=name, hints=seat == 0) for seat, name in enumerate(names))
        self.table = m.TableInfo(
            id="k7", stage="lobby", rules=rules, seats=seats, you=you, name=names[0], owner=0, pace=pace
        )
        self.ranking = ()
        self.heard = asyncio.Event()

    def send(self, message):
        self.link.send(encode(message))

    def change(self, **changes):
        self.table = replace(self.table, **changes)
        self.send(self.table)

    def change_seat(self, seat, **changes):
        seats = list(self.table.seats)
        seats[seat] = replace(seats[seat], **changes)
        self.change(seats=tuple(seats))

    def find(self, condition):
        return next(index for index, (_step, state, _events) in enumerate(self.moments) if condition(state))

    def show(self, index, *, before=0, arriving=False):
        """Send a moment, after so many of the moments before it. Someone who is `arriving` gets no events."""
        if self.table.stage == "lobby":
            self.change(stage="playing")
        index %= len(self.moments)
        for step in range(index - before, index + 1):
            _step, state, events = self.moments[step]
            view, events = view_of(state, self.you), () if arriving else events
            ask = ask_of(view) if step == index else None
            self.send(m.Update(game="g1", step=step, view=view, events=events, ask=ask, sheet=state.sheet))
        if state.phase == "over":
            self.change(stage="over", games=2)
            self.change_seat(1, wins=2)
            self.send(m.GameRecord(record_to_dict(self.record), self.you))

    @property
    def record(self):
        return record_of(self.moments[-1][1], self.names, id="g1", date="2026-12-25T20:00:00")

    async def next(self, kind):
        async with asyncio.timeout(30):
            while not (found := [message for message in self.said if isinstance(message, kind)]):
                self.heard.clear()
                await self.heard.wait()
        self.said.remove(found[0])
        return found[0]

    async def _serve(self):
        with suppress(LinkClosed):
            while True:
                message = decode_from_client(await self.link.receive())
                self.said.append(message)
                self.heard.set()
                match message:
                    case m.Hello():
                        reply = m.Welcome(m.PROTOCOL, "zv", "laptop")
                    case m.Watch():
                        self.send(self.table)
                        reply = m.Ok()
                    case m.Register(name):
                        reply = m.SignedIn(name, "t" * 20)
                    case m.AskRanking(by):
                        reply = m.Ranking(by, self.ranking)
                    case _:
                        reply = m.Ok()
                if message.ref is not None:
                    self.send(replace(reply, ref=message.ref))

    async def flow(self, user):
        near, self.link = pipe("5eed" * 16)
        near.peer = "another machine"
        serving = asyncio.create_task(self._serve())

        async def dial():
            return near

        session = self.session = HostSession(user, Client(dial, Keyring(None)), address="192.168.1.20")
        session.client.wanted_name = self.names[0]
        try:
            async with session.listening():
                await session.client.connect()
                await session.client.watch(self.names[0])
                await stay(session)
        finally:
            serving.cancel()
