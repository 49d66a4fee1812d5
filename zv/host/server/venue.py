"""A host's rooms as a whole: finding one, opening one, and always having one on offer."""

from contextlib import suppress

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.host.core.connection import Connection
from zv.host.core.services import Services
from zv.host.rooms.registry import Registry
from zv.host.rooms.room import AnyRoom
from zv.host.table.running_table import RunningTable
from zv.host.tournament.running_tournament import RunningTournament
from zv.store.hosting.tables import drop_expired_rooms, expired_rooms, load_to_resume
from zv.words.plain import same_name


class Venue(Registry[AnyRoom]):
    """The registry as the server uses it. This is the one class that makes both kinds of room."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.house_options: TableOptions | None = None
        """What the operator chose. A table that a client opens gets these rules, unless it asks for others."""
        self.is_stopping = False
        self.may_resume_finished = True
        """A host resumes before it opens a room. After that, nobody should wait for a finished one to come back."""
        self._offer: TableOptions | None = None
        self._spare: AnyRoom | None = None
        self._deserted_beside_spare: set[str] = set()
        self.listing.on_use = self._keep_offering
        self.listing.asking_for_accounts = self.asking_for_accounts
        if not services.private and services.read(expired_rooms):
            services.journal.write(drop_expired_rooms)

    @property
    def listed_rooms(self) -> list[AnyRoom]:
        """The rooms in the list of tables, newest first."""
        return [self.rooms[id] for id in reversed(self.listing.summaries) if id in self.rooms]

    @property
    def all_rooms(self) -> list[AnyRoom]:
        """The tournaments, and then all tables."""
        return sorted(self.rooms.values(), key=lambda room: room.kind == "table")

    def find(self, id: str | None) -> AnyRoom:
        """Find the room with this id; without an id, the only one in use."""
        if id is None:
            ids = self.listing.in_use() or list(self.listing.summaries)
            if len(ids) > 1:
                raise Refusal("which_table", tables=", ".join(ids[:20]))
            id = ids[0] if ids else ""
        if room := self.rooms.get(id.strip().lower()):
            return room
        raise Refusal("no_table")

    def rooms_of(self, connection: Connection) -> list[AnyRoom]:
        """The rooms that a client is in. A tournament comes before its table."""
        ids = (connection.rooms.get("tournament"), connection.rooms.get("table"))
        return [self.rooms[id] for id in ids if id in self.rooms]

    def is_someone_elses(self, connection: Connection, name: str) -> bool:
        """Whether another client is in a room under this name."""
        present = (item for room in self.listed_rooms for item in room.present.items())
        return any(other is not connection and same_name(participant.name, name) for participant, other in present)

    def asking_for_accounts(self) -> list[Connection]:
        """The clients who want a locked account, and can have it because nobody else here has its name."""
        asking = [(one, name) for one in self.services.connections if (name := one.wanted_account)]
        return [one for one, name in asking if not self.is_someone_elses(one, name)]

    def open(self, options: TableOptions) -> AnyRoom:
        self.may_resume_finished = False
        return (RunningTournament if options.tournament else RunningTable).open(self, options)

    def open_for_client(self, rules: Rules, tournament: int) -> AnyRoom:
        house = self.house_options or TableOptions()
        options = TableOptions(rules, level=house.level, tournament=tournament)
        return self.open(replace(options, rules=house.rules) if rules == Rules() and not tournament else options)

    async def resume(self, id: str) -> None:
        services = self.services
        loading = services.journal.call(load_to_resume, services.options.folder, id, services.runner, services.private)
        tournament, tables = await loading
        if tournament:
            RunningTournament(self, tournament).resume(tables)
        else:
            RunningTable(self, *tables[0]).resume()

    def disconnect(self, connection: Connection) -> None:
        """Take a client whose link is gone out of its rooms. Its seat or watcher waits for its token."""
        for room in reversed(self.rooms_of(connection)):
            with suppress(Refusal), room.changing():
                if participant := room.participant(connection):
                    room.detach(participant)
                    if not connection.rooms:
                        room.note("lost", participant.name)

    def always_offer(self, options: TableOptions) -> None:
        self.house_options = self._offer = options
        self.draws_without_organiser = True
        self._keep_offering()

    def stop(self) -> None:
        self.is_stopping = True
        self.listing.stop()
        for room in self.all_rooms:
            room.stop()

    def _keep_offering(self) -> None:
        """Open a spare room when none is in use. It closes again if a deserted room's players are back first."""
        in_use = self.listing.in_use()
        if self._offer and not in_use:
            with suppress(Refusal):
                deserted = set(self.listing.summaries)
                self._spare = self.open(self._offer)
                self._deserted_beside_spare = deserted
        elif (spare := self._spare) and not self._deserted_beside_spare.isdisjoint(in_use):
            self._spare = None
            spare.close_if_empty()
