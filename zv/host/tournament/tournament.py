"""A tournament's state and standings, and the messages that describe it. `RunningTournament` adds how it changes."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from zv.game.draw import GAMES
from zv.game.refusal import Refusal
from zv.game.standings import TableResult
from zv.host.core.connection import Connection
from zv.host.rooms.registry import Registry
from zv.host.rooms.room import AnyRoom, Room
from zv.host.rooms.roster import Participant
from zv.host.table.running_table import RunningTable
from zv.host.table.table import Table
from zv.net import messages as m
from zv.store.hosting.evenings import Evening
from zv.store.hosting.tables import Seat, TournamentState, save_tournament, snapshot
from zv.store.ranking.accounts import Account

_LISTED_NAMES = 6


class Tournament(Room[TournamentState]):
    """Its seats are the entrants. An entrant and their seat at a table have the same `arrived`."""

    kind = "tournament"
    required_feature = "tournament"
    no_command_refusal = "in_tournament"

    def __init__(self, registry: Registry[AnyRoom], state: TournamentState) -> None:
        super().__init__(registry, state)
        self.tables: list[RunningTable] = []
        """The tables of the latest game."""
        self.next_game_at: float | None = None
        """When the next game starts by itself, by the loop's clock."""
        self.is_unattended = False
        """Nobody has been here for a while."""
        self.unsent_records: dict[int, m.GameRecord] = {}
        """By `arrived`, the last game's record for each entrant who was away when its table closed."""
        self._table_progress: dict[str, object] = {}
        self._stored = b""

    @property
    def is_between_games(self) -> bool:
        return self.state.stage == "playing" and all(table.state.stage == "over" for table in self.tables)

    @property
    def is_on_break(self) -> bool:
        return self.state.holds_break and self.is_between_games

    @property
    def has_organiser(self) -> bool:
        return self.has_person or any(connection.is_operator for connection in self.present.values())

    @property
    def active_entrants(self) -> list[Seat]:
        """The entrants for the next draw. Someone who has only lost their link is expected back."""
        return [entrant for entrant in self.seats if not (entrant.quit or entrant.stand_in)]

    @property
    def results(self) -> tuple[TableResult, ...]:
        return self.evening.results if self.evening else ()

    def is_organiser(self, participant: Participant) -> bool:
        return participant is self.owner or self.present[participant].is_operator

    def check_owner(self, participant: Participant) -> None:
        if not self.is_organiser(participant):
            raise Refusal("not_organiser")
        if self.state.stage == "over":
            raise Refusal("not_now")

    def place(self, table: int) -> m.TournamentPlace:
        """Describe the table with this number in the latest game."""
        return m.TournamentPlace(game=self.state.game, games=self.state.games, table=table)

    def table_seat(self, entrant: Participant) -> tuple[RunningTable, Seat] | None:
        """Find an entrant's table in the latest game, and their seat there."""
        arrived = entrant.arrived if isinstance(entrant, Seat) else None
        return next(((table, seat) for table in self.tables for seat in table.seats if seat.arrived == arrived), None)

    def set_account(self, seat: Seat, account: Account | None) -> None:
        super().set_account(seat, account)
        if found := self.table_seat(seat):
            table, table_seat = found
            with table.changing():
                table.set_account(table_seat, account)

    def is_playing(self, connection: Connection) -> bool:
        return any(
            table.id == connection.rooms.get("table") and table.state.stage == "playing" for table in self.tables
        )

    def chat_listeners(self) -> Iterable[Connection]:
        return (connection for connection in self.present.values() if not self.is_playing(connection))

    def follow_table(self, table: Table) -> None:
        """Refresh the tournament when one of its tables has finished a round. Single moves are no news here."""
        progress = table.state.stage, table.game and (table.game.state.number, table.game.state.totals)
        if self._table_progress.get(table.id) != progress:
            self._table_progress[table.id] = progress
            self.services.loop.call_soon(self.refresh)

    def close_tables(self) -> None:
        for table in self.tables:
            table.keep_unsent_records()
            for seat in table.seats:
                if seat in table.present:
                    table.detach(seat)
                elif seat in table.unsent_records:
                    self.unsent_records[seat.arrived] = table.unsent_records[seat]
            table.close()
        self.tables = []
        self.state.tables = []
        self._table_progress.clear()

    def update_standings(self, results: tuple[TableResult, ...]) -> None:
        """Set the standings to these results, plus those of the tables that have finished since."""
        names = {entrant.arrived: entrant.name for entrant in self.seats}
        known = {result.id for result in results}
        playing: tuple[str, ...] = ()
        for number, table in enumerate(self.tables if self.state.stage == "playing" else (), 1):
            players = tuple(names[seat.arrived] for seat in table.seats)
            if table.state.stage == "playing":
                playing += players
            elif (game := table.game) and game.header.id not in known:
                result = partial(TableResult, game=self.state.game, table=number)
                results += (result(id=game.header.id, players=players, totals=game.state.totals),)
        if not any(result.game == self.state.game for result in results):
            playing = ()
        id = self.state.evening or self.id
        self.set_evening(Evening(id=id, results=results, entrants=tuple(names.values()), playing=playing))

    def summary(self) -> m.TableSummary:
        state = self.state
        guests = [entrant for entrant in self.seats if not entrant.level]
        all_have_quit = state.stage == "playing" and bool(guests) and all(entrant.quit for entrant in guests)
        return m.TableSummary(
            id=self.id,
            stage=state.stage,
            rules=state.rules,
            players=tuple(entrant.name for entrant in self.seats[:_LISTED_NAMES]),
            locked=state.locked,
            deserted=state.stage == "over" or all_have_quit or self.is_unattended,
            tournament=state.games,
            entrants=len(self.seats),
            game=state.game,
            on_break=self.is_on_break,
        )

    def waiting_claims(self) -> tuple[m.WaitingClaim, ...]:
        """The applicants whom no organiser is here to answer."""
        waiting = () if self.has_organiser else self.applicants
        return tuple(m.WaitingClaim(table=self.id, name=one.name, holder=one.name) for one in waiting)

    def publish(self) -> None:
        """Store and send whatever has changed. Those who are playing hear of the other tables when they are done."""
        state = self.state
        if (stored := snapshot(state)) != self._stored:
            self._stored = stored
            self.services.journal.write(save_tournament, self.id, self.services.runner, stored)
        operator = next((one for one, connection in self.present.items() if connection.is_operator), None)
        organiser = self.owner if self.has_person else operator or self.owner
        info = partial(
            m.TournamentInfo,
            id=self.id,
            stage=state.stage,
            rules=state.rules,
            games=state.games,
            game=state.game,
            entrants=tuple(map(self.seat_info, self.seats)),
            waiting=tuple(watcher.name for watcher in self.applicants),
            organiser=organiser.name if organiser else None,
            tables=tuple(map(_progress, self.tables)),
            standings=self.standings,
            starts_at=state.starts_at,
            holds_break=state.holds_break,
            leaders_last=state.leaders_last,
            locked=state.locked,
            clock=state.clock,
        )
        for participant, connection in self.present.items():
            message = info(name=participant.name, entered=isinstance(participant, Seat))
            key = replace(message, tables=()) if self.is_playing(connection) else message
            if self.next_game_at is not None:
                message = replace(message, next_in=max(self.next_game_at - self.services.loop.time(), 0))
            connection.send_if_changed(message, (key, self.next_game_at))


def checked_games(games: int, begun: int) -> int:
    if games not in GAMES or games < begun:
        raise Refusal("tournament_games", least=max(begun, GAMES[0]), most=GAMES[-1])
    return games


def _progress(table: Table) -> m.TournamentTable:
    assert table.game is not None
    return m.TournamentTable(
        id=table.id,
        players=tuple(seat.name for seat in table.seats),
        totals=table.game.state.totals,
        round=table.game.state.number,
        done=table.state.stage == "over",
    )
