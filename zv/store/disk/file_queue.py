"""Reading and writing people's small files away from the event loop, which may be a host's."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from zv.game.refusal import Refusal

T = TypeVar("T")

_THREAD = ThreadPoolExecutor(1, "zv-files")
"""Everyone shares one thread, so a browser that comes back reads what its last visit was still writing."""


async def on_file_thread(job: Callable[..., T], *args: object) -> T:
    """Run a job after all that are queued, and return its result. If the caller gives up first, it may not run."""
    return await asyncio.wrap_future(_THREAD.submit(job, *args))


class FileQueue:
    """One person's file jobs. They run in order, and a job that is queued runs whatever becomes of its page."""

    def __init__(self, on_fault: Callable[[Refusal], object]) -> None:
        self._on_fault = on_fault
        self._pending: set[asyncio.Future[Any]] = set()
        self._started: dict[Callable[[], object], Future[Any]] = {}

    async def run(self, job: Callable[..., T], *args: object) -> T:
        """Return a job's result, or raise its refusal."""
        return await asyncio.shield(self._track(_THREAD.submit(job, *args)))

    def start(self, job: Callable[[], T], then: Callable[[T], object] = lambda _result: None) -> None:
        """Queue a job without waiting. Its result goes to `then`, and a refusal to `on_fault`.

        A job that is still waiting is not queued again. So one that writes the latest state serves many changes.
        """
        earlier = self._started.get(job)
        if earlier is None or earlier.running() or earlier.done():
            queued = self._started[job] = _THREAD.submit(job)
            self._track(queued).add_done_callback(partial(self._finish, job, queued, then))

    async def settled(self) -> None:
        """Wait until no job is left, and every outcome has been handed on."""
        while self._pending:
            await asyncio.wait(self._pending)

    def _track(self, queued: Future[T]) -> asyncio.Future[T]:
        self._pending.add(outcome := asyncio.wrap_future(queued))
        outcome.add_done_callback(self._pending.discard)
        return outcome

    def _finish(
        self, job: Callable[[], T], queued: Future[T], then: Callable[[T], object], outcome: asyncio.Future[T]
    ) -> None:
        if self._started.get(job) is queued:
            del self._started[job]
        try:
            then(outcome.result())
        except Refusal as refusal:
            self._on_fault(refusal)
