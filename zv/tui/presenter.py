"""From the feed to the screen: which page is on show, and for how long each moment stays."""

from __future__ import annotations

import asyncio
import gc
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from zv.game import events
from zv.net.messages import Update
from zv.tui.feed import Frame
from zv.tui.scene import Scene
from zv.tui.screens.page import Page
from zv.tui.screens.table import TableScreen
from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.visit import Visit

CARD_SECONDS = 0.35
TRICK_SECONDS = 1.8


class Presenter:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.app, self.feed = visit, visit.app, visit.feed
        self.page: Page[Any] | None = None
        """The lobby or the table. Other pages may lie on it."""
        self.banner = ""
        """What waits to be shown until those have closed."""

    async def run(self) -> None:
        finished = None
        while True:
            frame = await self.feed.next()
            if frame.table.stage == "lobby":
                await self._show_lobby()
            elif frame.update:
                screen = await self._show_table(frame, frame.update)
                if frame.update.view.phase == "over" or frame.table.abandoned:
                    if finished != frame.update.game:
                        finished = frame.update.game
                        await self._show_result(screen, finished, abandoned=frame.table.abandoned)
                elif frame.fresh and not self.feed.behind and _has(frame.update, events.RoundScored):
                    await self._show_result(screen, frame.update.game)

    async def _show_lobby(self) -> None:
        from zv.tui.screens.lobby import LobbyScreen

        if self.visit.table.stage == "lobby" and not isinstance(self.page, LobbyScreen):
            await self._switch_to(LobbyScreen(self.visit), _("Back to the lobby"))

    async def _show_table(self, frame: Frame, update: Update) -> TableScreen:
        """Show a frame, and stay on it for as long as it needs to be seen."""
        scene = Scene(update.view, frame.table.seats, frame.sheet)
        if not isinstance(screen := self.page, TableScreen):
            await self._switch_to(screen := TableScreen(self.visit, scene), _("The game has begun"))
        pace = frame.table.pace
        if not frame.fresh:
            screen.show(replace(screen.scene, seats=frame.table.seats))
            return screen
        taken = update.view.tricks[-1] if _has(update, events.TrickTaken) and update.view.tricks else None
        screen.show_update(update, replace(scene, taken=taken), animate=pace > 0 and not self.feed.behind)
        if taken and pace:
            await self.feed.pause(TRICK_SECONDS)
            if update.view.phase == "playing":
                screen.show(scene, animate=True)
                await self.feed.pause(0 if screen.ask else min(pace, CARD_SECONDS))
        elif _has(update, events.CardPlayed) and not screen.ask:
            await self.feed.pause(min(pace, CARD_SECONDS))
        return screen

    async def _show_result(self, screen: TableScreen, game: str, *, abandoned: bool = False) -> None:
        from zv.tui.screens.result import LiveResult

        await self._wait_for_front(_("The round is over"))
        await self.app.open(LiveResult(self.visit, screen.scene, game, abandoned=abandoned))
        # Closed pages are cycles of references, which Python would let pile up for many rounds.
        asyncio.get_running_loop().call_later(0.1, gc.collect)

    async def _switch_to(self, page: Page[Any], banner: str) -> None:
        if self.page:
            await self._wait_for_front(banner)
            self.app.hide(self.page)
        self.page = page
        self.app.show(page)
        await page.ready.wait()

    async def _wait_for_front(self, banner: str) -> None:
        """A player who is reading the help or filling in a form is told, not interrupted."""
        if self.page and self.app.screen is not self.page:
            self.banner = f"{banner}: Esc"
            self.app.page.redraw()
            await self.app.in_front(self.page)
            self.banner = ""


def _has(update: Update, kind: type[events.Event]) -> bool:
    return any(isinstance(event, kind) for event in update.events)
