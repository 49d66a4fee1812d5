"""When the garbage collector makes a full collection. That stops every table and key, for 100 ms at a busy host."""

import asyncio
import gc
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

LOOK_SECONDS = 1.0
_IDLE_SHARE = 0.01
"""A process that uses less of a core than this has nobody waiting for it."""
_LEAST_GROWTH = 15_000
"""In blocks of memory. Less is not worth a collection."""
_YOUNG_OBJECTS = 100
"""So many new objects set off a collection of the youngest. With Python's default, each stops a busy host for 2 ms."""
_YOUNG_COLLECTIONS = 70
"""After so many of those, their survivors are collected. Any sooner, and much garbage would live to be old."""
_NEVER = 2**31 - 1


@contextmanager
def collector_paused() -> Iterator[None]:
    """Start a program inside this: its imports make many objects and no garbage."""
    thresholds = gc.get_threshold()
    gc.disable()
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.enable()


@asynccontextmanager
async def collecting_when_idle() -> AsyncIterator[None]:
    """Let the paused collector run again once the program has started."""
    task = asyncio.create_task(_collect_when_idle())
    try:
        yield
    finally:
        task.cancel()


async def _collect_when_idle() -> None:
    """Make a full collection after an idle second, or else once the memory taken since the start has doubled.

    What the start has made is never looked through.
    """
    await asyncio.sleep(LOOK_SECONDS)
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS, _NEVER)
    gc.enable()
    frozen = kept = sys.getallocatedblocks()
    while True:
        used = time.process_time()
        await asyncio.sleep(LOOK_SECONDS)
        is_idle = time.process_time() - used < _IDLE_SHARE * LOOK_SECONDS
        if sys.getallocatedblocks() - kept > max(_LEAST_GROWTH, 0 if is_idle else kept - frozen):
            gc.collect()
            kept = sys.getallocatedblocks()
