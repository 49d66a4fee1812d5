import asyncio
from collections import Counter

from tests.host import evenings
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


async def test_evenings_end_with_nobody_stuck_and_no_card_leaked(tmp_path, monkeypatch):
    evenings.observe(monkeypatch)
    totals, seed = Counter(), 0
    wanted = ("crashes", "taken back", "tournaments", "answer_claim", "moments in a break")
    while seed < 3 or not all(totals[what] for what in wanted):
        totals += await evenings.simulate(seed, tmp_path / str(seed))
        seed += 1
        assert seed < 50
