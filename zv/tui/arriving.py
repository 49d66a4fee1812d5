"""From a connection to a place at a table, with every question that may come up on the way."""

from __future__ import annotations

import getpass
import random
from contextlib import suppress
from typing import TYPE_CHECKING

from zv.game.refusal import Refusal
from zv.game.rules import write_rules
from zv.net import messages as m
from zv.net.client import Client
from zv.tui.screens.dialog import Choice
from zv.words.language import _
from zv.words.plain import MOST_NAME, clean_name, plain
from zv.words.refusals import explain

if TYPE_CHECKING:
    from zv.tui.app import ZvApp


async def ask_name(app: ZvApp) -> str | None:
    """The remembered name. The first time it is asked for."""
    if app.settings.name is None:
        text = _("What do the others call you? You can change it in the settings.")
        if name := await _type_name(app, text, _likely_name(app)):
            app.remember(name=name)
    return app.settings.name


async def say_the_word(app: ZvApp, client: Client, password: str | None) -> bool:
    """Get into a closed host."""
    if not client.welcome.closed:
        return True
    if password is not None:
        await client.enter(password)
        return True
    if app.guest:
        raise Refusal("host_closed")
    from zv.tui.screens.account import check_the_host
    from zv.tui.screens.form import Blank, Form

    text = f"{_('This host is closed to those who do not know its password.')} {check_the_host(client)}"
    return bool(await app.open(Form(_("Password"), text, [Blank(_("Password"), secret=True)], client.enter)))


class Arrival:
    def __init__(self, app: ZvApp, client: Client, name: str, *, watch: bool = False) -> None:
        self.app, self.client, self.name, self.watch = app, client, name, watch
        self._came_to_watch = watch

    async def get_in(self, table: str | None) -> bool:
        """False if the player turns back. If they do so after a refusal, that is raised."""
        while True:
            try:
                await self._take_place(table)
            except Refusal as refusal:
                if refusal.code == "which_table" or (refusal.code == "no_table" and table is None):
                    return await self.choose_table()
                if not await self._get_round(refusal):
                    raise
                if refusal.code == "table_full" and not self.watch:
                    table = await self._open_table()
            else:
                return True

    async def choose_table(self) -> bool:
        from zv.tui.screens.join import TableList

        choice = await self.app.open(TableList(self.client))
        if choice is None:
            return False
        table, watch = choice
        self.watch = watch or self._came_to_watch
        return await self.get_in(table or await self._open_table())

    async def _take_place(self, table: str | None) -> None:
        """Someone who comes for a seat and is too late watches."""
        try:
            await (self.client.watch if self.watch else self.client.sit)(self.name, table)
        except Refusal as refusal:
            if refusal.code != "game_running":
                raise
            await self.client.watch(self.name, table)

    async def _open_table(self) -> str:
        reply = await self.client.request(m.OpenTable(write_rules(self.app.settings.rules)))
        if not isinstance(reply, m.Opened):
            raise Refusal("bad_host")
        return reply.table

    async def _get_round(self, refusal: Refusal) -> bool:
        """Offer a way round a refusal; False if there is none, or the player does not take it."""
        app, why = self.app, explain(refusal)
        if refusal.code in ("table_full", "too_many_cards") and not self.watch:
            answers = [(_("Watch"), True), (_("Open another table"), False)][: 1 + (refusal.code == "table_full")]
            if refusal.code == "too_many_cards":
                why += " " + _("Only the table's owner can do that.")
            watch = await app.open(Choice(_("No free seat"), why, answers))
            self.watch = bool(watch)
            return watch is not None
        if refusal.code == "name_reserved" and not app.guest:
            sign_in = await app.open(
                Choice(_("Your name"), why, [(_("Sign in"), True), (_("Use another name"), False)])
            )
            if sign_in is None:
                return False
            if sign_in:
                from zv.tui.screens.account import sign_in_form

                await app.open(sign_in_form(self.client, self.name))
                return True
        if refusal.code in ("name_taken", "name_reserved") and (name := await _type_name(app, why, self.name)):
            if app.guest or self.name == app.settings.name:  # the next `zv join` finds the seat by this name
                app.remember(name=name)
            self.name = name
            return True
        return False


async def _type_name(app: ZvApp, text: str, proposed: str) -> str | None:
    from zv.tui.screens.form import Blank, Form

    form = Form(_("Your name"), text, [Blank(_("Name"), proposed)], clean_name)
    return clean_name(form.fields[0].value) if await app.open(form) else None


def _likely_name(app: ZvApp) -> str:
    if app.guest:
        return _("Guest {number}").format(number=random.randrange(10, 100))
    with suppress(OSError, KeyError, ImportError):
        return plain(getpass.getuser()).title()[:MOST_NAME]
    return _("Player")
