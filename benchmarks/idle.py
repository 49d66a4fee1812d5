"""A host whose six players are thinking, over 20 s."""

import asyncio
import itertools

from benchmarks import servers
from benchmarks.figures import Figure
from benchmarks.guests import HostTable, RelayTable, seated

SECONDS = 20


def measure() -> list[Figure]:
    with servers.host() as host, servers.relay() as relay:
        real, bare = asyncio.run(_wait(host, relay))
    return [Figure("a waiting host, CPU", real, "%", bare, most=1)]


async def _wait(host, relay):
    async with seated(host, [HostTable()], 6), seated(relay, [RelayTable(itertools.repeat(0))], 6):
        before = host.cpu_seconds(), relay.cpu_seconds()
        await asyncio.sleep(SECONDS)
        after = host.cpu_seconds(), relay.cpu_seconds()
    return [(later - earlier) / SECONDS * 100 for earlier, later in zip(before, after, strict=True)]
