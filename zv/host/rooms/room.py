"""A room is a table or a tournament. The rest of the host knows both only through this class."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, ClassVar

from msgspec.structs import replace

from zv.game.events import Event
from zv.game.refusal import Refusal
from zv.game.standings import Standings
from zv.host.core.connection import Connection, hashed
from zv.host.core.news import News, RoomEvent, RoomEventKind, TableDrawn
from zv.host.rooms.chat import RoomChat
from zv.host.rooms.registry import Registry
from zv.host.rooms.roster import Participant, Roster, S
from zv.net import messages as m
from zv.net.codec import encode
from zv.store.hosting.evenings import Evening, load_evening, save_evening
from zv.store.hosting.tables import DisplacedPlayer, Seat, Watcher
from zv.store.ranking.accounts import Account
from zv.words.plain import same_name

IDLE_SECONDS = 300.0
"""How long a lobby or a finished table waits for players who have all lost their links."""

log = logging.getLogger(__name__)


class Room(Roster[S], ABC):
    """Every change to a room happens inside `with room.changing()`."""

    required_feature: ClassVar[str | None] = None
    """The one of `FEATURES` that a client needs to come in."""
    no_command_refusal: ClassVar[str] = "not_now"
    """The refusal for a player's request that this kind of room has no command for."""

    def __init__(self, registry: "Registry[Room[Any]]", state: S) -> None:
        super().__init__(state)
        self.registry = registry
        self.services = registry.services
        registry.load_accounts(seat.account for seat in state.seats)
        self.chat = RoomChat()
        self.evening = self.services.read(load_evening, state.evening) if state.evening else None
        self.standings = self.evening.standings() if self.evening else Standings()
        self._is_changing = False
        self._idle_timer: asyncio.TimerHandle | None = None

    # What a table and a tournament each do in their own way

    @abstractmethod
    def handle(self, participant: Participant, request: m.Message) -> None:
        """Check a request and carry it out, by its `Command`."""

    @abstractmethod
    def check_owner(self, participant: Participant) -> None: ...

    @abstractmethod
    def check_sit(self, name: str, watcher: Watcher | None) -> None: ...

    @abstractmethod
    def sit(self, connection: Connection, name: str, token: str, *, bot: bool) -> m.Message:
        """Give a newcomer or a watcher a seat, or put them in line for one. Return the reply."""

    @abstractmethod
    def come_back(self, connection: Connection, seat: Seat, token: str) -> m.Seated: ...

    @abstractmethod
    def leave(self, participant: Participant) -> None: ...

    @abstractmethod
    def change_name(self, participant: Participant, name: str) -> None: ...

    @abstractmethod
    def answer_claim(self, name: str, *, allow: bool) -> None: ...

    @abstractmethod
    def publish(self) -> None:
        """Store whatever has changed, and send it to those present."""

    @abstractmethod
    def _after_change(self) -> None:
        """Do what follows from a change: start a game that is due, publish, and set bots and timers."""

    @abstractmethod
    def _on_idle_timeout(self) -> None: ...

    @abstractmethod
    def _delete_stored(self) -> None: ...

    # What only a table or only a tournament changes

    @property
    def tournament_id(self) -> str | None:
        """The tournament that this room is a table of."""
        return None

    @property
    def is_practice(self) -> bool:
        return False

    def takes_entrants_request(self, request: m.Message) -> bool:
        """Whether an entrant's request is for this table. All others are for the tournament."""
        return False

    def account_that_counts(self, seat: Seat) -> Account | None:
        """The account for which this seat's game goes into the ranking; without a game, the next one."""
        return self.registry.account(seat.account)

    def adopt_guest_game(self, seat: Seat, account: Account) -> None:
        """Give a new account the last game that its player finished as a guest."""

    def send_game(self, participant: Participant) -> None:
        """Send the game as it stands, to someone who arrives or changes seats."""

    def give_up_seat(self, seat: Seat) -> None:
        raise Refusal("in_tournament")

    def give_back_seat(self, connection: Connection, player: DisplacedPlayer, token: str) -> m.Seated | None:
        """Return a displaced player to their seat, if that needs nobody's consent."""
        return None

    def chat_listeners(self) -> Iterable[Connection]:
        return self.present.values()

    # Opening, changing and closing

    @property
    def is_open(self) -> bool:
        return self.registry.rooms.get(self.id) is self

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Add the room to the registry, and make its first change."""
        self.registry.rooms[self.id] = self
        with self.changing():
            yield

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make a change, and afterwards store and send it. An unexpected error takes down this room alone."""
        if self._is_changing:
            yield
            return
        self._is_changing = True
        try:
            with self.services.journal.change_by(self._stop_unstored):
                try:
                    yield
                except Refusal:
                    self._finish_change()
                    raise
                self._finish_change()
        except Refusal:
            raise
        except Exception:
            log.exception("Table %s has a fault.", self.id)
            self._stop_unstored()
            raise Refusal("table_fault") from None
        finally:
            self._is_changing = False

    def refresh(self) -> None:
        """Follow up on something that changed outside the room, such as a login."""
        with suppress(Refusal), self.changing():
            pass

    def close(self, cause: str = "table_closed") -> None:
        self._delete_stored()
        self.note("closed")
        self._take_down(cause)

    def close_if_empty(self) -> None:
        """Close the room if nobody is here or expected back. A game under way and a tournament's table stay."""
        may_close = self.is_open and self.state.stage != "playing" and not self.tournament_id
        if may_close and not self.present and self.expects_nobody:
            self.close()

    def stop(self) -> None:
        """Leave the registry as the host stops. The room stays stored as it stands, just as after a crash."""
        if self._has_nothing_to_resume():
            self.close("host_stopped")
        else:
            self._unregister()

    def _has_nothing_to_resume(self) -> bool:
        """Whether this is a lobby as the next start would open it, with no player but the host's own user.

        A private table has only its game: once that is over, it is in the player's history.
        """
        state = self.state
        if self.services.private:
            return state.stage != "playing"
        own = [one for one, connection in self.present.items() if connection.is_operator]
        has_guests = any(not seat.level and seat not in own for seat in self.seats)
        return state.stage == "lobby" and not (has_guests or state.is_set_up or self.standings.games)

    def _unregister(self) -> None:
        self.registry.rooms.pop(self.id, None)
        self._set_idle_timer(None)

    def _set_idle_timer(self, seconds: float | None) -> None:
        """Start the timer for `_on_idle_timeout`, unless it runs already. None stops it."""

        def time_out() -> None:
            self._idle_timer = None
            with suppress(Refusal), self.changing():
                self._on_idle_timeout()

        if seconds is None and self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer = None
        elif seconds is not None and not self._idle_timer:
            self._idle_timer = self.services.loop.call_later(seconds, time_out)

    def _finish_change(self) -> None:
        if self.is_open:
            for seat in self.people:
                self.follow_account(seat)
            self._after_change()
            self._send_identities()
        self._send_list_to_departed()

    def _stop_unstored(self) -> None:
        """Stop after a change that can never be stored. The links close, so that nobody hears of that change."""
        if self.is_open:
            log.error("Table %s cannot store a change. It stays stored as it was, and can be resumed.", self.id)
        for connection in self.present.values():
            connection.link.send(encode(m.Dismissed("table_fault")))
            connection.link.close()
        if self.is_open:
            self._take_down("table_fault")

    def _take_down(self, cause: str) -> None:
        self._unregister()
        for participant in list(self.present):
            self.dismiss(participant, cause)
        if cause == "table_fault":  # a table that fails as it opens must not open again at once
            self.services.loop.call_later(0.2, self.registry.listing.put, self.id, None)
        else:
            self.registry.listing.put(self.id, None)
        self._send_list_to_departed()

    def _send_list_to_departed(self) -> None:
        while self._departed:
            connection = self._departed.pop()
            if not connection.rooms and connection in self.services.connections:
                connection.send_identity()
                self.registry.listing.send_to(connection)

    # Who someone is

    def follow_account(self, seat: Seat) -> None:
        """Give a person's seat the account that they are signed in to and its name, each unless it is here already.

        This follows every change but a mere move, so nothing else sets a seat's account. An absent player keeps theirs.
        """
        if seat.bot or self.tournament_id:  # a tournament does this for its tables
            return
        connection = self.present.get(seat)
        keeps_its_own = connection is None or (connection.token_stands_for == seat.account and not connection.account)
        account = connection.account if connection and not keeps_its_own else self.registry.account(seat.account)
        if account and account.id != seat.account and any(other.account == account.id for other in self.seats):
            account = None
        if account:
            self.registry.accounts[account.id] = account
            if seat.name != account.name and not self.is_name_taken(account.name, besides=seat):
                self._rename_to_account(seat, account)
        if seat.account != (account.id if account else None):
            self.set_account(seat, account)

    def _rename_to_account(self, seat: Seat, account: Account) -> None:
        """What the seat won for another account stays under that one's name."""
        before, evening = self.registry.account(seat.account or seat.former_account), self.evening
        self.change_name(seat, account.name)
        if evening and before and before.id != account.id:
            self.set_evening(evening)

    def set_account(self, seat: Seat, account: Account | None) -> None:
        seat.former_account = None if account else seat.account
        seat.account = account.id if account else None

    def identity(self, participant: Participant) -> m.Identity:
        """Describe someone who is present: their name, the account that their game counts for, and what is at odds."""
        account = self.present[participant].account
        seat = participant if isinstance(participant, Seat) and not participant.bot else None
        counts_for = self.account_that_counts(seat) if seat else None
        conflicts: list[m.Conflict] = []
        is_seated_twice = bool(account and seat and seat.account != account.id)
        if is_seated_twice:
            conflicts.append("other_seat")
        elif account and participant.name != account.name:
            conflicts.append("name_taken")
        if counts_for and not (account and counts_for.id == account.id):
            conflicts.append("began_as_other")
        elif account and seat and not counts_for and not is_seated_twice:
            conflicts.append("practice" if self.is_practice else "too_late")
        return m.Identity(
            name=participant.name, counts_for=counts_for.name if counts_for else None, conflicts=tuple(conflicts)
        )

    def _send_identities(self) -> None:
        """An entrant who is at a table hears it from that table, which knows the game."""
        for participant, connection in self.present.items():
            if self.kind == "table" or "table" not in connection.rooms:
                connection.send_identity(self.identity(participant))

    # What both do alike

    def watch(self, connection: Connection, name: str, token: str) -> Watcher:
        """Connect a client as the watcher of this token, or as a new one."""
        known = self.find_watcher(token)
        watcher = known or Watcher(name=name, token=hashed(token))
        self.check_watcher(watcher)
        if not known:
            self.add_watcher(watcher)
            self.note("watches", name)
        self.attach(connection, watcher, token)
        return watcher

    def reserve_name(self, name: str, besides: Participant | None) -> None:
        """Refuse a name that is taken. If one of the host's own bots has it, the bot gets another."""
        self.check_name(name, besides)
        for seat in self.seats:
            if seat.level and same_name(seat.name, name):
                self.set_name(seat, self.unused_bot_name())

    def set_name(self, participant: Participant, name: str) -> None:
        """Set a name without any check. The standings follow, unless they have that name already."""
        old = participant.name
        if name == old:
            return
        participant.name = name
        participant.former_name = old
        if isinstance(participant, Seat):
            participant.former_account = None
        names = [row.name for row in self.standings.rows]
        if self.evening and isinstance(participant, Seat) and old in names and name not in names:
            results = tuple(
                replace(result, players=tuple(name if player == old else player for player in result.players))
                for result in self.evening.results
            )
            self.set_evening(replace(self.evening, results=results))

    def set_evening(self, evening: Evening) -> None:
        if evening != self.evening:
            self.evening = evening
            self.state.evening = evening.id
            self.standings = evening.standings()
            if not self.services.private:
                self.services.journal.write(save_evening, evening)

    def note(self, what: RoomEventKind, name: str = "") -> None:
        self.report(RoomEvent(what, name))

    def report(self, item: Event | RoomEvent | TableDrawn | Refusal | Standings) -> None:
        """Add an item to the operator's log."""
        if self.services.news_listeners:
            self.services.report(News(self.id, tuple(seat.name for seat in self.seats), item))


AnyRoom = Room[Any]
