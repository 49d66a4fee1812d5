"""People coming to a table, changing places and going. A token, or an account, is what gets a seat back."""

from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, check_fit
from zv.host import dealing
from zv.host.guest import Guest, hashed
from zv.host.places import add_watcher, attach, bot_name, detach, dismiss, free_name, hand_over, next_arrival, same_name
from zv.host.table import Place, Table
from zv.net import limits
from zv.net.messages import Level, Message, Ok, Seated
from zv.store.accounts import Account
from zv.store.tables import Seat, Watcher

# Coming


def own_seat(table: Table, token: str, account: Account | None) -> Seat | None:
    by_token = (seat for seat in table.seats if seat.token == hashed(token))
    by_account = (seat for seat in table.seats if account and seat.account == account.id)
    return next(by_token, None) or next(by_account, None)


def sit(table: Table, guest: Guest, name: str, token: str, *, bot: bool) -> Message:
    """A new seat, or for a watcher of a game, a seat in the next."""
    state, watcher = table.state, table.place_of(guest) if guest.table is table else None
    if state.locked:
        raise Refusal("table_locked")
    if state.stage == "over" and all(seat.quit or seat.level for seat in table.seats):
        make_ready(table)
        table.changed()
        if guest.table is table and isinstance(place := table.place_of(guest), Seat):
            return Seated(table.id, place.name, guest.token)
    if state.stage != "lobby":
        if not isinstance(watcher, Watcher):
            raise Refusal("game_running")
        return _book(table, guest, watcher, token)
    check_room(table)
    free_name(table, name, besides=watcher)
    seat = Seat(name=name, bot=bot, arrived=next_arrival(table))
    table.seats.append(seat)
    table.note("sat", name)
    return take_seat(table, guest, seat, token)


def come_back(table: Table, guest: Guest, seat: Seat, token: str) -> Seated:
    table.note("back", seat.name)
    return take_seat(table, guest, seat, token)


def take_seat(table: Table, guest: Guest, seat: Seat, token: str) -> Seated:
    _occupy(table, guest, seat, token)
    table.changed()
    table.show_game(seat)
    dealing.start_if_due(table)
    return Seated(table.id, seat.name, token)


def watch(table: Table, guest: Guest, name: str, token: str) -> Ok:
    if watcher := own_watcher(table, token):
        return watch_again(table, guest, watcher, token)
    if table.state.locked:
        raise Refusal("table_locked")
    watcher = Watcher(name=name, token=hashed(token))
    _check_watcher(table, watcher)
    add_watcher(table, watcher)
    table.note("watches", name)
    return watch_again(table, guest, watcher, token)


def own_watcher(table: Table, token: str) -> Watcher | None:
    return next((watcher for watcher in table.state.watchers if watcher.token == hashed(token)), None)


def watch_again(table: Table, guest: Guest, watcher: Watcher, token: str) -> Ok:
    _check_watcher(table, watcher)
    attach(table, guest, watcher, token)
    table.changed()
    table.show_game(watcher)
    return Ok()


def add_bot(table: Table, level: Level) -> None:
    check_room(table)
    table.seats.append(Seat(name=bot_name(table), bot=True, level=level))


def check_room(table: Table, coming: int = 1) -> None:
    if len(table.seats) + coming > PLAYERS[-1]:
        raise Refusal("table_full", most=PLAYERS[-1])
    check_fit(table.state.rules, len(table.seats) + coming)


# Changing places


def claim(table: Table, watcher: Watcher, number: int) -> None:
    _check_claim(table, watcher, table.seat(number))
    watcher.claims = number
    if table.people:
        table.changed()
    else:
        grant_claim(table, watcher)


def grant_claim(table: Table, watcher: Watcher) -> None:
    assert watcher.claims is not None
    seat, guest = table.seat(watcher.claims), table.present[watcher]
    _check_claim(table, watcher, seat)
    if seat.level or not same_name(seat.name, watcher.name):
        hand_over(table, seat, watcher.name, level=None)
    table.note("took_over", seat.name)
    guest.send(take_seat(table, guest, seat, guest.token))


def stand(table: Table, guest: Guest, seat: Seat) -> None:
    if len(table.watchers) >= limits.WATCHERS:
        raise Refusal("too_many_watchers", most=limits.WATCHERS)
    watcher = Watcher(name=seat.name, token=hashed(guest.token))
    table.note("stood", seat.name)
    _part_with_game(table, seat)
    add_watcher(table, watcher)
    attach(table, guest, watcher, guest.token)
    vacate(table, seat)
    table.changed()
    if table.state.stage == "playing":
        table.show_game(watcher)


def sign_over(table: Table, seat: Seat, account: Account) -> None:
    """A seat goes to the account that its player signs in to, unless the account or its name sits here already."""
    others = (other for other in table.seats if other is not seat)
    if seat.bot or any(other.account == account.id or same_name(other.name, account.name) for other in others):
        return
    seat.account, seat.name = account.id, account.name
    # Once a round is scored it is too late for this game: nobody gets to count only the games that go well.
    if table.game and not table.game.state.finished and seat.starter:
        starter = table.game.heading.starters[table.seats.index(seat)]
        if starter.account is None:
            starter.account, starter.name = account.id, account.name


def make_ready(table: Table) -> None:
    """From a finished game to the lobby of the next: those who quit go, and those who booked sit down."""
    dealing.clear(table)
    for seat in [seat for seat in table.seats if seat.quit]:
        vacate(table, seat)
    for watcher in [watcher for watcher in table.watchers if watcher.booked]:
        guest, watcher.booked = table.present[watcher], False
        try:
            check_room(table)
            free_name(table, watcher.name, besides=watcher)
        except Refusal as refusal:
            guest.refuse(refusal)
            continue
        table.seats.append(seat := Seat(name=watcher.name, arrived=next_arrival(table)))
        table.note("sat", seat.name)
        _occupy(table, guest, seat, guest.token)
        guest.send(Seated(table.id, seat.name, guest.token))


# Going


def leave(table: Table, guest: Guest) -> None:
    place = table.place_of(guest)
    table.note("left", place.name)
    if isinstance(place, Seat):
        _part_with_game(table, place)
    detach(table, place)
    if isinstance(place, Watcher):
        table.state.watchers.remove(place)
    elif table.state.stage == "lobby":
        vacate(table, place)
    else:
        place.quit, place.arrived = True, next_arrival(table)
    table.changed()


def lose(table: Table, guest: Guest) -> None:
    """The link is gone. The place waits for its token."""
    place = table.place_of(guest)
    table.note("lost", place.name)
    detach(table, place)
    table.changed()


def remove(table: Table, place: Place) -> None:
    table.note("removed", place.name)
    if place in table.present:
        if isinstance(place, Seat):
            _part_with_game(table, place)
        dismiss(table, place, Refusal("removed"))
    if isinstance(place, Seat):
        vacate(table, place)
    else:
        table.state.watchers.remove(place)
    table.changed()
    dealing.start_if_due(table)


def vacate(table: Table, seat: Seat) -> None:
    """In a lobby the seat goes. Later a bot takes it, so that all keep their numbers until the rematch."""
    if table.state.stage == "lobby":
        table.seats.remove(seat)
        for watcher in table.state.watchers:
            watcher.claims = None
    else:
        hand_over(table, seat, bot_name(table), level=table.state.level)
        seat.quit = table.state.stage == "over"


def _book(table: Table, guest: Guest, watcher: Watcher, token: str) -> Ok:
    staying = sum(not seat.quit for seat in table.seats)
    booked = sum(other.booked for other in table.watchers if other is not watcher)
    check_room(table, coming=staying - len(table.seats) + booked + 1)
    watcher.booked, watcher.token, guest.token = True, hashed(token), token
    table.changed()
    return Ok()


def _occupy(table: Table, guest: Guest, seat: Seat, token: str) -> None:
    if guest.table is table and isinstance(before := table.place_of(guest), Watcher):
        table.state.watchers.remove(before)
    attach(table, guest, seat, token)
    seat.token, seat.quit, seat.stand_in = hashed(token), False, False
    if guest.account and seat.account is None:
        sign_over(table, seat, guest.account)
    for watcher in table.state.watchers:
        if watcher.claims == table.number(seat):
            watcher.claims = None
    for watcher in table.watchers:
        if same_name(watcher.name, seat.name):
            dismiss(table, watcher, Refusal("namesake_back"))


def _part_with_game(table: Table, seat: Seat) -> None:
    if table.state.stage == "playing":
        dealing.count(table)
        table.send_record([seat])


def _check_watcher(table: Table, watcher: Watcher) -> None:
    """A watcher may go by the name of a player who is away: it may be that player, on another machine."""
    if watcher not in table.present and len(table.watchers) >= limits.WATCHERS:
        raise Refusal("too_many_watchers", most=limits.WATCHERS)
    in_use = (*table.present, *(seat for seat in table.seats if seat.level))
    if any(place is not watcher and same_name(place.name, watcher.name) for place in in_use):
        raise Refusal("name_taken", name=watcher.name)


def _check_claim(table: Table, watcher: Watcher, seat: Seat) -> None:
    if seat in table.present:
        raise Refusal("seat_taken", name=seat.name)
    if any(other is not seat and same_name(other.name, watcher.name) for other in table.seats):
        raise Refusal("name_taken", name=watcher.name)
