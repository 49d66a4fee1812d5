"""Every ranking of 10,000 stored games and 200 accounts, asked over the network while a table plays."""

import asyncio
import itertools
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from typing import get_args

from msgspec.structs import replace

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.guests import HostTable, Table, seated
from tests.store.finished_games import played
from zv.game.record import final_state
from zv.game.rules import Rules
from zv.net.messages import Period, RankingType
from zv.store.db.database import opened, transaction
from zv.store.ranking.accounts import add_account
from zv.store.ranking.results import count_game

ACCOUNTS = 200


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), 10_000)
        with servers.host(Path(folder)) as host:
            times, beside, quiet = asyncio.run(ask_all(host))
    return [
        Figure("a ranking of 10,000 games, median", median(times), "ms"),
        Figure("a ranking of 10,000 games, slowest", max(times), "ms", most=100),
        Figure("a move meanwhile, p99", percentile(beside, 0.99), "ms", percentile(quiet, 0.99), most=16),
    ]


def fill(folder: Path, games: int) -> None:
    """Store standard games of four accounts over the past year, counted as a host counts them."""
    chance = Random(0)
    samples = [played(seed, "ABCD", Rules()) for seed in range(50)]
    states = [final_state(record) for record in samples]
    with opened(folder) as db, transaction(db):
        accounts = [add_account(db, f"Player {number}", None).id for number in range(ACCOUNTS)]
        for number in range(games):
            date = datetime.now() - timedelta(days=360 * (1 - number / games))
            record = replace(samples[number % 50], id=f"game-{number}", date=date.isoformat())
            count_game(db, record, states[number % 50], chance.sample(accounts, 4))


async def ask_all(host):
    """Ask for every ranking. Return their times, and the delays of moves beside them and without them."""
    table, lounge = HostTable(), Table()
    times = []
    async with seated(host, [table], 4):
        reader = await lounge.connect(host.port)
        await reader.request(type="hello", protocol=1)
        await reader.request(type="register", name="Reader", password="benchmark")
        for _ in range(500):
            await table.move()
            await asyncio.sleep(0.01)
        playing = asyncio.create_task(_keep_moving(table))
        for by, period, game in [*itertools.product(get_args(RankingType), get_args(Period), ("all", "standard"))] * 2:
            began = time.perf_counter()
            ranking = await reader.request(type="get_ranking", by=by, period=period, game=game)
            times.append((time.perf_counter() - began) * 1000)
            await asyncio.sleep(0.05)  # the host's limit on messages
            assert period != "all" or len(ranking["rows"]) == ACCOUNTS
        playing.cancel()
        await reader.socket.close()
    return times, table.delays[500:], table.delays[:500]


async def _keep_moving(table):
    while True:
        await table.move()
        await asyncio.sleep(0.01)
