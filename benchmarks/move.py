"""A move until it has arrived at all six seats, saved: 1,000 moves, taking turns with the relay in runs of 50."""

import asyncio
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.guests import HostTable, RelayTable, seated


def measure() -> list[Figure]:
    with servers.host() as host, servers.relay() as relay:
        real, bare = asyncio.run(_play(host, relay))
    return [
        Figure("a move to six seats, median", median(real), "ms", median(bare), times=1.5),
        Figure("a move to six seats, p99", percentile(real, 0.99), "ms", percentile(bare, 0.99)),
    ]


async def _play(host, relay):
    real = HostTable()
    bare = RelayTable(iter(real.sizes))
    async with seated(host, [real], 6), seated(relay, [bare], 6):
        for _ in range(20):
            for table in (real, bare):
                for _ in range(50):
                    await table.move()
    return real.delays, bare.delays
