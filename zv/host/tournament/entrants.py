"""People entering a tournament and leaving it. An entrant's seat at one of its tables follows each change."""

from contextlib import suppress

from zv.game.draw import ENTRANTS
from zv.game.levels import Level
from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.host.rooms.roster import Participant
from zv.host.table import gameplay, seating
from zv.host.tournament.tournament import Tournament
from zv.net.messages import Seated
from zv.store.hosting.tables import Seat, Watcher
from zv.words.plain import same_name


def check_capacity(tournament: Tournament) -> None:
    state = tournament.state
    if state.stage == "over" or state.game >= state.games:
        raise Refusal("tournament_closed")
    if len(tournament.seats) >= ENTRANTS[-1]:
        raise Refusal("tournament_full", most=ENTRANTS[-1])


def check_enter(tournament: Tournament, name: str, watcher: Participant | None) -> None:
    if tournament.state.locked:
        raise Refusal("table_locked")
    check_capacity(tournament)
    tournament.check_name(name, besides=watcher)


def enter(tournament: Tournament, connection: Connection, name: str, token: str, *, bot: bool) -> Seated:
    """Enter a client. Once the tournament has begun, a newcomer watches until the organiser admits them."""
    watcher = tournament.participant(connection) or tournament.find_watcher(token)
    check_enter(tournament, name, watcher)
    tournament.reserve_name(name, besides=watcher)
    if tournament.state.stage == "lobby":
        _add(tournament, connection, name, token, bot=bot)
    else:
        watcher = tournament.watch(connection, name, connection.token or token)
        watcher.name = name
        watcher.booked = True
        watcher.bot = bot
        tournament.note("claims", name)
    return Seated(tournament.id, name, connection.token)


def add_bot(tournament: Tournament, level: Level) -> None:
    name = tournament.unused_bot_name()
    tournament.seats.append(Seat(name=name, bot=True, level=level, arrived=tournament.next_arrival()))


def applicant(tournament: Tournament, name: str) -> Watcher:
    for watcher in tournament.applicants:
        if same_name(watcher.name, name):
            return watcher
    raise Refusal("no_claim")


def answer(tournament: Tournament, name: str, *, allow: bool) -> None:
    """Answer an applicant: a latecomer, or an entrant who is back on another machine."""
    watcher = applicant(tournament, name)
    connection = tournament.present[watcher]
    if not allow:
        watcher.booked = False
        watcher.claims = None
        connection.refuse(Refusal("claim_denied"))
    elif watcher.claims is None:
        _admit(tournament, watcher)
    else:
        connection.send(come_back(tournament, connection, tournament.seats[watcher.claims], connection.token))


def admit_latecomers(tournament: Tournament) -> None:
    for watcher in tournament.applicants:
        if watcher.claims is None:
            with suppress(Refusal):
                _admit(tournament, watcher)


def turn_away_latecomers(tournament: Tournament) -> None:
    """Tell latecomers when nobody can admit them any more, or they would wait for an answer that never comes."""
    try:
        check_capacity(tournament)
    except Refusal as refusal:
        for watcher in tournament.applicants:
            if watcher.claims is None:
                watcher.booked = False
                tournament.present[watcher].refuse(refusal)


def come_back(tournament: Tournament, connection: Connection, seat: Seat, token: str) -> Seated:
    table, table_seat = tournament.table_seat(seat) or (None, None)
    if table and table_seat in table.present:
        table.detach(table_seat)
    tournament.attach(connection, seat, token)
    seat.quit = seat.stand_in = False
    tournament.dismiss_watchers_named(seat.name)
    tournament.follow_account(seat)
    tournament.note("back", seat.name)
    if missed := tournament.unsent_records.pop(seat.arrived, None):
        connection.send(missed)
    tournament.publish()
    tournament.chat.send_recent(connection)
    if table and table_seat and table.is_open:
        with table.changing():
            seating.take_seat(table, connection, table_seat, token)
            table.chat.send_recent(connection)
    return Seated(tournament.id, seat.name, token)


def change_name(tournament: Tournament, participant: Participant, name: str) -> None:
    tournament.reserve_name(name, besides=participant)
    tournament.set_name(participant, name)
    for entrant in tournament.seats:  # a bot may have given up its name
        if found := tournament.table_seat(entrant):
            table, seat = found
            if seat.name != entrant.name:
                with table.changing():
                    table.set_name(seat, entrant.name)
    if connection := tournament.present.get(participant):
        connection.send(Seated(tournament.id, name, connection.token))


def set_stand_in(tournament: Tournament, entrant: Seat, *, on: bool) -> None:
    entrant.stand_in = on
    if on:
        tournament.note("stand_in", entrant.name)
    if found := tournament.table_seat(entrant):
        table, seat = found
        if table.state.stage == "playing":
            with table.changing():
                seat.stand_in = on


def leave(tournament: Tournament, participant: Participant, *, removed: bool = False) -> None:
    """Let someone go. A bot finishes an entrant's game. They keep their results, and may return unless removed."""
    if found := tournament.table_seat(participant):
        table, seat = found
        with table.changing():
            if seat in table.present:
                gameplay.count_for_leaver(table, seat)
                table.detach(seat)
            seat.quit = True
            seat.stand_in = table.state.stage == "playing"
            seat.token = None if removed else seat.token
    if participant in tournament.present:
        if removed:
            tournament.dismiss(participant, "removed")
        else:
            tournament.detach(participant)
    if isinstance(participant, Watcher):
        tournament.state.watchers.remove(participant)
    elif tournament.state.stage == "lobby":
        tournament.remove_seat(participant)
    else:
        participant.quit = True
        if removed:
            participant.token = participant.account = participant.former_account = None


def _admit(tournament: Tournament, watcher: Watcher) -> None:
    check_capacity(tournament)
    tournament.check_name(watcher.name, besides=watcher)
    connection = tournament.present[watcher]
    _add(tournament, connection, watcher.name, connection.token, bot=watcher.bot)
    connection.send(Seated(tournament.id, watcher.name, connection.token))


def _add(tournament: Tournament, connection: Connection, name: str, token: str, *, bot: bool) -> None:
    entrant = Seat(name=name, bot=bot, arrived=tournament.next_arrival())
    tournament.seats.append(entrant)
    tournament.attach(connection, entrant, token)
    tournament.follow_account(entrant)
    tournament.note("sat", name)
