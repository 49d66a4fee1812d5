"""Ten times the tables, the rounds and the stored games. The floor is the same host at a tenth of the size."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure
from benchmarks.guests import HostTable, seated
from benchmarks.load import host_under_load
from benchmarks.ranking import ask_all, fill

MOVES_A_ROUND = 4 + 4 * 7


def measure() -> Iterator[Figure]:
    few, many = host_under_load(20), host_under_load(200)
    yield Figure("200 tables against 20, CPU", many.cpu, "%", few.cpu, times=10)
    yield Figure("200 tables against 20, memory", many.megabytes, "MB", few.megabytes, times=10)
    for what, run, size in (("100 rounds against 10", _game, 10), ("10,000 games against 1,000", _store, 1000)):
        for (figure, unit, floor), (_, _, value) in zip(run(size), run(size * 10), strict=True):
            yield Figure(f"{what}, {figure}", value, unit, floor, times=10)


def _game(rounds: int) -> list[tuple[str, str, float]]:
    """Measure a game, from the host's start to its last move."""

    async def play(host):
        async with seated(host, [table := HostTable()], 4, rounds=rounds):
            for _ in range(rounds * MOVES_A_ROUND):
                await table.move()

    began = time.perf_counter()
    with servers.host() as host:
        asyncio.run(play(host))
        return [("time", "s", time.perf_counter() - began), ("memory", "MB", host.megabytes())]


def _store(games: int) -> list[tuple[str, str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), games)
        with servers.host(Path(folder)) as host:
            times, _, _ = asyncio.run(ask_all(host))
            return [
                ("start", "s", host.start_seconds),
                ("ranking", "ms", median(times)),
                ("memory", "MB", host.megabytes()),
            ]
