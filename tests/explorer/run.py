"""A seeded explorer of controllers. App users and phones take any action on offer, between stops and crashes.

`python -m tests.explorer.run 1000` plays a thousand evenings. It fails on a fault, and if a page or an action was never
reached. The evenings of one series share a map, so `python -m tests.explorer.run 50 58` is how to see seed 57 again.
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

from tests.explorer.atlas import Atlas
from tests.explorer.evening import Evening
from tests.explorer.reach import Reach, places
from tests.explorer.world import World

SERIES = 25


def explore(seeds, world, reach):
    """Play a series of evenings, and yield for each what it went through. A fault is raised."""
    atlas = Atlas()

    async def play(seed, folder):
        return await Evening(seed, folder, world, reach, atlas).play()

    for seed in seeds:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield asyncio.run(play(seed, Path(folder).resolve()))


@cache
def _tools():
    monkeypatch = pytest.MonkeyPatch()
    return World(monkeypatch), Reach(monkeypatch)


def _work(seeds):
    world, reach = _tools()
    totals = Counter()
    try:
        for counts in explore(seeds, world, reach):
            totals.update(counts)
    except Exception:
        print(f"Seed {seeds[totals['evenings']]} fails.\n{traceback.format_exc()}", flush=True)
        totals["failed"] = 1
    return totals, reach.found()


def main(seeds):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the coach's own workers
    totals, reached = Counter(failed=0), set()
    series = [seeds[start : start + SERIES] for start in range(0, len(seeds), SERIES)]
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool:
        for counts, found in pool.map(_work, series):
            totals.update(counts)
            reached |= found
    _tools()
    missed = sorted(set(places().values()) - reached)
    for what, count in {**totals, "pages and actions": len(reached)}.items():
        print(f"{what:20}{count:9,}")
    for name in missed:
        print(f"Never reached: {name}")
    return bool(totals["failed"] or missed)


if __name__ == "__main__":
    sys.exit(main(range(*map(int, sys.argv[1:]))))
