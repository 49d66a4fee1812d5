"""Tables of network guests that time each move. The same light client sits at the host and at the relay."""

import asyncio
import gc
import ssl
import time
from contextlib import asynccontextmanager, contextmanager, suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from zv.net.messages import FEATURES

TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE
ENVELOPE = 27
"""The bytes of a relay's message beside its padding."""


class Guest:
    def __init__(self, socket, news):
        self.socket, self._news = socket, news
        self.update, self.reply = {"step": 0}, None
        self.arrivals = {}
        self.reading = asyncio.create_task(self._read())

    async def request(self, **fields):
        self.reply = asyncio.get_running_loop().create_future()
        await self.socket.send(msgpack.packb(fields | {"ref": 1}))
        reply = await self.reply
        assert reply["type"] != "refused", reply
        return reply

    async def _read(self):
        with suppress(ConnectionClosed):
            async for data in self.socket:
                arrived, message = time.perf_counter(), msgpack.unpackb(data)
                if "ref" in message:
                    self.reply.set_result(message)
                elif message["type"] == "update":
                    self.update, self.arrivals[message["step"]] = message, (arrived, len(data))
                    self._news.set()


class Table:
    """`delays` are from sending a move until the last seat has it, in ms; `sizes` are of what the seats got."""

    def __init__(self):
        self.guests, self.delays, self.sizes = [], [], []
        self._news = asyncio.Event()

    async def connect(self, port):
        socket = await connect(f"wss://127.0.0.1:{port}", ssl=TLS, proxy=None, compression=None, open_timeout=60)
        self.guests.append(Guest(socket, self._news))
        return self.guests[-1]

    async def _time(self, mover, message, step):
        sent = time.perf_counter()
        await mover.socket.send(msgpack.packb(message))
        await self._until(lambda: all(step in guest.arrivals for guest in self.guests))
        times, sizes = zip(*(guest.arrivals.pop(step) for guest in self.guests), strict=True)
        self.delays.append((max(times) - sent) * 1000)
        self.sizes.append(sum(sizes) // len(sizes))

    async def _until(self, condition):
        while not (result := condition()):
            self._news.clear()
            await self._news.wait()
        return result


class HostTable(Table):
    async def open(self, port, seats, rounds=100):
        for _ in range(seats):
            await (await self.connect(port)).request(type="hello", protocol=1, can=FEATURES)
            if len(self.guests) == 1:
                table = (await self.guests[0].request(type="open", rules={"cards": 8, "rounds": rounds}))["table"]
            await self.guests[-1].request(type="sit", name=f"Guest {len(self.guests)}", table=table)
        await self.guests[0].request(type="start")

    async def move(self):
        mover = await self._until(self._asked)
        update, ask = mover.update, mover.update["ask"]
        message = {"type": "move", "game": update["game"], "ask": ask["id"], "answer": ask["options"][0]}
        await self._time(mover, message, update["step"] + 1)

    def _asked(self):
        if len({guest.update["step"] for guest in self.guests}) == 1:
            return next((guest for guest in self.guests if "ask" in guest.update), None)
        return None


class RelayTable(Table):
    def __init__(self, sizes):
        """`sizes` gives the size of each next message, as the host sent it."""
        super().__init__()
        self._sizes, self._step = sizes, 0

    async def open(self, port, seats):
        for _ in range(seats):
            await (await self.connect(port)).request(table=id(self))

    async def move(self):
        self._step += 1
        message = {"type": "move", "game": "0" * 32, "step": self._step, "size": next(self._sizes) - ENVELOPE}
        await self._time(self.guests[self._step % len(self.guests)], message, self._step)


@contextmanager
def collector_off():
    """A pause of the guests is no delay of the server."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@asynccontextmanager
async def seated(server, tables, seats, **options):
    try:
        for table in tables:
            await table.open(server.port, seats, **options)
        yield
    finally:
        guests = [guest for table in tables for guest in table.guests]
        await asyncio.gather(*(guest.socket.close() for guest in guests))
        await asyncio.gather(*(guest.reading for guest in guests))
