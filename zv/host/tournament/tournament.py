"""A tournament: its entrants, the tables of its latest game, its standings, and what everyone in it is told."""

from functools import partial

from msgspec.structs import replace

from zv.game.standings import TableResult
from zv.host.core.connection import Connection
from zv.host.core.services import Services
from zv.host.rooms.room import Place, Room
from zv.host.table.table import Table
from zv.net import messages as m
from zv.store.hosting.evenings import Evening
from zv.store.hosting.tables import Seat, TournamentState, Watcher, save_tournament, snapshot

_LISTED_NAMES = 6


class Tournament(Room[TournamentState]):
    """An entrant and their seat at a table have the same `arrived`."""

    kind = "tournament"

    def __init__(self, services: Services, state: TournamentState, tables: list[Table]) -> None:
        super().__init__(services, state)
        self.tables = tables
        self.next_at: float | None = None
        """When the next game starts by itself, by the loop's clock."""
        self.is_forsaken = False
        """Nobody has been here for a while."""
        self.owed: dict[int, m.GameRecord] = {}
        """The record of their last game, for entrants who were away when its table closed."""
        self._stored = b""

    @property
    def is_between_games(self) -> bool:
        return self.state.stage == "playing" and all(table.state.stage == "over" for table in self.tables)

    @property
    def has_organiser(self) -> bool:
        return self.has_person or any(connection.is_operator for connection in self.present.values())

    @property
    def to_draw(self) -> list[Seat]:
        """Someone who has only lost their link is expected back."""
        return [entrant for entrant in self.seats if not (entrant.quit or entrant.stand_in)]

    @property
    def waiting(self) -> list[Watcher]:
        return [watcher for watcher in self.watchers if watcher.booked or watcher.claims is not None]

    @property
    def results(self) -> tuple[TableResult, ...]:
        return self.evening.results if self.evening else ()

    def organises(self, place: Place) -> bool:
        return place is self.owner or self.present[place].is_operator

    def seat_of(self, entrant: Place) -> tuple[Table, Seat] | None:
        arrived = entrant.arrived if isinstance(entrant, Seat) else None
        return next(((table, seat) for table in self.tables for seat in table.seats if seat.arrived == arrived), None)

    def is_playing(self, connection: Connection) -> bool:
        return any(table.id == connection.at.get("table") and table.state.stage == "playing" for table in self.tables)

    def take_stock(self, results: tuple[TableResult, ...]) -> None:
        """Bring the standings up to date: these results, and those of the tables that have finished since."""
        names = {entrant.arrived: entrant.name for entrant in self.seats}
        known, playing = {result.id for result in results}, list[str]()
        for table in self.tables if self.state.stage == "playing" else ():
            players = tuple(names[seat.arrived] for seat in table.seats)
            if table.state.stage == "playing":
                playing += players
            elif table.game and table.game.header.id not in known:
                id, totals = table.game.header.id, table.game.state.totals
                results += (TableResult(game=self.state.game, id=id, players=players, totals=totals),)
        is_counting = any(result.game == self.state.game for result in results)
        entrants, id = tuple(names.values()), self.state.evening or self.id
        self.keep_evening(Evening(id=id, results=results, entrants=entrants, playing=tuple(playing) * is_counting))

    def summary(self) -> m.TableSummary:
        state, guests = self.state, [entrant for entrant in self.seats if not entrant.level]
        has_none_left = state.stage == "playing" and bool(guests) and all(entrant.quit for entrant in guests)
        return m.TableSummary(
            id=self.id,
            stage=state.stage,
            rules=state.rules,
            players=tuple(entrant.name for entrant in self.seats[:_LISTED_NAMES]),
            locked=state.locked,
            deserted=state.stage == "over" or has_none_left or self.is_forsaken,
            tournament=state.games,
            entrants=len(self.seats),
        )

    def waiting_claims(self) -> tuple[m.WaitingClaim, ...]:
        waiting = () if self.has_organiser else self.waiting
        return tuple(m.WaitingClaim(table=self.id, name=one.name, holder=one.name) for one in waiting)

    def publish(self) -> None:
        """Store and tell whatever has changed. Who is playing hears of the other tables when they are done."""
        state, services, stored = self.state, self.services, snapshot(self.state)
        if stored != self._stored:
            self._stored = stored
            services.journal.write(save_tournament, self.id, services.runner, stored)
        organiser = self.owner or next((place for place in self.present if self.organises(place)), None)
        info = partial(
            m.TournamentInfo,
            id=self.id,
            stage=state.stage,
            rules=state.rules,
            games=state.games,
            game=state.game,
            entrants=tuple(map(self.seat_info, self.seats)),
            waiting=tuple(watcher.name for watcher in self.waiting),
            organiser=organiser.name if organiser else None,
            tables=tuple(map(_progress, self.tables)),
            standings=self.standings,
            starts_at=state.starts_at,
            leaders_last=state.leaders_last,
            locked=state.locked,
            clock=state.clock,
        )
        for place, connection in self.present.items():
            message = info(name=place.name, entered=isinstance(place, Seat))
            essence = replace(message, tables=()) if self.is_playing(connection) else message
            if self.next_at is not None:
                message = replace(message, next_in=max(self.next_at - services.loop.time(), 0))
            connection.tell(message, (essence, self.next_at))


def _progress(table: Table) -> m.TournamentTable:
    assert table.game is not None
    state, players = table.game.state, tuple(seat.name for seat in table.seats)
    done = table.state.stage == "over"
    return m.TournamentTable(id=table.id, players=players, totals=state.totals, round=state.number, done=done)
