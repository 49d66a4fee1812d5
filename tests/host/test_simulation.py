import asyncio
from collections import Counter

from tests.host.simulation import ODDS, shorten_waits, simulate


async def test_games_survive_delays_cuts_half_closed_links_and_crashes(tmp_path, monkeypatch):
    shorten_waits(monkeypatch)
    totals, seed = Counter(), 0
    while seed < 8 or not all(totals[fault] for fault in ODDS):
        for outcome in await asyncio.gather(*(simulate(n, tmp_path / str(n)) for n in range(seed, seed + 4))):
            totals += outcome
        seed += 4
    assert totals["games"] == seed
    assert totals["returns"] > 0
