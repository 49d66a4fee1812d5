"""A host's tables and tournaments as a whole: finding one, opening one, and always having one on offer."""

from contextlib import AbstractContextManager, suppress

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.host.core.connection import Connection
from zv.host.core.options import TableOptions
from zv.host.core.services import Services
from zv.host.rooms.listing import Listing
from zv.host.table import claims
from zv.host.table.running_table import OpenTables
from zv.host.table.table import Table
from zv.host.tournament import entrants
from zv.host.tournament.running_tournament import OpenTournaments
from zv.host.tournament.tournament import Tournament
from zv.store.hosting.tables import load_to_resume

AnyRoom = Table | Tournament


class Venue:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.listing = Listing(services)
        self.tables = OpenTables(services, self.listing)
        self.tournaments = OpenTournaments(services, self.listing, self.tables)
        self.house: TableOptions | None = None
        """What the operator chose. A table that a client opens gets these rules, unless it asks for others."""
        self.is_stopping = False
        self._offer: TableOptions | None = None
        self._spare: tuple[AnyRoom, set[str]] | None = None
        self.listing.on_use = self._keep_offering

    @property
    def rooms(self) -> list[AnyRoom]:
        """Those in the list, newest first."""
        return [room for id in reversed(self.listing.summaries) if (room := self.get(id))]

    @property
    def rooms_and_their_tables(self) -> list[AnyRoom]:
        return [*self.tournaments.rooms.values(), *self.tables.rooms.values()]

    def get(self, id: str) -> AnyRoom | None:
        return self.tournaments.rooms.get(id) or self.tables.rooms.get(id)

    def find(self, id: str | None) -> AnyRoom:
        """Without an id: the only one in use."""
        if id is None:
            ids = self.listing.in_use() or list(self.listing.summaries)
            if len(ids) > 1:
                raise Refusal("which_table", tables=", ".join(ids[:20]))
            id = "".join(ids)
        if room := self.get(id.strip().lower()):
            return room
        raise Refusal("no_table")

    def rooms_of(self, connection: Connection) -> list[AnyRoom]:
        """Its tournament, if it is in one, comes first."""
        ids = (connection.at.get("tournament", ""), connection.at.get("table", ""))
        return [room for room in map(self.get, ids) if room]

    def changing(self, room: AnyRoom) -> AbstractContextManager[None]:
        return self.tables.changing(room) if isinstance(room, Table) else self.tournaments.changing(room)

    def open(self, options: TableOptions) -> AnyRoom:
        return self.tournaments.open(options) if options.tournament else self.tables.open(options)

    def open_for_client(self, rules: Rules, tournament: int) -> AnyRoom:
        house = self.house or TableOptions()
        options = TableOptions(rules, level=house.level, tournament=tournament)
        return self.open(replace(options, rules=house.rules) if rules == Rules() and not tournament else options)

    async def resume(self, id: str) -> None:
        services = self.services
        loading = services.journal.call(load_to_resume, services.options.folder, id, services.runner, services.private)
        tournament, tables = await loading
        if tournament:
            self.tournaments.resume(tournament, tables)
        else:
            self.tables.resume(*tables[0])

    def close(self, room: AnyRoom) -> None:
        if isinstance(room, Tournament):
            self.tournaments.close(room)
        elif room.state.tournament:
            raise Refusal("in_tournament")
        else:
            self.tables.close(room)

    def close_if_empty(self, room: AnyRoom) -> None:
        if isinstance(room, Table):
            self.tables.close_if_empty(room)
        else:
            self.tournaments.close_if_empty(room)

    def answer_claim(self, room: AnyRoom, name: str, *, allow: bool) -> None:
        """In place of an owner or an organiser."""
        with self.changing(room):
            if isinstance(room, Table):
                claims.answer(room, name, allow=allow)
            else:
                entrants.answer(self.tables, room, name, allow=allow)

    def lose(self, connection: Connection) -> None:
        """Its link is gone. Its place waits for its token."""
        for room in reversed(self.rooms_of(connection)):
            with suppress(Refusal), self.changing(room):
                if place := room.place_of(connection):
                    room.detach(place)
                    if not connection.at:
                        room.note("lost", place.name)

    def always_offer(self, options: TableOptions) -> None:
        self.house = self._offer = options
        self.tournaments.by_themselves = True
        self._keep_offering()

    def stop(self) -> None:
        self.is_stopping = True
        self.listing.stop()
        self.tournaments.stop()
        self.tables.stop()

    def _keep_offering(self) -> None:
        """A table that was opened beside a deserted one goes again, if that one's players are back first."""
        in_use = self.listing.in_use()
        if self._offer and not in_use:
            with suppress(Refusal):
                deserted = set(self.listing.summaries)
                self._spare = self.open(self._offer), deserted
        elif self._spare and not self._spare[1].isdisjoint(in_use):
            spare, self._spare = self._spare[0], None
            self.close_if_empty(spare)
