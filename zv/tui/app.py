"""The app: wiring only. It keeps the stack of pages, the look and the terminal; a journey does the rest."""

from __future__ import annotations

import asyncio
import signal
import sys
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from rich.text import Text
from textual import events
from textual.app import App
from textual.worker import Worker, WorkerFailed

from zv.game.refusal import Refusal
from zv.store.settings import Settings, SettingsFile
from zv.tui.look import Look
from zv.tui.screens.dialog import Confirm, Notice
from zv.tui.screens.page import Page
from zv.tui.screens.waiting import Waiting
from zv.words.language import _, speak, system_language
from zv.words.refusals import explain

if TYPE_CHECKING:
    from zv.bots.thinker import Thinker
    from zv.tui.visit import Visit

T = TypeVar("T")
Journey = Callable[["ZvApp"], Awaitable[object]]
"""What the player came to do. The app ends when it does."""

_TYPE_AHEAD_SECONDS = 0.3
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b]2;\x07\x1b[23;2t"


class ZvApp(App[None], inherit_bindings=False, inherit_css=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        journey: Journey,
        folder: Path,
        settings: SettingsFile,
        *,
        language: str | None = None,
        guest: bool = False,
    ) -> None:
        super().__init__(ansi_color=True)
        self._disable_tooltips = self._disable_notifications = True  # else every page mounts two unused widgets
        self.folder = folder
        self.guest = guest
        """A browser guest runs on the host's machine, and may reach the game and nothing else."""
        self.visit: Visit | None = None
        self.quit_warning = ""
        """What the player should know before quitting, while they are at no table."""
        self.failure: Refusal | None = None
        self._journey = journey
        self._travelling: Worker[None] | None = None
        self._settings_file = settings
        self._stack_changed = asyncio.Event()
        self._thinker: Thinker | None = None
        self._quit_question: Confirm | None = None
        self._window_title = ""
        speak(language or self.settings.language or system_language())
        self.look = self._make_look()

    # Pages

    @property
    def page(self) -> Page[Any]:
        """The page in front."""
        assert isinstance(self.screen, Page)
        return self.screen

    def show(self, page: Page[Any]) -> None:
        self.push_screen(page)
        self._stack_changed.set()

    def hide(self, page: Page[Any]) -> None:
        """Remove a page, and all that lies on it."""
        while page in self.screen_stack[1:]:
            if not self.page.outcome.done():
                self.page.outcome.set_result(None)
            self.pop_screen()
        self._stack_changed.set()

    async def open(self, page: Page[T]) -> T | None:
        self.show(page)
        try:
            return await page.outcome
        finally:
            self.hide(page)

    async def open_during(self, page: Page[None], work: Coroutine[Any, Any, T]) -> T | None:
        """Do some work, and show a page if that takes a noticeable time. Closing the page gives the work up."""
        task = asyncio.create_task(work)
        try:
            await asyncio.wait([task], timeout=0.3)
            if not task.done():
                self.show(page)
                either: list[asyncio.Future[Any]] = [task, page.outcome]
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            return task.result() if task.done() else None
        finally:
            task.cancel()
            self.hide(page)

    async def in_front(self, page: Page[Any]) -> None:
        """Wait until nothing covers a page."""
        while self.screen is not page:
            self._stack_changed.clear()
            await self._stack_changed.wait()

    def banner(self, page: Page[Any]) -> str:
        """What the table has to tell a player who is looking at this page instead."""
        return self.visit.banner(page) if self.visit else ""

    async def show_help(self) -> None:
        from zv.tui.screens.help import HelpScreen

        await self.open(HelpScreen(self.page.all_keys()))

    # Settings

    @property
    def settings(self) -> Settings:
        return self._settings_file.now

    def remember(self, **changes: Any) -> None:
        trouble = self._settings_file.change(**changes)
        if changes.get("language"):
            speak(changes["language"])
        if changes.keys() & {"language", "theme", "four_colours", "ascii"}:
            self.look = self._make_look()
            self.page.redraw()
        if trouble:
            self.page.say(explain(trouble))

    def _make_look(self) -> Look:
        theme: str = self.settings.theme
        if self.no_color:
            theme = "mono"
        elif self.console.color_system in ("standard", "windows") and not self.guest:
            theme = "basic"
        unicode = "utf" in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
        return Look(theme, four_colours=self.settings.four_colours, ascii_only=self.settings.ascii or not unicode)

    @property
    def thinker(self) -> Thinker:
        if self._thinker is None:
            from zv.bots.thinker import Thinker

            self._thinker = Thinker()
        return self._thinker

    # The terminal

    def ring(self) -> None:
        if self.settings.bell:
            self.bell()

    def set_window_title(self, title: str) -> None:
        if title != self._window_title:
            self._write(("" if self._window_title else _SAVE_TITLE) + f"\x1b]2;{self.look.spell(title)}\x07")
            self._window_title = title

    def _write(self, codes: str) -> None:
        if self._driver and not self.is_headless and not self.is_web:
            self._driver.write(codes)

    # Starting and stopping

    def get_default_screen(self) -> Page[None]:
        return Waiting()

    def on_mount(self) -> None:
        for name in ("SIGHUP", "SIGTERM", "SIGINT"):
            if hasattr(signal, name) and not self.is_headless:
                with suppress(NotImplementedError):  # Windows
                    asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.stop)
        self.set_window_title("Zegen & Vloek")
        self._travelling = self.run_worker(self._travel())

    async def _travel(self) -> None:
        try:
            if self._settings_file.trouble:
                await self.open(Notice(_("Settings"), explain(self._settings_file.trouble)))
            await self._journey(self)
        except Refusal as refusal:
            self.failure = refusal
        finally:
            if self._thinker:
                self._thinker.close()
            self._write(_RESTORE_TITLE)
            self.exit()

    def stop(self) -> None:
        """End the journey, which says its goodbyes and then ends the app."""
        if self._travelling and not self._travelling.is_cancelled:
            self._travelling.cancel()

    def ask_to_quit(self) -> None:
        """Quit; but in a running game ask first, and take a second quit key as a yes."""
        warning = self.visit.leave_warning() if self.visit else self.quit_warning
        if not warning or self._quit_question in self.screen_stack:
            self.stop()
            return
        question = self._quit_question = Confirm(_("Quit?"), warning, _("Yes, quit"))
        question.outcome.add_done_callback(lambda answer: self.stop() if answer.result() else None)
        self.show(question)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        self.app_focus = True
        if self.visit:
            self.visit.attention.noticed()
        await self._settle()
        if event.key in ("ctrl+c", "ctrl+q"):
            self.ask_to_quit()
        elif self.focused:
            await super().on_event(event)
        else:
            self.page.press(event.key, event.character)

    async def _settle(self) -> None:
        """A key is meant for whatever the key before it brings up, however fast it follows."""
        deadline = monotonic() + _TYPE_AHEAD_SECONDS
        while (self.page.is_busy or not self.page.ready.is_set()) and monotonic() < deadline:
            await asyncio.sleep(0.001)

    def _fatal_error(self) -> None:
        """Report a crash without local variables, which Textual would print, passwords and all."""
        error = self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception
        self._exit_renderables.append(Text("".join(traceback.format_exception(error))))
        self._close_messages_no_wait()
