"""People coming to a tournament and going. Where an entrant has a seat at one of its tables, that follows."""

from contextlib import suppress

from zv.game.draw import ENTRANTS
from zv.game.levels import Level
from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.host.rooms.room import Place
from zv.host.table import seating
from zv.host.table.running_table import OpenTables
from zv.host.tournament.tournament import Tournament
from zv.net.messages import Seated
from zv.store.hosting.tables import Seat, Watcher
from zv.store.ranking.accounts import Account
from zv.words.plain import same_name


def check_room(tournament: Tournament) -> None:
    state = tournament.state
    if state.stage == "over" or state.game >= state.games:
        raise Refusal("tournament_closed")
    if len(tournament.seats) >= ENTRANTS[-1]:
        raise Refusal("tournament_full", most=ENTRANTS[-1])


def check_enter(tournament: Tournament, name: str, watcher: Place | None) -> None:
    if tournament.state.locked:
        raise Refusal("table_locked")
    check_room(tournament)
    tournament.check_name(name, besides=watcher)


def enter(tournament: Tournament, connection: Connection, name: str, token: str, *, bot: bool) -> Seated:
    """Once it has begun, a newcomer watches until the organiser lets them in."""
    watcher = tournament.place_of(connection) or tournament.own_watcher(token)
    check_enter(tournament, name, watcher)
    tournament.free_name(name, besides=watcher)
    if tournament.state.stage == "lobby":
        _add(tournament, connection, name, token, bot=bot)
    else:
        watcher = tournament.watch(connection, name, connection.token or token)
        watcher.name, watcher.booked, watcher.bot = name, True, bot
        tournament.note("claims", name)
    return Seated(tournament.id, name, connection.token)


def add_bot(tournament: Tournament, level: Level) -> None:
    tournament.seats.append(Seat(name=tournament.bot_name(), bot=True, level=level, arrived=tournament.next_arrival()))


def applicant(tournament: Tournament, name: str) -> Watcher:
    for watcher in tournament.waiting:
        if same_name(watcher.name, name):
            return watcher
    raise Refusal("no_claim")


def answer(tables: OpenTables, tournament: Tournament, name: str, *, allow: bool) -> None:
    watcher = applicant(tournament, name)
    connection = tournament.present[watcher]
    if not allow:
        watcher.booked, watcher.claims = False, None
        connection.refuse(Refusal("claim_denied"))
    elif watcher.claims is None:
        _let_in(tournament, watcher)
    else:
        connection.send(come_back(tables, tournament, connection, tournament.seats[watcher.claims], connection.token))


def let_latecomers_in(tournament: Tournament) -> None:
    for watcher in tournament.waiting:
        if watcher.claims is None:
            with suppress(Refusal):
                _let_in(tournament, watcher)


def come_back(tables: OpenTables, tournament: Tournament, connection: Connection, entrant: Seat, token: str) -> Seated:
    if (found := tournament.seat_of(entrant)) and found[1] in found[0].present:
        found[0].detach(found[1])
    tournament.attach(connection, entrant, token)
    entrant.quit = entrant.stand_in = False
    tournament.send_namesakes_away(entrant)
    tournament.note("back", entrant.name)
    if missed := tournament.owed.pop(entrant.arrived, None):
        connection.send(missed)
    tournament.publish()
    tournament.repeat_chat(connection)
    if found and found[0].id in tables.rooms:
        with tables.changing(found[0]):
            seating.take_seat(found[0], connection, found[1], token)
            found[0].repeat_chat(connection)
    if connection.account and entrant.account is None:
        sign_over(tables, tournament, entrant, connection.account)
    return Seated(tournament.id, entrant.name, token)


def rename(tables: OpenTables, tournament: Tournament, place: Place, name: str) -> None:
    tournament.free_name(name, besides=place)
    tournament.rename(place, name)
    for entrant in tournament.seats:  # a bot may have given up its name
        if (found := tournament.seat_of(entrant)) and found[1].name != entrant.name:
            with tables.changing(found[0]):
                found[0].rename(found[1], entrant.name)


def sign_over(
    tables: OpenTables, tournament: Tournament, entrant: Seat, account: Account, *, is_new: bool = False
) -> None:
    """An entrant becomes the account that they sign in to, unless the account or its name has entered already."""
    others = (other for other in tournament.places if other is not entrant)
    is_here = any(other.account == account.id for other in tournament.seats if other is not entrant)
    if entrant.bot or is_here or any(same_name(other.name, account.name) for other in others):
        return
    entrant.account = account.id
    rename(tables, tournament, entrant, account.name)
    if found := tournament.seat_of(entrant):
        with tables.changing(found[0]):
            seating.sign_over(*found, account, is_new=is_new)


def let_bot_finish(tables: OpenTables, tournament: Tournament, entrant: Seat, *, on: bool) -> None:
    entrant.stand_in = on
    if on:
        tournament.note("stand_in", entrant.name)
    if (found := tournament.seat_of(entrant)) and found[0].state.stage == "playing":
        with tables.changing(found[0]):
            found[1].stand_in = on


def leave(tables: OpenTables, tournament: Tournament, place: Place, cause: Refusal | None = None) -> None:
    """A bot finishes an entrant's game. They keep their results, and unless sent away with a `cause`, may return."""
    if found := tournament.seat_of(place):
        table, seat = found
        with tables.changing(table):
            if seat in table.present:
                seating.part_with_game(table, seat)
                table.detach(seat)
            seat.quit, seat.stand_in = True, table.state.stage == "playing"
            seat.token = None if cause else seat.token
    if place in tournament.present:
        if cause:
            tournament.dismiss(place, cause)
        else:
            tournament.detach(place)
    if isinstance(place, Watcher):
        tournament.state.watchers.remove(place)
    elif tournament.state.stage == "lobby":
        strike_off(tournament, place)
    else:
        place.quit = True
        if cause:
            place.token = place.account = None


def strike_off(tournament: Tournament, entrant: Seat) -> None:
    """Only before the first game."""
    tournament.seats.remove(entrant)
    for watcher in tournament.state.watchers:
        watcher.claims = None


def _let_in(tournament: Tournament, watcher: Watcher) -> None:
    check_room(tournament)
    tournament.check_name(watcher.name, besides=watcher)
    connection = tournament.present[watcher]
    _add(tournament, connection, watcher.name, connection.token, bot=watcher.bot)
    connection.send(Seated(tournament.id, watcher.name, connection.token))


def _add(tournament: Tournament, connection: Connection, name: str, token: str, *, bot: bool) -> None:
    account = connection.account if connection.account and connection.account.name == name and not bot else None
    entrant = Seat(name=name, bot=bot, account=account.id if account else None, arrived=tournament.next_arrival())
    tournament.seats.append(entrant)
    tournament.attach(connection, entrant, token)
    tournament.note("sat", name)
