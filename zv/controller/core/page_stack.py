"""The pages that one person has open, and the signal that what they show has changed."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Protocol, TypeVar

from zv.controller.text.lines import LineKind

T = TypeVar("T")

_NOTICEABLE_SECONDS = 0.3


class Openable(Protocol[T]):
    """What the stack needs of a `Page`. That class cannot be imported here, since a page knows its stack."""

    outcome: asyncio.Future[T | None]
    work: asyncio.Task[Any] | None

    async def run(self) -> None: ...


class PageStack(list[Any]):
    """The open pages. The one in front is the last."""

    def __init__(self) -> None:
        self.on_change: Callable[[], object] = lambda: None
        self._change = asyncio.Event()
        self._opened_or_closed = asyncio.Event()

    def changed(self) -> None:
        """Have the pages shown afresh, and wake whoever waits for a change."""
        self._change.set()
        self._change.clear()
        self.on_change()

    async def next_change(self) -> None:
        await self._change.wait()

    async def next_opening_or_closing(self) -> None:
        await self._opened_or_closed.wait()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.next_change()

    def say(self, text: str, kind: LineKind = "warning") -> None:
        """Show a notice on the page in front."""
        if self:
            self[-1].say(text, kind)

    async def open(self, page: Openable[T]) -> T | None:
        """Put a page in front, wait until it closes, and return its outcome."""
        self.append(page)
        self._note_opening_or_closing()
        running = asyncio.create_task(page.run())
        try:
            either: list[asyncio.Future[Any]] = [running, page.outcome]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            return await page.outcome
        finally:
            running.cancel()
            self.close(page)
            await asyncio.wait([running])
            self.changed()  # the opener goes on from here, and may show something else

    async def open_during(self, page: Openable[None], work: Coroutine[Any, Any, T]) -> T | None:
        """Do some work, and show a page if that takes a noticeable time. Closing the page gives the work up."""
        tasks: list[asyncio.Task[Any]] = [task := asyncio.create_task(work)]
        try:
            await asyncio.wait(tasks, timeout=_NOTICEABLE_SECONDS)
            if not task.done():
                tasks.append(asyncio.create_task(self.open(page)))
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return task.result() if task.done() else None
        finally:
            for one in tasks:
                one.cancel()
            self.close(page)

    def close(self, page: Openable[Any]) -> None:
        """Take a page away, and all pages that lie on it."""
        if page in self:
            self.uncover(page)
            self._remove_front()

    def uncover(self, page: Openable[Any]) -> None:
        """Take away all pages that lie on this one. What they were doing stops, so that it opens no more pages."""
        while self[-1] is not page:
            if (work := self[-1].work) and work is not asyncio.current_task():
                work.cancel()
            self._remove_front()

    def _remove_front(self) -> None:
        gone = self.pop()
        if not gone.outcome.done():
            gone.outcome.set_result(None)
        self._note_opening_or_closing()

    def _note_opening_or_closing(self) -> None:
        self._opened_or_closed.set()
        self._opened_or_closed.clear()
        self.changed()
