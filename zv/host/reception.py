"""A connection from its hello to its end: each message is checked, and taken to where it belongs."""

import asyncio
import logging
from contextlib import suppress

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.game.rules import read_rules
from zv.host import requests, seating
from zv.host.guest import Guest, new_token
from zv.host.hall import Hall
from zv.host.logins import Logins
from zv.host.options import TableOptions
from zv.host.table import Table
from zv.net import limits
from zv.net import messages as m
from zv.net.codec import Unreadable, decode_from_client
from zv.net.conversation import version_refusal
from zv.net.link import Link, LinkClosed
from zv.net.vetting import ID
from zv.version import VERSION
from zv.words.plain import clean_name, name_key

log = logging.getLogger(__name__)


class Reception:
    def __init__(self, hall: Hall, logins: Logins, name: str) -> None:
        self._hall, self._logins, self._name = hall, logins, name

    async def serve(self, link: Link, *, admitted: bool = False) -> None:
        hall = self._hall
        guest = Guest(link, hall.journal, admitted=admitted or hall.options.password is None)
        try:
            await self._greet(guest)
            hall.guests.add(guest)
            while True:
                await self._receive(guest)
        except LinkClosed:
            pass
        except Refusal as refusal:
            guest.turn_away(refusal)
        except Exception:
            log.exception("A connection has a fault, and is closed")
            guest.turn_away(Refusal("host_fault"))
        finally:
            link.close()
            self._see_off(guest)

    async def _greet(self, guest: Guest) -> None:
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                hello = decode_from_client(await guest.link.receive())
        except TimeoutError:
            raise Refusal("no_hello") from None
        if not isinstance(hello, m.Hello):
            raise Refusal("no_hello")
        if hello.protocol != m.PROTOCOL:
            raise version_refusal(host=m.PROTOCOL, client=hello.protocol)
        if self._hall.journal.fault:
            raise self._hall.journal.fault
        tables = self._hall.summaries() if guest.admitted else ()
        guest.send(m.Welcome(m.PROTOCOL, f"zv {VERSION}", self._name, not guest.admitted, tables, ref=hello.ref))

    async def _receive(self, guest: Guest) -> None:
        """A refusal that is raised from here ends the connection; one that is sent does not."""
        data = await guest.link.receive()
        guest.charge()
        if fault := self._hall.journal.fault:
            guest.warn(fault)
            await self._hall.journal.settled()
        try:
            message = decode_from_client(data)
        except Unreadable as refusal:
            guest.refuse(refusal, refusal.ref)
            return
        try:
            reply = await self._answer(guest, message)
        except Refusal as refusal:
            guest.refuse(refusal, message.ref)
            return
        if message.ref is not None:
            guest.send(replace(reply or m.Ok(), ref=message.ref))
        elif reply and not isinstance(reply, m.Ok):
            guest.send(reply)

    async def _answer(self, guest: Guest, message: m.Message) -> m.Message | None:
        if isinstance(message, m.Enter):
            self._logins.enter(guest, message.password)
            if guest.table is None:
                self._hall.show_tables(guest)
            return None
        if not guest.admitted:
            raise Refusal("host_closed")
        if isinstance(message, m.TableRequest | m.OwnerRequest):
            self._at_table(guest, message)
            return None
        if isinstance(message, m.AccountRequest | m.Query):
            return await self._logins.handle(guest, message)
        if isinstance(message, m.Sit | m.Watch | m.Return):
            return self._arrive(guest, message)
        if isinstance(message, m.OpenTable):
            return self._open(guest, message)
        raise Refusal("not_now")

    def _at_table(self, guest: Guest, message: m.Message) -> None:
        table = guest.table
        if table is None:
            raise Refusal("not_at_table")
        with self._hall.tending(table):
            requests.handle(table, guest, message)
            if guest.table is None:
                self._hall.close_if_empty(table)
                self._hall.keep_offering()
                self._hall.show_tables(guest)

    def _open(self, guest: Guest, message: m.OpenTable) -> m.Opened:
        rules = read_rules({str(key): value for key, value in message.rules.items()})
        self._close_unused(guest)
        guest.opened = self._hall.open(TableOptions(rules))
        if guest.table is None:
            self._hall.show_tables(guest)
        return m.Opened(guest.opened.id)

    def _arrive(self, guest: Guest, message: m.Sit | m.Watch | m.Return) -> m.Message:
        table = self._table_for(guest, message)
        token = message.token or guest.token or new_token()
        if len(token) not in limits.TOKEN_LENGTHS or not ID.fullmatch(token):
            raise Refusal("bad_message", cause="a token is 16 to 128 letters, digits, - or _")
        account = self._logins.refresh(guest)
        if isinstance(message, m.Sit) and message.bot:
            account = None
        with self._hall.tending(table):
            seat = seating.own_seat(table, token, account if isinstance(message, m.Sit) else None)
            if isinstance(message, m.Sit) and self._hall.private and not message.bot:
                # Only this process reaches a private table, so a lost token need not cost its one player the game.
                seat = seat or next(filter(table.is_away, table.people), None)
            if guest.table is table and table.place_of(guest) in table.seats and table.place_of(guest) is not seat:
                raise Refusal("already_seated")
            if seat:
                return seating.come_back(table, guest, seat, token)
            if isinstance(message, m.Sit):
                name = account.name if account else self._logins.guest_name(message.name)
                return seating.sit(table, guest, name, token, bot=message.bot)
            if guest.table is table:
                raise Refusal("already_at_table")
            if isinstance(message, m.Watch):
                return seating.watch(table, guest, self._watcher_name(table, guest, message.name), token)
            if watcher := seating.own_watcher(table, token):
                return seating.watch_again(table, guest, watcher, token)
            raise Refusal("seat_gone")

    def _table_for(self, guest: Guest, message: m.Sit | m.Watch | m.Return) -> Table:
        hall = self._hall
        if isinstance(message, m.Return) and message.table not in hall.tables and hall.is_stored(message.table):
            raise Refusal("table_asleep")
        table = guest.table if guest.table and message.table is None else hall.find(message.table)
        if guest.table and guest.table is not table:
            raise Refusal("already_at_table")
        return table

    def _watcher_name(self, table: Table, guest: Guest, typed: str) -> str:
        """An account's own name, unless that is playing here and this is its second screen."""
        account = guest.account
        if account and all(place.name != account.name for place in table.present):
            return account.name
        if account and name_key(typed) == name_key(account.name):
            return clean_name(typed)
        return self._logins.guest_name(typed)

    def _see_off(self, guest: Guest) -> None:
        self._hall.guests.discard(guest)
        if (table := guest.table) and table.id in self._hall.tables:
            with suppress(Refusal), self._hall.tending(table):
                seating.lose(table, guest)
        self._close_unused(guest)

    def _close_unused(self, guest: Guest) -> None:
        """A guest holds one empty table open at most."""
        if guest.opened:
            self._hall.close_if_empty(guest.opened)
