"""What a table and a tournament share: people in seats, watchers, their names, their chat and their results."""

import re
from collections import deque
from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from msgspec.structs import replace

from zv.game.events import Event
from zv.game.refusal import Refusal
from zv.game.standings import Standings
from zv.host.core.connection import Connection, RoomKind, hashed
from zv.host.core.news import Happening, News, Notice
from zv.host.core.services import Services
from zv.net import limits
from zv.net import messages as m
from zv.net.codec import encode
from zv.store.hosting.evenings import Evening, load_evening, save_evening
from zv.store.hosting.tables import RoomState, Seat, Watcher
from zv.store.ranking.accounts import Account
from zv.words.plain import MOST_CHAT, plain, same_name

BOT_NAMES = ("Vink", "Kauw", "Ekster", "Reiger", "Fuut", "Specht", "Kievit", "Raaf", "Uil", "Mus")

_PHRASE = re.compile(r"[a-z_]{1,32}")

Place = Seat | Watcher
S = TypeVar("S", bound=RoomState)


class Room(Generic[S]):
    kind: ClassVar[RoomKind]

    def __init__(self, services: Services, state: S) -> None:
        self.services, self.state, self.id = services, state, state.id
        self.present: dict[Place, Connection] = {}
        self.departed: list[Connection] = []
        """Those who have gone since the last change, and are owed the list of tables."""
        self.evening = services.read(load_evening, state.evening) if state.evening else None
        self.standings = self.evening.standings() if self.evening else Standings()
        self._chat: deque[m.Said] = deque(maxlen=limits.RECENT_CHAT)

    # Who is where

    @property
    def seats(self) -> list[Seat]:
        return self.state.seats

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.bot]

    @property
    def watchers(self) -> list[Watcher]:
        return [place for place in self.present if isinstance(place, Watcher)]

    @property
    def places(self) -> list[Place]:
        return [*self.watchers, *self.seats]

    @property
    def owner(self) -> Seat | None:
        """The person who has been here longest. For one who is away, the next stands in."""
        return min(self.people, key=lambda seat: (seat not in self.present, seat.arrived), default=None)

    @property
    def has_person(self) -> bool:
        """A person who has a seat is here."""
        return any(seat in self.present for seat in self.people)

    @property
    def is_empty(self) -> bool:
        """Nobody is here and nobody is expected back."""
        return not self.present and all(seat.quit or seat.level for seat in self.seats)

    def is_away(self, seat: Seat) -> bool:
        return seat.level is None and seat not in self.present

    def place_of(self, connection: Connection) -> Place | None:
        return next((place for place, there in self.present.items() if there is connection), None)

    def own_seat(self, token: str, account: Account | None = None) -> Seat | None:
        key = hashed(token)
        by_account = (seat for seat in self.seats if account and seat.account == account.id)
        return next((seat for seat in self.seats if seat.token == key), None) or next(by_account, None)

    def own_watcher(self, token: str) -> Watcher | None:
        key = hashed(token)
        return next((watcher for watcher in self.state.watchers if watcher.token == key), None)

    def named(self, name: str) -> Place:
        places = self.places
        exact = (place for place in places if place.name == name)
        if found := next(exact, None) or next((place for place in places if same_name(place.name, name)), None):
            return found
        raise Refusal("nobody_by_name", name=plain(name)[:40])

    def namesake(self, name: str) -> Seat | None:
        """The seat of the person who goes by this name."""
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
        )

    # Coming and going

    def attach(self, connection: Connection, place: Place, token: str) -> None:
        """The new connection wins, also from an old one that is still half open."""
        if before := self.place_of(connection):
            del self.present[before]
            if before is not place and isinstance(before, Watcher):
                self.state.watchers.remove(before)
        if place in self.present:
            self.dismiss(place, Refusal("seat_moved"))
        self.present[place], place.token = connection, hashed(token)
        connection.arrive(self.kind, self.id, token)

    def detach(self, place: Place) -> None:
        connection = self.present.pop(place)
        connection.depart(self.kind)
        self.departed.append(connection)

    def dismiss(self, place: Place, cause: Refusal) -> None:
        self.present[place].send(m.Dismissed(cause.code))
        self.detach(place)

    def check_watcher(self, watcher: Watcher) -> None:
        """A watcher may go by the name of a player who is away: it may be that player, on another machine."""
        if watcher not in self.present and len(self.watchers) >= limits.WATCHERS:
            raise Refusal("too_many_watchers", most=limits.WATCHERS)
        in_use = (*self.present, *(seat for seat in self.seats if seat.level))
        if any(place is not watcher and same_name(place.name, watcher.name) for place in in_use):
            raise Refusal("name_taken", name=watcher.name)

    def add_watcher(self, watcher: Watcher) -> None:
        watchers = self.state.watchers
        if len(watchers) >= limits.WATCHERS and (gone := [other for other in watchers if other not in self.present]):
            watchers.remove(gone[0])
        watchers.append(watcher)

    def watch(self, connection: Connection, name: str, token: str) -> Watcher:
        """As the watcher of this token, or as a new one."""
        known = self.own_watcher(token)
        watcher = known or Watcher(name=name, token=hashed(token))
        self.check_watcher(watcher)
        if not known:
            self.add_watcher(watcher)
            self.note("watches", name)
        self.attach(connection, watcher, token)
        return watcher

    def send_namesakes_away(self, seat: Seat) -> None:
        for watcher in self.watchers:
            if same_name(watcher.name, seat.name):
                self.dismiss(watcher, Refusal("namesake_back"))

    # Names

    def check_name(self, name: str, besides: Place | None) -> None:
        for place in self.places:
            if place is not besides and not (isinstance(place, Seat) and place.level) and same_name(place.name, name):
                raise Refusal("name_taken", name=name)

    def free_name(self, name: str, besides: Place | None) -> None:
        """Refuse a name that is taken. One of the host's bots gives up its own."""
        self.check_name(name, besides)
        for seat in self.seats:
            if seat.level and same_name(seat.name, name):
                self.rename(seat, self.bot_name())

    def bot_name(self) -> str:
        taken = [place.name for place in self.places]
        spare = (f"Bot {number}" for number in range(1, len(taken) + 2))
        return next(name for name in (*BOT_NAMES, *spare) if not any(same_name(name, other) for other in taken))

    def rename(self, place: Place, name: str) -> None:
        """The same player under another name, also in the standings, unless those have that name already."""
        old, place.name = place.name, name
        names = [row.name for row in self.standings.rows]
        if self.evening and isinstance(place, Seat) and old in names and name not in names:

            def renamed(players: Iterable[str]) -> tuple[str, ...]:
                return tuple(name if player == old else player for player in players)

            results = tuple(replace(result, players=renamed(result.players)) for result in self.evening.results)
            self.keep_evening(replace(self.evening, results=results))

    # What they are told

    def keep_evening(self, evening: Evening) -> None:
        if evening != self.evening:
            self.evening, self.state.evening, self.standings = evening, evening.id, evening.standings()
            if not self.services.private:
                self.services.journal.write(save_evening, evening)

    def say(self, place: Place, message: m.Say, listeners: Iterable[Connection]) -> None:
        if _PHRASE.fullmatch(message.phrase):
            said = m.Said(place.name, phrase=message.phrase)
        elif 0 < len(text := plain(message.text)) <= MOST_CHAT:
            said = m.Said(place.name, text)
        else:
            raise Refusal("chat_length", most=MOST_CHAT)
        self._chat.append(replace(said, earlier=True))
        data = encode(said)
        for connection in listeners:
            connection.send_bytes(data)

    def repeat_chat(self, connection: Connection) -> None:
        for said in self._chat if "seats" in connection.can else ():
            connection.send(said)

    def note(self, what: Happening, name: str = "") -> None:
        self.report(Notice(what, name))

    def report(self, item: Event | Notice | Refusal | Standings) -> None:
        if self.services.news_listeners:
            self.services.report(News(self.id, tuple(seat.name for seat in self.seats), item))
