"""The commands that a table and a tournament share."""

from zv.game.refusal import Refusal
from zv.host.rooms.command import Command, Commands
from zv.host.rooms.room import AnyRoom
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import Seat, Watcher

SHARED_COMMANDS = Commands()


@SHARED_COMMANDS.add(m.Say, "anyone")
class SendChat(Command[AnyRoom]):
    def run(self, request: m.Say) -> None:
        self.room.chat.say(self.sender.name, request, self.room.chat_listeners())


@SHARED_COMMANDS.add(m.Leave, "anyone")
class LeaveRoom(Command[AnyRoom]):
    def run(self, request: m.Leave) -> None:
        self.room.note("left", self.sender.name)
        self.room.leave(self.sender)


@SHARED_COMMANDS.add(m.Rename, "anyone")
class ChangeName(Command[AnyRoom]):
    def offers(self) -> list[m.Right]:
        return [m.Rename(self.sender.name)]

    def check(self, request: m.Rename) -> None:
        if self.connection.account:
            raise Refusal("name_is_account")

    def run(self, request: m.Rename) -> None:
        self.room.change_name(self.sender, self.room.services.guest_name(request.name))


@SHARED_COMMANDS.add(m.Sit, "anyone")
class OfferSeat(Command[AnyRoom]):
    """Only offers a watcher a seat. `Arrivals` carries out a `Sit`, which mostly comes from outside any room."""

    def offers(self) -> list[m.Right]:
        return [m.Sit(self.sender.name)] if isinstance(self.sender, Watcher) and not self.sender.booked else []

    def check(self, request: m.Sit) -> None:
        assert isinstance(self.sender, Watcher)
        account = self.connection.account
        self.room.check_sit(account.name if account else self.room.services.guest_name(request.name), self.sender)


@SHARED_COMMANDS.add(m.Stand, "anyone")
class StandUp(Command[AnyRoom]):
    """A player gives up their seat and watches, or a watcher stops asking for one."""

    def offers(self) -> list[m.Right]:
        return [m.Stand()] if isinstance(self.sender, Seat) or self.sender.wants_seat else []

    def check(self, request: m.Stand) -> None:
        if isinstance(self.sender, Seat):
            if self.room.kind == "tournament" or self.room.tournament_id:
                raise Refusal("in_tournament")
            if len(self.room.watchers) >= limits.WATCHERS:
                raise Refusal("too_many_watchers", most=limits.WATCHERS)

    def run(self, request: m.Stand) -> None:
        if isinstance(self.sender, Seat):
            self.room.give_up_seat(self.sender)
        else:
            self.sender.booked = False
            self.sender.claims = None


@SHARED_COMMANDS.add(m.Lock, "owner")
class LockRoom(Command[AnyRoom]):
    def offers(self) -> list[m.Right]:
        return [m.Lock(not self.room.state.locked)]

    def run(self, request: m.Lock) -> None:
        self.room.state.locked = request.on


@SHARED_COMMANDS.add(m.SetClock, "owner")
class SetTurnClock(Command[AnyRoom]):
    def offers(self) -> list[m.Right]:
        return [m.SetClock(self.room.state.clock)]

    def run(self, request: m.SetClock) -> None:
        if request.seconds not in limits.CLOCK_SECONDS:
            raise Refusal("bad_clock", most=limits.CLOCK_SECONDS[-1])
        self.room.state.clock = request.seconds
