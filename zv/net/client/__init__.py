"""A player's connection to a host. After a lost link it finds its way back to the same seat by itself.

`Client` ties four parts together: `reconnect`, `login`, `seat` and `moves`.
"""

import asyncio
import hashlib
from typing import Self

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.client.items import Item, ItemQueue, LinkBack, LinkLost, LinkQuiet
from zv.net.client.login import Login
from zv.net.client.moves import MoveTracker
from zv.net.client.reconnect import Reconnector, Relocate, relocator
from zv.net.client.seat import SeatHolder
from zv.net.client.token_store import TokenStore
from zv.net.conversation import Conversation
from zv.net.link import MEMORY, Dial
from zv.net.older import GuessedRights, guessed_identity

__all__ = ["Client", "Item", "LinkBack", "LinkLost", "LinkQuiet", "relocator"]

_MOST_UNREAD = 20_000
_SEAT_IS_LOST = ("no_table", "seat_gone", "name_taken", "too_many_watchers")


class Client:
    """Iterate over it for all that the host says, except the replies to `request`.

    With a `secret`, such as a cookie, all its tokens follow from that, and it needs no other memory.
    """

    def __init__(
        self, dial: Dial, store: TokenStore, *, relocate: Relocate | None = None, address: str = "", secret: str = ""
    ) -> None:
        self.welcome = m.Welcome(m.PROTOCOL, "", "")
        self.tables: tuple[m.TableSummary, ...] = ()
        self.rights = m.Rights()
        self.wanted_name = ""
        """The name to sit or watch under as a guest. To show who the player is, use `identity`."""
        self._identity = self._heard_identity = m.Identity()
        self._store = store
        self._address = address
        self._secret = secret
        self._reconnector = Reconnector(dial, relocate)
        self._moves = MoveTracker()
        self._items = ItemQueue()
        self._guessed = GuessedRights()
        self._follows_tables = False
        self._in_lesson = False
        self._talk: Conversation | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._set_host("")

    @property
    def identity(self) -> m.Identity:
        """Who the player is, as the host last said. Each change also comes as an item."""
        return self._identity if self._identity.name else replace(self._identity, name=self.wanted_name)

    @property
    def account(self) -> str | None:
        return self._identity.account

    @property
    def is_bound_to_account(self) -> bool:
        """Whether the player goes by their account's name, whatever other name they ask for."""
        return self.account is not None and self._login.is_for_any_name

    @property
    def known(self) -> bool:
        """Whether this machine has trusted this host with a password before, or the host runs in this process."""
        return bool(self._talk and self._talk.link.peer == MEMORY) or self._store.knows(self.fingerprint)

    def can(self, feature: str) -> bool:
        """Whether the host has this one of `FEATURES`."""
        return feature in self.welcome.can

    async def connect(self) -> m.Welcome:
        talk = Conversation(await self._reconnector.dial(), self._hear, self._on_quiet)
        self._set_host(talk.link.fingerprint)
        try:
            await talk.greet()
            if not self.welcome.closed:
                await self._login.sign_in_with(self._login.saved_token(), talk.request)
        except BaseException:
            await talk.close()
            raise
        self._talk = talk
        self._update_identity()
        self._repeat_wishes()
        self._keeper = asyncio.create_task(self._stay_connected(talk))
        return self.welcome

    async def enter(self, password: str) -> None:
        """Give a closed host its password."""
        await self.request(m.Enter(password))
        await self._login.sign_in_with(self._login.saved_token(), self._live().request)
        self._update_identity()

    async def sit(self, name: str, table: str | None = None, *, bot: bool = False) -> m.Seated:
        """Take a seat, or get one's own back. A watcher who can only book one is refused with `seat_booked`.

        `seat_may_be_yours` and `seat_given` name a `table` and a `seat` that `ask_for_seat` can ask for.
        """
        seat = self._seat
        if not bot:
            await self._go_by(name)
        self._login.alias = name
        table = table or seat.room or seat.find_own_room(self.tables, name, self.account)
        in_use = [summary.id for summary in self.tables if not summary.deserted]
        likely = table or (in_use[0] if len(in_use) == 1 else None)
        if likely and (saved := seat.saved_token(likely, name, self.account)):
            seat.token = saved
        try:
            reply = await self.request(m.Sit(name, table, seat.token, bot))
        except Refusal as refusal:
            if refusal.code == "link_down" and likely:  # the seat may be ours all the same
                self._store.keep_seat(self.fingerprint, likely, name, seat.token)
            elif refusal.code in ("no_table", "game_running") and table:
                self._store.release(self.fingerprint, table, name)
            raise
        if not isinstance(reply, m.Seated):
            raise Refusal("seat_booked")
        return reply

    async def watch(self, name: str, table: str | None = None) -> None:
        await self._go_by(name)
        await self.request(m.Watch(name, table))

    async def ask_for_seat(self, name: str, table: str, seat: int) -> None:
        await self.watch(name, table)
        await self.request(m.Claim(seat))

    async def find_place(self) -> bool:
        """Go back to wherever this client's `secret` sat or watched. Return False if it had left."""
        try:
            await self.request(m.Return("", self._seat.token))
        except Refusal as refusal:
            if refusal.code not in _SEAT_IS_LOST:
                raise
            return False
        return True

    def follow_tables(self, on: bool = True) -> None:
        """Keep `tables` fresh while at a table too, with a `Tables` item for each change. An older host cannot."""
        self._follows_tables = on
        if self._talk and self.can("seats"):
            self.send(m.FollowTables(on))

    def tell_of_lesson(self, on: bool) -> None:
        """Let the others see whether this player is in a lesson. Only a change is sent, and never to an older host."""
        if on != self._in_lesson:
            self._in_lesson = on
            if self._talk and self.can("lessons"):
                self.send(m.InLesson(on))

    def check_link(self) -> None:
        """Replace the link if it is dead, and do not wait to retry. Call this when in doubt, as after a sleep."""
        if self._talk:
            self._talk.probe(drop=True)
        else:
            self._reconnector.hurry.set()

    async def request(self, message: m.Message) -> m.Message:
        message = self._prepare(message)
        reply = await self._live().request(message, m.Message)
        if isinstance(message, m.Leave):
            self._seat.table = self._seat.tournament = None  # news of the table may have crossed the request
        self._login.note_reply(message, reply)
        self._update_identity()
        return reply

    def send(self, message: m.Message) -> None:
        """Send a request without waiting. A refusal arrives as an item."""
        try:
            message = self._prepare(message)
            self._live().send(message)
        except Refusal as refusal:
            self._items.deliver(m.Refused(refusal.code, refusal.details))

    def is_open(self, game: str, ask: int) -> bool:
        return self._moves.is_open(game, ask)

    def sent_answer(self, game: str, ask: int) -> int | str | None:
        """The answer to this ask that the host has yet to confirm, if any."""
        move = self._moves.pending
        return move.answer if move and (move.game, move.ask) == (game, ask) else None

    def move(self, game: str, ask: int, answer: int | str) -> None:
        """Answer an ask, if it is open. After a lost link the move is sent again, if the host still asks the same."""
        if self.is_open(game, ask):
            self._moves.pending = m.Move(game, ask, answer)
            if self._talk:
                self.send(self._moves.pending)

    async def close(self) -> None:
        talk = self._talk
        self._talk = None
        self._items.put_nowait(None)
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        if talk:
            await talk.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Item:
        item = await self._items.get()
        if item is None:
            self._items.put_nowait(None)
            raise StopAsyncIteration
        return item

    def _set_host(self, fingerprint: str) -> None:
        def token(use: str) -> str | None:
            return hashlib.sha256(f"{use} {self._secret}".encode()).hexdigest() if self._secret else None

        self.fingerprint = fingerprint
        self._login = Login(self._store, fingerprint, token("login"))
        self._seat = SeatHolder(self._store, fingerprint, self._address, token("seat"))

    def _live(self) -> Conversation:
        if self._talk is None:
            raise Refusal("link_down")
        return self._talk

    async def _go_by(self, name: str) -> None:
        if self._seat.room is None:
            await self._login.go_by(name, lambda *ask: self._live().request(*ask), host_is_closed=self.welcome.closed)
            self._update_identity()

    def _prepare(self, message: m.Message) -> m.Message:
        """Fill in a request's token, and take note of a `Leave`."""
        if isinstance(message, m.Sit | m.Watch | m.AskGames | m.AskRecord) and message.token is None:
            return replace(message, token=self._seat.token)
        if isinstance(message, m.QuickRegister | m.UseCode) and message.token is None:
            return replace(message, token=self._login.fixed_token)
        if isinstance(message, m.Leave) and self._seat.room:
            self._seat.leave(host_hears_it=self._talk is not None)
            self._moves.clear()
            self.rights = m.Rights()
        return message

    def _hear(self, message: m.Message) -> None:
        if isinstance(message, m.Identity):
            self._heard_identity = message
            self._update_identity()
            return
        self._moves.hear(message)
        self._seat.hear(message, self.welcome.name)
        match message:
            case m.Rights():
                self.rights = message
            case m.Welcome():
                self.welcome = message
                self.tables = message.tables
                self._heard_identity = m.Identity()
            case m.Tables():
                self.tables = message.tables
            case m.Dismissed():
                self.rights = m.Rights()
        if message.ref is None:
            self._deliver(message)
        if isinstance(message, m.TableInfo | m.TournamentInfo | m.Dismissed):
            self._update_identity()
        if isinstance(message, m.TableInfo | m.Update) and self._seat.table and not self.can("rights"):
            rights = self._guessed.after(message, self._seat.table)
            if rights != self.rights:
                self._hear(rights)

    def _deliver(self, message: m.Message) -> None:
        if self._items.qsize() + len(self._items.held or ()) > _MOST_UNREAD:
            raise Refusal("bad_host")
        self._items.deliver(message)

    def _update_identity(self) -> None:
        """While the client reconnects, it is briefly a guest without a seat. Only the outcome is news."""
        identity = self._heard_identity
        if not self.can("identity"):
            identity = guessed_identity(self._login.signed_in, self._seat.table, self._seat.tournament)
        if identity != self._identity and self._items.held is None:
            is_someone_else = (identity.name, identity.account) != (self._identity.name, self.account)
            if is_someone_else and identity.name and not (identity.account and self.wanted_name):
                self.wanted_name = identity.name
            self._identity = identity
            self._deliver(self.identity)

    def _on_quiet(self, quiet: bool) -> None:
        if self._talk:
            self._items.deliver(LinkQuiet(quiet))

    async def _stay_connected(self, talk: Conversation) -> None:
        def tell(cause: Refusal | None) -> None:
            self._items.deliver(LinkLost(cause))

        while True:
            await asyncio.wait([talk.reading])
            self._talk = None
            tell(talk.cause)
            try:
                talk = self._talk = await self._reconnector.retry(self.fingerprint, self._rejoin, tell)
            except Refusal as refusal:
                self._items.deliver(m.Dismissed(refusal.code))
                return
            self._repeat_wishes()
            if self._moves.pending:
                self.send(self._moves.pending)

    def _repeat_wishes(self) -> None:
        """Say on a new link what the host forgets with the old one."""
        if self._follows_tables:
            self.follow_tables()
        if self._in_lesson and self.can("lessons"):
            self.send(m.InLesson(True))

    async def _rejoin(self, dial: Dial) -> Conversation:
        """Make a new link, and restore the login and the seat on it."""
        link = await dial()
        if link.fingerprint != self.fingerprint:
            link.close()
            raise Refusal("other_host")
        talk = Conversation(link, self._hear, self._on_quiet)
        held = self._items.held = [LinkBack()]
        try:
            await self._restore(talk, self._seat.room)
        except BaseException:
            self._items.release(item for item in held if isinstance(item, m.Dismissed | m.GameRecord))  # sent only once
            await talk.close()
            raise
        self._items.release(held)
        self._update_identity()
        return talk

    async def _restore(self, talk: Conversation, room: str | None) -> None:
        await talk.greet()
        if self.welcome.closed and self._login.host_password is not None:
            await talk.request(m.Enter(self._login.host_password), m.Ok)
        elif self.welcome.closed and room:
            raise Refusal("host_closed")
        await self._login.sign_in_with(self._login.token, talk.request)
        if not (room and self._seat.room):
            self._items.deliver(m.Tables(self.tables))
            return
        try:
            await talk.request(m.Return(room, self._seat.token), m.Message)
        except Refusal as refusal:
            if refusal.code not in _SEAT_IS_LOST:
                raise
            self._hear(m.Dismissed("table_closed" if refusal.code == "no_table" else refusal.code))
