"""One stay at one table: it listens to the client, and keeps the right screen showing the right moment."""

from __future__ import annotations

import asyncio
import gc
from collections import deque
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace

from zv.game import events
from zv.game.record import Record
from zv.game.record_json import record_from_dict
from zv.game.refusal import Refusal
from zv.game.view import Ask
from zv.net import messages as m
from zv.net.client import Client, Item, LinkBack, LinkLost
from zv.net.messages import Update
from zv.tui import table_talk
from zv.tui.attention import Attention
from zv.tui.feed import Feed, Frame
from zv.tui.hosting import Invitation
from zv.tui.narration import Line
from zv.tui.scene import Scene
from zv.tui.screens.board import LOG_LENGTH
from zv.tui.screens.page import Page
from zv.tui.screens.table import TableScreen
from zv.words.language import _
from zv.words.plain import name_key
from zv.words.refusals import explain

if TYPE_CHECKING:
    from zv.tui.app import ZvApp

Role = Literal["alone", "host", "joiner"]

CARD_SECONDS = 0.35
TRICK_SECONDS = 1.8
_GOODBYE_SECONDS = 1.5


class Visit:
    table: m.TableInfo
    """The table as it is now. The screen may still show an earlier moment."""

    def __init__(self, app: ZvApp, client: Client, role: Role, invitation: Invitation) -> None:
        self.app, self.client, self.role, self.invitation = app, client, role, invitation
        self.feed = Feed()
        self.story: deque[Line] = deque(maxlen=LOG_LENGTH)
        self.attention = Attention(app)
        self.link_trouble = ""
        self.record: Record | None = None
        """Of the game that ended last."""
        self.page: Page[Any] | None = None
        self._answered: tuple[str, int] | None = None
        self._waiting_banner = ""
        self._ended: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    @property
    def seat(self) -> m.SeatInfo | None:
        return None if self.table.you is None else self.table.seats[self.table.you]

    @property
    def is_owner(self) -> bool:
        return self.table.you is not None and self.table.you == self.table.owner

    async def run(self) -> bool:
        """Until the player leaves. Gives whether they want another table of this host."""
        self.app.visit = self
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._present())]
        endings: list[asyncio.Future[Any]] = [self._ended, *tasks]
        try:
            done, _pending = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            return bool(done.pop().result())
        finally:
            tasks[1].cancel()
            self.app.visit = None
            self.attention.want(None)
            await self._say_goodbye()
            tasks[0].cancel()
            if self.page:
                self.app.hide(self.page)

    def leave(self, *, to_other_table: bool = False) -> None:
        if not self._ended.done():
            self._ended.set_result(to_other_table)

    def leave_warning(self) -> str:
        """What the player should know before leaving; nothing if it harms nobody."""
        if self.feed.latest is None:
            return ""
        others = [seat for seat in self.table.seats if not seat.level and seat.presence == "here" and seat != self.seat]
        if self.role == "host" and (others or self.table.watchers or len(self.client.tables) > 1):
            return _("You are the host, so this stops the table for everyone. It is saved: host again to go on.")
        if self.table.stage != "playing" or self.seat is None:
            return ""
        if self.role == "joiner":
            return _("The game is not over. Your seat is kept: join again to go on.")
        return _("The game is not over. It is saved, and the start menu offers to go on.")

    def open_ask(self, update: Update | None) -> Ask | None:
        """The update's question, unless the player has answered it or the table has moved on."""
        latest = self.feed.latest
        if update is None or update.ask is None or latest is None or latest.update is None:
            return None
        still_asked = latest.table.stage == "playing" and (latest.update.game, latest.update.ask) == (
            update.game,
            update.ask,
        )
        return update.ask if still_asked and self._answered != (update.game, update.ask.id) else None

    def answer(self, update: Update, value: int | str) -> None:
        assert update.ask is not None
        self._answered = (update.game, update.ask.id)
        self.client.move(update.game, update.ask.id, value)
        self.attention.want(None)
        self.feed.hurry()

    def banner(self, page: Page[Any]) -> str:
        if self.link_trouble:
            return _("No connection")
        if page is self.page or self.feed.latest is None:
            return ""
        return self._waiting_banner or (_("Your turn") if self.open_ask(self.feed.latest.update) else "")

    # From the client

    async def _listen(self) -> None:
        async for item in self.client:
            if isinstance(item, m.GameRecord):
                await self._keep(item)
            elif self.app.visit is self:
                self._hear(item)

    def _hear(self, item: Item) -> None:
        match item:
            case m.Update():
                self.feed.put(item)
                ask = self.open_ask(item)
                self.attention.want(ask and (item.game, ask.id))
                if self.app.screen is self.page and isinstance(self.page, TableScreen):
                    self.page.check_ask()
                    return
            case m.TableInfo():
                if self.feed.latest is None:
                    self._claim_own_seat(item)
                else:
                    self.story.extend(table_talk.changes(self.table, item))
                    if item.clock != self.table.clock:
                        self.attention.since = monotonic()
                self.table = item
                self.feed.put(item)
            case m.Said() | m.Nudged():
                self._tell(item)
            case m.Refused(code, details):
                self._answered = None
                self.app.page.say(explain(Refusal(code, **details)))
            case m.Dismissed(code):
                raise Refusal(code)
            case LinkLost(cause):
                self.link_trouble = table_talk.link_lost(cause)
            case LinkBack():
                self.link_trouble = ""
                self.story.append(Line(_("The connection is back."), "good"))
        self.app.page.table_changed()

    def _claim_own_seat(self, table: m.TableInfo) -> None:
        """A watcher with the name of an absent player is that player on another machine, if the owner agrees."""
        for number, seat in enumerate(table.seats):
            if table.you is None and seat.presence != "here" and name_key(seat.name) == name_key(table.name):
                self.client.send(m.Claim(number))

    def _tell(self, item: m.Said | m.Nudged) -> None:
        line = table_talk.heard(item)
        self.story.append(line)
        if isinstance(item, m.Nudged):
            self.app.ring()
        if isinstance(self.page, TableScreen) and (isinstance(item, m.Nudged) or not self.page.log_panel.extent):
            self.page.say(*line)

    async def _keep(self, message: m.GameRecord) -> None:
        from zv.store.history import History

        def keep(record: Record) -> None:
            with History(self.app.folder) as history:
                history.keep(record, message.seat)

        try:
            self.record = record_from_dict(message.record)
            self.app.page.redraw()
            if message.seat is not None and not self.app.guest:
                await asyncio.to_thread(keep, self.record)
        except Refusal as refusal:
            self.app.page.say(_("The game is not in your history: {cause}").format(cause=explain(refusal)))

    async def _say_goodbye(self) -> None:
        """A host's user leaves only a table that is done with: any other is stored as it stands, to be resumed."""
        if self.feed.latest is None:
            return
        company = any(not seat.level and seat != self.seat for seat in self.table.seats)
        done_with = self.table.stage == "over" or (self.table.stage == "lobby" and not company)
        if self.role == "joiner" or done_with or (self._ended.done() and self._ended.result()):
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(_GOODBYE_SECONDS):
                    await self.client.request(m.Leave())

    # To the screen

    async def _present(self) -> None:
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
                        await self._show_result(screen)
                elif frame.fresh and not self.feed.behind and _has(frame.update, events.RoundScored):
                    await self._show_result(screen)

    async def _show_lobby(self) -> None:
        from zv.tui.screens.lobby import LobbyScreen

        if self.table.stage == "lobby" and not isinstance(self.page, LobbyScreen):
            await self._switch_to(LobbyScreen(self), _("Back to the lobby"))

    async def _show_table(self, frame: Frame, update: Update) -> TableScreen:
        """Show a frame, and stay on it for as long as it needs to be seen."""
        scene = Scene(update.view, frame.table.seats, frame.sheet)
        if not isinstance(screen := self.page, TableScreen):
            await self._switch_to(screen := TableScreen(self, scene), _("The game has begun"))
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

    async def _show_result(self, screen: TableScreen) -> None:
        from zv.tui.screens.result import LiveResult

        await self._wait_for_front(_("The round is over"))
        await self.app.open(LiveResult(self, screen.scene))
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
            self._waiting_banner = f"{banner}: Esc"
            self.app.page.redraw()
            await self.app.in_front(self.page)
            self._waiting_banner = ""


def _has(update: Update, kind: type[events.Event]) -> bool:
    return any(isinstance(event, kind) for event in update.events)
