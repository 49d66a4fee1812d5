"""The floor for a host: websockets, msgpack and TLS, one SQLite commit a move, and no game.

`python -m benchmarks.relay FOLDER` prints its address. A move says how large the message is that each seat at
its table gets.
"""

import asyncio
import asyncio.sslproto
import contextlib
import sqlite3
import ssl
import sys
from collections import defaultdict
from pathlib import Path

import msgpack
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed


async def relay(folder: Path) -> None:
    asyncio.sslproto.SSLProtocol.max_size = 16384
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "host.pem")
    db = sqlite3.connect(folder / "relay.sqlite", isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    db.execute("CREATE TABLE moves (move BLOB)")
    tables = defaultdict(list)

    async def attend(socket):
        with contextlib.suppress(ConnectionClosed):
            table = tables[msgpack.unpackb(await socket.recv())["table"]]
            table.append(socket)
            await socket.send(msgpack.packb({"type": "seated", "ref": 1}))
            async for data in socket:
                move = msgpack.unpackb(data)
                db.execute("INSERT INTO moves VALUES (?)", (data,))
                for seat in table:
                    broadcast(
                        [seat], msgpack.packb({"type": "update", "step": move["step"], "view": bytes(move["size"])})
                    )

    async with serve(attend, "127.0.0.1", 0, ssl=tls, compression=None) as server:
        print(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(relay(Path(sys.argv[1])))
