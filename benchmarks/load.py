"""200 tables of 4 network guests, each with a move a second for 10 s, and each at its own point of a round."""

import asyncio
import itertools
import time
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.guests import HostTable, RelayTable, collector_off, seated
from benchmarks.slow_disk import DELAY

TABLES = 200
SECONDS = 10


class Load(NamedTuple):
    delays: list[float]
    sizes: list[int]
    cpu: float
    """Per cent of a core."""
    megabytes: float


def measure() -> Iterator[Figure]:
    real = host_under_load(TABLES)
    with servers.relay() as relay:
        sizes = itertools.cycle(real.sizes)
        bare = asyncio.run(_load(relay, [RelayTable(sizes) for _ in range(TABLES)]))
    floor = median(bare.delays)
    yield Figure("200 tables, median delay", median(real.delays), "ms", floor, times=3)
    yield Figure("200 tables, p99 delay", percentile(real.delays, 0.99), "ms", percentile(bare.delays, 0.99), times=3)
    yield Figure("200 tables, CPU", real.cpu, "%", bare.cpu, times=3)
    yield Figure("200 tables, memory", real.megabytes, "MB", bare.megabytes, most=150)
    slow = host_under_load(TABLES, module="benchmarks.slow_disk")
    floor += DELAY * 1000
    yield Figure("with 5 ms commits, median delay (floor + 5)", median(slow.delays), "ms", floor, times=3)
    yield Figure("with 5 ms commits, CPU", slow.cpu, "%", bare.cpu, times=3)


def host_under_load(tables: int, module: str = "zv") -> Load:
    with servers.host(module=module) as host:
        return asyncio.run(_load(host, [HostTable() for _ in range(tables)]))


async def _load(server, tables) -> Load:
    chance = Random(0)
    async with seated(server, tables, 4):
        for table in tables:
            for _ in range(chance.randrange(32)):
                await table.move()
        began, cpu = time.perf_counter(), server.cpu_seconds()
        with collector_off():
            await asyncio.gather(*(_keep_moving(table, began + chance.random()) for table in tables))
        share = (server.cpu_seconds() - cpu) / (time.perf_counter() - began)
        delays = [delay for table in tables for delay in table.delays[-SECONDS:]]
        sizes = [size for table in tables for size in table.sizes[-SECONDS:]]
        return Load(delays, sizes, share * 100, server.megabytes())


async def _keep_moving(table, first: float) -> None:
    for second in range(SECONDS):
        await asyncio.sleep(first + second - time.perf_counter())
        await table.move()
