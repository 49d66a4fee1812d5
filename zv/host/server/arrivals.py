"""Where a client that comes to sit, watch or return belongs: in its own seat if it has one, or else in a new one."""

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, checked_token, hashed
from zv.host.rooms.room import AnyRoom
from zv.host.server.venue import Venue
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import Seat, is_asleep, rooms_that_know
from zv.store.ranking.accounts import Account
from zv.words.plain import clean_name, same_name

ArrivalRequest = m.Sit | m.Watch | m.Return


class Arrivals:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._services = venue.services

    async def arrive(self, connection: Connection, request: ArrivalRequest) -> m.Message:
        token = checked_token(request.token or connection.token)
        if not isinstance(request, m.Return) and not connection.rooms:
            await self._drop_dead_namesake(connection, request, token)
        self._services.refresh_account(connection)
        sits_as_person = isinstance(request, m.Sit) and not request.bot
        account = connection.account if sits_as_person else None
        room = self._room_for(connection, request, token, account)
        if room.required_feature and room.required_feature not in connection.features:
            raise Refusal("client_too_old", host=f"{m.PROTOCOL} + {room.required_feature}", client=m.PROTOCOL)
        with room.changing():
            participant = room.participant(connection)
            seat = room.find_seat(token, account)
            if sits_as_person and self._services.private:
                # Only this process reaches a private table, so a lost token need not cost its one player the game.
                seat = seat or next(filter(room.is_away, room.people), None)
            if isinstance(participant, Seat) and participant is not seat:
                raise Refusal("already_seated")
            if seat:
                if "identity" not in connection.features and not connection.account:
                    connection.token_stands_for = seat.account
                return room.come_back(connection, seat, token)
            if reply := _receive_displaced(room, connection, request, token):
                return reply
            if isinstance(request, m.Sit):
                return self._sit(room, connection, request, token)
            if participant:
                raise Refusal("already_at_table")
            if isinstance(request, m.Watch):
                return _watch(room, connection, self._watcher_name(room, connection, request.name), token)
            if watcher := room.find_watcher(token):
                return _watch(room, connection, watcher.name, token)
            raise Refusal("seat_gone")

    async def _drop_dead_namesake(self, connection: Connection, request: m.Sit | m.Watch, token: str) -> None:
        """Ping whoever has this name. It may be this very person, on a link that died without notice."""
        venue = self._venue
        rooms = [venue.rooms.get(request.table.strip().lower())] if request.table else venue.listed_rooms
        for room in filter(None, rooms):
            own = (room.find_seat(token, connection.account), room.find_watcher(token))
            for one, other in room.present.items():
                if same_name(one.name, request.name) and one not in own:
                    if not await other.link.answers(limits.QUIET_SECONDS):
                        other.link.close()
                        venue.disconnect(other)
                    return

    def _room_for(
        self, connection: Connection, request: ArrivalRequest, token: str, account: Account | None
    ) -> AnyRoom:
        venue = self._venue
        current = next(iter(venue.rooms_of(connection)), None)
        if request.table:
            is_missing = isinstance(request, m.Return) and request.table not in venue.rooms
            if is_missing and self._services.read(
                is_asleep, request.table, self._services.private, venue.may_resume_finished
            ):
                raise Refusal("table_asleep")
            room = venue.find(request.table)
        else:
            room = current or self._own_room(request, token, account) or venue.find(None)
        if tournament := venue.rooms.get(room.tournament_id or ""):
            is_entrant = tournament.find_seat(token, account) or tournament is current
            room = tournament if is_entrant or isinstance(request, m.Sit) else room
        if current and current is not room:
            raise Refusal("already_at_table")
        return room

    def _own_room(self, request: ArrivalRequest, token: str, account: Account | None) -> AnyRoom | None:
        """Find the room that knows this token or account, or else one where a seat waits for this name."""
        rooms = self._venue.listed_rooms
        seats = [(room, seat) for room in rooms if (seat := room.find_seat(token, account))]
        found = [room for room, seat in seats if not seat.quit]
        if isinstance(request, m.Sit):
            found += [room for room, _ in seats if room.state.stage == "playing"]
        if isinstance(request, m.Return):
            found += [room for room in self._venue.all_rooms if room.find_watcher(token)]
        found += [room for room in rooms if room.find_displaced(token, account)]
        if found:
            return found[0]
        if isinstance(request, m.Return):
            stored = self._services.read(rooms_that_know, hashed(token), self._venue.may_resume_finished)
            raise Refusal("table_asleep" if stored - self._venue.rooms.keys() else "seat_gone")
        if account or (isinstance(request, m.Sit) and request.bot):
            return None
        in_play = (room for room in rooms if room.state.stage == "playing")
        return next((room for room in in_play if _seat_for_name(room, request.name) is not None), None)

    def _sit(self, room: AnyRoom, connection: Connection, request: m.Sit, token: str) -> m.Message:
        account = None if request.bot else connection.account
        name = account.name if account else self._services.guest_name(request.name)
        number = None if request.bot or connection.rooms else _seat_for_name(room, name)
        is_watching = any(same_name(watcher.name, name) for watcher in room.watchers)  # so they could not ask for it
        if number is not None and "seats" in connection.features and not is_watching:
            holder = room.seats[number].name
            code = "seat_may_be_yours" if same_name(holder, name) else "seat_given"
            raise Refusal(code, name=holder, table=room.id, seat=number)
        return room.sit(connection, name, token, bot=request.bot)

    def _watcher_name(self, room: AnyRoom, connection: Connection, typed: str) -> str:
        """An account watches under its own name, unless it is here already and this is its second screen."""
        account = connection.account
        if account and all(participant.name != account.name for participant in room.present):
            return account.name
        if account and same_name(typed, account.name):
            return clean_name(typed)
        return self._services.guest_name(typed)


def _seat_for_name(room: AnyRoom, name: str) -> int | None:
    """The number of the seat that someone of this name had, and can ask for."""
    if seat := room.person_named(name):
        is_waiting = room.is_away(seat) and not (seat.quit and room.state.stage == "over")
        return room.seats.index(seat) if is_waiting else None
    return next((player.number for player in room.displaced if same_name(player.seat.name, name)), None)


def _receive_displaced(room: AnyRoom, connection: Connection, request: ArrivalRequest, token: str) -> m.Message | None:
    """Give a displaced player their seat back, or let them watch and tell them who has it. None for anyone else."""
    player = room.find_displaced(token, connection.account)
    if player is None or isinstance(request, m.Watch):
        return None
    if seated := room.give_back_seat(connection, player, token):
        return seated
    if isinstance(request, m.Sit) or room.find_watcher(token):
        return None
    _watch(room, connection, player.seat.name, token)
    code = "seat_given" if "seats" in connection.features else "seat_taken"
    connection.refuse(Refusal(code, name=room.seats[player.number].name, table=room.id, seat=player.number))
    return m.Ok()


def _watch(room: AnyRoom, connection: Connection, name: str, token: str) -> m.Ok:
    """Let a client watch. A lock does not keep out someone who was here before."""
    is_back = room.find_watcher(token) is not None
    if room.state.locked and not is_back and _seat_for_name(room, name) is None:
        raise Refusal("table_locked")
    room.send_game(room.watch(connection, name, token))
    if is_back:
        room.publish()
        room.chat.send_recent(connection)
    return m.Ok()
