"""A table's state, and the messages that describe it. `RunningTable` adds how it changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from zv.game.events import Event, RoundScored
from zv.game.record_json import record_to_dict
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.game.view import ask_of, public_view, seat_view
from zv.host.rooms.registry import Registry
from zv.host.rooms.room import AnyRoom, Room
from zv.host.rooms.roster import Participant
from zv.net import messages as m
from zv.net.codec import encode_for_client
from zv.store.hosting.running_game import RunningGame, rename_in_steps
from zv.store.hosting.tables import (
    DisplacedPlayer,
    GuestGame,
    Seat,
    TableState,
    Watcher,
    save_table,
    snapshot,
)
from zv.store.ranking.accounts import Account


class Table(Room[TableState]):
    kind = "table"

    def __init__(self, registry: Registry[AnyRoom], state: TableState, game: RunningGame | None = None) -> None:
        super().__init__(registry, state)
        self.game = game
        registry.load_accounts(game.accounts if game else ())
        self.vote: m.Vote | None = None
        self.take_back_asked_at: dict[int, float] = {}
        """By seat number, the last time that it asked the others for a take-back."""
        self.others_wait = False
        """People elsewhere in its tournament wait for this game, so bots may finish it alone."""
        self.place: m.TournamentPlace | None = None
        self.ratings: m.RatingChanges | None = None
        self.version = 0
        """A counter that rises whenever anything but the cards has changed."""
        self.mover: Seat | None = None
        """The seat that has moved in the change that is under way."""
        self.unsent_records: dict[Participant, m.GameRecord] = {}
        """The last game's record, for each player who was away when it was cleared."""
        self._stored = b""
        self._published: object = None

    @property
    def tournament_id(self) -> str | None:
        return self.state.tournament

    @property
    def displaced(self) -> Sequence[DisplacedPlayer]:
        return self.state.displaced

    @property
    def owner(self) -> Seat | None:
        return None if self.tournament_id else super().owner

    @property
    def is_practice(self) -> bool:
        return bool(self.game and self.game.practice)

    @property
    def is_deserted(self) -> bool:
        """Whether it waits for absent players, with no person here to decide otherwise and no seat for a newcomer."""
        state = self.state
        if self.has_person or not any(map(self.is_away, self.seats)):
            return False
        if state.stage == "lobby":
            return state.locked or len(self.seats) >= (state.starts_at or PLAYERS[-1])
        return state.stage == "playing" or not self.expects_nobody

    def number(self, participant: Participant | None) -> int | None:
        """The seat number of a player; None for a watcher."""
        return self.seats.index(participant) if isinstance(participant, Seat) else None

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise Refusal("no_such_seat", seat=number)
        return self.seats[number]

    def running_game(self) -> RunningGame:
        if self.game is None or self.state.stage != "playing":
            raise Refusal("game_over" if self.game else "not_now")
        return self.game

    def seats_on_turn(self) -> Iterator[tuple[int, Seat]]:
        if self.game and self.state.stage == "playing":
            for number in self.game.state.turn:
                yield number, self.seats[number]

    def check_owner(self, participant: Participant) -> None:
        if participant is not self.owner:
            raise Refusal("not_owner")

    def set_name(self, participant: Participant, name: str) -> None:
        if self.game and isinstance(participant, Seat) and self.state.stage == "playing":
            self.game.rename(participant.name, name)
            self.services.journal.write(rename_in_steps, self.game.header.id, participant.name, name)
        super().set_name(participant, name)

    def set_account(self, seat: Seat, account: Account | None) -> None:
        """A game stays with the account that began it. A guest's goes to an account until its first round is scored.

        So nobody gets to count only the games that go well.
        """
        super().set_account(seat, account)
        game = self.game
        if account and game and seat.starter and not game.state.finished:
            starter = game.header.starters[self.seats.index(seat)]
            if starter.account is None and account not in map(self.registry.account, game.accounts):
                starter.account = account.id

    def account_that_counts(self, seat: Seat) -> Account | None:
        if self.game is None:
            return super().account_that_counts(seat)
        began = self.registry.account(self.game.accounts[self.seats.index(seat)])
        return began if began and (seat.starter or began.id == seat.account) and not self.is_practice else None

    def guest_game(self, seat: Seat) -> GuestGame | None:
        """The last game that this seat's player finished, if they were a guest in it and it is in the ranking."""
        game = self.game
        if game is None or game.state.phase != "over":
            return seat.guest_game
        number = self.seats.index(seat)
        was_guest = seat.starter and not seat.bot and game.accounts[number] is None
        return GuestGame(game.header.id, number) if was_guest and not game.practice else None

    def identity(self, participant: Participant) -> m.Identity:
        identity = super().identity(participant)
        if isinstance(participant, Seat) and self.guest_game(participant):
            return replace(identity, has_guest_game=True)
        return identity

    def summary(self) -> m.TableSummary:
        return m.TableSummary(
            id=self.id,
            stage=self.state.stage,
            rules=self.state.rules,
            players=tuple(seat.name for seat in self.seats),
            locked=self.state.locked,
            deserted=self.is_deserted,
        )

    def waiting_claims(self) -> tuple[m.WaitingClaim, ...]:
        """The claims that no owner is here to answer."""
        return tuple(
            m.WaitingClaim(table=self.id, name=watcher.name, holder=self.seats[watcher.claims].name)
            for watcher in self.watchers
            if watcher.claims is not None and not self.has_person
        )

    def seat_info(self, seat: Seat) -> m.SeatInfo:
        info = super().seat_info(seat)
        settings = (seat.hints, self.state.hints, self.people == [seat])
        hints = not seat.bot and next(setting for setting in settings if setting is not None)
        return replace(info, hints=hints, counts=self.account_that_counts(seat) is not None)

    def publish(self) -> None:
        """Store and send whatever has changed, the cards aside. It runs after every change, and before every update."""
        stored = snapshot(self.state)
        if stored != self._stored:
            self._stored = stored
            self.services.journal.write(save_table, self.id, self.services.private, self.services.runner, stored)
        present = [(participant, connection, connection.in_lesson) for participant, connection in self.present.items()]
        published = stored, present, self.vote, self.is_practice, self.standings, self.place, self.services.pace
        if published != self._published:
            self._published = published
            self.version += 1
            self._send_info()

    def send_game(self, participant: Participant) -> None:
        self.publish()
        if missed := self.unsent_records.pop(participant, None):
            self.present[participant].send(missed)
        if self.game:
            self.present[participant].send(self._updates((), sheet_from=0)(self.number(participant)))
            if self.state.stage == "over":
                self.send_record([participant])
                self.send_ratings([participant])

    def send_step(self, events: tuple[Event, ...], taken_back: int | None = None) -> None:
        assert self.game is not None
        rounds = len(self.game.state.finished)
        sheet_from = rounds - 1 if any(isinstance(event, RoundScored) for event in events) else rounds
        self._send_each(self.present, self._updates(events, sheet_from, taken_back))
        for event in events:
            self.report(event)

    def send_record(self, participants: Iterable[Participant]) -> None:
        assert self.game is not None
        record = record_to_dict(self.game.record())
        self._send_each(participants, lambda seat: m.GameRecord(record, seat))

    def send_ratings(self, participants: Iterable[Participant]) -> None:
        if self.ratings and self.game and self.ratings.game == self.game.header.id:
            for participant in participants:
                if "profiles" in self.present[participant].features:
                    self.present[participant].send(self.ratings)

    def keep_unsent_records(self) -> None:
        """Call this before a game is cleared, so that absent players still get it for their history."""
        if self.game:
            record = record_to_dict(self.game.record())
            away = filter(self.is_away, self.people)
            self.unsent_records = {seat: m.GameRecord(record, self.number(seat)) for seat in away}

    def _send_info(self) -> None:
        state = self.state
        info = partial(
            m.TableInfo,
            id=self.id,
            stage=state.stage,
            rules=state.rules,
            seats=tuple(map(self.seat_info, self.seats)),
            owner=self.number(self.owner),
            pace=self.services.pace,
            watchers=tuple(map(_watcher_info, self.watchers)),
            starts_at=state.starts_at,
            locked=state.locked,
            clock=state.clock,
            games=state.games,
            abandoned=state.abandoned,
            take_back=state.take_back,
            vote=self.vote,
            practice=self.is_practice,
            tournament=state.tournament,
            place=self.place,
        )
        for participant, connection in self.present.items():
            connection.send_if_changed(info(you=self.number(participant), name=participant.name))
            if self.evening and "evening" in connection.features:
                connection.send_if_changed(m.EveningInfo(self.standings))

    def _updates(
        self, events: tuple[Event, ...], sheet_from: int, taken_back: int | None = None
    ) -> Callable[[int | None], m.Update]:
        """Return how to build all that a seat ever learns of a running game: public events and its view alone."""
        game = self.game
        assert game is not None
        state, public = game.state, public_view(game.state)
        sheet = tuple([done.row for done in state.finished[sheet_from:]])
        is_final_trick = state.phase == "playing" and len(public.tricks) + 1 == public.cards
        asks = not (is_final_trick or self.state.abandoned)

        def update_for(seat: int | None) -> m.Update:
            view = seat_view(public, state, seat)
            return m.Update(
                game=game.header.id,
                step=game.steps,
                view=view,
                events=events,
                ask=ask_of(view, game.taken_back) if asks else None,
                sheet=sheet,
                sheet_from=sheet_from,
                taken_back=taken_back,
            )

        return update_for

    def _send_each(self, participants: Iterable[Participant], message_for: Callable[[int | None], m.Message]) -> None:
        self.publish()
        encoded: dict[int | None, bytes] = {}  # watchers share theirs
        for participant in participants:
            seat = self.number(participant)
            if seat not in encoded:
                encoded[seat] = encode_for_client(message_for(seat))
            self.present[participant].send_bytes(encoded[seat])


def _watcher_info(one: Watcher) -> m.WatcherInfo:
    return m.WatcherInfo(name=one.name, claims=one.claims, booked=one.booked, former_name=one.former_name)
