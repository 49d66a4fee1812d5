"""The one person whom a controller serves: their settings, their things, and the pages that they have open."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Callable, Coroutine, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from zv.controller.display.display import Action, Display
from zv.controller.text.lines import Line, LineKind
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.store.profile.settings import Settings
from zv.words.language import system_language
from zv.words.refusals import explain

if TYPE_CHECKING:
    from zv.bots.pool.thinker import Thinker

T = TypeVar("T")

NOTICE_SECONDS = 8.0
_PAGE_IDS = itertools.count(1)


class SettingsStore(Protocol):
    now: Settings
    trouble: Refusal | None

    def change(self, **changes: object) -> Refusal | None: ...


class Page(Generic[T]):
    """Says what to show. `await user.open(page)` gives what it was closed with."""

    def __init__(self, user: User) -> None:
        self.user = user
        self.id = next(_PAGE_IDS)
        self.outcome: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.notice: Line | None = None
        self.work: asyncio.Task[Any] | None = None
        """An action of this page that takes time. Meanwhile the page takes no other."""

    def show(self) -> Display:
        raise NotImplementedError

    def more(self) -> Iterable[Action]:
        """What else can be done from here, by someone who asks for it by name."""
        return ()

    async def run(self) -> None:
        """What the page does by itself while it is open. A refusal closes it, and is raised by `open`."""

    def banner(self) -> str:
        """What this page has to tell while another lies on it."""
        return ""

    def on_chat(self, line: Line) -> None:
        """Something was said at the table."""

    def quit_warning(self) -> str:
        return ""

    def rules(self) -> Rules | None:
        """The rules that the help should explain."""
        return None

    def close(self, outcome: T | None = None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)
        self.user.remove(self)

    def say(self, text: str, kind: LineKind = "warning", *, stays: bool = False) -> None:
        notice = self.notice = Line(text, kind)
        if not stays:
            asyncio.get_running_loop().call_later(NOTICE_SECONDS, self._drop, notice)
        self.user.changed()

    def refuse(self, refusal: Refusal) -> None:
        self.say(explain(refusal))

    def _drop(self, notice: Line) -> None:
        if self.notice is notice:
            self.notice = None
            self.user.changed()


class User:
    """`remote` names someone whose device is not this machine. They get none of its files, and type no password."""

    def __init__(
        self,
        folder: Path,
        settings: SettingsStore,
        *,
        language: str | None = None,
        remote: str = "",
        thinker: Thinker | None = None,
    ) -> None:
        self.folder, self.store, self.remote = folder, settings, remote
        self.language = language or settings.now.language or system_language()
        self.pages: list[Page[Any]] = []
        self.quit_warning = ""
        """What to know before quitting, where no page has anything to say."""
        self.asked: object = None
        """The question that a table waits for this person to answer."""
        self.nudges = 0
        self.hurried = False
        """The table's pace is 0, so nothing is guarded or animated."""
        self.on_change: Callable[[], object] = lambda: None
        self.quit: Callable[[], object] = lambda: None
        """The controller fills in these two."""
        self._change = asyncio.Event()
        self._thinker, self._own_thinker = thinker, thinker is None

    @property
    def settings(self) -> Settings:
        return self.store.now

    def remember(self, **changes: Any) -> None:
        trouble = self.store.change(**changes)
        self.language = changes.get("language") or self.language
        if trouble:
            self.say(explain(trouble))
        self.changed()

    @property
    def thinker(self) -> Thinker:
        if self._thinker is None:
            from zv.bots.pool.thinker import Thinker

            self._thinker = Thinker()
        return self._thinker

    def stop_thinking(self) -> None:
        if self._thinker and self._own_thinker:
            self._thinker.close()

    def changed(self) -> None:
        self._change.set()
        self._change.clear()
        self.on_change()

    async def next_change(self) -> None:
        await self._change.wait()

    def say(self, text: str, kind: LineKind = "warning") -> None:
        """On the page in front."""
        if self.pages:
            self.pages[-1].say(text, kind)

    async def open(self, page: Page[T]) -> T | None:
        self.pages.append(page)
        self.changed()
        running = asyncio.create_task(page.run())
        try:
            either: list[asyncio.Future[Any]] = [running, page.outcome]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            return await page.outcome
        finally:
            running.cancel()
            self.remove(page)
            await asyncio.wait([running])
            self.changed()  # the opener goes on from here, and may show something else

    async def open_during(self, page: Page[None], work: Coroutine[Any, Any, T]) -> T | None:
        """Do some work, and show a page if that takes a noticeable time. Closing the page gives the work up."""
        tasks: list[asyncio.Task[Any]] = [task := asyncio.create_task(work)]
        try:
            await asyncio.wait(tasks, timeout=0.3)
            if not task.done():
                tasks.append(asyncio.create_task(self.open(page)))
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return task.result() if task.done() else None
        finally:
            for one in tasks:
                one.cancel()
            self.remove(page)

    def remove(self, page: Page[Any]) -> None:
        """Take a page away, and all that lies on it."""
        while page in self.pages:
            gone = self.pages.pop()
            if not gone.outcome.done():
                gone.outcome.set_result(None)
            self.changed()
