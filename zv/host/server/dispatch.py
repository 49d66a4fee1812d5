"""A connection from its hello to its end: each message is checked, and taken to where it belongs."""

import asyncio
import logging

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.game.rules import read_rules
from zv.host.core.connection import Connection
from zv.host.server.arrivals import Arrivals
from zv.host.server.logins import Logins
from zv.host.server.queries import Queries
from zv.host.server.venue import Venue
from zv.host.table import commands
from zv.host.table.table import Table
from zv.host.tournament import commands
from zv.host.tournament.tournament import Tournament
from zv.net import limits
from zv.net import messages as m
from zv.net.codec import Unreadable, decode_from_client
from zv.net.conversation import version_refusal
from zv.net.link import Link, LinkClosed
from zv.version import VERSION

log = logging.getLogger(__name__)

_OF_THE_GAME = m.Move | m.Wake | m.Nudge | m.TakeBack | m.AnswerTakeBack
"""What an entrant asks of their table. All else they ask of the tournament."""


class Dispatcher:
    def __init__(self, venue: Venue, name: str) -> None:
        self._venue, self._services, self._name = venue, venue.services, name
        self._logins = Logins(venue)
        self._queries = Queries(venue.services, self._logins)
        self._arrivals = Arrivals(venue, self._logins)

    def close(self) -> None:
        self._logins.close()
        self._queries.close()

    async def serve(self, link: Link, *, admitted: bool = False, page: bool = False) -> None:
        services = self._services
        admitted = admitted or services.options.password is None
        connection = Connection(link, services.journal, admitted=admitted, page=page)
        try:
            await self._greet(connection)
            services.connections.add(connection)
            self._venue.listing.greet(connection)
            while True:
                await self._receive(connection)
        except LinkClosed:
            pass
        except Refusal as refusal:
            connection.turn_away(refusal)
        except Exception:
            log.exception("A connection has a fault, and is closed")
            connection.turn_away(Refusal("host_fault"))
        finally:
            link.close()
            services.connections.discard(connection)
            self._venue.lose(connection)
            self._close_unused(connection)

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
        connection.can = frozenset(hello.can).intersection(m.FEATURES)
        closed, tables = not connection.admitted, self._venue.listing.tables() if connection.admitted else ()
        connection.send(m.Welcome(m.PROTOCOL, f"zv {VERSION}", self._name, closed, tables, m.FEATURES, ref=hello.ref))

    async def _receive(self, connection: Connection) -> None:
        """A refusal that is raised from here ends the connection; one that is sent does not."""
        data = await connection.link.receive()
        connection.charge()
        if fault := self._services.journal.fault:
            connection.warn(fault)
            await self._services.journal.settled()
        if self._venue.is_stopping:
            return
        try:
            message = decode_from_client(data)
        except Unreadable as refusal:
            connection.refuse(refusal, refusal.ref)
            return
        try:
            reply = await self._answer(connection, message)
        except Refusal as refusal:
            connection.refuse(refusal, message.ref)
            return
        if message.ref is not None:
            connection.send(replace(reply or m.Ok(), ref=message.ref))
        elif reply and not isinstance(reply, m.Ok):
            connection.send(reply)

    async def _answer(self, connection: Connection, message: m.Message) -> m.Message | None:
        venue = self._venue
        if isinstance(message, m.Enter):
            self._logins.enter(connection, message.password)
            if not connection.at:
                venue.listing.show(connection)
        elif not connection.admitted:
            raise Refusal("host_closed")
        elif isinstance(message, m.AnswerClaim) and message.table is not None:
            if not connection.is_operator:
                raise Refusal("not_operator")
            venue.answer_claim(venue.find(message.table), message.name, allow=message.allow)
        elif isinstance(message, m.TableRequest | m.OwnerRequest):
            self._in_room(connection, message)
        elif isinstance(message, m.AccountRequest):
            return await self._logins.handle(connection, message)
        elif isinstance(message, m.Query):
            return await self._queries.answer(connection, message)
        elif isinstance(message, m.Sit | m.Watch | m.Return):
            return await self._arrivals.arrive(connection, message)
        elif isinstance(message, m.OpenTable):
            return self._open(connection, message)
        elif isinstance(message, m.FollowTables):
            connection.follows_tables = message.on
            if message.on:
                venue.listing.show(connection)
        else:
            raise Refusal("not_now")
        return None

    def _in_room(self, connection: Connection, request: m.Message) -> None:
        rooms = self._venue.rooms_of(connection)
        if not rooms:
            raise Refusal("not_at_table")
        if isinstance(request, m.Rename) and not connection.account:
            request = m.Rename(self._logins.guest_name(request.name))
        is_table_talk = isinstance(request, m.Say) and rooms[-1].state.stage == "playing"
        room = rooms[-1] if is_table_talk or isinstance(request, _OF_THE_GAME) else rooms[0]
        with self._venue.changing(room):
            if isinstance(room, Table):
                commands.handle(room, connection, request)
            else:
                self._in_tournament(room, connection, request)
            if not connection.at:
                self._venue.close_if_empty(room)

    def _in_tournament(self, tournament: Tournament, connection: Connection, request: m.Message) -> None:
        place = tournament.place_of(connection)
        assert place is not None
        commands.check(tournament, place, request)
        if isinstance(request, m.Start):
            self._venue.tournaments.draw(tournament)
        elif isinstance(request, m.EndTournament):
            self._venue.tournaments.end(tournament)
        else:
            commands.handle(self._venue.tables, tournament, place, request)

    def _open(self, connection: Connection, request: m.OpenTable) -> m.Opened:
        if request.tournament and not connection.is_operator:
            raise Refusal("not_operator")
        rules = read_rules({str(key): value for key, value in request.rules.items()})
        self._close_unused(connection)
        connection.opened = self._venue.open_for_client(rules, request.tournament).id
        if not connection.at:
            self._venue.listing.show(connection)
        return m.Opened(connection.opened)

    def _close_unused(self, connection: Connection) -> None:
        """A client holds one empty table open at most."""
        if room := self._venue.get(connection.opened or ""):
            self._venue.close_if_empty(room)
