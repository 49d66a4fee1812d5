"""Keeping each client and its seat in step with its account, which can also change from elsewhere."""

from contextlib import ExitStack, suppress

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.host.rooms.room import AnyRoom
from zv.host.server.venue import Venue
from zv.store.hosting.tables import Seat, Watcher
from zv.store.ranking.accounts import Account, accounts_of_logins, accounts_today
from zv.words.plain import same_name


def look_up_all(venue: Venue) -> None:
    """Notice every login that has ended, and every account that was renamed, merged or deleted."""
    services = venue.services
    signed_in = {connection: connection.login for connection in services.connections if connection.login}
    if not (signed_in or venue.accounts):
        return
    by_login = services.read(accounts_of_logins, signed_in.values())
    before = venue.accounts
    venue.accounts = services.read(accounts_today, before)
    have_changed = any(venue.accounts.get(id) != account for id, account in before.items())
    for connection, login in signed_in.items():
        connection.account = by_login.get(login)
    for connection in signed_in:
        show_account(venue, connection)
    for room in venue.all_rooms if have_changed else ():
        room.refresh()  # for the seats of those who are away


def show_account(venue: Venue, connection: Connection, *, is_new: bool = False) -> None:
    """Let a client and its rooms know, if its account has changed. The account `is_new` if it has just been made."""
    account = connection.account
    if account == connection.shown_account:
        return
    connection.shown_account = account
    if account is None:
        connection.login = None
    rooms = venue.rooms_of(connection)
    if not rooms:
        connection.send_identity()
        return
    with suppress(Refusal), ExitStack() as changes:
        for room in reversed(rooms):  # a table's change ends last, when its tournament has passed the account on
            changes.enter_context(room.changing())
        participant = rooms[-1].participant(connection)
        if account and isinstance(participant, Watcher):
            _name_watcher(rooms[-1], participant, account)
        elif account and isinstance(participant, Seat) and is_new:
            rooms[-1].adopt_guest_game(participant, account)


def _name_watcher(room: AnyRoom, watcher: Watcher, account: Account) -> None:
    """A watcher takes the account's name, unless this is a second screen of someone who is here."""
    if not any(same_name(other.name, account.name) for other in room.present if other is not watcher):
        room.set_name(watcher, account.name)
