"""A command is the host's whole side of one request in a room: who may send it, its offers, its check and its effect.

The rights that a client is sent are the offers that pass the check, so the two cannot disagree.
"""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, Literal, TypeVar

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.host.rooms.room import AnyRoom
from zv.host.rooms.roster import Participant
from zv.net import messages as m
from zv.store.hosting.tables import Seat

Who = Literal["anyone", "player", "owner"]
"""A player has a seat. A tournament's owner is its organiser."""

R = TypeVar("R", bound=AnyRoom)


class Command(Generic[R]):
    """Subclass this, write `run`, and add the class to a room's `Commands`. An instance serves one sender, once."""

    request_type: ClassVar[Any]
    who: ClassVar[Who]
    stage: ClassVar[m.Stage | None]
    changes_with_moves: ClassVar[bool] = False
    """Whether a move can change this right. A table then works it out again for the mover, and whoever is next."""

    def __init__(self, room: R, sender: Participant) -> None:
        self.room = room
        self.sender = sender

    def offers(self) -> Iterable[m.Right]:
        """List the requests that would change something, allowed or not. Override this if the request has fields."""
        return (self.request_type(),)

    def check(self, request: Any) -> None:
        """Refuse a request that is not allowed now. Values that the sender fills in are checked in `run`."""

    def run(self, request: Any) -> None:
        raise NotImplementedError

    @property
    def connection(self) -> Connection:
        return self.room.present[self.sender]

    @property
    def seat(self) -> Seat:
        """The sender's seat, in a command for a player or the owner."""
        assert isinstance(self.sender, Seat)
        return self.sender

    @property
    def seat_number(self) -> int:
        return self.room.seats.index(self.seat)


C = TypeVar("C", bound=type[Command[Any]])


class Commands(dict[type[m.Message], type[Command[Any]]]):
    """The commands of one kind of room, by the type of their request."""

    def add(self, request_type: type[m.Message], who: Who, stage: m.Stage | None = None) -> Callable[[C], C]:
        """Decorate the command for this request. It is refused from anyone but `who`, and outside `stage`."""

        def register(command: C) -> C:
            command.request_type = request_type
            command.who = who
            command.stage = stage
            self[request_type] = command
            return command

        return register

    def run(self, room: AnyRoom, sender: Participant, request: m.Message) -> None:
        if type(request) not in self:
            if isinstance(request, m.OwnerRequest):
                room.check_owner(sender)
                raise Refusal("not_now")
            raise Refusal(room.no_command_refusal)
        command = self[type(request)](room, sender)
        _check_sender(room, sender, command.who)
        if command.stage not in (None, room.state.stage):
            raise Refusal("not_now")
        command.check(request)
        command.run(request)
        if command.who == "owner":
            room.state.is_set_up = True


def rights_of(room: AnyRoom, sender: Participant, commands: Iterable[type[Command[Any]]]) -> tuple[m.Right, ...]:
    """List the offers of these commands that the room would grant this sender now."""
    rights = []
    refused: Who | None = None  # finding a tournament's owner is slow, so a refusal is not repeated
    for command_type in commands:
        if command_type.who == refused or command_type.stage not in (None, room.state.stage):
            continue
        try:
            _check_sender(room, sender, command_type.who)
        except Refusal:
            refused = command_type.who
            continue
        command = command_type(room, sender)
        for request in command.offers():
            try:
                command.check(request)
            except Refusal:
                continue
            rights.append(request)
    return tuple(rights)


def _check_sender(room: AnyRoom, sender: Participant, who: Who) -> None:
    if who == "owner":
        room.check_owner(sender)
    elif who == "player" and not isinstance(sender, Seat):
        raise Refusal("not_seated")
