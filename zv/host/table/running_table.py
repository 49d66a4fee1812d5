"""All tables of a host: opening, resuming and closing them."""

from collections.abc import Callable

from zv.game.rules import PLAYERS
from zv.host.core.options import TableOptions
from zv.host.core.services import Services
from zv.host.rooms import registry
from zv.host.rooms.command import RightsTeller
from zv.host.rooms.listing import Listing
from zv.host.rooms.registry import OpenRooms
from zv.host.table import gameplay, seating, take_back
from zv.host.table.autoplay import Autoplay
from zv.host.table.table import Table
from zv.net import limits
from zv.store.hosting.running_game import RunningGame
from zv.store.hosting.tables import TableState, drop_table

_BREAK = 12
"""A table that has had a game lingers this many times as long."""


class OpenTables(OpenRooms[Table]):
    def __init__(self, services: Services, listing: Listing) -> None:
        super().__init__(services, listing)
        self.on_tournament_table: Callable[[Table], object] = lambda _: None
        """Called after each change to a table of a tournament."""
        self._helpers: dict[Table, tuple[Autoplay, RightsTeller]] = {}
        self._listed: dict[Table, int] = {}

    def open(self, options: TableOptions) -> Table:
        self.check_limit()
        state = TableState(id=self.new_id(), rules=options.rules, starts_at=options.starts_at, level=options.level)
        table = Table(self._services, state)
        seating.check_room(table, max(options.starts_at or PLAYERS[0], options.bots))
        deserted = [summary.id for summary in self._listing.tables() if summary.deserted and summary.id in self.rooms]
        for id in deserted[: -limits.DESERTED_TABLES]:
            self.close(self.rooms[id])
        with self.changing(self.add(table)):
            for _ in range(options.bots):
                seating.add_bot(table, options.level)
            table.note("opened")
        return table

    def resume(self, state: TableState, game: RunningGame | None) -> Table:
        with self.changing(table := self.add(Table(self._services, state, game))):
            table.note("resumed")
            if state.stage == "over":
                gameplay.look_up_ratings(table)
        return table

    def add(self, table: Table) -> Table:
        self.rooms[table.id] = table
        self._helpers[table] = Autoplay(table, self.changing), RightsTeller(table)
        return table

    def close_if_empty(self, room: Table) -> None:
        if not room.state.tournament:
            super().close_if_empty(room)

    def stop(self) -> None:
        """Games and lobbies with people in them stay stored. The rest has no use on another evening."""
        for table in list(self.rooms.values()):
            self._put_to_rest(table)
            if table.state.stage == "playing":
                gameplay.count(table)
            elif not table.state.tournament and (
                table.state.stage == "over" or all(seat.level for seat in table.seats)
            ):
                self.close(table, "host_stopped")

    def _follow_up(self, room: Table) -> None:
        if seating.is_done_with(room) and any(watcher.booked for watcher in room.watchers):
            seating.make_ready(room)
        if gameplay.is_due(room):
            room.publish()
            gameplay.start(room)
        take_back.deny_if_hopeless(room)
        room.publish()
        autoplay, teller = self._helpers[room]
        autoplay.reconsider()
        teller.tell(autoplay.clock)
        if room.state.tournament:
            self.on_tournament_table(room)
        elif self._listed.get(room) != room.version:
            self._listed[room] = room.version
            self._linger(room, self._patience(room))
            self._listing.put(room.id, room.summary(), room.waiting_claims())

    def _patience(self, table: Table) -> float | None:
        """How long it waits for those who are away; None if it need not, or for as long as it takes."""
        if table.state.stage == "playing" or table.has_person:
            return None
        is_fresh = table.state.stage == "lobby" and not table.state.watchers
        if any(map(table.is_away, table.seats)) or not (is_fresh or any(seat in table.present for seat in table.seats)):
            return registry.LINGER_SECONDS * (_BREAK if table.state.games else 1)
        return None

    def _has_lingered(self, room: Table) -> None:
        """Only those who are there keep it open, as a lobby."""
        if not room.present:
            self.close(room)
        elif room.state.stage == "over" or any(map(room.is_away, room.seats)):
            for seat in filter(room.is_away, room.seats):
                seat.quit = True
            room.state.locked = False
            seating.make_ready(room)

    def _drop(self, room: Table) -> None:
        if room.state.stage == "playing":
            gameplay.count(room)
            room.send_record(room.present)
        self._services.journal.write(drop_table, room.id, room.state.game.id if room.state.game else None)

    def _put_to_rest(self, room: Table) -> None:
        super()._put_to_rest(room)
        self._listed.pop(room, None)
        if helpers := self._helpers.pop(room, None):
            helpers[0].stop()
