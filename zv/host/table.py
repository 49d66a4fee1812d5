"""A table: who is at it, and what each of them is told. `seating`, `owner` and `dealing` change it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from zv.game.events import Event, RoundScored
from zv.game.record_json import record_to_dict
from zv.game.refusal import Refusal
from zv.game.view import ask_of, view_of
from zv.host.guest import Guest
from zv.host.news import Happening, News, Notice
from zv.net import messages as m
from zv.net.codec import encode
from zv.store.games import Game
from zv.store.tables import Seat, TableState, Watcher, drop_table, save_table, snapshot

if TYPE_CHECKING:
    from zv.host.hall import Hall

Place = Seat | Watcher


class Table:
    def __init__(self, hall: Hall, state: TableState, game: Game | None) -> None:
        self.hall, self.state, self.game = hall, state, game
        self.id = state.id
        self.present: dict[Place, Guest] = {}
        self._owed: dict[Place, m.GameRecord] = {}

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
    def is_put_aside(self) -> bool:
        """Its players have all quit in mid-game. It waits for them, but is in nobody's way."""
        guests = [seat for seat in self.seats if seat.level is None]
        return self.state.stage == "playing" and bool(guests) and all(seat.quit for seat in guests)

    def is_away(self, seat: Seat) -> bool:
        return seat.level is None and seat not in self.present

    def place_of(self, guest: Guest) -> Place:
        return next(place for place, there in self.present.items() if there is guest)

    def number(self, place: Place | None) -> int | None:
        return self.seats.index(place) if isinstance(place, Seat) else None

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise Refusal("no_such_seat", seat=number)
        return self.seats[number]

    def running_game(self) -> Game:
        if self.game is None or self.state.stage != "playing":
            raise Refusal("game_over" if self.game else "not_now")
        return self.game

    # What they are told

    def summary(self) -> m.TableSummary:
        state, names = self.state, tuple(seat.name for seat in self.seats)
        return m.TableSummary(id=self.id, stage=state.stage, rules=state.rules, players=names, locked=state.locked)

    def changed(self) -> None:
        """Store all but the cards, and tell everyone."""
        state, hall = self.state, self.hall
        if state.abandoned:
            hall.journal.write(drop_table, self.id, state.game.id if state.game else None)
        else:
            hall.journal.write(save_table, self.id, hall.private, hall.runner, snapshot(state))
        seats = tuple(map(self._seat_info, self.seats))
        watchers = tuple(m.WatcherInfo(name=w.name, claims=w.claims, booked=w.booked) for w in self.watchers)
        info = partial(
            m.TableInfo,
            id=self.id,
            stage=state.stage,
            rules=state.rules,
            seats=seats,
            owner=self.number(self.owner),
            pace=hall.options.pace,
            watchers=watchers,
            starts_at=state.starts_at,
            locked=state.locked,
            clock=state.clock,
            games=state.games,
            abandoned=state.abandoned,
        )
        for place, guest in self.present.items():
            guest.send(info(you=self.number(place), name=place.name))
        hall.table_changed(self)

    def show_game(self, place: Place) -> None:
        """The game as it stands, for someone who arrives or changes places."""
        if missed := self._owed.pop(place, None):
            self.present[place].send(missed)
        if self.game:
            self.present[place].send(self._update(self.number(place), (), sheet_from=0))
            if self.state.stage == "over":
                self.send_record([place])

    def show_step(self, events: tuple[Event, ...]) -> None:
        assert self.game is not None
        rounds = len(self.game.state.finished)
        sheet_from = rounds - any(isinstance(event, RoundScored) for event in events)
        self._send_each(self.present, lambda seat: self._update(seat, events, sheet_from))
        for event in events:
            self.report(event)

    def send_record(self, places: Iterable[Place]) -> None:
        assert self.game is not None
        record = record_to_dict(self.game.record())
        self._send_each(places, lambda seat: m.GameRecord(record, seat))

    def hold_record(self) -> None:
        """Before a game is cleared away: players who are away still get it for their history."""
        if self.game:
            record, away = record_to_dict(self.game.record()), filter(self.is_away, self.people)
            self._owed = {seat: m.GameRecord(record, self.number(seat)) for seat in away}

    def tell_all(self, message: m.Message) -> None:
        data = encode(message)
        for guest in self.present.values():
            guest.send_bytes(data)

    def note(self, what: Happening, name: str = "") -> None:
        self.report(Notice(what, name))

    def report(self, item: Event | Notice | Refusal) -> None:
        for listener in self.hall.news_listeners:
            self.hall.journal.then(partial(listener, News(self.id, tuple(seat.name for seat in self.seats), item)))

    def waited_for(self) -> Iterator[tuple[int, Seat]]:
        if self.game and self.state.stage == "playing":
            for number in self.game.state.turn:
                yield number, self.seats[number]

    def _update(self, seat: int | None, events: tuple[Event, ...], sheet_from: int) -> m.Update:
        """All that a seat ever learns of a running game. It is made of public events and the seat's view alone."""
        assert self.game is not None
        state = self.game.state
        view = view_of(state, seat)
        is_final_trick = state.phase == "playing" and len(view.hand) == 1
        return m.Update(
            game=self.game.heading.id,
            step=self.game.steps,
            view=view,
            events=events,
            ask=None if is_final_trick or self.state.abandoned else ask_of(view),
            sheet=tuple(done.row for done in state.finished[sheet_from:]),
            sheet_from=sheet_from,
        )

    def _send_each(self, places: Iterable[Place], message_for: Callable[[int | None], m.Message]) -> None:
        encoded: dict[int | None, bytes] = {}  # watchers share theirs
        for place in places:
            seat = self.number(place)
            if seat not in encoded:
                encoded[seat] = encode(message_for(seat))
            self.present[place].send_bytes(encoded[seat])

    def _seat_info(self, seat: Seat) -> m.SeatInfo:
        choices = (seat.hints, self.state.hints, self.people == [seat])
        return m.SeatInfo(
            name=seat.name,
            bot=seat.bot,
            level=seat.level,
            presence="here" if not self.is_away(seat) else "quit" if seat.quit else "lost",
            stand_in=seat.stand_in,
            account=seat.account is not None,
            hints=not seat.bot and next(choice for choice in choices if choice is not None),
            wins=seat.wins,
        )
