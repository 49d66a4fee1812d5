"""A seeded explorer of controllers. App users and phones take any action on offer, between stops and crashes.

`python -m tests.explorer.run 1000` plays a thousand evenings. It fails on a fault, and if a page or an action was never
reached. The evenings of one series share a map, so `python -m tests.explorer.run 58 --first 50` shows seed 57 again.
"""

import argparse
import asyncio
import os
import sys
import traceback
from collections import Counter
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
    totals, fault = Counter(), ""
    try:
        for counts in explore(seeds, world, reach):
            totals.update(counts)
    except Exception:
        fault = f"Seed {seeds[totals['evenings']]} fails.\n{traceback.format_exc()}"
    return totals, reach.found(), fault


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("end", type=int, help="the seed after the last")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--until", choices=["reached", "fault"], help="stop once all was reached, or at a fault")
    options = parser.parse_args()
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}  # the order of a set then repeats too
    seeds = range(options.first, options.end)
    series = [seeds[start : start + SERIES] for start in range(0, len(seeds), SERIES)]
    totals, missed = Counter(failed=0), set(places().values())
    with get_context("spawn").Pool() as pool:
        for counts, found, fault in pool.imap_unordered(_work, series):
            totals.update(counts, failed=bool(fault))
            missed -= found
            print(fault, end="", flush=True)
            if {"reached": not missed, "fault": fault}.get(options.until):
                break
    for what, count in {**totals, "pages and actions": len(places()) - len(missed)}.items():
        print(f"{what:20}{count:9,}")
    for name in sorted(missed):
        print(f"Never reached: {name}")
    return bool(totals["failed"] or missed)


if __name__ == "__main__":
    sys.exit(main())
