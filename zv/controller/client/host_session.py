"""One person at one host: all that it has told them so far. Pages read this, and send their requests through it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic
from typing import Literal, NamedTuple, TypeVar

from zv.controller.client.feed import Feed
from zv.controller.client.host_port import OwnHost
from zv.controller.core.user import User
from zv.controller.text import table_messages
from zv.controller.text.lines import Line
from zv.controller.text.log import TableLog
from zv.game.levels import Level
from zv.game.record import Record
from zv.game.record_json import record_from_dict
from zv.game.refusal import Refusal
from zv.game.standings import Standings
from zv.game.view import Ask
from zv.net import messages as m
from zv.net.client import Client, Item, LinkBack, LinkLost, LinkQuiet
from zv.words.language import _
from zv.words.refusals import explain

M = TypeVar("M", bound=m.Message)

_GOODBYE_SECONDS = 1.5


class Destination(NamedTuple):
    table: str | None
    """None for a new one."""
    watch: bool = False


class HostSession:
    def __init__(self, user: User, client: Client, own_host: OwnHost | None = None, address: str = "") -> None:
        """`hosted` is given to the host's own user, and `address` to anyone who dialled one."""
        self.user, self.client, self.own_host, self.address = user, client, own_host, address
        self.name = ""
        self.level: Level = user.settings.level
        """Of the next bot that this person adds."""
        self.status = m.HostStatus(reached=True)
        self._link: LinkLost | LinkQuiet | None = None
        self._keeping: asyncio.Task[None] | None = None
        self.reset_room()

    def reset_room(self) -> None:
        """Before taking a place."""
        self.feed, self.log = Feed(), TableLog()
        self.tournament: m.TournamentInfo | None = None
        self.evening = Standings()
        self.record: Record | None = None
        """Of the game that ended last."""
        self.record_seat: int | None = None
        self.ratings: m.RatingChanges | None = None
        self.deadline: float | None = None
        """Of the turn clock, by `monotonic`."""
        self.next_game_at: float | None = None
        self.ended: asyncio.Future[Destination | Refusal | None] = asyncio.get_running_loop().create_future()
        """The stay at this place is over: the person goes elsewhere, is sent away, or leaves."""

    @property
    def role(self) -> Literal["alone", "host", "joiner"]:
        return "joiner" if self.own_host is None else "host" if self.own_host.entrances else "alone"

    @property
    def table(self) -> m.TableInfo | None:
        """As it is now. The display may still show an earlier moment."""
        return self.feed.latest.table if self.feed.latest else None

    @property
    def place(self) -> m.TournamentInfo | m.TableInfo | None:
        return self.tournament or self.table

    @property
    def seat(self) -> m.SeatInfo | None:
        return None if self.table is None or self.table.you is None else self.table.seats[self.table.you]

    @property
    def link_trouble(self) -> str:
        if isinstance(self._link, LinkLost):
            return table_messages.link_lost(self._link.refusal)
        return _("The host does not answer yet. What you did is sent as soon as it can be.") if self._link else ""

    def may(self, kind: type[M]) -> list[M]:
        """The requests of this kind that the host would grant now."""
        return [request for request in self.client.rights.may if isinstance(request, kind)]

    def open_ask(self, update: m.Update | None) -> Ask | None:
        """The update's question, unless the person has answered it or the table has moved on."""
        is_open = update and update.ask and self.client.is_open(update.game, update.ask.id)
        return update.ask if update and is_open and self.table and self.table.stage == "playing" else None

    def answer(self, update: m.Update, value: int | str) -> None:
        assert update.ask is not None
        self.client.move(update.game, update.ask.id, value)
        self.feed.skip_pause()
        self._changed()

    async def ask(self, request: m.Message, kind: type[M]) -> M:
        reply = await self.client.request(request)
        if not isinstance(reply, kind):
            raise Refusal("bad_host")
        return reply

    def end(self, why: Destination | Refusal | None = None) -> None:
        if not self.ended.done():
            self.ended.set_result(why)

    async def get_up(self) -> None:
        """Tell the host; but do not keep the person waiting for one that is gone."""
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_GOODBYE_SECONDS):
                await self.client.request(m.Leave())

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        """The client is closed afterwards."""

        async def listen() -> None:
            async for item in self.client:
                self._hear(item)

        listener = asyncio.create_task(listen())
        try:
            yield
        finally:
            await self.client.close()
            await listener
            if self._keeping:
                await self._keeping

    def _hear(self, item: Item) -> None:
        match item:
            case m.Update():
                self.feed.put(item)
            case m.TableInfo():
                if (before := self.table) and before.id == item.id:
                    self.log.add(partial(table_messages.changes, before, item))
                self.name, self.user.hurried = item.name, not item.pace
                self.feed.put(item)
            case m.Rights(_may, seconds):
                self.deadline = None if seconds is None else monotonic() + seconds
            case m.TournamentInfo():
                self.tournament, self.name = item, item.name
                self.next_game_at = None if item.next_in is None else monotonic() + item.next_in
            case m.EveningInfo(standings):
                self.evening = standings
            case m.RatingChanges():
                self.ratings = item
            case m.HostStatus():
                self.status = item
            case m.GameRecord():
                self._take_record(item)
            case m.Said() | m.Nudged():
                self._tell(item)
            case m.Refused(code, details):
                self.user.say(explain(Refusal(code, **details)))
            case m.Dismissed(code):
                self.end(Refusal(code))
            case LinkLost() | LinkQuiet(True):
                self._link = item
            case LinkQuiet() if isinstance(self._link, LinkQuiet):
                self._link = None
            case LinkBack():
                self._link = None
                self.log.add(lambda: [Line(_("The connection is back."), "good")])
                if self.client.can("seats"):  # such a host says the recent chat again
                    self.log.forget("chat")
        self._changed()

    def _changed(self) -> None:
        update = self.feed.latest.update if self.feed.latest and not self.ended.done() else None
        ask = self.open_ask(update)
        self.user.asked = (update.game, ask.id) if update and ask else None
        self.user.changed()

    def _tell(self, item: m.Said | m.Nudged) -> None:
        self.log.add(lambda: [table_messages.heard(item)], "chat" if isinstance(item, m.Said) else None)
        if isinstance(item, m.Nudged):
            self.user.nudges += 1
        if isinstance(item, m.Nudged) or not (item.earlier or item.name == self.name):
            for page in self.user.pages:
                page.on_chat(table_messages.heard(item))

    def _take_record(self, message: m.GameRecord) -> None:
        try:
            self.record, self.record_seat = record_from_dict(message.record), message.seat
        except Refusal as refusal:
            self._not_kept(refusal)
            return
        if message.seat is not None and not self.user.remote:
            self._keeping = asyncio.create_task(self._keep(self.record, message.seat, after=self._keeping))

    async def _keep(self, record: Record, seat: int, after: asyncio.Task[None] | None) -> None:
        def keep() -> None:
            from zv.store.games.history import History

            with History(self.user.folder) as history:
                history.keep(record, seat)

        if after:
            await after
        try:
            await asyncio.to_thread(keep)
        except Refusal as refusal:
            self._not_kept(refusal)

    def _not_kept(self, refusal: Refusal) -> None:
        self.user.say(_("The game is not in your history: {cause}").format(cause=explain(refusal)))
