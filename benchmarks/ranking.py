"""Every ranking and every kind of correction, for 10,000 stored games and 200 accounts, while a table plays."""

import asyncio
import itertools
import os
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from functools import partial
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
from zv.store.ranking.seasons import start_season

ACCOUNTS = 200


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), 10_000)
        with servers.host(Path(folder)) as host:
            times, beside, quiet = asyncio.run(ask_all(host))
            corrections, beside_those = asyncio.run(correct_all(host, Path(folder)))
    return [
        Figure("a ranking of 10,000 games, median", median(times), "ms"),
        Figure("a ranking of 10,000 games, slowest", max(times), "ms", most=100),
        Figure("a move meanwhile, p99", percentile(beside, 0.99), "ms", percentile(quiet, 0.99), most=16),
        Figure("a correction of 10,000 games, median", median(corrections.values()), "ms"),
        Figure("a correction of 10,000 games, slowest", max(corrections.values()), "ms", most=3000),
        Figure(
            "a move during corrections, p99", percentile(beside_those, 0.99), "ms", percentile(quiet, 0.99), most=16
        ),
        Figure("a move during corrections, slowest", max(beside_those), "ms", max(quiet), most=100),
    ]


def fill(folder: Path, games: int) -> None:
    """Store standard games of four accounts over the past year and two seasons, counted as a host counts them."""
    chance = Random(0)
    samples = [played(seed, "ABCD", Rules()) for seed in range(50)]
    states = [final_state(record) for record in samples]
    with opened(folder) as db, transaction(db):
        accounts = [add_account(db, f"Player {number}", None).id for number in range(ACCOUNTS)]
        for name, days in (("Spring", 361), ("Autumn", 180)):
            start_season(db, name, (datetime.now() - timedelta(days)).isoformat())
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


async def correct_all(host, folder):
    """Correct the oldest games in every way, so that all ratings change. Return each time, and the delays of moves."""
    day = (datetime.now() - timedelta(360)).date()
    sheet = folder / "sheet.csv"
    sheet.write_text(f"date,Playr 0,Player 1,Player 2\n{day},12,18,9\n{day},30,14,22\n", encoding="utf-8")
    commands = [
        ["games", "--remove", "game-0"],
        ["games", "--restore", "game-0"],
        ["import", "--ranked", sheet],
        ["accounts", "--merge", "Playr 0", "Player 0"],
        ["accounts", "--rename", "Player 0", "Player nought"],
        ["accounts", "--split", "Playr 0"],
        ["import", "--undo"],
    ]
    table = HostTable()
    times = {}
    async with seated(host, [table], 4):
        playing = asyncio.create_task(_keep_moving(table))
        for command in commands:
            began = time.perf_counter()
            run = partial(subprocess.run, check=True, capture_output=True, env=os.environ | {"ZV_HOME": str(folder)})
            await asyncio.to_thread(run, [sys.executable, "-m", "zv", *command])
            times[tuple(command)] = (time.perf_counter() - began) * 1000
        playing.cancel()
    return times, table.delays


async def _keep_moving(table):
    while True:
        await table.move()
        await asyncio.sleep(0.01)
