"""Who is in a room: its seats and watchers, which of them are connected, and their names."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, RoomKind, hashed
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import DisplacedPlayer, RoomState, Seat, Watcher
from zv.store.ranking.accounts import Account
from zv.words.plain import plain, same_name

BOT_NAMES = ("Vink", "Kauw", "Ekster", "Reiger", "Fuut", "Specht", "Kievit", "Raaf", "Uil", "Mus")

Participant = Seat | Watcher
S = TypeVar("S", bound=RoomState)


class Roster(Generic[S]):
    """The part of a `Room` that knows its participants. A tournament's seats are its entrants."""

    kind: ClassVar[RoomKind]

    def __init__(self, state: S) -> None:
        self.state = state
        self.id = state.id
        self.present: dict[Participant, Connection] = {}
        self._departed: list[Connection] = []
        """The connections that left during this change. They get the list of tables after it."""

    @property
    def seats(self) -> list[Seat]:
        return self.state.seats

    @property
    def people(self) -> list[Seat]:
        """The seats of people, whether they are here or not."""
        return [seat for seat in self.seats if not seat.bot]

    @property
    def watchers(self) -> list[Watcher]:
        """The watchers who are connected."""
        return [watcher for watcher in self.present if isinstance(watcher, Watcher)]

    @property
    def applicants(self) -> list[Watcher]:
        return [watcher for watcher in self.watchers if watcher.wants_seat]

    @property
    def participants(self) -> list[Participant]:
        return [*self.watchers, *self.seats]

    @property
    def displaced(self) -> Sequence[DisplacedPlayer]:
        """The players whose seat went to someone else. Only a table has any."""
        return ()

    @property
    def owner(self) -> Seat | None:
        """The person who has been here longest. While they are away, the next one is the owner."""
        return min(self.people, key=lambda seat: (seat not in self.present, seat.arrived), default=None)

    @property
    def has_person(self) -> bool:
        """Whether a person who has a seat is connected."""
        return any(seat in self.present for seat in self.people)

    @property
    def expects_nobody(self) -> bool:
        """Whether every seat has quit, or is one of the host's own bots."""
        return all(seat.quit or seat.level for seat in self.seats)

    @property
    def starts_by_itself_now(self) -> bool:
        """Whether this is a lobby that starts by itself now."""
        is_full = self.state.starts_at is not None and len(self.seats) >= self.state.starts_at
        return self.state.stage == "lobby" and is_full and not any(map(self.is_away, self.seats))

    def is_away(self, seat: Seat) -> bool:
        return seat.level is None and seat not in self.present

    def participant(self, connection: Connection) -> Participant | None:
        return next((participant for participant, own in self.present.items() if own is connection), None)

    def find_seat(self, token: str, account: Account | None = None) -> Seat | None:
        """Find the seat of this token, or else of this account."""
        key = hashed(token)
        found = [seat for seat in self.seats if seat.token == key]
        if account:
            found += [seat for seat in self.seats if seat.account == account.id]
            found += [
                seat for seat in self.seats if seat.former_account == account.id and same_name(seat.name, account.name)
            ]
        return next(iter(found), None)

    def find_watcher(self, token: str) -> Watcher | None:
        key = hashed(token)
        return next((watcher for watcher in self.state.watchers if watcher.token == key), None)

    def find_displaced(self, token: str, account: Account | None) -> DisplacedPlayer | None:
        for player in self.displaced:
            if player.seat.token == hashed(token) or (account and player.seat.account == account.id):
                return player
        return None

    def named(self, name: str) -> Participant:
        """Find the participant with exactly this name, or else with one that looks the same."""
        exact = (one for one in self.participants if one.name == name)
        alike = (one for one in self.participants if same_name(one.name, name))
        if found := next(exact, None) or next(alike, None):
            return found
        raise Refusal("nobody_by_name", name=plain(name)[:40])

    def person_named(self, name: str) -> Seat | None:
        return next((seat for seat in self.people if same_name(seat.name, name)), None)

    def next_arrival(self) -> int:
        return max((seat.arrived for seat in self.seats), default=0) + 1

    def seat_info(self, seat: Seat) -> m.SeatInfo:
        return m.SeatInfo(
            name=seat.name,
            bot=seat.bot,
            level=seat.level,
            presence="here" if not self.is_away(seat) else "quit" if seat.quit else "lost",
            stand_in=seat.stand_in,
            account=seat.account is not None,
            counts=seat.account is not None,
            wins=seat.wins,
            in_lesson=seat in self.present and self.present[seat].in_lesson,
            former_name=seat.former_name,
        )

    def attach(self, connection: Connection, participant: Participant, token: str) -> None:
        """Connect a participant. Their earlier connection, which may be half open, is dismissed."""
        if before := self.participant(connection):
            del self.present[before]
            if before is not participant and isinstance(before, Watcher):
                self.state.watchers.remove(before)
        if participant in self.present:
            self.dismiss(participant, "seat_moved")
        self.present[participant] = connection
        participant.token = hashed(token)
        connection.enter(self.kind, self.id, token)

    def detach(self, participant: Participant) -> None:
        connection = self.present.pop(participant)
        connection.leave(self.kind)
        self._departed.append(connection)

    def dismiss(self, participant: Participant, cause: str) -> None:
        """Detach a participant, and tell their client not to come back by itself. `cause` is a refusal's code."""
        self.present[participant].send(m.Dismissed(cause))
        self.detach(participant)

    def remove_seat(self, seat: Seat) -> None:
        """Remove a seat from a lobby. The others get new numbers, so every claim lapses."""
        self.seats.remove(seat)
        for watcher in self.state.watchers:
            watcher.claims = None

    def dismiss_watchers_named(self, name: str) -> None:
        for watcher in self.watchers:
            if same_name(watcher.name, name):
                self.dismiss(watcher, "namesake_back")

    def check_watcher(self, watcher: Watcher) -> None:
        """Refuse a watcher too many, or a name in use. An absent player's name is free: it may be that player."""
        if watcher not in self.present and len(self.watchers) >= limits.WATCHERS:
            raise Refusal("too_many_watchers", most=limits.WATCHERS)
        in_use = (*self.present, *(seat for seat in self.seats if seat.level))
        if any(other is not watcher and same_name(other.name, watcher.name) for other in in_use):
            raise Refusal("name_taken", name=watcher.name)

    def add_watcher(self, watcher: Watcher) -> None:
        """Remember a watcher. At the limit, the first one who is not connected is forgotten."""
        watchers = self.state.watchers
        if len(watchers) >= limits.WATCHERS and (gone := [other for other in watchers if other not in self.present]):
            watchers.remove(gone[0])
        watchers.append(watcher)

    def is_name_taken(self, name: str, besides: Participant | None) -> bool:
        """Whether another participant has this name. One of the host's own bots would give it up."""
        others = (one for one in self.participants if one is not besides and not (isinstance(one, Seat) and one.level))
        return any(same_name(other.name, name) for other in others)

    def check_name(self, name: str, besides: Participant | None) -> None:
        if self.is_name_taken(name, besides):
            raise Refusal("name_taken", name=name)

    def unused_bot_name(self) -> str:
        taken = [one.name for one in self.participants]
        spare = (f"Bot {number}" for number in range(1, len(taken) + 2))
        return next(name for name in (*BOT_NAMES, *spare) if not any(same_name(name, other) for other in taken))
