"""Who may ask what of a table. `check` guards every request, and the rights that clients are told come from it too."""

from collections.abc import Callable, Iterable, Iterator

from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.host.core.connection import Clock
from zv.host.rooms.room import Place
from zv.host.table import claims, seating, take_back
from zv.host.table.table import Table
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import Seat, Watcher
from zv.store.ranking.accounts import Account

_BY_THE_MOVE: tuple[m.Right, ...] = (m.Nudge(), m.TakeBack())


def check(table: Table, place: Place, request: m.Message) -> None:
    """Refuse what this place may not ask now. What the request fills in, such as rules, is checked as it is done."""
    match request, place:
        case m.Nudge(), Seat():
            if not table.to_nudge(place):
                raise Refusal("nobody_to_nudge")
        case m.TakeBack(), Seat():
            take_back.check(table, table.seats.index(place))
        case (m.Move() | m.Wake(), Seat()) | (m.Say() | m.Leave(), _) | (m.Stand(), Watcher()):
            pass
        case m.Rename(), _:
            if table.present[place].account or (isinstance(place, Seat) and place.account):
                raise Refusal("name_is_account")
        case m.AnswerTakeBack(), Seat():
            if table.vote is None or table.number(place) not in table.vote.waiting:
                raise Refusal("not_now")
        case m.Stand() | m.Claim(), _ if table.state.tournament:
            raise Refusal("in_tournament")
        case m.Stand(), Seat():
            if len(table.watchers) >= limits.WATCHERS:
                raise Refusal("too_many_watchers", most=limits.WATCHERS)
        case m.Claim(), Watcher():
            claims.check(table, place, request.seat)
        case m.Sit(), Watcher():
            seating.check_sit(table, request.name, place)
        case m.Claim(), Seat():
            raise Refusal("already_seated")
        case m.Move() | m.Wake() | m.Nudge() | m.TakeBack() | m.AnswerTakeBack(), Watcher():
            raise Refusal("not_seated")
        case _, Seat() if place is table.owner:
            _check_owner(table, place, request)
        case _:
            raise Refusal("not_owner")


def allowed(check: Callable[[m.Right], None], requests: Iterable[m.Right]) -> tuple[m.Right, ...]:
    granted = []
    for request in requests:
        try:
            check(request)
        except Refusal:
            continue
        granted.append(request)
    return tuple(granted)


class RightsTeller:
    """Tells everyone at a table their rights. Few of those change with a move, so the others are remembered."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._moment: object = None
        self._lasting: dict[tuple[Place, Account | None], tuple[m.Right, ...]] = {}

    def tell(self, clock: Clock | None) -> None:
        table = self._table
        state = table.game.state if table.game else None
        moment = table.version, state and (state.number, state.phase, state.last_round)
        if moment != self._moment:
            self._moment, self._lasting = moment, {}
        for place, connection in table.present.items():
            if "rights" in connection.can:
                if (who := (place, connection.account)) not in self._lasting:
                    self._lasting[who] = self._allowed(place, _worth_asking(table, place))
                passing = self._allowed(place, _BY_THE_MOVE) if isinstance(place, Seat) else ()
                connection.tell_rights("table", self._lasting[who] + passing, clock)

    def _allowed(self, place: Place, requests: Iterable[m.Right]) -> tuple[m.Right, ...]:
        return allowed(lambda request: check(self._table, place, request), requests)


def _check_owner(table: Table, owner: Seat, request: m.Message) -> None:
    match request:
        case m.Start():
            _expect(table, "lobby")
            if len(table.seats) < PLAYERS[0]:
                raise Refusal("too_few_players", least=PLAYERS[0])
        case m.SetRules():
            _expect(table, "lobby")
        case m.AddBot():
            _expect(table, "lobby")
            seating.check_room(table, len(table.seats) + 1)
        case m.Rematch():
            _expect(table, "over")
        case m.NewEvening():
            if table.state.stage == "playing" or not table.standings.games:
                raise Refusal("not_now")
        case m.Abandon():
            table.running_game()
        case m.LastRound():
            if table.running_game().state.last_round is not None:
                raise Refusal("already_last_round")
        case m.StandIn(number, on):
            table.running_game()
            if not table.is_away(table.seat(number)) and on:
                raise Refusal("not_away", name=table.seat(number).name)
        case m.Remove(name):
            if (place := table.named(name)) is owner:
                raise Refusal("remove_self")
            if isinstance(place, Seat) and place.level and table.state.stage == "playing":
                raise Refusal("bot_is_needed")
        case m.AnswerClaim(name, allow):
            watcher = claims.claimant(table, name)
            if allow and watcher.claims is not None:
                claims.check(table, watcher, watcher.claims)
        case m.SetTournament() | m.BotFor() | m.EndTournament():
            raise Refusal("not_now")


def _expect(table: Table, stage: m.Stage) -> None:
    if table.state.stage != stage:
        raise Refusal("not_now")


def _worth_asking(table: Table, place: Place) -> Iterator[m.Right]:
    """The requests that would change something, allowed or not."""
    yield from (m.Say(), m.Leave(), m.Rename(place.name))
    if isinstance(place, Watcher):
        yield from [m.Stand()] * (place.booked or place.claims is not None)
        yield from [m.Sit(place.name)] * (not place.booked)
        yield from (m.Claim(number) for number in range(len(table.seats)) if number != place.claims)
        return
    yield from (m.Stand(), m.AnswerTakeBack(True), m.AnswerTakeBack(False))
    yield from [m.Wake()] * place.stand_in
    if place is table.owner:
        yield from _worth_asking_as_owner(table)


def _worth_asking_as_owner(table: Table) -> Iterator[m.Right]:
    state, game = table.state, table.game
    yield from (m.Start(), m.SetRules({}), m.AddBot(), m.Abandon(), m.Rematch(), m.Rematch(lobby=True), m.NewEvening())
    yield from [m.Rematch(keep_bots=True)] * any(seat.quit for seat in table.seats)
    yield from [m.LastRound()] * bool(game and game.state.number < game.state.final_round)
    yield from (m.Lock(not state.locked), m.SetClock(state.clock), m.AllowTakeBack(not state.take_back))
    yield from (m.AllowHints(True), m.AllowHints(False))
    for number, seat in enumerate(table.seats):
        yield from [m.StandIn(number, not seat.stand_in)] * table.is_away(seat)
        yield from [m.AllowHints(not table.seat_info(seat).hints, number)] * (not seat.bot)
    yield from (m.Remove(name) for name in dict.fromkeys(place.name for place in table.places))
    for watcher in table.watchers:
        if watcher.claims is not None:
            yield from (m.AnswerClaim(watcher.name, True), m.AnswerClaim(watcher.name, False))
