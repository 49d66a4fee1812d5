"""The collector's settings hold for a whole process, so each test has its own."""

import subprocess
import sys

PROGRAM = """
import asyncio, gc, itertools, sys, time, weakref
from zv.cli import garbage

class Cycle:
    def __init__(self):
        self.itself, self.blocks = self, [[] for _ in range(100_000)]

async def main():
    async with garbage.collecting_when_idle():
        while not gc.isenabled():
            await asyncio.sleep(0)
        collections, kept = gc.get_stats()[2]["collections"], [Cycle() for _ in range(3)]
        assert gc.get_stats()[2]["collections"] == collections, "making objects set off a full collection"
        while gc.get_stats()[2]["collections"] == collections:
            await asyncio.sleep(0)
        old = Cycle()
        gone = weakref.ref(old)
        del old
        for _ in range(10):
            await asyncio.sleep(garbage.LOOK_SECONDS)
        print("kept" if gone() else "collected")

garbage.LOOK_SECONDS = 0.001
time.process_time = itertools.count(step=int(sys.argv[1] == "busy")).__next__
with garbage.collector_paused():
    asyncio.run(main())
assert gc.isenabled() and gc.get_threshold()[2] < 100
"""


def old_garbage_of_a_process_that_is(how):
    return subprocess.run([sys.executable, "-c", PROGRAM, how], stdout=subprocess.PIPE, text=True, check=True).stdout


def test_a_busy_process_collects_only_once_it_has_doubled():
    assert old_garbage_of_a_process_that_is("busy") == "kept\n"


def test_an_idle_process_collects_its_old_garbage():
    assert old_garbage_of_a_process_that_is("idle") == "collected\n"
