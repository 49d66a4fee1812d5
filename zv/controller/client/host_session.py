"""One person at one host: all that it has told them so far. Pages read this, and send their requests through it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from zv.controller.client.chatter import Chatter
from zv.controller.client.feed import Feed
from zv.controller.client.host_port import OwnHost
from zv.controller.client.room import JoinedRoom, table_room, tournament_room
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action
from zv.controller.text import identity_news, table_messages, tournament_news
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
T = TypeVar("T")

_GOODBYE_SECONDS = 1.5


class Destination(NamedTuple):
    """Where at a host a person wants to go: to the table with this id, or with None to a new one."""

    table: str | None
    watch: bool = False


class HostSession:
    def __init__(self, user: User, client: Client, own_host: OwnHost | None = None, address: str = "") -> None:
        """`own_host` is given to the host's own user, and `address` to anyone who dialled one."""
        self.user = user
        self.client = client
        self.own_host = own_host
        self.entrances = own_host.entrances if own_host else None
        self.address = address
        self.level: Level = user.settings.level
        """The level of the next bot that this person adds."""
        self.status = m.HostStatus(reached=True)
        self.wanted_account: m.Register | m.QuickRegister | None = None
        """The request for a locked account, which is sent again once the operator hands that over."""
        self.former_accounts: set[str] = set()
        """The accounts that the person has been signed in to here. No new account can have such a name."""
        self._known_as = m.Identity()
        self._registering: asyncio.Task[None] | None = None
        self._link: LinkLost | LinkQuiet | None = None
        self._keeping: asyncio.Task[None] | None = None
        self._countdown_timer: asyncio.TimerHandle | None = None
        self.reset_room()

    def reset_room(self) -> None:
        """Forget the last table or tournament, before entering another."""
        self.feed = Feed()
        self.log = TableLog()
        self.chatter = Chatter(self.user.pages.changed)
        self.tournament: m.TournamentInfo | None = None
        self.evening = Standings()
        self.record: Record | None = None
        """The record of the game that ended last."""
        self.record_seat: int | None = None
        self.ratings: m.RatingChanges | None = None
        self.deadline: float | None = None
        """When the turn clock runs out, by `monotonic`."""
        self.next_game_at: float | None = None
        self.ended: asyncio.Future[Destination | Refusal | None] = asyncio.get_running_loop().create_future()
        """It is done when the person goes elsewhere, is sent away, or leaves."""

    @property
    def role(self) -> Literal["alone", "host", "joiner"]:
        return "joiner" if self.own_host is None else "host" if self.entrances else "alone"

    @property
    def identity(self) -> m.Identity:
        """Who the person is here, as the host says. Pages have no other source for a name or an account."""
        return self.client.identity

    @property
    def name(self) -> str:
        return self.identity.name or ""

    @property
    def table(self) -> m.TableInfo | None:
        """The table as it is now. The display may still show an earlier moment."""
        return self.feed.latest.table if self.feed.latest else None

    @property
    def room_id(self) -> str | None:
        info = self.tournament or self.table
        return info.id if info else None

    @property
    def room(self) -> JoinedRoom:
        """The person's tournament, or else their table. Ask only while there is a `room_id`."""
        if self.tournament:
            return tournament_room(self.tournament)
        assert self.table is not None
        return table_room(self.table, self.evening)

    @property
    def seat(self) -> m.SeatInfo | None:
        return None if self.table is None or self.table.you is None else self.table.seats[self.table.you]

    @property
    def is_playing(self) -> bool:
        return self.table is not None and self.table.you is not None and self.table.stage == "playing"

    @property
    def link_trouble(self) -> tuple[Line, ...]:
        """A warning while the link to the host is lost or silent; else nothing."""
        if isinstance(self._link, LinkLost):
            return (Line(table_messages.link_lost(self._link.refusal), "warning"),)
        silent = _("The host does not answer yet. What you did is sent as soon as it can be.")
        return (Line(silent, "warning"),) if self._link else ()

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

    async def query(self, request: m.Message, kind: type[M]) -> M:
        reply = await self.client.request(request)
        if not isinstance(reply, kind):
            raise Refusal("bad_host")
        return reply

    async def fetch_record(self, game: str) -> Record:
        return record_from_dict((await self.query(m.AskRecord(game), m.GameRecord)).record)

    async def until_in_room(self) -> None:
        """Wait until the host has described the room that was just entered, or has sent the person away."""
        await self.user.pages.until(lambda: self.room_id is not None or self.ended.done())

    def end(self, why: Destination | Refusal | None = None) -> None:
        if not self.ended.done():
            self.ended.set_result(why)

    async def get_up(self) -> None:
        """Tell the host that the person leaves, but do not keep them waiting for a host that is gone."""
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_GOODBYE_SECONDS):
                await self.client.request(m.Leave())

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        """Take in what the host says, and close the client afterwards."""

        async def listen() -> None:
            try:
                async for item in self.client:
                    self._hear(item)
            finally:
                if self._countdown_timer:
                    self._countdown_timer.cancel()

        listener = asyncio.create_task(listen())
        name_before = self.user.name_at_host
        self.user.name_at_host = lambda: self.name
        try:
            yield
        finally:
            self.user.name_at_host = name_before
            await self.client.close()
            await listener
            await asyncio.gather(*filter(None, (self._keeping, self._registering)))

    def _hear(self, item: Item) -> None:
        match item:
            case m.Update():
                self.feed.put(item)
                if item.taken_back is not None and self.table and not self.table.practice:
                    self._announce([table_messages.vote_carried(self.table, item.taken_back)])
            case m.TableInfo():
                if (before := self.table) and before.id == item.id:
                    self.log.add(partial(table_messages.table_changes, before, item))
                    self._tell_of_changed_game(before, item)
                    is_taken_back = self.feed.ends_in_take_back
                    self._announce(table_messages.confirmations(before, item, is_taken_back=is_taken_back))
                self.user.game.hurried = not item.pace
                self.feed.put(item)
            case m.Rights(_may, seconds):
                self.deadline = None if seconds is None else monotonic() + seconds
            case m.TournamentInfo():
                if self.tournament:
                    self._tell_of_changed_game(self.tournament, item)
                if self.tournament and self.is_playing:
                    self._tell_of_break(self.tournament, item)
                if self.tournament and item.name in set(item.waiting) - set(self.tournament.waiting):
                    self._announce([Line(_("You have asked the organiser to let you in."), "good")])
                self.tournament = item
                self._drop_game_that_ended_unseen(item)
                self.next_game_at = None if item.next_in is None else monotonic() + item.next_in
            case m.Identity():
                self._take_identity(item)
            case m.EveningInfo(standings):
                self.evening = standings
            case m.RatingChanges():
                self.ratings = item
            case m.HostStatus():
                self._take_status(item)
            case m.HandedOver() if self.wanted_account:
                self._registering = asyncio.create_task(self._register_again(self.wanted_account))
            case m.GameRecord():
                self._take_record(item)
            case m.Said() | m.Nudged():
                self._tell(item)
            case m.Refused(code, details):
                self.user.pages.say(explain(Refusal(code, **details)))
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
        self.user.game.asked = (update.game, ask.id) if update and ask else None
        self.user.pages.changed()
        self._count_down()

    def _count_down(self) -> None:
        """Have the pages shown afresh each second while a sentence counts down. Otherwise nothing wakes up."""
        if not self._countdown_timer and (self.next_game_at or (self.deadline and self.user.game.asked)):
            self._countdown_timer = asyncio.get_running_loop().call_later(1, self._count_a_second)

    def _count_a_second(self) -> None:
        self._countdown_timer = None
        self.user.pages.changed()
        self._count_down()

    def _tell(self, item: m.Said | m.Nudged) -> None:
        self.log.add(lambda: [table_messages.chat_line(item)], "chat" if isinstance(item, m.Said) else None)
        if isinstance(item, m.Nudged):
            self.user.game.nudges += 1
        elif not item.earlier:
            self.chatter.hear(item, is_own=item.name == self.name)
        if isinstance(item, m.Nudged) or not (item.earlier or item.name == self.name):
            self._announce([table_messages.chat_line(item)])

    def _drop_game_that_ended_unseen(self, info: m.TournamentInfo) -> None:
        """Someone who was away may come back to a tournament that has closed their table. It says no more of that."""
        table = self.table
        if (
            table
            and table.stage == "playing"
            and (info.stage == "over" or all(one.id != table.id for one in info.tables))
        ):
            self.feed.put(replace(table, stage="lobby"))

    def _tell_of_changed_game(self, before: table_messages.RoomInfo, after: table_messages.RoomInfo) -> None:
        news = partial(table_messages.game_changes, before, after)
        self.log.add(news)
        if not self.may(m.Lock):  # whoever may change it has just done so
            self._announce(news())

    def _tell_of_break(self, before: m.TournamentInfo, after: m.TournamentInfo) -> None:
        self.log.add(partial(tournament_news.break_changes, before, after))
        self._announce(tournament_news.break_changes(before, after))

    def _announce(self, lines: Iterable[Line]) -> None:
        """Tell the table's page, which shows it also while another lies on it."""
        for line in lines:
            for page in self.user.pages:
                page.on_news(line)

    def _take_identity(self, after: m.Identity) -> None:
        """Tell someone in a room what has changed. A lobby shows the conflicts all the time, so they are no news."""
        before = self._known_as
        self._known_as = after
        if after.account:
            self.former_accounts.add(after.account)
        if self.room_id:
            if self.room.info.stage == "lobby":
                after = replace(after, conflicts=())
            news = partial(identity_news.changes, before, after)
            self.log.add(news)
            self._announce(news())

    def _take_status(self, status: m.HostStatus) -> None:
        """Tell the host's own user of what has newly come to wait for them in the menu."""
        news = partial(table_messages.operator_news, self.status, status)
        self.status = status
        self.log.add(news)
        for line in news():
            self.user.pages.say(line.text, line.kind)

    async def _register_again(self, request: m.Register | m.QuickRegister) -> None:
        self.wanted_account = None
        try:
            await self.client.request(request)
        except Refusal as refusal:
            self.user.pages.say(explain(refusal))
        else:
            self.user.pages.say(_("You are signed in as {name}.").format(name=self.client.account), "good")

    def _take_record(self, message: m.GameRecord) -> None:
        try:
            self.record = record_from_dict(message.record)
            self.record_seat = message.seat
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
        self.user.pages.say(_("The game is not in your history: {cause}").format(cause=explain(refusal)))


def request(session: HostSession, id: str, label: str, message: m.Message, **details: Any) -> Action:
    """An action that sends a request to the host."""
    return Action(id, label, partial(session.client.request, message), **details)


def menu_request(session: HostSession, id: str, label: str, message: m.Message, **details: Any) -> Action:
    """A row of a menu that sends a request, and closes the menu once the host has granted it."""
    return request(session, id, label, message, closes_menu=True, **details)


class SessionPage(Page[T]):
    """A page that works with a host."""

    def __init__(self, session: HostSession) -> None:
        super().__init__(session.user)
        self.session = session
