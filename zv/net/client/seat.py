"""Where a client sits or watches at one host, and the token that gets it back there."""

import secrets
from collections.abc import Iterable

from zv.net import messages as m
from zv.net.client.token_store import TokenStore
from zv.words.plain import name_key


class SeatHolder:
    def __init__(self, store: TokenStore, host: str, address: str, fixed_token: str | None) -> None:
        """With an `address`, the store lists the seat for the start menu. A `fixed_token` serves for every seat."""
        self._store = store
        self._host = host
        self._address = address
        self._fixed_token = fixed_token
        self.token = fixed_token or secrets.token_urlsafe(24)
        self.table: m.TableInfo | None = None
        self.tournament: m.TournamentInfo | None = None
        self._listed: tuple[str, str] | None = None
        """The room and the name under which the store lists the seat."""

    @property
    def room(self) -> str | None:
        """The id of the table or the tournament to return to."""
        if self.tournament and (self.tournament.entered or not self.table):
            return self.tournament.id
        return self.table.id if self.table else None

    def saved_token(self, room: str, *names: str | None) -> str | None:
        tokens = (self._store.seat(self._host, room, name) for name in names if name)
        return None if self._fixed_token else next(filter(None, tokens), None)

    def find_own_room(self, rooms: Iterable[m.TableSummary], name: str, account: str | None) -> str | None:
        """Find the room in which this player still has a seat."""
        for room in rooms:
            may_be_there = room.tournament or name_key(name) in map(name_key, room.players)
            if account in room.players or (may_be_there and self.saved_token(room.id, name, account)):
                return room.id
        return None

    def hear(self, message: m.Message, host_name: str) -> None:
        match message:
            case m.TableInfo():
                if message.you is None and self.table and self.table.you is not None:
                    self._store.forget_seat(self._host, message.id, self.token)
                    self._unlist()
                elif message.you is not None and not message.tournament:
                    owner = None if message.owner is None else message.seats[message.owner].name
                    self._list(message.id, message.name, host_name, owner)
                self.table = message
            case m.TournamentInfo():
                if self.table and all(table.id != self.table.id for table in message.tables):
                    self.table = None
                if message.entered:
                    self._list(message.id, message.name, host_name, message.organiser)
                self.tournament = message
            case m.Seated():
                self.token = message.token
                self._store.keep_seat(self._host, message.table, message.name, message.token)
            case m.Dismissed(code):
                if code != "seat_moved":
                    self._unlist()
                self._start_over()

    def leave(self, *, host_hears_it: bool) -> None:
        """Leave on purpose. The store keeps a seat that the host keeps too."""
        if room := self.tournament or self.table:
            if room.stage == "lobby" and host_hears_it:
                self._store.forget_seat(self._host, room.id, self.token)
            if room.stage != "playing":
                self._unlist()
            self._start_over()

    def _start_over(self) -> None:
        self.table = self.tournament = self._listed = None
        self.token = self._fixed_token or secrets.token_urlsafe(24)

    def _list(self, room: str, name: str, host_name: str, owner: str | None) -> None:
        if self._address and self._listed != (room, name):
            self._unlist()
            self._listed = room, name
            self._store.hold(self._host, room, name, self._address, host_name, owner if owner and owner != name else "")

    def _unlist(self) -> None:
        if self._listed:
            self._store.release(self._host, *self._listed)
            self._listed = None
