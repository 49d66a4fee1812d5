"""People coming to a table and leaving it. A token or an account gets a seat back."""

from zv.game.levels import Level
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, check_fit
from zv.host.core.connection import Connection, hashed
from zv.host.rooms.roster import Participant
from zv.host.table import gameplay, take_back
from zv.host.table.table import Table
from zv.net.messages import Message, Ok, Seated
from zv.store.hosting.tables import Seat, SeenHand, Watcher
from zv.words.plain import name_key

# Coming


def check_sit(table: Table, name: str, watcher: Watcher | None) -> None:
    state = table.state
    if state.locked or table.tournament_id:
        raise Refusal("table_locked")
    if state.stage != "lobby" and not is_free_again(table) and not watcher:
        raise Refusal("game_running")
    staying = sum(not seat.quit for seat in table.seats)
    booked = sum(other.booked for other in table.watchers if other is not watcher) if state.stage != "lobby" else 0
    check_capacity(table, staying + booked + 1)
    if state.stage == "lobby":
        table.check_name(name, besides=watcher)


def check_capacity(table: Table, seats: int) -> None:
    if seats > PLAYERS[-1]:
        raise Refusal("table_full", most=PLAYERS[-1])
    check_fit(table.state.rules, seats)


def sit(table: Table, connection: Connection, name: str, token: str, *, bot: bool) -> Message:
    """Give a client a new seat. Someone who is watching a game books one for the next game."""
    participant = table.participant(connection)
    watcher = participant if isinstance(participant, Watcher) else None
    check_sit(table, name, watcher)
    if is_free_again(table):
        reopen_lobby(table)
        if isinstance(booked := table.participant(connection), Seat):
            return Seated(table.id, booked.name, connection.token)
    if watcher and table.state.stage != "lobby":
        watcher.booked = True
        watcher.bot = bot
        watcher.token = hashed(token)
        connection.token = token
        return Ok()
    return take_seat(table, connection, _add_seat(table, name, watcher, bot=bot), token)


def come_back(table: Table, connection: Connection, seat: Seat, token: str) -> Seated:
    table.note("back", seat.name)
    seated = take_seat(table, connection, seat, token)
    table.chat.send_recent(connection)
    return seated


def take_seat(table: Table, connection: Connection, seat: Seat, token: str) -> Seated:
    occupy(table, connection, seat, token)
    table.send_game(seat)
    return Seated(table.id, seat.name, token)


def occupy(table: Table, connection: Connection, seat: Seat, token: str) -> None:
    """Connect a client to a seat, without sending it the game."""
    table.attach(connection, seat, token)
    connection.seat_tokens.add(hashed(token))
    seat.quit = seat.stand_in = False
    table.follow_account(seat)
    for watcher in table.state.watchers:
        if watcher.claims == table.number(seat):
            watcher.claims = None
    table.dismiss_watchers_named(seat.name)


def add_bot(table: Table, level: Level) -> None:
    table.seats.append(Seat(name=table.unused_bot_name(), bot=True, level=level))


def change_name(table: Table, participant: Participant, name: str) -> None:
    table.reserve_name(name, besides=participant)
    table.set_name(participant, name)
    table.note("renamed", name)
    if isinstance(participant, Seat) and (connection := table.present.get(participant)):
        connection.send(Seated(table.id, name, connection.token))


def is_free_again(table: Table) -> bool:
    """Whether its game is over and its players have left. Whoever then wants a seat reopens the lobby."""
    return table.state.stage == "over" and table.expects_nobody


def reopen_lobby(table: Table, *, keep_bots: bool = False) -> None:
    """Go from a finished game to the lobby of the next. Those who quit lose their seats, and those who booked sit."""
    gameplay.clear(table)
    for seat in [seat for seat in table.seats if seat.quit]:
        if keep_bots:
            hand_over(table, seat, table.unused_bot_name(), table.state.level)
        else:
            vacate(table, seat)
    for watcher in [watcher for watcher in table.watchers if watcher.booked]:
        if connection := table.present.get(watcher):
            watcher.booked = False
            try:
                check_capacity(table, len(table.seats) + 1)
                seat = _add_seat(table, watcher.name, watcher, bot=watcher.bot)
            except Refusal as refusal:
                connection.refuse(refusal)
                continue
            occupy(table, connection, seat, connection.token)
            connection.send(Seated(table.id, seat.name, connection.token))


def _add_seat(table: Table, name: str, watcher: Watcher | None, *, bot: bool) -> Seat:
    table.reserve_name(name, besides=watcher)
    seat = Seat(name=name, bot=bot, arrived=table.next_arrival())
    table.seats.append(seat)
    table.note("sat", name)
    return seat


# Leaving


def give_up_seat(table: Table, seat: Seat) -> None:
    table.note("stood", seat.name)
    watcher = become_watcher(table, seat)
    vacate(table, seat)
    if table.state.stage == "playing":
        table.send_game(watcher)


def become_watcher(table: Table, seat: Seat) -> Watcher:
    connection = table.present[seat]
    watcher = Watcher(name=seat.name, token=hashed(connection.token), bot=seat.bot)
    gameplay.count_for_leaver(table, seat)
    table.add_watcher(watcher)
    table.attach(connection, watcher, connection.token)
    return watcher


def leave(table: Table, participant: Participant) -> None:
    gameplay.count_for_leaver(table, participant)
    table.detach(participant)
    if isinstance(participant, Watcher):
        table.state.watchers.remove(participant)
    elif table.state.stage == "lobby":
        table.remove_seat(participant)
    else:
        participant.quit = True
        participant.arrived = table.next_arrival()


def hand_over(table: Table, seat: Seat, name: str, level: Level | None) -> None:
    """Give a seat, with its number and cards, to another player. The table remembers who has seen those cards."""
    game = table.game
    if game and game.state.phase in ("bidding", "playing") and seat.token:
        seen = SeenHand(game.state.number, table.seats.index(seat), (*identities(seat), f"name {name_key(seat.name)}"))
        table.state.seen = [*(one for one in table.state.seen if one.round == seen.round and one != seen), seen]
    take_back.deny(table)
    table.unsent_records.pop(seat, None)
    overwrite(seat, Seat(name=name, level=level, bot=level is not None, arrived=table.next_arrival()))


def overwrite(seat: Seat, source: Seat) -> None:
    """Copy every field. The seat stays the same object, for the table finds its connection by that."""
    for field in Seat.__struct_fields__:
        setattr(seat, field, getattr(source, field))


def identities(seat: Seat) -> list[str]:
    """The token and the account by which the seat's player is known."""
    return [one for one in (seat.token, seat.account and f"account {seat.account}") if one]


def vacate(table: Table, seat: Seat) -> None:
    """Remove a seat from a lobby. Later on a bot takes it, so that all keep their numbers until the rematch."""
    if table.state.stage == "lobby":
        table.remove_seat(seat)
    else:
        hand_over(table, seat, table.unused_bot_name(), table.state.level)
        seat.quit = table.state.stage == "over"
