"""A player's connection to a host. It outlives its links: after a lost one it finds its way back to the same place."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import random
from collections.abc import Awaitable, Callable

from msgspec import Struct
from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.address import Address, is_loopback
from zv.net.credentials import Credentials, Keyring
from zv.net.line import Line
from zv.net.link import MEMORY, Dial

RETRY_SECONDS = (0.1, 0.2, 0.5, 1.0, 2.0)
"""The waits before each try to get back. The last one repeats."""

_MOST_UNREAD = 20_000
_HOST_IS_LOST = ("client_too_old", "host_too_old", "wrong_password", "host_closed")
_WORTH_TELLING = ("other_host", "table_asleep", "host_full", "address_full")
_PLACE_IS_LOST = ("no_table", "seat_gone", "name_taken", "too_many_watchers")


class LinkLost(Struct, frozen=True):
    """The client is trying to get back. This comes again when the cause turns out to be another."""

    refusal: Refusal | None = None


class LinkBack(Struct, frozen=True):
    """The table and the view follow, as on arriving."""


Item = m.Message | LinkLost | LinkBack


def relocator(address: Address) -> Callable[[str], Awaitable[Dial | None]] | None:
    """A way to find the host at this address again by mDNS. One on loopback cannot move, so nothing is sent for it."""

    async def relocate(fingerprint: str) -> Dial | None:
        from zv.net import discovery

        return await discovery.relocate(fingerprint)

    return None if is_loopback(address.host) else relocate


class Client:
    """Iterate over it for all that the host says, but for the replies to `request`.

    `relocate` is given the host's fingerprint, and may find it at a new address.
    """

    welcome: m.Welcome

    def __init__(
        self, dial: Dial, keyring: Keyring, *, relocate: Callable[[str], Awaitable[Dial | None]] | None = None
    ) -> None:
        self.fingerprint = ""
        self.tables: tuple[m.TableSummary, ...] = ()
        self._dial, self._keyring, self._relocate = dial, keyring, relocate
        self._credentials = Credentials(keyring, "")
        self._line: Line | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._items: asyncio.Queue[Item | None] = asyncio.Queue()
        self._held: list[Item] | None = None
        self._table: m.TableInfo | None = None
        self._asked: tuple[str, int] | None = None
        self._move: m.Move | None = None

    @property
    def account(self) -> str | None:
        return self._credentials.account

    @property
    def known(self) -> bool:
        """Whether this machine has trusted this host with a password before, or the host runs in this process."""
        return bool(self._line and self._line.link.peer == MEMORY) or self._keyring.knows(self.fingerprint)

    async def connect(self) -> m.Welcome:
        line = Line(await self._dial(), self._hear)
        self.fingerprint = line.link.fingerprint
        self._credentials = Credentials(self._keyring, self.fingerprint)
        try:
            self.welcome = await line.greet()
            if not self.welcome.closed:
                await self._show_login(line, self._credentials.saved_login())
        except BaseException:
            await line.close()
            raise
        self._line = line
        self._keeper = asyncio.create_task(self._keep_up(line))
        return self.welcome

    async def enter(self, password: str) -> None:
        await self.request(m.Enter(password))
        await self._show_login(self._live(), self._credentials.saved_login())

    async def sit(self, name: str, table: str | None = None, *, bot: bool = False) -> m.Seated:
        """Take a seat, or get one's own back. A watcher who can only book one is refused with `seat_booked`."""
        credentials = self._credentials
        if self._table is None and not bot:
            await self._go_by(name)
        credentials.name = name
        table = table or (self._table.id if self._table else credentials.own_table(self.tables))
        table = table or (self.tables[0].id if len(self.tables) == 1 else None)
        saved = credentials.seat_token(table) if table else None
        if saved:
            credentials.token = saved
        try:
            reply = await self.request(m.Sit(name, table, credentials.token, bot))
        except Refusal as refusal:
            if refusal.code == "link_down" and table:  # the seat may be ours all the same
                self._keyring.keep_seat(self.fingerprint, table, name, credentials.token)
            raise
        if not isinstance(reply, m.Seated):
            raise Refusal("seat_booked")
        return reply

    async def watch(self, name: str, table: str | None = None) -> None:
        if self._table is None:
            await self._go_by(name)
        await self.request(m.Watch(name, table))

    async def request(self, message: m.Message) -> m.Message:
        credentials = self._credentials
        message = self._prepare(message)
        by_password = isinstance(message, m.Register | m.SignIn | m.ChangePassword)
        reply = await self._live().request(message, m.Message)
        if by_password or isinstance(message, m.Enter):
            self._keyring.trust(self.fingerprint)
        if isinstance(message, m.Leave):
            self._table = None  # news of the table may have crossed the request
        elif isinstance(reply, m.SignedIn):
            credentials.by_password |= by_password
            credentials.signed_in(reply)
        elif isinstance(message, m.Enter) and credentials.word is None:
            credentials.word = message.password
        elif isinstance(message, m.SignOut | m.DeleteAccount):
            keep = isinstance(message, m.SignOut) and message.keep
            credentials.signed_out(forget=None if keep else credentials.login)
        return reply

    def send(self, message: m.Message) -> None:
        """Without waiting. A refusal arrives as an item."""
        try:
            message = self._prepare(message)
            self._live().send(message)
        except Refusal as refusal:
            self._deliver(m.Refused(refusal.code, refusal.details))

    def move(self, game: str, ask: int, answer: int | str) -> None:
        """Answer an ask. After a lost link the move is sent again, if the host still asks the same.

        Nothing is sent for an ask that has passed, or for an answer that is on its way already.
        """
        move = m.Move(game, ask, answer)
        if (game, ask) == self._asked and move != self._move:
            self._move = move
            if self._line:
                self.send(move)

    async def close(self) -> None:
        line, self._line = self._line, None
        self._items.put_nowait(None)
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        if line:
            await line.close()

    def __aiter__(self) -> Client:
        return self

    async def __anext__(self) -> Item:
        item = await self._items.get()
        if item is None:
            self._items.put_nowait(None)
            raise StopAsyncIteration
        return item

    def _live(self) -> Line:
        if self._line is None:
            raise Refusal("link_down")
        return self._line

    def _prepare(self, message: m.Message) -> m.Message:
        if isinstance(message, m.Sit | m.Watch) and message.token is None:
            return replace(message, token=self._credentials.token)
        if isinstance(message, m.Leave) and self._table:
            if self._table.stage == "lobby" and self._line:
                self._credentials.unseated(self._table.id)
            self._give_up_place()
        return message

    def _give_up_place(self) -> None:
        self._table = self._asked = self._move = None
        self._credentials.renew_token()

    async def _go_by(self, name: str) -> None:
        """Be signed in as the player of this name, or as nobody if the saved login is someone else's."""
        credentials = self._credentials
        credentials.name = name
        login = credentials.login if credentials.by_password else credentials.saved_login()
        if login and login == credentials.login and credentials.account:
            credentials.signed_in(m.SignedIn(credentials.account, login))
        elif login and not (self.welcome.closed and credentials.word is None):
            await self._show_login(self._live(), login)
        elif credentials.login:
            await self.request(m.SignOut(keep=True))

    async def _show_login(self, line: Line, login: str | None) -> None:
        try:
            if login:
                self._credentials.signed_in(await line.request(m.ShowLogin(login), m.SignedIn))
        except Refusal as refusal:
            if refusal.code != "login_expired":
                raise
            self._credentials.signed_out(forget=login)

    def _hear(self, message: m.Message) -> None:
        match message:
            case m.Update(game=game, ask=ask):
                self._asked = (game, ask.id) if ask else None
                if self._move and (self._move.game, self._move.ask) != self._asked:
                    self._move = None
            case m.TableInfo():
                if self._table and self._table.you is not None and message.you is None:
                    self._credentials.unseated(message.id)
                self._table = message
            case m.Tables() | m.Welcome():
                self.tables = message.tables
            case m.Seated():
                self._credentials.seated(message)
            case m.Dismissed():
                self._give_up_place()
            case m.Refused(ref=None):
                self._move = None
        if message.ref is None:
            if self._items.qsize() + len(self._held or ()) > _MOST_UNREAD:
                raise Refusal("bad_host")
            self._deliver(message)

    def _deliver(self, item: Item) -> None:
        if self._held is None:
            self._items.put_nowait(item)
        else:
            self._held.append(item)

    async def _keep_up(self, line: Line) -> None:
        while True:
            await asyncio.wait([line.reading])
            self._line = None
            self._deliver(LinkLost(line.cause))
            try:
                line = await self._get_back()
            except Refusal as refusal:
                self._deliver(m.Dismissed(refusal.code))
                return
            self._line = line
            if self._move:
                self.send(self._move)

    async def _get_back(self) -> Line:
        told = None
        for attempt in itertools.count():
            await asyncio.sleep(RETRY_SECONDS[min(attempt, len(RETRY_SECONDS) - 1)] * random.uniform(0.7, 1))
            try:
                return await self._rejoin(self._dial)
            except Refusal as refusal:
                if refusal.code in _HOST_IS_LOST:
                    raise
                if refusal.code in _WORTH_TELLING and refusal.code != told:
                    told = refusal.code
                    self._deliver(LinkLost(refusal))
                may_have_moved = refusal.code == "no_answer" or attempt % 3 == 2
            if self._relocate and may_have_moved:
                with contextlib.suppress(Refusal, OSError):
                    if moved := await self._relocate(self.fingerprint):
                        line = await self._rejoin(moved)
                        self._dial = moved
                        return line
        raise AssertionError("the tries never run out")

    async def _rejoin(self, dial: Dial) -> Line:
        link = await dial()
        if link.fingerprint != self.fingerprint:
            link.close()
            raise Refusal("other_host")
        line, table = Line(link, self._hear), self._table
        held: list[Item] = [LinkBack()]
        self._held = held
        try:
            self.welcome = await line.greet()
            if self.welcome.closed and (table or self._credentials.word is not None):
                if self._credentials.word is None:
                    raise Refusal("host_closed")
                await line.request(m.Enter(self._credentials.word), m.Ok)
            await self._show_login(line, self._credentials.login)
            if table and self._table:
                await self._return_to(line, table)
            else:
                held.append(m.Tables(self.tables))
        except BaseException:
            self._held = None
            for item in held:
                if isinstance(item, m.Dismissed | m.GameRecord):  # the next try would not bring these again
                    self._deliver(item)
            await line.close()
            raise
        self._held = None
        for item in held:
            self._deliver(item)
        return line

    async def _return_to(self, line: Line, table: m.TableInfo) -> None:
        try:
            await line.request(m.Return(table.id, self._credentials.token), m.Message)
        except Refusal as refusal:
            if refusal.code not in _PLACE_IS_LOST:
                raise
            self._hear(m.Dismissed("table_closed" if refusal.code == "no_table" else refusal.code))
