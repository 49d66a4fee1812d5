"""A connection from its hello to its end: each message is decoded, checked, and given to its handler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable
from typing import Any, get_args

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.game.rules import read_rules
from zv.host.core.connection import Connection
from zv.host.server import identities
from zv.host.server.arrivals import Arrivals
from zv.host.server.logins import Logins
from zv.host.server.pads import take_pad
from zv.host.server.queries import Queries
from zv.host.server.venue import Venue
from zv.net import limits
from zv.net import messages as m
from zv.net.codec import Unreadable, decode_from_client
from zv.net.conversation import version_refusal
from zv.net.link import Link, LinkClosed
from zv.version import VERSION

log = logging.getLogger(__name__)

Handler = Callable[[Connection, Any], m.Message | Awaitable[m.Message | None] | None]
"""Carries out one type of request, and returns its reply. None stands for `Ok`."""


class Dispatcher:
    def __init__(self, venue: Venue, host_name: str) -> None:
        self._venue = venue
        self._services = venue.services
        self._host_name = host_name
        self._logins = Logins(venue)
        self._queries = Queries(venue.services)
        self.handlers: dict[type[m.Message], Handler] = {
            m.Enter: self._enter,
            m.FollowTables: self._follow_tables,
            m.InLesson: self._note_lesson,
            m.OpenTable: self._open_room,
            **dict.fromkeys((m.Sit, m.Watch, m.Return), Arrivals(venue).arrive),
            **dict.fromkeys(get_args(m.TableRequest | m.OwnerRequest), self._run_command),
            m.AnswerClaim: self._answer_claim,
            m.HandIn: partial(take_pad, venue),
            **dict.fromkeys(self._queries.lookups, self._queries.answer),
            **self._logins.handlers,
        }
        """A request without a handler is refused."""

    def close(self) -> None:
        self._logins.close()
        self._queries.close()

    async def serve(self, link: Link, *, admitted: bool = False, is_page: bool = False) -> None:
        services = self._services
        admitted = admitted or services.options.password is None
        connection = Connection(link, services.journal, admitted=admitted, is_page=is_page)
        try:
            await self._greet(connection)
            services.connections.add(connection)
            self._venue.listing.greet(connection)
            while True:
                await self._receive(connection)
        except LinkClosed:
            pass
        except Refusal as refusal:
            connection.close_with(refusal)
        except Exception:
            log.exception("A connection has a fault, and is closed")
            connection.close_with(Refusal("host_fault"))
        finally:
            link.close()
            services.connections.discard(connection)
            self._venue.disconnect(connection)
            self._close_unused_room(connection)

    async def _greet(self, connection: Connection) -> None:
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                hello = decode_from_client(await connection.link.receive())
        except TimeoutError:
            raise Refusal("no_hello") from None
        if not isinstance(hello, m.Hello):
            raise Refusal("no_hello")
        if hello.protocol != m.PROTOCOL:
            raise version_refusal(host=m.PROTOCOL, client=hello.protocol)
        if self._venue.is_stopping:
            raise Refusal("host_stopped")
        if self._services.journal.fault:
            raise self._services.journal.fault
        connection.features = frozenset(hello.can).intersection(m.FEATURES)
        tables = self._venue.listing.tables() if connection.admitted else ()
        welcome = m.Welcome(m.PROTOCOL, f"zv {VERSION}", self._host_name, not connection.admitted, tables, m.FEATURES)
        connection.send(replace(welcome, ref=hello.ref))

    async def _receive(self, connection: Connection) -> None:
        """Receive and answer one message. A refusal that is raised ends the connection; one that is sent does not."""
        data = await connection.link.receive()
        if not connection.message_limit.allow():
            raise Refusal("too_fast", most=limits.MESSAGES_PER_SECOND)
        if fault := self._services.journal.fault:
            connection.refuse_at_once(fault)
            await self._services.journal.settled()
        if self._venue.is_stopping:
            return
        try:
            request = decode_from_client(data)
        except Unreadable as refusal:
            connection.refuse(refusal, refusal.ref)
            return
        try:
            reply = await self._answer(connection, request)
        except Refusal as refusal:
            connection.refuse(refusal, request.ref)
            return
        if request.ref is not None:
            connection.send(replace(reply or m.Ok(), ref=request.ref))
        elif reply and not isinstance(reply, m.Ok):
            connection.send(reply)

    async def _answer(self, connection: Connection, request: m.Message) -> m.Message | None:
        if not connection.admitted and not isinstance(request, m.Enter | m.InLesson):
            raise Refusal("host_closed")
        if type(request) not in self.handlers:
            raise Refusal("not_now")
        try:
            reply = self.handlers[type(request)](connection, request)
            return await reply if isawaitable(reply) else reply
        finally:
            identities.show_account(self._venue, connection)

    def _enter(self, connection: Connection, request: m.Enter) -> None:
        self._logins.check_host_password(connection, request.password)
        if not connection.rooms:
            self._venue.listing.send_to(connection)

    def _follow_tables(self, connection: Connection, request: m.FollowTables) -> None:
        connection.follows_tables = request.on
        if request.on:
            self._venue.listing.send_to(connection)

    def _note_lesson(self, connection: Connection, request: m.InLesson) -> None:
        connection.in_lesson = request.on
        for room in self._venue.rooms_of(connection):
            room.refresh()

    def _open_room(self, connection: Connection, request: m.OpenTable) -> m.Opened:
        rules = read_rules(request.rules)
        self._close_unused_room(connection)
        if request.tournament and not connection.is_operator:
            self._venue.check_tournament_limit()
        connection.opened_room = self._venue.open_for_client(rules, request.tournament).id
        if not connection.rooms:
            self._venue.listing.send_to(connection)
        return m.Opened(connection.opened_room)

    def _run_command(self, connection: Connection, request: m.Message) -> None:
        rooms = self._venue.rooms_of(connection)
        if not rooms:
            raise Refusal("not_at_table")
        room = rooms[-1] if rooms[-1].takes_entrants_request(request) else rooms[0]
        with room.changing():
            sender = room.participant(connection)
            assert sender is not None
            room.handle(sender, request)
            if not connection.rooms:
                room.close_if_empty()

    def _answer_claim(self, connection: Connection, request: m.AnswerClaim) -> None:
        """The host's own user can answer a claim in any room, by naming it."""
        if request.table is None:
            self._run_command(connection, request)
        elif not connection.is_operator:
            raise Refusal("not_operator")
        else:
            room = self._venue.find(request.table)
            with room.changing():
                room.answer_claim(request.name, allow=request.allow)

    def _close_unused_room(self, connection: Connection) -> None:
        """Close the room that this client opened, if it is empty. So a client keeps one empty room open at most."""
        if room := self._venue.rooms.get(connection.opened_room or ""):
            room.close_if_empty()
