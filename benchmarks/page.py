"""100 phones at 25 tables, each table with a move a second for 20 s: from a tap until all four pages have the move."""

import asyncio
import itertools
import re
import time
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.guests import HostTable, RelayTable, collector_off, seated
from tests.web.socket_page import SocketPage, get
from zv.web import files

TABLES, SEATS, SECONDS = 25, 4, 20
_RUN = 5
"""The phones, as many apps, and the relay take turns, for this many seconds each."""


class Outcome(NamedTuple):
    median: float
    p99: float
    cpu: float
    """Per cent of a core."""


class TimedPage(SocketPage):
    """It notes when a move comes in: each changes the words for a screen reader, or ends the round."""

    def __init__(self):
        super().__init__()
        self.arrival = None

    def row(self, words):
        """The id of the row of the menu that has these words."""
        found = re.search(rf'data-do="([^"]+)"[^>]*>\s*<span class="label"><span[^>]*>[^<]*{words}\b', self.front)
        return found and found[1]

    def take(self, data):
        arrived, before = time.perf_counter(), self.state.copy()
        super().take(data)
        self.everything.clear()
        is_news = self.state["spoken"] not in (before.get("spoken"), "") or self.state["where"] == "round"
        if self.arrival is None and is_news:
            self.arrival = arrived, len(data)


class PageTable:
    def __init__(self):
        self.pages, self.delays, self.sizes = [TimedPage() for _ in range(SEATS)], [], []

    async def open(self, link, number):
        owner, *others = self.pages
        for seat, page in enumerate(self.pages):
            await page.sit(link, f"Guest {number}-{seat}")
            if page is owner and number:
                await self._to_the_list(owner)
                await owner.tap("open")
                await owner.until(lambda: owner.state["where"] == "lobby")
            elif number:
                await self._to_the_list(page)
                await page.tap(await page.until(lambda page=page: page.row(f"Guest {number}-0")))
        await owner.see(f"Guest {number}-{len(others)}")
        await owner.tap("start")

    async def _to_the_list(self, page):
        if page.state["where"] != "start":
            await page.tap("menu")
            await page.tap("leave")
            await page.until(lambda: page.state["where"] == "start")

    async def move(self):
        for page in self.pages:
            if page.state["where"] == "round":
                await page.tap("next")
                await page.until(lambda page=page: page.state["where"] == "game")
        while not (mover := next((page for page in self.pages if page.proposed), None)):
            await asyncio.sleep(0.01)
        answer = mover.proposed
        for page in self.pages:
            page.arrival = None
        sent = time.perf_counter()
        await mover.send("answer", answer)
        times, sizes = zip(*[await page.until(lambda page=page: page.arrival) for page in self.pages], strict=True)
        self.delays.append((max(times) - sent) * 1000)
        self.sizes.append(sum(sizes) // SEATS)


def measure() -> list[Figure]:
    options = ("--web", "--pace", "0", "--rule", "cards=8", "--rule", "rounds=100")
    with servers.host(more=options) as host, servers.relay() as relay:
        return asyncio.run(_measure(host, relay))


async def _measure(host, relay):
    link = f"http://127.0.0.1:{host.port + 1}/"
    load = sum([len((await get(link, path, Accept_Encoding="gzip"))[2]) for path in ("/", *files.served())])
    before, real, chance = host.megabytes(), [PageTable() for _ in range(TABLES)], Random(0)
    for number, table in enumerate(real):
        await table.open(link, number)
    for table in real:
        for _ in range(1 + chance.randrange(24)):
            await table.move()
    each = (host.megabytes() - before) / (TABLES * SEATS)
    sizes = itertools.cycle([size for table in real for size in table.sizes])
    apps, bare = [HostTable() for _ in range(TABLES)], [RelayTable(sizes) for _ in range(TABLES)]
    async with seated(host, apps, SEATS), seated(relay, bare, SEATS):
        for table in apps:
            for _ in range(chance.randrange(32)):
                await table.move()
        ours, with_apps, floor = await _in_turns([(host, real), (host, apps), (relay, bare)], chance)
    await asyncio.gather(*(page.close() for table in real for page in table.pages))
    return [
        Figure("the page, first load", load / 1000, "kB", most=60),
        Figure("100 phones, memory for each", each, "MB", most=2),
        Figure("100 phones, a move to four pages, median", ours.median, "ms", floor.median, times=2),
        Figure("100 phones, a move to four pages, p99", ours.p99, "ms", floor.p99, times=3),
        Figure("100 phones, CPU", ours.cpu, "%", floor.cpu, times=3),
        Figure("100 apps instead, median", with_apps.median, "ms", floor.median),
        Figure("100 apps instead, p99", with_apps.p99, "ms", floor.p99),
        Figure("100 apps instead, CPU", with_apps.cpu, "%", floor.cpu),
    ]


async def _in_turns(groups, chance: Random) -> list[Outcome]:
    """Let each server's tables move for `SECONDS` in all, one group at a time."""
    used = [0.0 for _ in groups]
    with collector_off():
        for number, (server, tables) in [*enumerate(groups)] * (SECONDS // _RUN):
            began = server.cpu_seconds()
            await asyncio.gather(*(_keep_moving(table, time.perf_counter() + chance.random()) for table in tables))
            used[number] += server.cpu_seconds() - began
    delays = [[delay for table in tables for delay in table.delays[-SECONDS:]] for _server, tables in groups]
    return [
        Outcome(median(some), percentile(some, 0.99), 100 * seconds / SECONDS)
        for some, seconds in zip(delays, used, strict=True)
    ]


async def _keep_moving(table, first: float) -> None:
    for second in range(_RUN):
        await asyncio.sleep(first + second - time.perf_counter())
        await table.move()
