"""The way in which a running host writes to its database."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from zv.game.refusal import Refusal
from zv.store.db.database import Database, refusing_faults, transaction

RETRY_SECONDS = 2.0

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)


class _CommitGroup:
    def __init__(self) -> None:
        self.writes: list[Callable[[Database], object]] = []
        self.callbacks: list[Callable[[], object]] = []


class Journal:
    """Commits writes in groups, off the event loop, and holds back what depends on them until they are on disk.

    While one commit is under way the next group gathers, so a slow disk costs delay but not throughput. A commit that
    fails is tried again until it succeeds. Meanwhile `fault` says why, and `on_fault` is called once.
    """

    def __init__(self, db: Database, folder: Path, on_fault: Callable[[Refusal], None]) -> None:
        self.fault: Refusal | None = None
        self._db, self._folder = db, folder
        self._on_fault = on_fault
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "zv-journal")
        self._gathering: _CommitGroup | None = None
        self._committing: _CommitGroup | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._draining: list[asyncio.Event] = []
        self._closed = False

    def write(self, job: Callable[Concatenate[Database, P], object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Queue a job. It runs on another thread, and again if the commit fails: give it values that do not change."""
        if self._gathering is None:
            self._gathering = _CommitGroup()
            self._loop.call_soon(self._begin)
        self._gathering.writes.append(lambda db: job(db, *args, **kwargs))

    def then(self, callback: Callable[[], object]) -> None:
        """Call back once all writes so far are on disk. Callbacks keep their order."""
        if group := self._gathering or self._committing:
            group.callbacks.append(callback)
        else:
            callback()

    async def settled(self) -> None:
        done = asyncio.Event()
        self.then(done.set)
        await done.wait()

    async def call(self, job: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Write, and return the job's result once it is on disk. A job that refuses must do so before it writes."""
        outcome: list[T | Refusal] = [Refusal("host_fault")]

        def run(db: Database) -> None:
            try:
                outcome[0] = job(db, *args, **kwargs)
            except Refusal as refusal:
                outcome[0] = refusal

        self.write(run)
        await self.settled()
        if isinstance(outcome[0], Refusal):
            raise outcome[0]
        return outcome[0]

    async def drain(self) -> None:
        """Wait until all writes so far are on disk, or until another try has failed."""
        done = asyncio.Event()
        self._draining.append(done)
        self.then(done.set)
        if self._retry:
            self._retry.cancel()
            self._submit()
        await done.wait()
        self._draining.remove(done)

    async def close(self) -> None:
        await self.drain()
        self._closed = True
        if self._retry:
            self._retry.cancel()
        self._thread.shutdown()

    def _begin(self) -> None:
        if self._gathering and not self._committing and not self._closed:
            self._committing, self._gathering = self._gathering, None
            self._submit()

    def _submit(self) -> None:
        assert self._committing is not None
        self._retry = None
        self._thread.submit(self._commit, self._committing)

    def _commit(self, group: _CommitGroup) -> None:
        fault = None
        try:
            with refusing_faults(self._folder), transaction(self._db):
                for write in group.writes:
                    self._run(write)
        except Refusal as refusal:
            fault = refusal
        self._loop.call_soon_threadsafe(partial(self._failed, fault) if fault else partial(self._committed, group))

    def _run(self, write: Callable[[Database], object]) -> None:
        try:
            write(self._db)
        except sqlite3.Error:
            raise
        except Exception:
            log.exception("A write was skipped")

    def _committed(self, group: _CommitGroup) -> None:
        self.fault = None
        for callback in group.callbacks:  # one that a callback adds still comes last
            try:
                callback()
            except Exception:
                log.exception("A callback failed after a commit")
        self._committing = None
        self._begin()

    def _failed(self, fault: Refusal) -> None:
        is_first = self.fault is None
        self.fault = fault
        if is_first:
            self._on_fault(fault)
        for done in self._draining:
            done.set()
        if not self._closed:
            self._retry = self._loop.call_later(RETRY_SECONDS, self._submit)
