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
from zv.net.conversation import Conversation
from zv.net.client.login import Credentials, FixedCredentials, TokenStore
from zv.net.link import MEMORY, Dial
from zv.net.older import GuessedRights

RETRY_SECONDS = (0.1, 0.2, 0.5, 1.0, 2.0)
"""The waits before each try to get back. The last one repeats."""

_MOST_UNREAD = 20_000
_HOST_IS_LOST = ("client_too_old", "host_too_old", "wrong_password", "wrong_key", "host_closed")
_WORTH_TELLING = ("other_host", "table_asleep", "host_full", "address_full")
_PLACE_IS_LOST = ("no_table", "seat_gone", "name_taken", "too_many_watchers")


class LinkLost(Struct, frozen=True):
    """The client is trying to get back. This comes again when the cause turns out to be another."""

    refusal: Refusal | None = None


class LinkBack(Struct, frozen=True):
    """The table and the view follow, as on arriving."""


class LinkQuiet(Struct, frozen=True):
    """A move or a request goes unanswered. This comes again with False once the host is heard, or else `LinkLost`."""

    quiet: bool = True


Item = m.Message | LinkLost | LinkBack | LinkQuiet


def relocator(address: Address) -> Callable[[str], Awaitable[Dial | None]] | None:
    """A way to find the host at this address again by mDNS. One on loopback cannot move, so nothing is sent for it."""

    async def relocate(fingerprint: str) -> Dial | None:
        from zv.net import discovery

        return await discovery.relocate(fingerprint)

    return None if is_loopback(address.host) else relocate


class Client:
    """Iterate over it for all that the host says, but for the replies to `request`.

    `relocate` is given the host's fingerprint, and may find it at a new address. With `address`, the keyring lists
    the seats that this client holds. With `secret`, all its tokens follow from that, and it needs no other memory.
    """

    def __init__(
        self,
        dial: Dial,
        keyring: TokenStore,
        *,
        relocate: Callable[[str], Awaitable[Dial | None]] | None = None,
        address: str = "",
        secret: str = "",
    ) -> None:
        self.fingerprint = ""
        self.welcome = m.Welcome(m.PROTOCOL, "", "")
        self.tables: tuple[m.TableSummary, ...] = ()
        self._dial, self._keyring, self._relocate = dial, keyring, relocate
        self.rights = m.Rights()
        self._address, self._secret = address, secret
        self._credentials = Credentials(keyring, "")
        self._guessed = GuessedRights()
        self._following = False
        self._hurry = asyncio.Event()
        self._talk: Conversation | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._items: asyncio.Queue[Item | None] = asyncio.Queue()
        self._held: list[Item] | None = None
        self._table: m.TableInfo | None = None
        self._tournament: m.TournamentInfo | None = None
        self._holding: tuple[str, str] | None = None
        self._asked: tuple[str, int] | None = None
        self._move: m.Move | None = None

    @property
    def account(self) -> str | None:
        return self._credentials.account

    @property
    def signed_in(self) -> m.SignedIn | None:
        return self._credentials.signed

    def can(self, feature: str) -> bool:
        """Whether the host has this one of `FEATURES`."""
        return feature in self.welcome.can

    @property
    def known(self) -> bool:
        """Whether this machine has trusted this host with a password before, or the host runs in this process."""
        return bool(self._talk and self._talk.link.peer == MEMORY) or self._keyring.knows(self.fingerprint)

    async def connect(self) -> m.Welcome:
        talk = Conversation(await self._dial(), self._hear, self._gone_quiet)
        self.fingerprint = talk.link.fingerprint
        if self._secret:
            self._credentials = FixedCredentials(self._keyring, self.fingerprint, self._secret)
        else:
            self._credentials = Credentials(self._keyring, self.fingerprint)
        try:
            await talk.greet()
            if not self.welcome.closed:
                await self._show_login(talk, self._credentials.saved_login())
        except BaseException:
            await talk.close()
            raise
        self._talk = talk
        self._keeper = asyncio.create_task(self._keep_up(talk))
        return self.welcome

    async def enter(self, password: str) -> None:
        await self.request(m.Enter(password))
        await self._show_login(self._live(), self._credentials.saved_login())

    async def sit(self, name: str, table: str | None = None, *, bot: bool = False) -> m.Seated:
        """Take a seat, or get one's own back. A watcher who can only book one is refused with `seat_booked`.

        `seat_may_be_yours` and `seat_given` name a `table` and a `seat` that `ask_for_seat` can ask for.
        """
        credentials = self._credentials
        if self._place is None and not bot:
            await self._go_by(name)
        credentials.name = name
        table = table or self._place or credentials.own_table(self.tables)
        in_use = [summary.id for summary in self.tables if not summary.deserted]
        likely = table or (in_use[0] if len(in_use) == 1 else None)
        saved = credentials.seat_token(likely) if likely else None
        if saved:
            credentials.token = saved
        try:
            reply = await self.request(m.Sit(name, table, credentials.token, bot))
        except Refusal as refusal:
            if refusal.code == "link_down" and likely:  # the seat may be ours all the same
                self._keyring.keep_seat(self.fingerprint, likely, name, credentials.token)
            elif refusal.code in ("no_table", "game_running") and table:
                self._keyring.release(self.fingerprint, table, name)
            raise
        if not isinstance(reply, m.Seated):
            raise Refusal("seat_booked")
        return reply

    async def watch(self, name: str, table: str | None = None) -> None:
        if self._place is None:
            await self._go_by(name)
        await self.request(m.Watch(name, table))

    async def ask_for_seat(self, name: str, table: str, seat: int) -> None:
        """Watch, and claim the seat."""
        await self.watch(name, table)
        await self.request(m.Claim(seat))

    async def find_place(self) -> bool:
        """For a client with a `secret`: go back to wherever it sat or watched, if it had not left."""
        try:
            await self.request(m.Return("", self._credentials.token))
        except Refusal as refusal:
            if refusal.code not in _PLACE_IS_LOST:
                raise
            return False
        return True

    def follow_tables(self, on: bool = True) -> None:
        """Keep `tables` fresh while at a table too, with a `Tables` item for each change. An older host cannot."""
        self._following = on
        if self._talk and self.can("seats"):
            self.send(m.FollowTables(on))

    def check_link(self) -> None:
        """There is reason to doubt the link, as after a sleep: replace it if it is dead, and do not wait to retry."""
        if self._talk:
            self._talk.probe(drop=True)
        else:
            self._hurry.set()

    async def request(self, message: m.Message) -> m.Message:
        credentials = self._credentials
        message = self._prepare(message)
        by_password = isinstance(message, m.Register | m.SignIn | m.ChangePassword | m.QuickRegister | m.UseCode)
        reply = await self._live().request(message, m.Message)
        if by_password or isinstance(message, m.Enter):
            self._keyring.trust(self.fingerprint)
        if isinstance(message, m.Leave):
            self._table = self._tournament = None  # news of the table may have crossed the request
        elif isinstance(reply, m.SignedIn):
            credentials.by_password |= by_password
            credentials.signed_in(reply)
        elif isinstance(message, m.Rename):
            credentials.name = message.name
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

    def is_open(self, game: str, ask: int) -> bool:
        """Whether the host asks this now, and no answer is on its way. A refused answer opens it again."""
        return (game, ask) == self._asked and self._move is None

    def move(self, game: str, ask: int, answer: int | str) -> None:
        """Answer an ask, if it is open. After a lost link the move is sent again, if the host still asks the same."""
        if self.is_open(game, ask):
            self._move = m.Move(game, ask, answer)
            if self._talk:
                self.send(self._move)

    async def close(self) -> None:
        talk, self._talk = self._talk, None
        self._items.put_nowait(None)
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        if talk:
            await talk.close()

    def __aiter__(self) -> Client:
        return self

    async def __anext__(self) -> Item:
        item = await self._items.get()
        if item is None:
            self._items.put_nowait(None)
            raise StopAsyncIteration
        return item

    def _live(self) -> Conversation:
        if self._talk is None:
            raise Refusal("link_down")
        return self._talk

    @property
    def _place(self) -> str | None:
        """The id of the table or the tournament to return to."""
        if self._tournament and (self._tournament.entered or not self._table):
            return self._tournament.id
        return self._table.id if self._table else None

    def _prepare(self, message: m.Message) -> m.Message:
        if isinstance(message, m.Sit | m.Watch | m.AskGames | m.AskRecord) and message.token is None:
            return replace(message, token=self._credentials.token)
        if isinstance(message, m.QuickRegister | m.UseCode) and message.token is None:
            return replace(message, token=self._credentials.new_login())
        if isinstance(message, m.Leave) and (place := self._tournament or self._table):
            if place.stage == "lobby" and self._talk:
                self._credentials.unseated(place.id)
            if place.stage != "playing":
                self._release()
            self._give_up_place()
        return message

    def _give_up_place(self) -> None:
        self._table = self._tournament = self._asked = self._move = self._holding = None
        self.rights = m.Rights()
        self._credentials.renew_token()

    def _hold(self, place: str, name: str, owner: str | None) -> None:
        if self._address and self._holding != (place, name):
            self._release()
            self._holding = place, name
            owner = owner if owner and owner != name else ""
            self._keyring.hold(self.fingerprint, place, name, self._address, self.welcome.name, owner)

    def _release(self) -> None:
        if self._holding:
            self._keyring.release(self.fingerprint, *self._holding)
            self._holding = None

    async def _go_by(self, name: str) -> None:
        """Be signed in as the player of this name, or as nobody if the saved login is someone else's."""
        credentials = self._credentials
        credentials.name = name
        login = credentials.login if credentials.by_password else credentials.saved_login()
        if login and login == credentials.login and credentials.signed:
            credentials.signed_in(credentials.signed)
        elif login and not (self.welcome.closed and credentials.word is None):
            await self._show_login(self._live(), login)
        elif credentials.login:
            await self.request(m.SignOut(keep=True))

    async def _show_login(self, talk: Conversation, login: str | None) -> None:
        try:
            if login:
                self._credentials.signed_in(await talk.request(m.ShowLogin(login), m.SignedIn))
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
                self._hear_of_table(message)
            case m.TournamentInfo():
                self._hear_of_tournament(message)
            case m.Rights():
                self.rights = message
            case m.Welcome():
                self.welcome, self.tables = message, message.tables
            case m.Tables():
                self.tables = message.tables
            case m.Seated():
                self._credentials.seated(message)
            case m.Dismissed(code):
                if code != "seat_moved":
                    self._release()
                self._give_up_place()
            case m.Refused(ref=None):
                self._move = None
        if message.ref is None:
            if self._items.qsize() + len(self._held or ()) > _MOST_UNREAD:
                raise Refusal("bad_host")
            self._deliver(message)
        if isinstance(message, m.TableInfo | m.Update) and self._table and not self.can("rights"):
            rights = self._guessed.after(message, self._table)
            if rights != self.rights:
                self._hear(rights)

    def _hear_of_table(self, table: m.TableInfo) -> None:
        if table.you is None and self._table and self._table.you is not None:
            self._credentials.unseated(table.id)
            self._release()
        elif table.you is not None and not table.tournament:
            self._hold(table.id, table.name, None if table.owner is None else table.seats[table.owner].name)
        if table.stage != "playing":
            self._asked = self._move = None
        self._table = table

    def _hear_of_tournament(self, tournament: m.TournamentInfo) -> None:
        if self._table and all(table.id != self._table.id for table in tournament.tables):
            self._table = None
        if tournament.entered:
            self._hold(tournament.id, tournament.name, tournament.organiser)
        self._tournament = tournament

    def _gone_quiet(self, quiet: bool) -> None:
        if self._talk:
            self._deliver(LinkQuiet(quiet))

    def _deliver(self, item: Item) -> None:
        if self._held is None:
            self._items.put_nowait(item)
        else:
            self._held.append(item)

    async def _keep_up(self, talk: Conversation) -> None:
        while True:
            await asyncio.wait([talk.reading])
            self._talk = None
            self._deliver(LinkLost(talk.cause))
            try:
                talk = await self._get_back()
            except Refusal as refusal:
                self._deliver(m.Dismissed(refusal.code))
                return
            self._talk = talk
            if self._following:
                self.follow_tables()
            if self._move:
                self.send(self._move)

    async def _get_back(self) -> Conversation:
        told = None
        for attempt in itertools.count():
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(
                    RETRY_SECONDS[min(attempt, len(RETRY_SECONDS) - 1)] * random.uniform(0.7, 1)
                ):
                    await self._hurry.wait()
            self._hurry.clear()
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
                        talk = await self._rejoin(moved)
                        self._dial = moved
                        return talk
        raise AssertionError("the tries never run out")

    async def _rejoin(self, dial: Dial) -> Conversation:
        link = await dial()
        if link.fingerprint != self.fingerprint:
            link.close()
            raise Refusal("other_host")
        talk, table = Conversation(link, self._hear, self._gone_quiet), self._place
        held: list[Item] = [LinkBack()]
        self._held = held
        try:
            await talk.greet()
            if self.welcome.closed and (table or self._credentials.word is not None):
                if self._credentials.word is None:
                    raise Refusal("host_closed")
                await talk.request(m.Enter(self._credentials.word), m.Ok)
            await self._show_login(talk, self._credentials.login)
            if table and self._place:
                await self._return_to(talk, table)
            else:
                held.append(m.Tables(self.tables))
        except BaseException:
            self._held = None
            for item in held:
                if isinstance(item, m.Dismissed | m.GameRecord):  # the next try would not bring these again
                    self._deliver(item)
            await talk.close()
            raise
        self._held = None
        for item in held:
            self._deliver(item)
        return talk

    async def _return_to(self, talk: Conversation, table: str) -> None:
        try:
            await talk.request(m.Return(table, self._credentials.token), m.Message)
        except Refusal as refusal:
            if refusal.code not in _PLACE_IS_LOST:
                raise
            self._hear(m.Dismissed("table_closed" if refusal.code == "no_table" else refusal.code))
