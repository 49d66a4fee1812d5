"""Getting a seat at a host, with every question that may come up on the way, and moving on to other tables."""

import getpass
from contextlib import suppress

from zv.controller.client.host_session import Destination, HostSession
from zv.controller.core.dialogs import Choice, Form
from zv.controller.core.user import User
from zv.controller.display.display import name_field
from zv.controller.menus.table_list import TableList
from zv.controller.records.account import sign_in_form
from zv.controller.table.at_table import AtTable
from zv.game.refusal import Refusal
from zv.game.rules import write_rules
from zv.net import messages as m
from zv.words.language import _
from zv.words.plain import MOST_NAME, clean_name, name_key, plain
from zv.words.refusals import explain


async def ask_name(user: User) -> str | None:
    """Return the remembered name, and ask for one the first time."""
    if user.settings.name is None:
        intro = _("What do the others call you? You can change it in the settings.")
        if name := await _type_name(user, intro, "" if user.remote else _likely_name()):
            user.remember(name=name)
    return user.settings.name


async def stay(session: HostSession) -> bool:
    """Show the room that was just entered, and any that the person moves on to.

    Return False once they leave the last one, and True if they left one and did not get into the next.
    """
    while True:
        await session.until_in_room()
        session.client.follow_tables()
        if session.user.remote and session.room_id:
            session.user.remember(last_room=session.room_id)
        destination = None
        try:
            if session.room_id is None and isinstance(why := session.ended.result(), Refusal):
                raise why
            destination = await session.user.open(AtTable(session))
        finally:
            if destination or _should_get_up(session):
                await session.get_up()
        if destination is None:
            return False
        if not await SeatFinder(session).go_to(destination):
            return True


def _should_get_up(session: HostSession) -> bool:
    """The host's own user never does: their going stops the host, which keeps the room as it stands."""
    if session.role != "joiner" or (session.ended.done() and isinstance(session.ended.result(), Refusal)):
        return False
    return session.ended.done() or not session.user.remote


class SeatFinder:
    """Takes a seat, or a place to watch, and offers a way round each refusal."""

    def __init__(self, session: HostSession, *, watch: bool = False) -> None:
        self.session = session
        self.user = session.user
        self.client = session.client
        self._watch = self._came_to_watch = watch

    async def get_in(self, table: str | None) -> bool:
        """Enter a table, and return False if the person turns back. If they do so after a refusal, that is raised."""
        asks_as = None
        while True:
            self.session.reset_room()
            try:
                await self._take_place(table)
            except Refusal as refusal:
                if refusal.code == "which_table" or (refusal.code == "no_table" and table is None):
                    return await self.choose_table()
                if refusal.code in ("seat_may_be_yours", "seat_given"):
                    if asks_as == self.client.wanted_name:
                        await self._ask_for_seat(refusal)
                        return True
                    if await self._offer_seat(refusal):
                        asks_as = self.client.wanted_name
                        continue  # the seat may have changed while they thought
                if not await self._offer_workaround(refusal):
                    raise
                if refusal.code == "table_full" and not self._watch:
                    table = await self._open_table()
            else:
                return True

    async def choose_table(self) -> bool:
        self.session.reset_room()
        destination = await self.user.open(TableList(self.session))
        return destination is not None and await self.go_to(destination)

    async def go_to(self, destination: Destination) -> bool:
        self._watch = destination.watch or self._came_to_watch
        return await self.get_in(destination.table or await self._open_table())

    async def _take_place(self, table: str | None) -> None:
        """Sit or watch. Someone who comes for a seat and is too late watches."""
        name = self.client.wanted_name
        try:
            await (self.client.watch if self._watch else self.client.sit)(name, table)
        except Refusal as refusal:
            if refusal.code in ("game_running", "tournament_closed"):
                await self.client.watch(name, table)
                self._claim_own_seat()
            elif refusal.code != "seat_booked":
                raise

    def _claim_own_seat(self) -> None:
        """Claim an absent namesake's seat, which an older host does not offer. That is this person, from elsewhere."""
        table = self.session.table
        for number, seat in enumerate(table.seats if table else ()):
            if seat.presence != "here" and name_key(seat.name) == name_key(self.session.name):
                self.client.send(m.Claim(number))

    async def _open_table(self) -> str:
        """Open a table with the host's rules, unless this person has chosen a game of their own."""
        return (await self.session.query(m.OpenTable(write_rules(self.user.settings.rules)), m.Opened)).table

    async def _offer_seat(self, refusal: Refusal) -> bool:
        """Return whether the person asks for the seat that may be theirs, rather than for another name."""
        answers = [(_("Ask for that seat"), True)]
        if not self.client.is_bound_to_account:
            answers.append((_("Use another name"), False))
        asks = await self.user.open(Choice(self.user, _("Your seat?"), explain(refusal), answers))
        if asks is None:
            raise refusal
        return asks

    async def _ask_for_seat(self, refusal: Refusal) -> None:
        table, seat = refusal.details.get("table"), refusal.details.get("seat")
        if not (isinstance(table, str) and isinstance(seat, int)):
            raise refusal
        await self.client.ask_for_seat(self.client.wanted_name, table, seat)

    async def _offer_workaround(self, refusal: Refusal) -> bool:
        """Offer a way round a refusal; False if there is none, or the person does not take it."""
        user, client = self.user, self.client
        why = explain(refusal)
        if refusal.code in ("table_full", "tournament_full", "too_many_cards") and not self._watch:
            answers = [(_("Watch"), True)]
            if refusal.code == "table_full":
                answers.append((_("Open another table"), False))
            elif refusal.code == "too_many_cards":
                why += " " + _("Only the table's owner can do that.")
            watch = await user.open(Choice(user, _("No free seat"), why, answers))
            self._watch = bool(watch)
            return watch is not None
        if refusal.code == "name_reserved":
            label = _("Sign in with a code") if user.remote else _("Sign in")
            answers = [(label, True), (_("Use another name"), False)]
            sign_in = await user.open(Choice(user, _("Your name"), why, answers))
            if sign_in and await user.open(sign_in_form(self.session)):
                return True
        if refusal.code == "name_taken" and client.is_bound_to_account and not self._watch:
            raise Refusal("account_name_taken", name=self.session.name)
        about_name = refusal.code in ("name_taken", "name_reserved", "seat_may_be_yours", "seat_given")
        if about_name and (name := await _type_name(user, why, client.wanted_name)):
            if user.remote or client.wanted_name == user.settings.name:  # the next `zv join` finds the seat by it
                user.remember(name=name)
            client.wanted_name = name
            return True
        return False


async def _type_name(user: User, intro: str, proposed: str) -> str | None:
    names: list[str] = []
    fields = [name_field(proposed)]
    await user.open(Form(user, _("Your name"), intro, fields, lambda typed: names.append(clean_name(typed))))
    return names[0] if names else None


def _likely_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return plain(getpass.getuser()).title()[:MOST_NAME]
    return _("Player")
