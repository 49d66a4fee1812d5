"""What a client can ask of a tournament, besides the commands that it shares with a table."""

from zv.game.draw import ENTRANTS
from zv.game.refusal import Refusal
from zv.game.rule_limits import TOURNAMENT_LIMITS
from zv.game.rules import PLAYERS
from zv.host.rooms.command import Command, Commands
from zv.host.rooms.shared_commands import SHARED_COMMANDS
from zv.host.tournament import entrants, games
from zv.host.tournament.tournament import Tournament, checked_games
from zv.net import messages as m
from zv.store.hosting.tables import Seat, Watcher
from zv.words.plain import same_name

TOURNAMENT_COMMANDS = Commands(SHARED_COMMANDS)


@TOURNAMENT_COMMANDS.add(m.Claim, "anyone")
class ClaimOwnEntry(Command[Tournament]):
    """An entrant who is now on another machine asks to be let back in. The refusal of their `Sit` offers this."""

    def offers(self) -> list[m.Right]:
        return []

    def check(self, request: m.Claim) -> None:
        seats = self.room.seats
        entrant = seats[request.seat] if isinstance(self.sender, Watcher) and 0 <= request.seat < len(seats) else None
        if not (entrant and self.room.is_away(entrant) and same_name(entrant.name, self.sender.name)):
            raise Refusal("in_tournament")

    def run(self, request: m.Claim) -> None:
        assert isinstance(self.sender, Watcher)
        self.sender.claims = request.seat
        self.room.note("claims", self.sender.name)


@TOURNAMENT_COMMANDS.add(m.SetRules, "owner", stage="lobby")
class SetTournamentRules(Command[Tournament]):
    def offers(self) -> list[m.Right]:
        return [m.SetRules({})]

    def run(self, request: m.SetRules) -> None:
        self.room.state.rules = TOURNAMENT_LIMITS.read(request.rules)


@TOURNAMENT_COMMANDS.add(m.SetTournament, "owner")
class SetNumberOfGames(Command[Tournament]):
    def offers(self) -> list[m.Right]:
        return [m.SetTournament(self.room.state.games, self.room.state.leaders_last)]

    def run(self, request: m.SetTournament) -> None:
        self.room.state.games = checked_games(request.games, self.room.state.game)
        self.room.state.leaders_last = request.leaders_last


@TOURNAMENT_COMMANDS.add(m.AddBot, "owner")
class EnterBot(Command[Tournament]):
    def check(self, request: m.AddBot) -> None:
        entrants.check_capacity(self.room)

    def run(self, request: m.AddBot) -> None:
        entrants.add_bot(self.room, request.level)


@TOURNAMENT_COMMANDS.add(m.Start, "owner")
class StartNextGame(Command[Tournament]):
    def check(self, request: m.Start) -> None:
        is_first = self.room.state.stage == "lobby"
        if not (is_first or self.room.is_between_games):
            raise Refusal("not_now")
        if len(self.room.active_entrants) < (least := ENTRANTS[0] if is_first else PLAYERS[0]):
            raise Refusal("too_few_players", least=least)

    def run(self, request: m.Start) -> None:
        games.start_next(self.room)


@TOURNAMENT_COMMANDS.add(m.HoldBreak, "owner", stage="playing")
class HoldOrEndBreak(Command[Tournament]):
    """During a game, this is about the break after it."""

    def offers(self) -> list[m.Right]:
        return [m.HoldBreak(not self.room.state.holds_break)]

    def check(self, request: m.HoldBreak) -> None:
        if self.room.state.game >= self.room.state.games:
            raise Refusal("not_now")

    def run(self, request: m.HoldBreak) -> None:
        if request.on != self.room.state.holds_break:
            self.room.state.holds_break = request.on
            self.room.note("break_held" if request.on else "break_ended", self.sender.name)


@TOURNAMENT_COMMANDS.add(m.EndTournament, "owner", stage="playing")
class EndEarly(Command[Tournament]):
    def run(self, request: m.EndTournament) -> None:
        games.end(self.room)


@TOURNAMENT_COMMANDS.add(m.AnswerClaim, "owner")
class DecideOnApplicant(Command[Tournament]):
    def offers(self) -> list[m.Right]:
        return [m.AnswerClaim(watcher.name, allow) for watcher in self.room.applicants for allow in (True, False)]

    def check(self, request: m.AnswerClaim) -> None:
        if entrants.applicant(self.room, request.name).claims is None and request.allow:
            entrants.check_capacity(self.room)

    def run(self, request: m.AnswerClaim) -> None:
        self.room.answer_claim(request.name, allow=request.allow)


@TOURNAMENT_COMMANDS.add(m.Remove, "owner")
class RemoveFromTournament(Command[Tournament]):
    def offers(self) -> list[m.Right]:
        return [m.Remove(entrant.name) for entrant in self.room.seats if not entrant.quit]

    def check(self, request: m.Remove) -> None:
        if self.room.named(request.name) is self.sender:
            raise Refusal("remove_self")

    def run(self, request: m.Remove) -> None:
        target = self.room.named(request.name)
        self.room.note("removed", target.name)
        entrants.leave(self.room, target, removed=True)


@TOURNAMENT_COMMANDS.add(m.BotFor, "owner", stage="playing")
class SwitchEntrantStandIn(Command[Tournament]):
    def offers(self) -> list[m.Right]:
        away = (entrant for entrant in self.room.seats if self.room.is_away(entrant) and not entrant.quit)
        return [m.BotFor(entrant.name, not entrant.stand_in) for entrant in away]

    def check(self, request: m.BotFor) -> None:
        if not self.room.is_away(self._entrant(request.name)):
            raise Refusal("not_away", name=request.name)

    def run(self, request: m.BotFor) -> None:
        entrants.set_stand_in(self.room, self._entrant(request.name), on=request.on)

    def _entrant(self, name: str) -> Seat:
        for entrant in self.room.seats:
            if same_name(entrant.name, name):
                return entrant
        raise Refusal("nobody_by_name", name=name[:40])
