"""All tournaments of a host: opening and closing them, and taking each from one draw to the next."""

import asyncio
import secrets
from contextlib import suppress

from msgspec.structs import asdict, replace

from zv.game.draw import draw_tables, hand_sizes, in_order, tournament_rules
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.host.core.options import TableOptions
from zv.host.core.services import Services
from zv.host.rooms import registry
from zv.host.rooms.listing import Listing
from zv.host.rooms.registry import OpenRooms
from zv.host.table import gameplay, seating
from zv.host.table.running_table import OpenTables
from zv.host.table.table import Table
from zv.host.tournament import commands, entrants
from zv.host.tournament.tournament import Tournament
from zv.store.hosting.tables import LoadedTable, Seat, TableState, TournamentState, drop_tournament

_BREAK_PACES = 30
"""Where games start by themselves, the break between two is this many times the bots' pace."""


class OpenTournaments(OpenRooms[Tournament]):
    def __init__(self, services: Services, listing: Listing, tables: OpenTables) -> None:
        super().__init__(services, listing)
        self.by_themselves = False
        """Each next game starts without the organiser."""
        self.tables = tables
        self._progress: dict[str, object] = {}
        self._breaks: dict[Tournament, asyncio.TimerHandle] = {}
        tables.on_tournament_table = self._table_changed

    def open(self, options: TableOptions) -> Tournament:
        self.check_limit()
        chosen = {key: value for key, value in asdict(options.rules).items() if value != "dealer"}
        state = TournamentState(
            id=self.new_id(),
            rules=tournament_rules(chosen),
            level=options.level,
            starts_at=options.starts_at,
            evening=secrets.token_hex(16),
            games=commands.checked_games(options.tournament, begun=0),
            leaders_last=options.leaders_last,
        )
        tournament = self.rooms[state.id] = Tournament(self._services, state, [])
        with self.changing(tournament):
            for _ in range(options.bots):
                entrants.add_bot(tournament, options.level)
            tournament.note("opened")
        return tournament

    def resume(self, state: TournamentState, loaded: list[LoadedTable]) -> None:
        tournament = self.rooms[state.id] = Tournament(self._services, state, [])
        with self.changing(tournament):
            tournament.note("resumed")
            tournament.tables = [self.tables.resume(*table) for table in loaded]

    def stop(self) -> None:
        """One that is under way stays stored, and so does a gathering with people in it."""
        for tournament in list(self.rooms.values()):
            stage = tournament.state.stage
            if stage == "over" or (stage == "lobby" and all(entrant.level for entrant in tournament.seats)):
                self.close(tournament, "host_stopped")
            self._put_to_rest(tournament)

    def draw(self, tournament: Tournament) -> None:
        """Start the next game, and take everyone to their table."""
        state, chance = tournament.state, self._services.chance
        tournament.take_stock(tournament.results)
        self._clear_tables(tournament)
        state.stage, state.game = "playing", state.game + 1
        entrants = {entrant.name: entrant for entrant in tournament.to_draw}
        if state.leaders_last and state.game == state.games > 1:
            drawn = in_order([row.name for row in tournament.standings.rows if row.name in entrants])
        else:
            drawn = draw_tables(list(entrants), [result.players for result in tournament.results], chance)
        tournament.note("drawn", str(state.game))
        sizes = hand_sizes(state.rules, chance)
        for names in drawn:
            table = self._lay_table(tournament, [entrants[name] for name in names], sizes)
            tournament.tables.append(table)
            state.tables.append(table.id)

    def end(self, tournament: Tournament) -> None:
        """A game that not all tables have finished counts for nobody in the standings."""
        unfinished = [table for table in tournament.tables if table.state.stage == "playing"]
        tournament.take_stock(tournament.results)
        tournament.state.stage = "over"
        for table in unfinished:
            with suppress(Refusal), self.tables.changing(table):
                gameplay.abandon(table)
        if unfinished:
            tournament.take_stock(tuple(result for result in tournament.results if result.game < tournament.state.game))
        tournament.note("tournament_over")

    def _lay_table(self, tournament: Tournament, entrants: list[Seat], sizes: list[int]) -> Table:
        state = TableState(
            id=self.tables.new_id(),
            rules=tournament.state.rules,
            seats=[replace(entrant) for entrant in entrants],
            level=tournament.state.level,
            clock=tournament.state.clock,
            hints=False,
            take_back=False,
            tournament=tournament.id,
            hand_sizes=sizes,
        )
        table = self.tables.add(Table(self._services, state))
        with self.tables.changing(table):
            for entrant, seat in zip(entrants, table.seats, strict=True):
                if connection := tournament.present.get(entrant):
                    seating.occupy(table, connection, seat, connection.token)
            gameplay.start(table)
        return table

    def _clear_tables(self, tournament: Tournament) -> None:
        for table in tournament.tables:
            table.hold_record()
            for seat in table.seats:
                if seat in table.present:
                    table.detach(seat)
                elif seat in table.owed:
                    tournament.owed[seat.arrived] = table.owed[seat]
            self.tables.close(table)
            self._progress.pop(table.id, None)
        tournament.tables, tournament.state.tables = [], []

    def _table_changed(self, table: Table) -> None:
        """Only the end of a round is news beyond the table."""
        progress = table.state.stage, table.game and (table.game.state.number, table.game.state.totals)
        if self._progress.get(table.id) != progress and (tournament := self.rooms.get(table.state.tournament or "")):
            self._progress[table.id] = progress
            self._services.loop.call_soon(self._look_at, tournament)

    def _look_at(self, tournament: Tournament) -> None:
        with suppress(Refusal), self.changing(tournament):
            pass

    def _follow_up(self, room: Tournament) -> None:
        state, before = room.state, room.standings
        if not room.has_organiser:
            entrants.let_latecomers_in(room)
        is_full = state.starts_at is not None and len(room.seats) >= state.starts_at
        if state.stage == "lobby" and is_full and not any(map(room.is_away, room.seats)):
            self.draw(room)
        room.take_stock(room.results)
        if room.is_between_games and room.standings != before and room.standings.games:
            room.report(room.standings)
        if room.is_between_games and state.game >= state.games:
            self.end(room)
        self._time_break(room)
        is_attended = room.has_organiser or any(entrant in room.present for entrant in room.seats)
        room.is_forsaken &= not is_attended
        self._keep_tables_in_step(room, others_wait=is_attended)
        room.publish()
        commands.tell_rights(room)
        is_missing_someone = any(map(room.is_away, room.seats)) or (state.stage == "over" and not room.present)
        self._linger(room, registry.LINGER_SECONDS if is_missing_someone and not room.has_organiser else None)
        self._listing.put(room.id, room.summary(), room.waiting_claims())

    def _keep_tables_in_step(self, tournament: Tournament, *, others_wait: bool) -> None:
        for table in tournament.tables:
            if (table.others_wait, table.state.clock) != (others_wait, tournament.state.clock):
                with suppress(Refusal), self.tables.changing(table):
                    table.others_wait, table.state.clock = others_wait, tournament.state.clock

    def _time_break(self, tournament: Tournament) -> None:
        guests = [entrant for entrant in tournament.seats if not entrant.level]
        goes_on = (
            tournament.is_between_games
            and (self.by_themselves or not tournament.has_organiser)
            and len(tournament.to_draw) >= PLAYERS[0]
            and (not guests or any(entrant in tournament.present for entrant in guests))
        )
        if goes_on and tournament not in self._breaks:
            tournament.next_at = self._services.loop.time() + _BREAK_PACES * self._services.options.pace
            self._breaks[tournament] = self._services.loop.call_at(tournament.next_at, self._end_break, tournament)
        elif not goes_on:
            self._call_off_break(tournament)

    def _end_break(self, tournament: Tournament) -> None:
        self._call_off_break(tournament)
        with suppress(Refusal), self.changing(tournament):
            self.draw(tournament)

    def _call_off_break(self, tournament: Tournament) -> None:
        tournament.next_at = None
        if timer := self._breaks.pop(tournament, None):
            timer.cancel()

    def _has_lingered(self, room: Tournament) -> None:
        """No person has been here to decide about those who are away."""
        away = [entrant for entrant in room.seats if room.is_away(entrant)]
        if room.state.stage == "playing":
            room.is_forsaken = not any(entrant in room.present for entrant in room.seats)
            for entrant in away:
                if entrant.bot and not room.is_forsaken:
                    entrants.let_bot_finish(self.tables, room, entrant, on=True)
        elif not room.present:
            self.close(room)
        elif room.state.stage == "lobby":
            for entrant in away:
                entrants.strike_off(room, entrant)

    def _drop(self, room: Tournament) -> None:
        self._clear_tables(room)
        self._services.journal.write(drop_tournament, room.id)

    def _put_to_rest(self, room: Tournament) -> None:
        super()._put_to_rest(room)
        self._call_off_break(room)
