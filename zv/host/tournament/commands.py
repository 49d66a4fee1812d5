"""Who may ask what of a tournament, and doing it. `check` guards every request, and gives the rights that are told."""

from collections.abc import Callable, Iterator
from functools import partial

from zv.game.draw import ENTRANTS, GAMES, tournament_rules
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS
from zv.host.rooms.command import allowed
from zv.host.rooms.room import Place
from zv.host.table.commands import checked_clock
from zv.host.table.running_table import OpenTables
from zv.host.tournament import entrants
from zv.host.tournament.tournament import Tournament
from zv.net import messages as m
from zv.store.hosting.tables import Seat, Watcher
from zv.words.plain import same_name


def check(tournament: Tournament, place: Place, request: m.Message) -> None:
    match request, place:
        case (m.Say() | m.Leave(), _) | (m.Stand(), Watcher()):
            pass
        case m.Rename(), _:
            if tournament.present[place].account or (isinstance(place, Seat) and place.account):
                raise Refusal("name_is_account")
        case m.Sit(), Watcher():
            entrants.check_enter(tournament, request.name, place)
        case m.Claim(number), Watcher():
            entrant = tournament.seats[number] if 0 <= number < len(tournament.seats) else None
            if not (entrant and tournament.is_away(entrant) and same_name(entrant.name, place.name)):
                raise Refusal("in_tournament")
        case _ if not isinstance(request, m.OwnerRequest):
            raise Refusal("in_tournament")
        case _ if tournament.organises(place):
            _check_organiser(tournament, place, request)
        case _:
            raise Refusal("not_organiser")


def handle(tables: OpenTables, tournament: Tournament, place: Place, request: m.Message) -> None:
    """All but `Start` and `EndTournament`, which `OpenTournaments` does."""
    state, connection = tournament.state, tournament.present[place]
    match request, place:
        case m.Say(), _:
            tournament.say(
                place, request, (one for one in tournament.present.values() if not tournament.is_playing(one))
            )
        case m.Leave(), _:
            tournament.note("left", place.name)
            entrants.leave(tables, tournament, place)
        case m.Rename(), _:
            entrants.rename(tables, tournament, place, request.name)
            connection.send(m.Seated(tournament.id, place.name, connection.token))
        case m.Stand(), Watcher():
            place.booked, place.claims = False, None
        case m.Claim(), Watcher():
            place.claims = request.seat
            tournament.note("claims", place.name)
        case m.SetRules(), _:
            state.rules = tournament_rules({str(key): value for key, value in request.rules.items()})
        case m.SetTournament(), _:
            state.games, state.leaders_last = checked_games(request.games, state.game), request.leaders_last
        case m.AddBot(), _:
            entrants.add_bot(tournament, request.level)
        case m.Remove(), _:
            tournament.note("removed", (removed := tournament.named(request.name)).name)
            entrants.leave(tables, tournament, removed, Refusal("removed"))
        case m.AnswerClaim(), _:
            entrants.answer(tables, tournament, request.name, allow=request.allow)
        case m.BotFor(), _:
            entrants.let_bot_finish(tables, tournament, _entrant(tournament, request.name), on=request.on)
        case m.Lock(), _:
            state.locked = request.on
        case m.SetClock(), _:
            state.clock = checked_clock(request.seconds)


def tell_rights(tournament: Tournament) -> None:
    for place, connection in tournament.present.items():
        guard: Callable[[m.Right], None] = partial(check, tournament, place)
        connection.tell_rights("tournament", allowed(guard, _worth_asking(tournament, place)))


def checked_games(games: int, begun: int) -> int:
    if games not in GAMES or games < begun:
        raise Refusal("tournament_games", least=max(begun, GAMES[0]), most=GAMES[-1])
    return games


def _check_organiser(tournament: Tournament, organiser: Place, request: m.Message) -> None:
    stage = tournament.state.stage
    match request:
        case _ if stage == "over":
            raise Refusal("not_now")
        case m.Start():
            if stage != "lobby" and not tournament.is_between_games:
                raise Refusal("not_now")
            if len(tournament.to_draw) < (least := ENTRANTS[0] if stage == "lobby" else PLAYERS[0]):
                raise Refusal("too_few_players", least=least)
        case m.AddBot():
            entrants.check_room(tournament)
        case m.Remove(name):
            if tournament.named(name) is organiser:
                raise Refusal("remove_self")
        case m.AnswerClaim(name, allow):
            if entrants.applicant(tournament, name).claims is None and allow:
                entrants.check_room(tournament)
        case m.BotFor(name) if stage == "playing":
            if not tournament.is_away(_entrant(tournament, name)):
                raise Refusal("not_away", name=name)
        case m.SetRules() if stage == "lobby":
            pass
        case m.EndTournament() if stage == "playing":
            pass
        case _ if not isinstance(request, m.SetTournament | m.Lock | m.SetClock):
            raise Refusal("not_now")


def _entrant(tournament: Tournament, name: str) -> Seat:
    for entrant in tournament.seats:
        if same_name(entrant.name, name):
            return entrant
    raise Refusal("nobody_by_name", name=name[:40])


def _worth_asking(tournament: Tournament, place: Place) -> Iterator[m.Right]:
    state = tournament.state
    yield from (m.Say(), m.Leave(), m.Rename(place.name))
    if isinstance(place, Watcher):
        yield m.Stand() if place in tournament.waiting else m.Sit(place.name)
    if tournament.organises(place):
        yield from (m.Start(), m.SetRules({}), m.SetTournament(state.games, state.leaders_last), m.AddBot())
        yield from (m.Lock(not state.locked), m.SetClock(state.clock), m.EndTournament())
        for watcher in tournament.waiting:
            yield from (m.AnswerClaim(watcher.name, True), m.AnswerClaim(watcher.name, False))
        for entrant in (entrant for entrant in tournament.seats if not entrant.quit):
            yield m.Remove(entrant.name)
            yield from [m.BotFor(entrant.name, not entrant.stand_in)] * tournament.is_away(entrant)
