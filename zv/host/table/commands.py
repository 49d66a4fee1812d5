"""What a client can ask of a table, besides the commands that it shares with a tournament."""

import time
from collections.abc import Iterator

from zv.game.refusal import Refusal
from zv.game.rule_limits import RuleLimits
from zv.game.rules import PLAYERS
from zv.game.steps import CallLastRound
from zv.game.view import answer_step, ask_id
from zv.host.rooms.command import Command, Commands
from zv.host.rooms.shared_commands import SHARED_COMMANDS
from zv.host.table import claims, evening, gameplay, seating, take_back
from zv.host.table.table import Table
from zv.net import messages as m
from zv.store.hosting.tables import Seat, Watcher

NUDGE_SECONDS = 5

TABLE_COMMANDS = Commands(SHARED_COMMANDS)


@TABLE_COMMANDS.add(m.Move, "player")
class MakeMove(Command[Table]):
    def offers(self) -> list[m.Right]:
        return []  # an `Ask` offers the moves

    def run(self, request: m.Move) -> None:
        game = self.room.running_game()
        state, number = game.state, self.seat_number
        if request.game != game.header.id:
            raise Refusal("stale_move")
        if number not in state.turn:
            raise Refusal("not_your_turn")
        if request.ask != ask_id(number, state.number, state.phase, len(state.round.tricks), game.taken_back):
            raise Refusal("stale_move")
        step = answer_step(state.phase, number, request.answer)
        gameplay.take(self.room, step, self.seat.name, "bot" if self.seat.bot else "person")
        self.seat.stand_in = False  # they are awake again
        self.connection.message_limit.refund()  # the host asked for this message
        if not self.seat.bot:
            take_back.deny(self.room)


@TABLE_COMMANDS.add(m.Wake, "player")
class EndOwnStandIn(Command[Table]):
    def offers(self) -> list[m.Right]:
        return [m.Wake()] if self.seat.stand_in else []

    def run(self, request: m.Wake) -> None:
        self.seat.stand_in = False


@TABLE_COMMANDS.add(m.Nudge, "player")
class NudgePlayers(Command[Table]):
    changes_with_moves = True

    def check(self, request: m.Nudge) -> None:
        if not self._targets():
            raise Refusal("nobody_to_nudge")

    def run(self, request: m.Nudge) -> None:
        if time.monotonic() < self.connection.nudged_at + NUDGE_SECONDS:
            raise Refusal("nudged_already")
        self.connection.nudged_at = time.monotonic()
        for seat in self._targets():
            self.room.present[seat].send(m.Nudged(self.sender.name))

    def _targets(self) -> list[Seat]:
        return [seat for _, seat in self.room.seats_on_turn() if seat is not self.sender and seat in self.room.present]


@TABLE_COMMANDS.add(m.TakeBack, "player")
class AskTakeBack(Command[Table]):
    changes_with_moves = True

    def check(self, request: m.TakeBack) -> None:
        take_back.check(self.room, self.seat_number)

    def run(self, request: m.TakeBack) -> None:
        take_back.ask(self.room, self.seat_number)


@TABLE_COMMANDS.add(m.AnswerTakeBack, "player")
class VoteOnTakeBack(Command[Table]):
    def offers(self) -> list[m.Right]:
        return [m.AnswerTakeBack(True), m.AnswerTakeBack(False)]

    def check(self, request: m.AnswerTakeBack) -> None:
        if self.room.vote is None or self.seat_number not in self.room.vote.waiting:
            raise Refusal("not_now")

    def run(self, request: m.AnswerTakeBack) -> None:
        take_back.answer(self.room, self.seat_number, allow=request.allow)


@TABLE_COMMANDS.add(m.Claim, "anyone")
class ClaimSeat(Command[Table]):
    def offers(self) -> list[m.Right]:
        if isinstance(self.sender, Seat):
            return []
        return [m.Claim(number) for number in range(len(self.room.seats)) if number != self.sender.claims]

    def check(self, request: m.Claim) -> None:
        if self.room.tournament_id:
            raise Refusal("in_tournament")
        if isinstance(self.sender, Seat):
            raise Refusal("already_seated")
        claims.check(self.room, self.sender, request.seat)

    def run(self, request: m.Claim) -> None:
        assert isinstance(self.sender, Watcher)
        self.sender.claims = request.seat
        if self.room.people:
            self.room.note("claims", self.sender.name)
        else:
            claims.grant(self.room, self.sender)


@TABLE_COMMANDS.add(m.SetRules, "owner", stage="lobby")
class SetTableRules(Command[Table]):
    def offers(self) -> list[m.Right]:
        return [m.SetRules({})]

    def run(self, request: m.SetRules) -> None:
        state = self.room.state
        state.rules = RuleLimits.of_table(len(state.seats), state.starts_at).read(request.rules)


@TABLE_COMMANDS.add(m.AddBot, "owner", stage="lobby")
class SeatBot(Command[Table]):
    def check(self, request: m.AddBot) -> None:
        seating.check_capacity(self.room, len(self.room.seats) + 1)

    def run(self, request: m.AddBot) -> None:
        seating.add_bot(self.room, request.level)


@TABLE_COMMANDS.add(m.Start, "owner", stage="lobby")
class StartGame(Command[Table]):
    def check(self, request: m.Start) -> None:
        if len(self.room.seats) < PLAYERS[0]:
            raise Refusal("too_few_players", least=PLAYERS[0])

    def run(self, request: m.Start) -> None:
        gameplay.start(self.room)


@TABLE_COMMANDS.add(m.LastRound, "owner")
class AnnounceLastRound(Command[Table]):
    def offers(self) -> list[m.Right]:
        game = self.room.game
        return [m.LastRound()] if game and game.state.number < game.state.final_round else []

    def check(self, request: m.LastRound) -> None:
        if self.room.running_game().state.last_round is not None:
            raise Refusal("already_last_round")

    def run(self, request: m.LastRound) -> None:
        gameplay.take(self.room, CallLastRound())


@TABLE_COMMANDS.add(m.Abandon, "owner")
class AbandonGame(Command[Table]):
    def check(self, request: m.Abandon) -> None:
        self.room.running_game()

    def run(self, request: m.Abandon) -> None:
        gameplay.abandon(self.room)


@TABLE_COMMANDS.add(m.Rematch, "owner", stage="over")
class StartRematch(Command[Table]):
    def offers(self) -> Iterator[m.Right]:
        yield from (m.Rematch(), m.Rematch(lobby=True))
        if any(seat.quit for seat in self.room.seats):
            yield m.Rematch(keep_bots=True)

    def run(self, request: m.Rematch) -> None:
        table = self.room
        seating.reopen_lobby(table, keep_bots=request.keep_bots)
        if request.lobby:
            table.state.starts_at = None
        elif len(table.seats) >= PLAYERS[0] and not any(map(table.is_away, table.seats)):
            gameplay.start(table)


@TABLE_COMMANDS.add(m.NewEvening, "owner")
class StartNewEvening(Command[Table]):
    def check(self, request: m.NewEvening) -> None:
        if self.room.state.stage == "playing" or not self.room.standings.games:
            raise Refusal("not_now")

    def run(self, request: m.NewEvening) -> None:
        self.room.set_evening(evening.new_evening())
        for seat in self.room.seats:
            seat.wins = 0


@TABLE_COMMANDS.add(m.AllowTakeBack, "owner")
class SwitchTakeBack(Command[Table]):
    def offers(self) -> list[m.Right]:
        return [m.AllowTakeBack(not self.room.state.take_back)]

    def run(self, request: m.AllowTakeBack) -> None:
        self.room.state.take_back = request.on


@TABLE_COMMANDS.add(m.AllowHints, "owner")
class SwitchHints(Command[Table]):
    def offers(self) -> Iterator[m.Right]:
        yield from (m.AllowHints(True), m.AllowHints(False))
        for seat in self.room.people:
            yield m.AllowHints(not self.room.seat_info(seat).hints, self.room.number(seat))

    def run(self, request: m.AllowHints) -> None:
        if request.seat is not None:
            self.room.seat(request.seat).hints = request.on
            return
        self.room.state.hints = request.on
        for seat in self.room.seats:
            seat.hints = None


@TABLE_COMMANDS.add(m.StandIn, "owner")
class SwitchStandIn(Command[Table]):
    def offers(self) -> list[m.Right]:
        seats = enumerate(self.room.seats)
        return [m.StandIn(number, not seat.stand_in) for number, seat in seats if self.room.is_away(seat)]

    def check(self, request: m.StandIn) -> None:
        self.room.running_game()
        seat = self.room.seat(request.seat)
        if request.on and not self.room.is_away(seat):
            raise Refusal("not_away", name=seat.name)

    def run(self, request: m.StandIn) -> None:
        seat = self.room.seats[request.seat]
        seat.stand_in = request.on
        if request.on:
            self.room.note("stand_in", seat.name)


@TABLE_COMMANDS.add(m.Remove, "owner")
class RemoveFromTable(Command[Table]):
    def offers(self) -> list[m.Right]:
        return [m.Remove(name) for name in dict.fromkeys(one.name for one in self.room.participants)]

    def check(self, request: m.Remove) -> None:
        target = self.room.named(request.name)
        if target is self.sender:
            raise Refusal("remove_self")
        if isinstance(target, Seat) and target.level and self.room.state.stage == "playing":
            raise Refusal("bot_is_needed")

    def run(self, request: m.Remove) -> None:
        target = self.room.named(request.name)
        self.room.note("removed", target.name)
        if target in self.room.present:
            gameplay.count_for_leaver(self.room, target)
            self.room.dismiss(target, "removed")
        if isinstance(target, Seat):
            seating.vacate(self.room, target)
        else:
            self.room.state.watchers.remove(target)


@TABLE_COMMANDS.add(m.AnswerClaim, "owner")
class DecideClaim(Command[Table]):
    def offers(self) -> list[m.Right]:
        claimants = (watcher for watcher in self.room.watchers if watcher.claims is not None)
        return [m.AnswerClaim(watcher.name, allow) for watcher in claimants for allow in (True, False)]

    def check(self, request: m.AnswerClaim) -> None:
        watcher = claims.claimant(self.room, request.name)
        if request.allow and watcher.claims is not None:
            claims.check(self.room, watcher, watcher.claims)

    def run(self, request: m.AnswerClaim) -> None:
        self.room.answer_claim(request.name, allow=request.allow)
