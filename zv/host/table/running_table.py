"""A table's life: opening, what follows from each change, waiting for absent players, and closing."""

from collections.abc import Callable

from zv.game.rules import PLAYERS
from zv.game.table_options import TableOptions
from zv.host.rooms import room
from zv.host.rooms.command import rights_of
from zv.host.rooms.registry import Registry
from zv.host.rooms.roster import Participant
from zv.host.table import claims, gameplay, seating, take_back
from zv.host.table.autoplay import Autoplay
from zv.host.table.commands import TABLE_COMMANDS
from zv.host.table.table import Table
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.running_game import RunningGame
from zv.store.hosting.tables import Seat, TableState, drop_table
from zv.store.ranking.accounts import Account

_IDLE_FACTOR_AFTER_A_GAME = 12
_PER_MOVE = [command for command in TABLE_COMMANDS.values() if command.changes_with_moves]
_LASTING = [command for command in TABLE_COMMANDS.values() if not command.changes_with_moves]


class RunningTable(Table):
    """Completes `Table` with the other modules of this folder, which cannot be its methods because they import it."""

    check_sit = seating.check_sit
    sit = seating.sit
    come_back = seating.come_back
    leave = seating.leave
    give_up_seat = seating.give_up_seat
    change_name = seating.change_name
    adopt_guest_game = gameplay.adopt_guest_game
    answer_claim = claims.answer
    give_back_seat = claims.give_back_if_owed

    def __init__(self, registry: Registry[room.AnyRoom], state: TableState, game: RunningGame | None = None) -> None:
        super().__init__(registry, state, game)
        self.on_change: Callable[[Table], object] = lambda _: None
        """How a tournament follows its tables."""
        self._autoplay = Autoplay(self)
        self._listed_version: int | None = None
        self._lasting_for: object = None
        self._lasting_rights: dict[tuple[Participant, Account | None], tuple[m.Right, ...]] = {}
        self._waiting: object = None
        """Whether anyone can be nudged, and the turn clock. When those change, so do everyone's rights."""

    @classmethod
    def open(cls, registry: Registry[room.AnyRoom], options: TableOptions) -> "RunningTable":
        registry.check_limit()
        state = TableState(id=registry.new_id(), rules=options.rules, starts_at=options.starts_at, level=options.level)
        table = cls(registry, state)
        seating.check_capacity(table, max(options.starts_at or PLAYERS[0], options.bots))
        listed = (one for one in registry.listing.tables() if one.id in registry.rooms and not one.tournament)
        for oldest in [one for one in listed if one.deserted][: -limits.DESERTED_TABLES]:
            registry.rooms[oldest.id].close()
        with table.opening():
            for _ in range(options.bots):
                seating.add_bot(table, options.level)
            table.note("opened")
        return table

    def resume(self) -> None:
        with self.opening():
            self.note("resumed")
            if self.state.stage == "over":
                gameplay.send_rating_changes(self)

    def handle(self, participant: Participant, request: m.Message) -> None:
        TABLE_COMMANDS.run(self, participant, request)

    def takes_entrants_request(self, request: m.Message) -> bool:
        if isinstance(request, m.Say):
            return self.state.stage == "playing"
        return type(request) in TABLE_COMMANDS and TABLE_COMMANDS[type(request)].who == "player"

    def stop(self) -> None:
        if self.state.stage == "playing":
            gameplay.count(self)
        super().stop()

    def _finish_change(self) -> None:
        """Most changes only pass the turn on. No account, name or list changes with that, and few rights."""
        mover, self.mover = self.mover, None
        if mover and self.is_open:
            self.publish()
            if self._situation == self._lasting_for:
                self._autoplay.update()
                self._send_rights(mover)
                return
        super()._finish_change()

    def _after_change(self) -> None:
        if seating.is_free_again(self) and any(watcher.booked for watcher in self.watchers):
            seating.reopen_lobby(self)
        if self.starts_by_itself_now:
            self.publish()
            gameplay.start(self)
        take_back.deny_if_hopeless(self)
        self.publish()
        self._autoplay.update()
        self._send_rights()
        if self.tournament_id:
            self.on_change(self)
        elif self._listed_version != self.version:
            self._listed_version = self.version
            self._set_idle_timer(self._idle_seconds())
            self.registry.listing.put(self.id, self.summary(), self.waiting_claims())

    @property
    def _situation(self) -> object:
        """It stays the same from one move to the next, until the table or the phase changes."""
        game = self.game.state if self.game else None
        return self.version, game and (game.number, game.phase, game.last_round)

    def _send_rights(self, mover: Seat | None = None) -> None:
        """Send everyone's rights. If only the `mover`'s turn has passed, that mostly concerns just two seats."""
        if (situation := self._situation) != self._lasting_for:
            self._lasting_for, self._lasting_rights = situation, {}
        on_turn = [seat for _, seat in self.seats_on_turn() if seat in self.present]
        waiting, self._waiting = self._waiting, (bool(on_turn), self._autoplay.clock)
        for participant in (mover, *on_turn) if mover and waiting == self._waiting else self.present:
            if (connection := self.present.get(participant)) and "rights" in connection.features:
                if (who := (participant, connection.account)) not in self._lasting_rights:
                    self._lasting_rights[who] = rights_of(self, participant, _LASTING)
                per_move = rights_of(self, participant, _PER_MOVE) if isinstance(participant, Seat) else ()
                connection.send_rights("table", self._lasting_rights[who] + per_move, self._autoplay.clock)

    def _idle_seconds(self) -> float | None:
        """How long to wait for those who are away. None if nobody is, or if the table waits as long as it takes."""
        if self.state.stage == "playing" or self.has_person:
            return None
        is_fresh = self.state.stage == "lobby" and not self.state.watchers
        if any(map(self.is_away, self.seats)) or not (is_fresh or any(seat in self.present for seat in self.seats)):
            return room.IDLE_SECONDS * (_IDLE_FACTOR_AFTER_A_GAME if self.state.games else 1)
        return None

    def _on_idle_timeout(self) -> None:
        """Close the table; or, if anyone is connected, make it a lobby without those who are away."""
        if not self.present:
            self.close()
        elif self.state.stage == "over" or any(map(self.is_away, self.seats)):
            for seat in filter(self.is_away, self.seats):
                seat.quit = True
            self.state.locked = False
            seating.reopen_lobby(self)

    def _delete_stored(self) -> None:
        if self.state.stage == "playing":
            gameplay.count(self)
            self.send_record(self.present)
        self.services.journal.write(drop_table, self.id, self.state.game.id if self.state.game else None)

    def _unregister(self) -> None:
        super()._unregister()
        self._autoplay.stop()
