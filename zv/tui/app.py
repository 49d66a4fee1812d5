"""The app. It keeps a screen for each of the controller's pages, and alerts a player who has looked away."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

from textual import events
from textual.binding import Binding
from textual.screen import Screen

from zv.controller.core.controller import Controller, MainFlow, Status
from zv.controller.core.user import User
from zv.controller.display.display import Display
from zv.game.refusal import Refusal
from zv.tui.guard import Guard
from zv.tui.look import Look
from zv.tui.private import PatchedApp
from zv.tui.screens.base import Blank, DisplayScreen
from zv.tui.terminal import stop_at_signals
from zv.words.language import _, speak

PATIENCE = 8.0
"""Not every terminal says whether it has the focus, so the bell also rings after this long without a key."""
TYPE_AHEAD_SECONDS = 0.3
_LIE_OVER = ("dialog", "chat")
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b]2;\x07\x1b[23;2t"


class ZvApp(PatchedApp, inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("style.tcss")
    ENABLE_COMMAND_PALETTE = False  # `action_palette` opens it, with our actions alone
    BINDINGS = [
        Binding("ctrl+c,super+c", "copy_or_quit", priority=True),
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+p", "palette", priority=True),
    ]

    def __init__(self, user: User, flow: MainFlow) -> None:
        super().__init__()
        self.controller = Controller(user, flow, self._changed)
        self.guard = Guard()
        self.failure: Refusal | None = None
        self.window_title = ""
        self._look_settings: object = None
        self._moment: object = None
        self._asked = ""
        self._nudges = 0
        self._reminder: asyncio.TimerHandle | None = None
        self._follow_settings(self.controller.status)

    def get_default_screen(self) -> Blank:
        return Blank()

    def on_load(self) -> None:
        """From Python 3.12 on, Textual makes a new task run at once. zv expects it to wait for the next turn."""
        asyncio.get_running_loop().set_task_factory(None)

    def on_mount(self) -> None:
        if not self.is_headless:
            stop_at_signals(self.controller.stop)
        self.write_codes(_SAVE_TITLE)
        self.run_worker(self._run())

    async def _run(self) -> None:
        try:
            await self.controller.run()
        except Refusal as refusal:
            self.failure = refusal
        finally:
            self.write_codes(_RESTORE_TITLE)
            self.exit()

    # Following the controller

    def _changed(self) -> None:
        self.call_later(self.follow)
        self.call_later(self._alert_the_player)

    def follow(self) -> None:
        """Bring the screens in line with the controller."""
        if self.return_code is not None:
            return
        self._follow_settings(self.controller.status)
        pages, display = self.controller.page_ids, self.controller.display
        screens = [screen for screen in self.screen_stack if isinstance(screen, DisplayScreen)]
        if (moment := (display.moment, display.call and display.call.about)) != self._moment:
            self._moment = moment
            self.guard.something_new()
        if screens and screens[-1] is not self.screen:  # the palette is open
            if screens[-1].shown.page == display.page:
                self._follow_behind(screens, display, [self.screen])
                return
            self.pop_screen()
        while screens and (screens[-1].page not in pages or screens[-1].must_make_way(display)):
            self.pop_screen()
            screens.pop()
        if not pages:
            return
        if screens and screens[-1].can_show(display):
            screens[-1].show(display)
        else:
            screens.append(self._screen_for(display, screens[-1] if screens else None))
            self.push_screen(screens[-1])
        if display.where in _LIE_OVER:
            self._follow_behind(screens, display, [])

    def _follow_behind(self, screens: list[DisplayScreen], front: Display, above: list[Screen[Any]]) -> None:
        """Keep what shows behind dialogs and the palette current. If it needs another screen, they stay as they are."""
        for screen in reversed(screens):
            display = front if screen is screens[-1] else self.controller.display_of(screen.page)
            if not screen.can_show(display):
                self._switch_below(above, self._screen_for(display, None))
                return
            if screen is screens[-1] or display.where not in _LIE_OVER:
                screen.show(display)
            if display.where not in _LIE_OVER:
                return
            above = [screen, *above]

    def _switch_below(self, above: list[Screen[Any]], screen: DisplayScreen) -> None:
        """A screen that is popped and pushed in one go is kept, with its focus and what was typed."""
        for _one in range(len(above) + 1):
            self.pop_screen()
        for one in (screen, *above):
            self.push_screen(one)

    def _screen_for(self, display: Display, below: DisplayScreen | None) -> DisplayScreen:
        """Each kind is imported when it is first needed, which keeps the start quick."""
        if display.where in DisplayScreen.AT_A_TABLE:
            from zv.tui.screens.table import TableScreen

            return TableScreen(self.controller, self.guard, display)
        if display.where == "chat":
            from zv.tui.screens.chat import ChatScreen

            return ChatScreen(self.controller, self.guard, display)
        from zv.tui.screens.page import DialogScreen, PageScreen

        if display.where == "dialog":
            return DialogScreen(self.controller, self.guard, display)
        return PageScreen(self.controller, self.guard, display, below.hints() if below else ())

    def _follow_settings(self, status: Status) -> None:
        settings = status.settings
        look_settings = (status.language, settings.theme, settings.four_colours, settings.ascii)
        if look_settings == self._look_settings:
            return
        self._look_settings = look_settings
        speak(status.language)
        colours = self.console.color_system
        theme = "mono" if self.no_color else "basic" if colours in ("standard", "windows") else settings.theme
        unicode = self.is_headless or "utf" in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
        ascii_only = settings.ascii or not unicode
        self.set_look(
            Look(theme, few_colours=colours == "256", four_colours=settings.four_colours, ascii_only=ascii_only)
        )

    def _alert_the_player(self) -> None:
        """Set the window's title, and ring the bell: at every nudge, and at most once for each question."""
        if self.return_code is not None:
            return
        status = self.controller.status
        title = f"► {_('Your turn')} · Zegen & Vloek" if status.asked else "Zegen & Vloek"
        if title != self.window_title:
            self.window_title = title
            self.write_codes(f"\x1b]2;{self.look.spell(title)}\x07")
        if status.nudges != self._nudges:
            self._nudges = status.nudges
            self._ring()
        if (asked := self.controller.waited_for) != self._asked:
            self._asked = asked
            self._cancel_reminder()
            if asked:
                self._reminder = asyncio.get_running_loop().call_later(PATIENCE if self.app_focus else 0, self._ring)

    def _ring(self) -> None:
        if self.controller.status.settings.bell:
            self.bell()

    def _cancel_reminder(self) -> None:
        if self._reminder:
            self._reminder.cancel()

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.MouseDown) or event.is_forwarded:
            await super().on_event(event)
            return
        self._cancel_reminder()
        self.guard.pressed(event.key if isinstance(event, events.Key) else "")
        await self._catch_up()
        screen = self.screen
        if isinstance(event, events.Key) and isinstance(screen, DisplayScreen) and screen.take_character(event):
            self.app_focus = True
        else:
            await super().on_event(event)
        self.follow()
        if screen is self.screen and isinstance(screen, DisplayScreen) and screen.is_ready:
            self.paint_now()  # before the host and its bots get their turn

    async def _catch_up(self) -> None:
        """Wait for what the previous key brings up, since this key is meant for that, however fast it follows."""
        deadline = monotonic() + TYPE_AHEAD_SECONDS
        while monotonic() < deadline:
            self.follow()
            screen = self.screen
            if not self.controller.busy and (not isinstance(screen, DisplayScreen) or screen.is_ready):
                if self.focused and self.focused.check_consume_key("a", "a"):  # letters may still be on their way
                    typed = asyncio.Event()
                    with suppress(TimeoutError):
                        self.focused.call_later(typed.set)
                        await asyncio.wait_for(typed.wait(), TYPE_AHEAD_SECONDS)
                return
            await asyncio.sleep(0.001)

    async def action_quit(self) -> None:
        if len(self.screen_stack) > 1 and not isinstance(self.screen, DisplayScreen):
            await self.pop_screen()
        self.controller.quit()

    async def action_copy_or_quit(self) -> None:
        text = self.screen.text_to_copy() if isinstance(self.screen, DisplayScreen) else None
        if text is None:
            await self.action_quit()
        elif text:
            self.copy_to_clipboard(text)
            self.controller.say(_("Copied. Ctrl+Q quits."), "good")
        else:
            self.controller.say(_("Nothing to copy. Ctrl+Q quits."), "quiet")

    def action_palette(self) -> None:
        from zv.tui.palette import Palette

        if isinstance(self.screen, DisplayScreen):
            self.push_screen(Palette())
