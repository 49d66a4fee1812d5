"""A tournament's life: opening, what follows from each change, the wait between games, and closing."""

import asyncio
import secrets
from contextlib import suppress

from msgspec.structs import asdict

from zv.game.draw import tournament_rules
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.game.table_options import TableOptions
from zv.host.rooms import room
from zv.host.rooms.command import rights_of
from zv.host.rooms.registry import Registry
from zv.host.rooms.roster import Participant
from zv.host.table.running_table import RunningTable
from zv.host.tournament import entrants, games
from zv.host.tournament.commands import TOURNAMENT_COMMANDS
from zv.host.tournament.tournament import Tournament, checked_games
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import LoadedTable, TournamentState, drop_tournament

_COUNTDOWN_PACES = 30
"""Where games start by themselves, the wait between two is this many times the bots' pace."""
_IDLE_FACTOR_ON_A_BREAK = 12
"""Phones lock during a break, so it waits this much longer for people who have lost their links."""


class RunningTournament(Tournament):
    """Completes `Tournament` with the other modules of this folder, as `RunningTable` does for `Table`."""

    check_sit = entrants.check_enter
    sit = entrants.enter
    come_back = entrants.come_back
    leave = entrants.leave
    change_name = entrants.change_name
    answer_claim = entrants.answer

    _countdown: asyncio.TimerHandle | None = None

    @classmethod
    def open(cls, registry: Registry[room.AnyRoom], options: TableOptions) -> "RunningTournament":
        registry.check_limit()
        state = TournamentState(
            id=registry.new_id(),
            rules=tournament_rules({key: value for key, value in asdict(options.rules).items() if value != "dealer"}),
            level=options.level,
            starts_at=options.starts_at,
            evening=secrets.token_hex(16),
            games=checked_games(options.tournament, begun=0),
            leaders_last=options.leaders_last,
        )
        tournament = cls(registry, state)
        listed = (one for one in registry.listing.tables() if one.id in registry.rooms and one.tournament)
        for oldest in [one for one in listed if one.deserted][: -limits.DESERTED_TOURNAMENTS]:
            registry.rooms[oldest.id].close()
        with tournament.opening():
            for _ in range(options.bots):
                entrants.add_bot(tournament, options.level)
            tournament.note("opened")
        return tournament

    def resume(self, tables: list[LoadedTable]) -> None:
        with self.opening():
            self.note("resumed")
            resumed = [RunningTable(self.registry, *loaded) for loaded in tables]
            for number, table in enumerate(resumed, 1):
                table.place = self.place(number)
                table.on_change = self.follow_table
                table.resume()
            self.tables = resumed

    def handle(self, participant: Participant, request: m.Message) -> None:
        TOURNAMENT_COMMANDS.run(self, participant, request)

    def _after_change(self) -> None:
        state = self.state
        standings_before = self.standings
        if not self.has_organiser:
            entrants.admit_latecomers(self)
        if self.starts_by_itself_now:
            games.start_next(self)
        entrants.turn_away_latecomers(self)
        self.update_standings(self.results)
        if self.is_between_games and self.standings != standings_before and self.standings.games:
            self.report(self.standings)
        if self.is_between_games and state.game >= state.games:
            games.end(self)
        if state.stage == "over" or state.game >= state.games:
            state.holds_break = False
        self._set_countdown()
        is_attended = self.has_organiser or any(entrant in self.present for entrant in self.seats)
        self.is_unattended &= not is_attended
        self._update_tables(others_wait=is_attended)
        self.publish()
        for participant, connection in self.present.items():
            connection.send_rights("tournament", rights_of(self, participant, TOURNAMENT_COMMANDS.values()))
        self._set_idle_timer(self._idle_seconds())
        self.registry.listing.put(self.id, self.summary(), self.waiting_claims())

    def _update_tables(self, *, others_wait: bool) -> None:
        for number, table in enumerate(self.tables, 1):
            place = self.place(number)
            if (table.others_wait, table.state.clock, table.place) != (others_wait, self.state.clock, place):
                with suppress(Refusal), table.changing():
                    table.place = place
                    table.others_wait = others_wait
                    table.state.clock = self.state.clock

    def _set_countdown(self) -> None:
        guests = [entrant for entrant in self.seats if not entrant.level]
        starts_by_itself = (
            self.is_between_games
            and not self.state.holds_break
            and (self.registry.draws_without_organiser or not self.has_organiser)
            and len(self.active_entrants) >= PLAYERS[0]
            and (not guests or any(entrant in self.present for entrant in guests))
        )
        if not starts_by_itself:
            self._cancel_countdown()
        elif not self._countdown:
            self.next_game_at = self.services.loop.time() + _COUNTDOWN_PACES * self.services.pace
            self._countdown = self.services.loop.call_at(self.next_game_at, self._end_countdown)

    def _end_countdown(self) -> None:
        self._cancel_countdown()
        with suppress(Refusal), self.changing():
            games.start_next(self)

    def _cancel_countdown(self) -> None:
        if self._countdown:
            self._countdown.cancel()
        self._countdown = self.next_game_at = None

    def _idle_seconds(self) -> float | None:
        """How long to wait for an organiser. None if one is here, or if there is nothing for one to decide."""
        if self.has_organiser:
            return None
        if self.is_on_break:
            expects_person = any(not entrant.quit for entrant in self.people)
            return room.IDLE_SECONDS * (_IDLE_FACTOR_ON_A_BREAK if expects_person else 1)
        misses_someone = any(map(self.is_away, self.seats)) or (self.state.stage == "over" and not self.present)
        return room.IDLE_SECONDS if misses_someone else None

    def _on_idle_timeout(self) -> None:
        """Decide about a break and the absent entrants, since no organiser has been here to do that."""
        if self.is_on_break:
            self.state.holds_break = False
            self.note("break_lapsed")
        away = [entrant for entrant in self.seats if self.is_away(entrant)]
        if self.state.stage == "playing":
            self.is_unattended = not any(entrant in self.present for entrant in self.seats)
            for entrant in away:
                if entrant.bot and not self.is_unattended:
                    entrants.set_stand_in(self, entrant, on=True)
        elif not self.present:
            self.close()
        elif self.state.stage == "lobby":
            for entrant in away:
                self.remove_seat(entrant)

    def _delete_stored(self) -> None:
        self.close_tables()
        self.services.journal.write(drop_tournament, self.id)

    def _unregister(self) -> None:
        super()._unregister()
        self._cancel_countdown()
