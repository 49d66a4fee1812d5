"""People coming to a table and going. A token, or an account, is what gets a seat back."""

from zv.game.levels import Level
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, check_fit
from zv.host.core.connection import Connection, hashed
from zv.host.rooms.room import Place
from zv.host.table import gameplay, take_back
from zv.host.table.table import Table
from zv.net.messages import Message, Ok, Seated
from zv.store.hosting.tables import Seat, SeenHand, Watcher
from zv.store.ranking.accounts import Account
from zv.store.ranking.results import adopt_game
from zv.words.plain import name_key, same_name

# Coming


def check_sit(table: Table, name: str, watcher: Watcher | None) -> None:
    state = table.state
    if state.locked or state.tournament:
        raise Refusal("table_locked")
    if state.stage != "lobby" and not is_done_with(table) and not watcher:
        raise Refusal("game_running")
    staying = sum(not seat.quit for seat in table.seats)
    booked = sum(other.booked for other in table.watchers if other is not watcher) if state.stage != "lobby" else 0
    check_room(table, staying + booked + 1)
    if state.stage == "lobby":
        table.check_name(name, besides=watcher)


def sit(table: Table, connection: Connection, name: str, token: str, *, bot: bool) -> Message:
    """A new seat, or for a watcher of a game, a seat in the next."""
    place = table.place_of(connection)
    watcher = place if isinstance(place, Watcher) else None
    check_sit(table, name, watcher)
    if is_done_with(table):
        make_ready(table)
        if isinstance(place := table.place_of(connection), Seat):
            return Seated(table.id, place.name, connection.token)
    if watcher and table.state.stage != "lobby":
        watcher.booked, watcher.bot, watcher.token, connection.token = True, bot, hashed(token), token
        return Ok()
    table.free_name(name, besides=watcher)
    table.seats.append(seat := Seat(name=name, bot=bot, arrived=table.next_arrival()))
    table.note("sat", name)
    return take_seat(table, connection, seat, token)


def come_back(table: Table, connection: Connection, seat: Seat, token: str) -> Seated:
    table.note("back", seat.name)
    seated = take_seat(table, connection, seat, token)
    table.repeat_chat(connection)
    return seated


def take_seat(table: Table, connection: Connection, seat: Seat, token: str) -> Seated:
    occupy(table, connection, seat, token)
    table.show_game(seat)
    return Seated(table.id, seat.name, token)


def occupy(table: Table, connection: Connection, seat: Seat, token: str) -> None:
    table.attach(connection, seat, token)
    connection.tokens.add(hashed(token))
    seat.quit = seat.stand_in = False
    if connection.account and seat.account is None and not table.state.tournament:
        sign_over(table, seat, connection.account)
    for watcher in table.state.watchers:
        if watcher.claims == table.number(seat):
            watcher.claims = None
    table.send_namesakes_away(seat)


def add_bot(table: Table, level: Level) -> None:
    table.seats.append(Seat(name=table.bot_name(), bot=True, level=level))


def check_room(table: Table, seats: int) -> None:
    if seats > PLAYERS[-1]:
        raise Refusal("table_full", most=PLAYERS[-1])
    check_fit(table.state.rules, seats)


def sign_over(table: Table, seat: Seat, account: Account, *, is_new: bool = False) -> None:
    """A seat goes to the account that its player signs in to, unless the account or its name sits here already."""
    others = (other for other in table.seats if other is not seat)
    if seat.bot or any(other.account == account.id or same_name(other.name, account.name) for other in others):
        return
    seat.account = account.id
    table.rename(seat, account.name)
    game, number = table.game, table.seats.index(seat)
    if not (game and seat.starter and game.accounts[number] is None) or account.id in game.accounts:
        return
    # Once a round is scored it is too late for this game: nobody gets to count only the games that go well.
    # A new account has no others to choose from, so it keeps the game that it was made after.
    if not game.state.finished:
        game.header.starters[number].account = account.id
    elif is_new and game.state.phase == "over" and not game.practice:
        game.header.starters[number].account = account.id
        table.services.journal.write(adopt_game, game.header.id, number, account.id)
        gameplay.look_up_ratings(table)


def make_ready(table: Table, *, keep_bots: bool = False) -> None:
    """From a finished game to the lobby of the next: those who quit go, and those who booked sit down."""
    gameplay.clear(table)
    for seat in [seat for seat in table.seats if seat.quit]:
        if keep_bots:
            hand_over(table, seat, table.bot_name(), table.state.level)
        else:
            vacate(table, seat)
    for watcher in [watcher for watcher in table.watchers if watcher.booked]:
        if watcher not in table.present:
            continue
        connection, watcher.booked = table.present[watcher], False
        try:
            check_room(table, len(table.seats) + 1)
            table.free_name(watcher.name, besides=watcher)
        except Refusal as refusal:
            connection.refuse(refusal)
            continue
        table.seats.append(seat := Seat(name=watcher.name, bot=watcher.bot, arrived=table.next_arrival()))
        table.note("sat", seat.name)
        occupy(table, connection, seat, connection.token)
        connection.send(Seated(table.id, seat.name, connection.token))


def is_done_with(table: Table) -> bool:
    """Its game is over and its players have left, so whoever wants a seat makes it a lobby again."""
    return table.state.stage == "over" and all(seat.quit or seat.level for seat in table.seats)


# Going


def stand(table: Table, seat: Seat) -> None:
    table.note("stood", seat.name)
    watcher = step_aside(table, seat)
    vacate(table, seat)
    if table.state.stage == "playing":
        table.show_game(watcher)


def step_aside(table: Table, seat: Seat) -> Watcher:
    """The seat's player becomes a watcher."""
    connection = table.present[seat]
    watcher = Watcher(name=seat.name, token=hashed(connection.token), bot=seat.bot)
    part_with_game(table, seat)
    table.add_watcher(watcher)
    table.attach(connection, watcher, connection.token)
    return watcher


def leave(table: Table, place: Place) -> None:
    if isinstance(place, Seat):
        part_with_game(table, place)
    table.detach(place)
    if isinstance(place, Watcher):
        table.state.watchers.remove(place)
    elif table.state.stage == "lobby":
        vacate(table, place)
    else:
        place.quit, place.arrived = True, table.next_arrival()


def remove(table: Table, place: Place) -> None:
    table.note("removed", place.name)
    if place in table.present:
        if isinstance(place, Seat):
            part_with_game(table, place)
        table.dismiss(place, Refusal("removed"))
    if isinstance(place, Seat):
        vacate(table, place)
    else:
        table.state.watchers.remove(place)


def vacate(table: Table, seat: Seat) -> None:
    """In a lobby the seat goes. Later a bot takes it, so that all keep their numbers until the rematch."""
    if table.state.stage == "lobby":
        table.seats.remove(seat)
        for watcher in table.state.watchers:
            watcher.claims = None
    else:
        hand_over(table, seat, table.bot_name(), table.state.level)
        seat.quit = table.state.stage == "over"


def hand_over(table: Table, seat: Seat, name: str, level: Level | None) -> None:
    """The seat keeps its number and its cards, and nothing of its last player but that they saw those."""
    game, state = table.game, table.state
    if game and game.state.phase in ("bidding", "playing") and seat.token:
        seen = SeenHand(game.state.number, table.seats.index(seat), (*marks(seat), f"name {name_key(seat.name)}"))
        state.seen = [*(other for other in state.seen if other.round == seen.round and other != seen), seen]
    take_back.deny(table)
    table.owed.pop(seat, None)
    refill(seat, Seat(name=name, level=level, bot=level is not None, arrived=table.next_arrival()))


def refill(seat: Seat, like: Seat) -> None:
    for field in Seat.__struct_fields__:
        setattr(seat, field, getattr(like, field))


def marks(seat: Seat) -> list[str]:
    """What tells the seat's player from all others."""
    return [*filter(None, [seat.token]), *([f"account {seat.account}"] if seat.account else [])]


def part_with_game(table: Table, seat: Seat) -> None:
    if table.state.stage == "playing":
        gameplay.count(table)
        table.send_record([seat])
