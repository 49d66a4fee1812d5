"""A seeded explorer of controllers. App users and phones take any action on offer, between stops and crashes.

`python -m tests.explorer 1000` plays a thousand evenings, and `python -m tests.explorer 7 8` only the one with seed 7.
It fails on a fault, and with more than one evening also if a page or an action was never reached.
"""

import asyncio
import os
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.explorer.evening import Evening
from tests.explorer.reach import Reach, places
from tests.explorer.world import World


def explore(seed, world, reach):
    """Play one evening, and return what it went through. A fault is raised."""

    async def play(folder):
        return await Evening(seed, folder, world, reach).play()

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return asyncio.run(play(Path(folder).resolve()))


@cache
def _tools():
    monkeypatch = pytest.MonkeyPatch()
    return World(monkeypatch), Reach(monkeypatch)


def _work(seed):
    world, reach = _tools()
    reach.reached.clear()
    try:
        return explore(seed, world, reach), reach.found(), ""
    except Exception:
        return Counter(failed=1), reach.found(), f"Seed {seed} fails.\n{traceback.format_exc()}"


def main(seeds):
    totals, reached = Counter(failed=0), Counter()
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool:
        for counts, found, fault in pool.map(_work, seeds):
            totals.update(counts)
            reached.update(found)
            if fault:
                print(fault, flush=True)
    _tools()
    missed = sorted(set(places().values()) - set(reached)) if len(seeds) > 1 else []
    for what, count in {**totals, "pages and actions": len(reached)}.items():
        print(f"{what:20}{count:9,}")
    for name in missed:
        print(f"Never reached: {name}")
    return bool(totals["failed"] or missed)


if __name__ == "__main__":
    sys.exit(main(range(*map(int, sys.argv[1:]))))
