"""The small moves that all seating is made of: tying a connection to a place, and keeping names apart."""

from zv.game.refusal import Refusal
from zv.host.guest import Guest
from zv.host.table import Place, Table
from zv.net import limits
from zv.net.messages import Dismissed, Level
from zv.store.tables import Seat, Watcher
from zv.words.plain import name_key

BOT_NAMES = ("Vink", "Kauw", "Ekster", "Reiger", "Fuut", "Specht", "Kievit", "Raaf", "Uil", "Mus")


def attach(table: Table, guest: Guest, place: Place, token: str) -> None:
    """The new connection wins, also from an old one that is still half open."""
    if guest.table is table:
        del table.present[table.place_of(guest)]
    if place in table.present:
        dismiss(table, place, Refusal("seat_moved"))
    table.present[place] = guest
    guest.table, guest.token = table, token


def detach(table: Table, place: Place) -> None:
    guest = table.present.pop(place)
    guest.table, guest.token = None, ""


def dismiss(table: Table, place: Place, cause: Refusal) -> None:
    guest = table.present[place]
    detach(table, place)
    guest.send(Dismissed(cause.code))
    table.hall.show_tables(guest)


def hand_over(table: Table, seat: Seat, name: str, level: Level | None) -> None:
    """The seat keeps its number and its cards, and nothing of its last player."""
    fresh = Seat(name=name, level=level, bot=level is not None, arrived=next_arrival(table))
    for field in Seat.__struct_fields__:
        setattr(seat, field, getattr(fresh, field))


def add_watcher(table: Table, watcher: Watcher) -> None:
    watchers = table.state.watchers
    if len(watchers) >= limits.WATCHERS:
        watchers.remove(next(earlier for earlier in watchers if earlier not in table.present))
    watchers.append(watcher)


def next_arrival(table: Table) -> int:
    return max((seat.arrived for seat in table.seats), default=0) + 1


def same_name(name: str, other: str) -> bool:
    return name_key(name) == name_key(other)


def free_name(table: Table, name: str, besides: Place | None) -> None:
    """Refuse a name that is taken. One of the host's bots gives up its own."""
    for place in table.places:
        if place is not besides and same_name(place.name, name):
            if not (isinstance(place, Seat) and place.level):
                raise Refusal("name_taken", name=name)
            place.name = bot_name(table)


def bot_name(table: Table) -> str:
    taken = {name_key(place.name) for place in table.places}
    spare = (f"Bot {number}" for number in range(1, len(taken) + 2))
    return next(name for name in (*BOT_NAMES, *spare) if name_key(name) not in taken)
