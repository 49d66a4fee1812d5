"""The way in which a running host writes to its database."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from zv.game.refusal import Refusal
from zv.store.db.database import Database, is_storage_fault, refusing_faults, transaction

RETRY_SECONDS = 2.0

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)

Author = Callable[[], object]
"""Whoever makes a change, given as the function that stops them if that change can never be written."""


class _WriteSet:
    """The writes of one change, which are committed all together or not at all."""

    def __init__(self, *, may_refuse: bool = False) -> None:
        self.writes: list[Callable[[Database], object]] = []
        self.authors: set[Author] = set()
        self.may_refuse = may_refuse
        self.error: Exception | None = None
        self.is_unfinished = False
        """Its block raised an error, so these are only some of its writes."""


class _CommitGroup:
    def __init__(self) -> None:
        self.changes: list[_WriteSet] = []
        self.callbacks: list[Callable[[], object]] = []
        self.stopped: set[Author] = set()
        """The authors who lost a change while this group gathered."""


class Journal:
    """Commits writes in groups, off the event loop, and holds back what depends on them until they are on disk.

    While one commit is under way the next group gathers, so a slow disk costs delay but not throughput. If the storage
    fails, the commit is tried again until it succeeds. Meanwhile `fault` says why, and `on_fault` is called once. A
    write that fails for any other reason is undone and logged, and the others go on.
    """

    def __init__(self, db: Database, folder: Path, on_fault: Callable[[Refusal], None]) -> None:
        self.fault: Refusal | None = None
        self._db, self._folder = db, folder
        self._on_fault = on_fault
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "zv-journal")
        self._gathering: _CommitGroup | None = None
        self._committing: _CommitGroup | None = None
        self._change: _WriteSet | None = None
        self._author: Author | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._draining: list[asyncio.Event] = []
        self._closed = False

    def write(self, job: Callable[Concatenate[Database, P], object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Queue a job. It runs on another thread, and again if the commit fails: give it values that do not change."""
        change = self._change or _WriteSet()
        if self._author:
            change.authors.add(self._author)
        self._add(change, lambda db: job(db, *args, **kwargs))

    @contextmanager
    def change_by(self, author: Author) -> Iterator[None]:
        """Make the writes of this block, which may not await, one change. Within another block, it is part of that.

        If one of them can never succeed, or the block raises anything but a refusal, the change is dropped. So is every
        later one by any of its authors. Each author is called before the callbacks that wait for it.
        """
        outer = self._change, self._author
        self._change = change = self._change or _WriteSet()
        self._author = author
        try:
            yield
        except Exception as error:
            change.is_unfinished |= not isinstance(error, Refusal)
            raise
        finally:
            self._change, self._author = outer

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
        """Write, and return the job's result once it is on disk. If the job refuses, it has written nothing."""
        change = _WriteSet(may_refuse=True)
        results: list[T] = []
        self._add(change, lambda db: results.append(job(db, *args, **kwargs)))
        await self.settled()
        if change.error:
            raise change.error if isinstance(change.error, Refusal) else Refusal("host_fault")
        return results[-1]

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

    def _add(self, change: _WriteSet, write: Callable[[Database], object]) -> None:
        if self._gathering is None:
            self._gathering = _CommitGroup()
            self._loop.call_soon(self._begin)
        if not change.writes:
            self._gathering.changes.append(change)
        change.writes.append(write)

    def _begin(self) -> None:
        if self._gathering and not self._committing and not self._closed:
            self._committing, self._gathering = self._gathering, None
            self._submit()

    def _submit(self) -> None:
        assert self._committing is not None
        self._retry = None
        self._thread.submit(self._commit, self._committing)

    def _commit(self, group: _CommitGroup) -> None:
        stopped = set(group.stopped)
        try:
            with refusing_faults(self._folder), transaction(self._db):
                for change in group.changes:
                    if change.is_unfinished or change.authors & stopped or not self._apply(change):
                        stopped |= change.authors
        except Refusal as fault:
            self._loop.call_soon_threadsafe(self._failed, fault)
        else:
            self._loop.call_soon_threadsafe(self._committed, group, stopped - group.stopped)

    def _apply(self, change: _WriteSet) -> bool:
        """Run a change's writes, or undo them and return False. A fault of the storage is raised."""
        change.error = None
        self._db.execute("SAVEPOINT change")
        try:
            for write in change.writes:
                write(self._db)
        except Exception as error:
            if is_storage_fault(error):
                raise
            if not (change.may_refuse and isinstance(error, Refusal)):
                log.exception("A write has failed, and is undone")
            change.error = error
            self._db.execute("ROLLBACK TO change")
        self._db.execute("RELEASE change")
        return change.error is None

    def _committed(self, group: _CommitGroup, stopped: set[Author]) -> None:
        self.fault = None
        if self._gathering:
            self._gathering.stopped = stopped
        for callback in chain(stopped, group.callbacks):  # one that a callback adds still comes last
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
