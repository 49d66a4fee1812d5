"""Where someone who comes to sit, watch or return belongs: their own place first, else a new one."""

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, checked_token, hashed
from zv.host.server.logins import Logins
from zv.host.server.venue import AnyRoom, Venue
from zv.host.table import claims, seating
from zv.host.table.table import Table
from zv.host.tournament import entrants
from zv.host.tournament.tournament import Tournament
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import DisplacedPlayer, Seat, is_stored, keeps_place_for
from zv.store.ranking.accounts import Account
from zv.words.plain import clean_name, same_name

Arrival = m.Sit | m.Watch | m.Return


class Arrivals:
    def __init__(self, venue: Venue, logins: Logins) -> None:
        self._venue, self._logins, self._services = venue, logins, venue.services

    async def arrive(self, connection: Connection, request: Arrival) -> m.Message:
        token = checked_token(request.token or connection.token)
        if not isinstance(request, m.Return) and not connection.at:
            await self._test_namesake(connection, request, token)
        account = self._logins.refresh(connection)
        as_person = isinstance(request, m.Sit) and not request.bot
        room = self._room_for(connection, request, token, account if as_person else None)
        if isinstance(room, Tournament) and "tournament" not in connection.can:
            raise Refusal("client_too_old", host=f"{m.PROTOCOL} + tournament", client=m.PROTOCOL)
        with self._venue.changing(room):
            place, seat = room.place_of(connection), room.own_seat(token, account if as_person else None)
            if as_person and self._services.private:
                # Only this process reaches a private table, so a lost token need not cost its one player the game.
                seat = seat or next(filter(room.is_away, room.people), None)
            if isinstance(place, Seat) and place is not seat:
                raise Refusal("already_seated")
            if seat and isinstance(room, Tournament):
                return entrants.come_back(self._venue.tables, room, connection, seat, token)
            if seat and isinstance(room, Table):
                return seating.come_back(room, connection, seat, token)
            if isinstance(room, Table) and (reply := _find_seat_gone(room, connection, request, token)):
                return reply
            if isinstance(request, m.Sit):
                return self._sit(room, connection, request, token)
            if place:
                raise Refusal("already_at_table")
            if isinstance(request, m.Watch):
                return _watch(room, connection, self._watcher_name(room, connection, request.name), token)
            if watcher := room.own_watcher(token):
                return _watch(room, connection, watcher.name, token)
            raise Refusal("seat_gone")

    async def _test_namesake(self, connection: Connection, request: m.Sit | m.Watch, token: str) -> None:
        """A player of this name may be this very person, on a link that has died without a word."""
        rooms = [self._venue.get(request.table.strip().lower())] if request.table else self._venue.rooms
        for room in filter(None, rooms):
            seat = room.namesake(request.name)
            if seat and (other := room.present.get(seat)) and seat is not room.own_seat(token, connection.account):
                if not await other.link.answers(limits.QUIET_SECONDS):
                    other.link.close()
                    self._venue.lose(other)
                return

    def _room_for(self, connection: Connection, request: Arrival, token: str, account: Account | None) -> AnyRoom:
        venue, services = self._venue, self._services
        here = next(iter(venue.rooms_of(connection)), None)
        if request.table:
            is_return = isinstance(request, m.Return)
            if is_return and not venue.get(request.table) and services.read(is_stored, request.table, services.private):
                raise Refusal("table_asleep")
            room = venue.find(request.table)
        else:
            room = here or self._own_room(connection, request, token, account) or venue.find(None)
        if isinstance(room, Table) and (tournament := venue.get(room.state.tournament or "")):
            is_entrant = tournament.own_seat(token, account) or tournament is here
            room = tournament if is_entrant or isinstance(request, m.Sit) else room
        if here and here is not room:
            raise Refusal("already_at_table")
        return room

    def _own_room(
        self, connection: Connection, request: Arrival, token: str, account: Account | None
    ) -> AnyRoom | None:
        """Where this token or account has a place, or else where a seat waits for this name."""
        rooms, wants_seat = self._venue.rooms, isinstance(request, m.Sit)
        seats = [(room, seat) for room in rooms if (seat := room.own_seat(token, account))]
        found = [room for room, seat in seats if not seat.quit]
        found += [room for room, _ in seats if wants_seat and room.state.stage == "playing"]
        if isinstance(request, m.Return):
            found += [room for room in self._venue.rooms_and_their_tables if room.own_watcher(token)]
        found += [room for room in rooms if isinstance(room, Table) and claims.displaced(room, token, account)]
        if found:
            return found[0]
        if isinstance(request, m.Return):
            is_asleep = self._services.read(keeps_place_for, hashed(token), self._services.runner)
            raise Refusal("table_asleep" if is_asleep else "seat_gone")
        if account or (isinstance(request, m.Sit) and request.bot):
            return None
        in_play = (room for room in rooms if room.state.stage == "playing")
        return next((room for room in in_play if _seat_for_name(room, request.name) is not None), None)

    def _sit(self, room: AnyRoom, connection: Connection, request: m.Sit, token: str) -> m.Message:
        account = None if request.bot else connection.account
        name = account.name if account else self._logins.guest_name(request.name)
        number = None if request.bot or connection.at else _seat_for_name(room, name)
        if number is not None and "seats" in connection.can:
            holder = room.seats[number].name
            code = "seat_may_be_yours" if same_name(holder, name) else "seat_given"
            raise Refusal(code, name=holder, table=room.id, seat=number)
        if isinstance(room, Tournament):
            return entrants.enter(room, connection, name, token, bot=request.bot)
        return seating.sit(room, connection, name, token, bot=request.bot)

    def _watcher_name(self, room: AnyRoom, connection: Connection, typed: str) -> str:
        """An account's own name, unless that is playing here and this is its second screen."""
        account = connection.account
        if account and all(place.name != account.name for place in room.present):
            return account.name
        if account and same_name(typed, account.name):
            return clean_name(typed)
        return self._logins.guest_name(typed)


def _seat_for_name(room: AnyRoom, name: str) -> int | None:
    """The seat that someone of this name had, and can ask for."""
    seat = room.namesake(name)
    if seat and room.is_away(seat) and not (seat.quit and room.state.stage == "over"):
        return room.seats.index(seat)
    displaced: list[DisplacedPlayer] = room.state.displaced if isinstance(room, Table) and not seat else []
    return next((entry.number for entry in displaced if same_name(entry.seat.name, name)), None)


def _find_seat_gone(table: Table, connection: Connection, request: Arrival, token: str) -> m.Message | None:
    """For someone whose seat went to another: they get it back, or else are told who has it."""
    entry = claims.displaced(table, token, connection.account)
    if entry is None or isinstance(request, m.Watch):
        return None
    if claims.is_owed(table, connection, entry):
        return claims.give_back(table, connection, entry, token)
    if isinstance(request, m.Sit) or table.own_watcher(token):
        return None
    _watch(table, connection, entry.seat.name, token)
    code = "seat_given" if "seats" in connection.can else "seat_taken"
    connection.refuse(Refusal(code, name=table.seats[entry.number].name, table=table.id, seat=entry.number))
    return m.Ok()


def _watch(room: AnyRoom, connection: Connection, name: str, token: str) -> m.Ok:
    """A lock does not keep out someone who had a seat."""
    is_back = room.own_watcher(token) is not None
    if room.state.locked and not is_back and _seat_for_name(room, name) is None:
        raise Refusal("table_locked")
    watcher = room.watch(connection, name, token)
    if isinstance(room, Table):
        room.show_game(watcher)
    if is_back:
        room.publish()
        room.repeat_chat(connection)
    return m.Ok()
