"""One stay at one table: what the host has said so far, and what the player answers."""

from __future__ import annotations

import asyncio
from collections import deque
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal

from zv.game.record import Record
from zv.game.record_json import record_from_dict
from zv.game.refusal import Refusal
from zv.game.view import Ask
from zv.net import messages as m
from zv.net.client import Client, Item, LinkBack, LinkLost
from zv.tui import table_talk
from zv.tui.attention import Attention
from zv.tui.feed import Feed
from zv.tui.hosting import Invitation, Tables
from zv.tui.narration import Line
from zv.tui.presenter import Presenter
from zv.tui.screens.board import LOG_LENGTH
from zv.tui.screens.page import Page
from zv.tui.screens.table import TableScreen
from zv.words.language import _
from zv.words.plain import name_key
from zv.words.refusals import explain

if TYPE_CHECKING:
    from zv.tui.app import ZvApp

Role = Literal["alone", "host", "joiner"]

_GOODBYE_SECONDS = 1.5


class Visit:
    table: m.TableInfo
    """The table as it is now. The screen may still show an earlier moment."""

    def __init__(
        self,
        app: ZvApp,
        client: Client,
        role: Role,
        invitation: Invitation,
        tables: Tables | None = None,
        level: m.Level | None = None,
    ) -> None:
        """A client hears of other tables only until it sits down. The host's own user is given `tables` to ask."""
        self.tables = tables or (lambda: client.tables)
        self.app, self.client, self.role, self.invitation = app, client, role, invitation
        self.level = level or app.settings.level
        """Of the next bot that the owner adds."""
        self.feed = Feed()
        self.story: deque[Line] = deque(maxlen=LOG_LENGTH)
        self.attention = Attention(app)
        self.link_trouble = ""
        self.record: Record | None = None
        """Of the game that ended last."""
        self._presenter = Presenter(self)
        self._answered: tuple[str, int] | None = None
        self._ended: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    @property
    def page(self) -> Page[Any] | None:
        return self._presenter.page

    @property
    def seat(self) -> m.SeatInfo | None:
        return None if self.table.you is None else self.table.seats[self.table.you]

    @property
    def is_owner(self) -> bool:
        return self.table.you is not None and self.table.you == self.table.owner

    async def run(self) -> bool:
        """Until the player leaves. Gives whether they want another table of this host."""
        self.app.visit = self
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._presenter.run())]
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
        if self.role == "host" and (others or self.table.watchers or len(self.tables()) > 1):
            return _("You are the host, so this stops the table for everyone. It is saved: host again to go on.")
        if self.table.stage != "playing" or self.seat is None:
            return ""
        if self.role == "joiner":
            return _("The game is not over. Your seat is kept: join again to go on.")
        return _("The game is not over. It is saved, and the start menu offers to go on.")

    def open_ask(self, update: m.Update | None) -> Ask | None:
        """The update's question, unless the player has answered it or the table has moved on."""
        latest = self.feed.latest
        if update is None or update.ask is None or latest is None or latest.update is None:
            return None
        still_asked = latest.table.stage == "playing" and (latest.update.game, latest.update.ask) == (
            update.game,
            update.ask,
        )
        return update.ask if still_asked and self._answered != (update.game, update.ask.id) else None

    def answer(self, update: m.Update, value: int | str) -> None:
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
        return self._presenter.banner or (_("Your turn") if self.open_ask(self.feed.latest.update) else "")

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
        if self.app.page.shows_talk:
            self.app.page.say(*line)
        elif isinstance(self.page, TableScreen) and (isinstance(item, m.Nudged) or not self.page.log_panel.extent):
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
