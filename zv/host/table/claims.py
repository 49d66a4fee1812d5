"""Seats that change hands. A watcher claims one, and the player whom that displaces can get it back."""

from copy import copy

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, hashed
from zv.host.table import seating
from zv.host.table.table import Table
from zv.net.messages import Seated
from zv.store.hosting.tables import DisplacedPlayer, Watcher
from zv.words.plain import name_key, same_name


def check(table: Table, watcher: Watcher, number: int) -> None:
    seat = table.seat(number)
    if seat in table.present and not _displaced_from(table, number, watcher):
        raise Refusal("seat_taken", name=seat.name)
    if any(other is not seat and same_name(other.name, watcher.name) for other in table.seats):
        raise Refusal("name_taken", name=watcher.name)
    if _has_seen_another_hand(table, table.present[watcher], watcher.name, number):
        raise Refusal("seen_a_hand")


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
    number = watcher.claims
    connection = table.present[watcher]
    check(table, watcher, number)
    seat = table.seats[number]
    if displaced := _displaced_from(table, number, watcher):
        connection.send(_give_back(table, connection, displaced, connection.token))
        return
    if seat.level or not same_name(seat.name, watcher.name):
        if seat.token and table.state.stage != "lobby":
            others = (other for other in table.state.displaced if other.number != number or other.seat.starter)
            table.state.displaced = [*others, DisplacedPlayer(number, copy(seat))]
        seating.hand_over(table, seat, watcher.name, level=None)
    table.note("took_over", seat.name)
    connection.send(seating.take_seat(table, connection, seat, connection.token))


def give_back_if_owed(table: Table, connection: Connection, player: DisplacedPlayer, token: str) -> Seated | None:
    """An account gets its seat back without asking, and so does anyone whose seat a bot has."""
    is_account = connection.account is not None and player.seat.account == connection.account.id
    others = (seat for number, seat in enumerate(table.seats) if number != player.number)
    is_owed = (
        (is_account or table.seats[player.number].level is not None)
        and not any(same_name(seat.name, player.seat.name) for seat in others)
        and not _has_seen_another_hand(table, connection, player.seat.name, player.number)
    )
    return _give_back(table, connection, player, token) if is_owed else None


def _give_back(table: Table, connection: Connection, player: DisplacedPlayer, token: str) -> Seated:
    seat = table.seats[player.number]
    watcher = seating.become_watcher(table, seat) if seat in table.present else None
    seating.hand_over(table, seat, player.seat.name, level=None)
    seating.overwrite(seat, player.seat)
    table.state.displaced.remove(player)
    seated = seating.come_back(table, connection, seat, token)
    if watcher and watcher in table.present:
        table.send_game(watcher)
        table.present[watcher].refuse(Refusal("seat_returned", name=seat.name))
    return seated


def _has_seen_another_hand(table: Table, connection: Connection, name: str, number: int) -> bool:
    """Someone who has seen one seat's cards cannot take another seat until the next round.

    They are recognised by any token of this connection, by its account, or by their name.
    """
    if table.game is None or table.state.stage != "playing":
        return False
    own = {*connection.seat_tokens, hashed(connection.token), f"name {name_key(name)}"}
    if connection.account:
        own.add(f"account {connection.account.id}")
    known = [(seen.number, seen.marks) for seen in table.state.seen if seen.round == table.game.state.number]
    known += [(other, tuple(seating.identities(seat))) for other, seat in enumerate(table.seats)]
    return any(other != number and not own.isdisjoint(identities) for other, identities in known)


def _displaced_from(table: Table, number: int, watcher: Watcher) -> DisplacedPlayer | None:
    """Find this watcher among those displaced from the seat. A guest goes by name, as the machine may be another."""
    account = table.present[watcher].account
    for player in (player for player in table.state.displaced if player.number == number):
        was = player.seat
        is_same = was.account is None or (account is not None and account.id == was.account)
        if is_same and same_name(was.name, watcher.name):
            return player
    return None
