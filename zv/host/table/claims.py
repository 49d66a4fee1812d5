"""Seats that change hands: a watcher asks for one, and whoever lost theirs that way can get it back."""

from copy import copy

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, hashed
from zv.host.table import seating
from zv.host.table.table import Table
from zv.net.messages import Seated
from zv.store.hosting.tables import DisplacedPlayer, Watcher
from zv.store.ranking.accounts import Account
from zv.words.plain import name_key, same_name


def check(table: Table, watcher: Watcher, number: int) -> None:
    seat = table.seat(number)
    if seat in table.present and not _displaced_from(table, number, watcher):
        raise Refusal("seat_taken", name=seat.name)
    if any(other is not seat and same_name(other.name, watcher.name) for other in table.seats):
        raise Refusal("name_taken", name=watcher.name)
    if has_seen_another_hand(table, table.present[watcher], watcher.name, number):
        raise Refusal("seen_a_hand")


def claim(table: Table, watcher: Watcher, number: int) -> None:
    watcher.claims = number
    if table.people:
        table.note("claims", watcher.name)
    else:
        grant(table, watcher)


def claimant(table: Table, name: str) -> Watcher:
    for watcher in table.watchers:
        if watcher.claims is not None and same_name(watcher.name, name):
            return watcher
    raise Refusal("no_claim")


def answer(table: Table, name: str, *, allow: bool) -> None:
    watcher = claimant(table, name)
    if allow:
        grant(table, watcher)
    else:
        watcher.claims = None
        table.present[watcher].refuse(Refusal("claim_denied"))


def grant(table: Table, watcher: Watcher) -> None:
    assert watcher.claims is not None
    number, connection = watcher.claims, table.present[watcher]
    check(table, watcher, number)
    seat = table.seats[number]
    if displaced := _displaced_from(table, number, watcher):
        connection.send(give_back(table, connection, displaced, connection.token))
        return
    if seat.level or not same_name(seat.name, watcher.name):
        if seat.token and table.state.stage != "lobby":
            others = (other for other in table.state.displaced if other.number != number or other.seat.starter)
            table.state.displaced = [*others, DisplacedPlayer(number, copy(seat))]
        seating.hand_over(table, seat, watcher.name, level=None)
    table.note("took_over", seat.name)
    connection.send(seating.take_seat(table, connection, seat, connection.token))


def displaced(table: Table, token: str, account: Account | None) -> DisplacedPlayer | None:
    """The seat that went to someone else while the player of this token or account was away."""
    for entry in table.state.displaced:
        if entry.seat.token == hashed(token) or (account and entry.seat.account == account.id):
            return entry
    return None


def is_owed(table: Table, connection: Connection, entry: DisplacedPlayer) -> bool:
    """Whether this player gets their seat back without asking: an account does, and anyone does from a bot."""
    is_account = connection.account is not None and entry.seat.account == connection.account.id
    others = (seat for number, seat in enumerate(table.seats) if number != entry.number)
    return (
        (is_account or table.seats[entry.number].level is not None)
        and not any(same_name(seat.name, entry.seat.name) for seat in others)
        and not has_seen_another_hand(table, connection, entry.seat.name, entry.number)
    )


def give_back(table: Table, connection: Connection, entry: DisplacedPlayer, token: str) -> Seated:
    seat = table.seats[entry.number]
    watcher = seating.step_aside(table, seat) if seat in table.present else None
    seating.hand_over(table, seat, entry.seat.name, level=None)
    seating.refill(seat, entry.seat)
    table.state.displaced.remove(entry)
    seated = seating.come_back(table, connection, seat, token)
    if watcher in table.present and watcher:
        table.show_game(watcher)
        table.present[watcher].refuse(Refusal("seat_returned", name=seat.name))
    return seated


def has_seen_another_hand(table: Table, connection: Connection, name: str, number: int) -> bool:
    """In this round, by any token of this connection, by its account or by this name."""
    if table.game is None or table.state.stage != "playing":
        return False
    own = {*connection.tokens, hashed(connection.token), f"name {name_key(name)}"}
    own.update([f"account {connection.account.id}"] if connection.account else [])
    known = [(seen.number, seen.marks) for seen in table.state.seen if seen.round == table.game.state.number]
    known += [(other, tuple(seating.marks(seat))) for other, seat in enumerate(table.seats)]
    return any(other != number and not own.isdisjoint(marks) for other, marks in known)


def _displaced_from(table: Table, number: int, watcher: Watcher) -> DisplacedPlayer | None:
    """A guest is known by their name here, for they may be on another machine by now."""
    account = table.present[watcher].account
    for entry in (entry for entry in table.state.displaced if entry.number == number):
        was = entry.seat
        is_same = was.account is None or (account is not None and account.id == was.account)
        if is_same and same_name(was.name, watcher.name):
            return entry
    return None
