"""A table: what it knows, and what each one at it is told. `seating`, `gameplay` and `requests` change it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from zv.game.events import Event, RoundScored
from zv.game.record_json import record_to_dict
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.game.view import ask_of, view_of
from zv.host.core.services import Services
from zv.host.rooms.room import Place, Room
from zv.net import messages as m
from zv.net.codec import encode
from zv.store.hosting.running_game import RunningGame, rename_in_steps
from zv.store.hosting.tables import Seat, TableState, drop_table, save_table, snapshot


class Table(Room[TableState]):
    kind = "table"

    def __init__(self, services: Services, state: TableState, game: RunningGame | None = None) -> None:
        super().__init__(services, state)
        self.game = game
        self.vote: m.Vote | None = None
        self.asked_back_at: dict[int, float] = {}
        """When each seat last asked the others to take back."""
        self.others_wait = False
        """People elsewhere in its tournament wait for this game, so bots may finish it alone."""
        self.ratings: m.RatingChanges | None = None
        self.version = 0
        """It rises whenever anything but the cards has changed."""
        self.owed: dict[Place, m.GameRecord] = {}
        self._stored = b""
        self._published: object = None

    @property
    def owner(self) -> Seat | None:
        return None if self.state.tournament else super().owner

    @property
    def is_deserted(self) -> bool:
        """It waits for players who are away, no person is here to decide otherwise, and a newcomer cannot sit down."""
        state, away = self.state, [seat for seat in self.seats if self.is_away(seat)]
        if self.has_person or not away:
            return False
        if state.stage == "lobby":
            return state.locked or len(self.seats) >= (state.starts_at or PLAYERS[-1])
        return state.stage == "playing" or not all(seat.quit or seat.level for seat in self.seats)

    def number(self, place: Place | None) -> int | None:
        return self.seats.index(place) if isinstance(place, Seat) else None

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise Refusal("no_such_seat", seat=number)
        return self.seats[number]

    def running_game(self) -> RunningGame:
        if self.game is None or self.state.stage != "playing":
            raise Refusal("game_over" if self.game else "not_now")
        return self.game

    def waited_for(self) -> Iterator[tuple[int, Seat]]:
        if self.game and self.state.stage == "playing":
            for number in self.game.state.turn:
                yield number, self.seats[number]

    def to_nudge(self, nudger: Place) -> list[Seat]:
        return [seat for _, seat in self.waited_for() if seat is not nudger and seat in self.present]

    def rename(self, place: Place, name: str) -> None:
        if self.game and isinstance(place, Seat) and self.state.stage == "playing":
            self.game.rename(place.name, name)
            self.services.journal.write(rename_in_steps, self.game.header.id, place.name, name)
        super().rename(place, name)

    # What they are told

    def summary(self) -> m.TableSummary:
        state, names = self.state, tuple(seat.name for seat in self.seats)
        return m.TableSummary(
            id=self.id,
            stage=state.stage,
            rules=state.rules,
            players=names,
            locked=state.locked,
            deserted=self.is_deserted,
        )

    def waiting_claims(self) -> tuple[m.WaitingClaim, ...]:
        """Those that no owner is here to answer."""
        return tuple(
            m.WaitingClaim(table=self.id, name=watcher.name, holder=self.seats[watcher.claims].name)
            for watcher in self.watchers
            if watcher.claims is not None and not self.has_person
        )

    def publish(self) -> None:
        """Store and tell whatever has changed, the cards aside. It runs after every change, and before every update."""
        stored = snapshot(self.state)
        if stored != self._stored:
            self._store(stored)
        practice = bool(self.game and self.game.practice)
        published = stored, tuple(self.present.items()), self.vote, practice, self.standings
        if published != self._published:
            self._published = published
            self.version += 1
            self._tell_table(practice)

    def show_game(self, place: Place) -> None:
        """The game as it stands, for someone who arrives or changes places."""
        self.publish()
        if missed := self.owed.pop(place, None):
            self.present[place].send(missed)
        if self.game:
            self.present[place].send(self._update(self.number(place), (), sheet_from=0))
            if self.state.stage == "over":
                self.send_record([place])
                self.show_ratings([place])

    def show_step(self, events: tuple[Event, ...], taken_back: int | None = None) -> None:
        assert self.game is not None
        rounds = len(self.game.state.finished)
        sheet_from = rounds - any(isinstance(event, RoundScored) for event in events)
        self._send_each(self.present, lambda seat: self._update(seat, events, sheet_from, taken_back))
        for event in events:
            self.report(event)

    def send_record(self, places: Iterable[Place]) -> None:
        assert self.game is not None
        record = record_to_dict(self.game.record())
        self._send_each(places, lambda seat: m.GameRecord(record, seat))

    def show_ratings(self, places: Iterable[Place]) -> None:
        for place in places if self.ratings and self.game and self.ratings.game == self.game.header.id else ():
            if self.ratings and "profiles" in self.present[place].can:
                self.present[place].send(self.ratings)

    def hold_record(self) -> None:
        """Before a game is cleared away: players who are away still get it for their history."""
        if self.game:
            record, away = record_to_dict(self.game.record()), filter(self.is_away, self.people)
            self.owed = {seat: m.GameRecord(record, self.number(seat)) for seat in away}

    def seat_info(self, seat: Seat) -> m.SeatInfo:
        info, game = super().seat_info(seat), self.game
        choices = (seat.hints, self.state.hints, self.people == [seat])
        hints = not seat.bot and next(choice for choice in choices if choice is not None)
        if game is None:
            return replace(info, hints=hints)
        is_own = info.account and game.accounts[self.seats.index(seat)] == seat.account
        return replace(info, hints=hints, counts=is_own and not game.practice)

    def _store(self, stored: bytes) -> None:
        state, services, self._stored = self.state, self.services, stored
        if state.abandoned:
            services.journal.write(drop_table, self.id, state.game.id if state.game else None)
        else:
            services.journal.write(save_table, self.id, services.private, services.runner, stored)

    def _tell_table(self, practice: bool) -> None:
        state = self.state
        info = partial(
            m.TableInfo,
            id=self.id,
            stage=state.stage,
            rules=state.rules,
            seats=tuple(map(self.seat_info, self.seats)),
            owner=self.number(self.owner),
            pace=self.services.options.pace,
            watchers=tuple(m.WatcherInfo(name=w.name, claims=w.claims, booked=w.booked) for w in self.watchers),
            starts_at=state.starts_at,
            locked=state.locked,
            clock=state.clock,
            games=state.games,
            abandoned=state.abandoned,
            take_back=state.take_back,
            vote=self.vote,
            practice=practice,
            tournament=state.tournament,
        )
        for place, connection in self.present.items():
            connection.tell(info(you=self.number(place), name=place.name))
            if self.evening and "evening" in connection.can:
                connection.tell(m.EveningInfo(self.standings))

    def _update(
        self, seat: int | None, events: tuple[Event, ...], sheet_from: int, taken_back: int | None = None
    ) -> m.Update:
        """All that a seat ever learns of a running game. It is made of public events and the seat's view alone."""
        assert self.game is not None
        state = self.game.state
        view = view_of(state, seat)
        is_final_trick = state.phase == "playing" and len(view.hand) == 1
        return m.Update(
            game=self.game.header.id,
            step=self.game.steps,
            view=view,
            events=events,
            ask=None if is_final_trick or self.state.abandoned else ask_of(view, self.game.taken_back),
            sheet=tuple(done.row for done in state.finished[sheet_from:]),
            sheet_from=sheet_from,
            taken_back=taken_back,
        )

    def _send_each(self, places: Iterable[Place], message_for: Callable[[int | None], m.Message]) -> None:
        self.publish()
        encoded: dict[int | None, bytes] = {}  # watchers share theirs
        for place in places:
            seat = self.number(place)
            if seat not in encoded:
                encoded[seat] = encode(message_for(seat))
            self.present[place].send_bytes(encoded[seat])
