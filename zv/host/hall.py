"""All tables of a host: opening and closing them, the list of them, and keeping one's faults from the others."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random, SystemRandom

from zv.bots.thinker import Thinker
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, check_fit
from zv.host import dealing, seating
from zv.host.autoplay import Autoplay
from zv.host.guest import Guest
from zv.host.news import News
from zv.host.options import HostOptions, TableOptions
from zv.host.places import dismiss
from zv.host.table import Table
from zv.net.codec import encode
from zv.net.messages import Tables, TableSummary
from zv.store.database import Database, explained
from zv.store.games import Game
from zv.store.journal import Journal
from zv.store.tables import TableState, drop_table, is_stored

LINGER_SECONDS = 300.0
"""How long a lobby or a finished table waits for players who have all lost their links."""
LIST_SECONDS = 0.2
"""Changes to the list of tables go out this often at most."""

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, options: HostOptions, runner: str, reader: Database, writer: Database) -> None:
        self.options, self.runner, self.reader = options, runner, reader
        self.private = not options.listen
        self.loop = asyncio.get_running_loop()
        self.journal = Journal(writer, options.folder, self._cannot_save)
        self.thinker = Thinker()
        self.chance: Random = SystemRandom()
        self.offer: TableOptions | None = None
        self.tables: dict[str, Table] = {}
        self.guests: set[Guest] = set()
        self.news_listeners: list[Callable[[News], object]] = []
        self.list_listeners: list[Callable[[], object]] = []
        self._autoplay: dict[Table, Autoplay] = {}
        self._lingering: dict[Table, asyncio.TimerHandle] = {}
        self._summaries: dict[str, TableSummary] = {}
        self._listing: asyncio.TimerHandle | None = None
        self._listed_at = self.loop.time() - LIST_SECONDS

    def summaries(self) -> tuple[TableSummary, ...]:
        return tuple(self._summaries.values())

    def find(self, id: str | None) -> Table:
        if id is None:
            ids = [table.id for table in self.tables.values() if not table.is_put_aside] or list(self.tables)
            if len(ids) > 1:
                raise Refusal("which_table", tables=", ".join(ids[:20]))
            id = "".join(ids)
        table = self.tables.get(id.strip().lower())
        if table is None:
            raise Refusal("no_table")
        return table

    def is_stored(self, id: str) -> bool:
        with explained(self.options.folder):
            return is_stored(self.reader, id, self.private)

    def open(self, options: TableOptions) -> Table:
        if len(self.tables) >= self.options.max_connections:
            raise Refusal("too_many_tables", most=self.options.max_connections)
        check_fit(options.rules, max(options.starts_at or PLAYERS[0], options.bots))
        state = TableState(id=self._new_id(), rules=options.rules, starts_at=options.starts_at, level=options.level)
        table = Table(self, state, None)
        for _ in range(options.bots):
            seating.add_bot(table, options.level)
        self._add(table)
        with self.tending(table):
            table.note("opened")
            table.changed()
            dealing.start_if_due(table)
        return table

    def resume(self, state: TableState, game: Game | None) -> None:
        table = Table(self, state, game)
        self._add(table)
        with self.tending(table):
            table.note("resumed")
            self.table_changed(table)

    def close(self, table: Table) -> None:
        self.journal.write(drop_table, table.id, table.state.game.id if table.state.game else None)
        table.note("closed")
        self._take_down(table, Refusal("table_closed"))
        self.keep_offering()

    def keep_offering(self) -> None:
        if self.offer and all(table.is_put_aside for table in self.tables.values()):
            with suppress(Refusal):
                self.open(self.offer)

    def close_if_empty(self, table: Table) -> None:
        """Nobody is there and nobody is expected back. A game that is under way always waits."""
        expected = any(not seat.quit and seat.level is None for seat in table.seats)
        if table in self._autoplay and table.state.stage != "playing" and not table.present and not expected:
            self.close(table)

    def stop(self) -> None:
        """Games and lobbies with people in them stay stored. The rest has no use on another evening."""
        self.offer = None
        self.list_listeners.clear()
        for table in list(self.tables.values()):
            self._put_to_rest(table)
            if table.state.stage == "playing":
                dealing.count(table)
            elif table.state.stage == "over" or all(seat.level for seat in table.seats):
                self.close(table)
        self.tables.clear()
        if self._listing:
            self._listing.cancel()

    @contextmanager
    def tending(self, table: Table) -> Iterator[None]:
        """Every change to a table happens in here. Afterwards its bots and timers follow; a fault ends it alone."""
        try:
            try:
                yield
            finally:
                if table in self._autoplay:
                    self._autoplay[table].reconsider()
        except Refusal:
            raise
        except Exception:
            log.exception("Table %s has a fault. It stays stored, and can be resumed.", table.id)
            self._take_down(table, Refusal("table_fault"))
            self.loop.call_later(LIST_SECONDS, self.keep_offering)
            raise Refusal("table_fault") from None

    def table_changed(self, table: Table) -> None:
        self._time_lingering(table)
        summary = table.summary()
        if self._summaries.get(table.id) != summary:
            self._summaries[table.id] = summary
            self._list_changed()

    def show_tables(self, guest: Guest) -> None:
        guest.send(Tables(self.summaries()))

    def _add(self, table: Table) -> None:
        self.tables[table.id] = table
        self._autoplay[table] = Autoplay(table)

    def _new_id(self) -> str:
        while True:
            id = "".join(secrets.choice(_ID_LETTERS) for _ in range(5))
            if id not in self.tables and not self.is_stored(id):
                return id

    def _put_to_rest(self, table: Table) -> None:
        if autoplay := self._autoplay.pop(table, None):
            autoplay.stop()
        if timer := self._lingering.pop(table, None):
            timer.cancel()

    def _take_down(self, table: Table, cause: Refusal) -> None:
        self._put_to_rest(table)
        self.tables.pop(table.id, None)
        self._summaries.pop(table.id, None)
        for place in list(table.present):
            dismiss(table, place, cause)
        self._list_changed()

    def _time_lingering(self, table: Table) -> None:
        stage, seats = table.state.stage, table.seats
        is_deserted = stage != "playing" and not any(seat in table.present for seat in seats)
        is_fresh = stage == "lobby" and not table.state.watchers and all(seat.level for seat in seats)
        if is_deserted and not is_fresh:
            if table not in self._lingering:
                self._lingering[table] = self.loop.call_later(LINGER_SECONDS, self._clear_away, table)
        elif timer := self._lingering.pop(table, None):
            timer.cancel()

    def _clear_away(self, table: Table) -> None:
        """Only watchers keep a deserted table open, as a lobby."""
        del self._lingering[table]
        with suppress(Refusal), self.tending(table):
            if not table.present:
                self.close(table)
            elif table.state.stage == "over" or any(map(table.is_away, table.seats)):
                for seat in filter(table.is_away, table.seats):
                    seat.quit = True
                table.state.locked = False
                seating.make_ready(table)
                table.changed()
                dealing.start_if_due(table)

    def _list_changed(self) -> None:
        if self._listing is None:
            self._listing = self.loop.call_at(self._listed_at + LIST_SECONDS, self._list)

    def _list(self) -> None:
        self._listing, self._listed_at = None, self.loop.time()
        if browsing := [guest for guest in self.guests if guest.admitted and guest.table is None]:
            data = encode(Tables(self.summaries()))
            for guest in browsing:
                guest.send_bytes(data)
        for listener in self.list_listeners:
            self.journal.then(listener)

    def _cannot_save(self, fault: Refusal) -> None:
        for listener in self.news_listeners:
            listener(News("", (), fault))
        for guest in self.guests:
            guest.warn(fault)
