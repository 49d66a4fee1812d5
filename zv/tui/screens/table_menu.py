"""What can be done at a table besides playing: by everyone, by a watcher and by the owner."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from zv.game.rules import PLAYERS
from zv.net import messages as m
from zv.net.link import short_fingerprint
from zv.tui import detours, narration
from zv.tui.screens.dialog import Confirm, MenuDialog
from zv.tui.widgets.menu import Row, switch, turned
from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.visit import Visit

_CLOCKS = (0, 20, 30, 60, 120, 300)


class VisitMenu(MenuDialog[None]):
    note_rows = 2

    def __init__(self, visit: Visit, title: str) -> None:
        super().__init__(title)
        self.visit = visit

    async def request(self, message: m.Message, question: str = "", warning: str = "") -> None:
        """Ask the host, if need be after asking the player, and close."""
        if not question or await self.app.open(Confirm(question, warning, _("Yes"))):
            await self.visit.client.request(message)
            self.close()


class TableMenu(VisitMenu):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, _("Menu"))

    def rows(self) -> Sequence[Row]:
        visit = self.visit
        rows = [Row(_("Back to the table"), self.close, note=self._fingerprint())]
        rows += self._owner_rows() if visit.is_owner else self._watcher_rows() if visit.seat is None else ()
        rows.append(Row(_("Settings"), partial(detours.settings, self.app)))
        if visit.role != "alone":
            rows += self._host_rows()
        return [*rows, Row(_("Leave the table"), self._leave), Row(_("Quit"), self.app.ask_to_quit)]

    def _fingerprint(self) -> str:
        code = short_fingerprint(self.visit.client.fingerprint)
        return "" if self.visit.role == "alone" else _("The host's fingerprint is {code}.").format(code=code)

    def _owner_rows(self) -> Iterator[Row]:
        table, send = self.visit.table, self.visit.client.send
        for watcher in table.watchers:
            if watcher.claims is not None:
                names = {"name": watcher.name, "seat": table.seats[watcher.claims].name}
                note = _("{name} asks for the seat of {seat}.").format(**names)
                for label, allow in ((_("Give {name} the seat"), True), (_("Refuse {name} the seat"), False)):
                    answer = partial(self.request, m.AnswerClaim(watcher.name, allow))
                    yield Row(label.format(**names), answer, note=note, ink="chat")
        if table.stage == "playing":
            note = _("The game ends after this round, with a winner.")
            yield Row(_("Call the last round"), partial(self.request, m.LastRound(), _("Last round?"), note), note=note)
            note = _("The game stops now. Nobody wins it, and it cannot be resumed.")
            yield Row(_("Abandon the game"), partial(self.request, m.Abandon(), _("Abandon?"), note), note=note)
        if self.visit.role == "alone":
            return
        yield Row(
            _("Players…"), self._show_players, note=_("Hints, a bot for someone who is away, or removing someone.")
        )
        people = [seat for seat in table.seats if not seat.bot]
        yield switch(_("Hints for everyone"), all(seat.hints for seat in people), lambda on: send(m.AllowHints(on)))
        yield Row(
            _("Turn clock"),
            value=_("{seconds} seconds").format(seconds=table.clock) if table.clock else _("off"),
            turn=lambda step: send(m.SetClock(turned(_CLOCKS, table.clock, step))),
            note=_("A bot plays for someone who takes longer than this."),
        )
        yield switch(_("Lock the table"), table.locked, lambda on: send(m.Lock(on)), _("Nobody new can sit or watch."))

    def _watcher_rows(self) -> Iterator[Row]:
        table = self.visit.table
        me = next((watcher for watcher in table.watchers if watcher.name == table.name), None)
        if me and (me.booked or me.claims is not None):
            yield Row(_("Just watch after all"), partial(self.request, m.Stand()))
        elif table.stage == "lobby":
            yield Row(_("Take a seat"), partial(self.request, m.Sit(table.name, table.id)))
        else:
            for index, seat in enumerate(table.seats):
                if table.stage == "playing" and (seat.level or seat.presence != "here"):
                    label = _("Ask for the seat of {name}").format(name=seat.name)
                    yield Row(label, partial(self.request, m.Claim(index)), note=_("The table's owner has to agree."))
            if len(table.seats) < PLAYERS[-1] or any(seat.presence == "quit" for seat in table.seats):
                yield Row(_("Take a seat in the next game"), partial(self.request, m.Sit(table.name, table.id)))

    def _host_rows(self) -> Iterator[Row]:
        visit = self.visit
        yield Row(_("Chat"), self._chat)
        if not self.app.guest:
            yield Row(_("Invite others"), self._show_invitation)
            yield Row(_("Ranking"), partial(detours.ranking, self.visit))
            yield Row(_("Account"), self._show_account, value=visit.client.account or "")
        if visit.seat:
            playing = visit.table.stage == "playing"
            question = (_("Give up your seat?"), _("A bot plays the rest of your game.")) if playing else ()
            yield Row(_("Give up your seat and watch"), partial(self.request, m.Stand(), *question))
        if visit.seat is None or visit.table.stage != "playing":
            yield Row(_("Other tables"), partial(visit.leave, to_other_table=True))

    async def _leave(self) -> None:
        warning = self.visit.leave_warning()
        if not warning or await self.app.open(Confirm(_("Leave?"), warning, _("Yes, leave"))):
            self.visit.leave()

    async def _chat(self) -> None:
        await detours.chat(self.visit)
        self.close()

    async def _show_players(self) -> None:
        await self.app.open(PlayersMenu(self.visit))

    async def _show_invitation(self) -> None:
        from zv.tui.screens.invitation import InvitationScreen

        await self.app.open(InvitationScreen(self.visit))

    async def _show_account(self) -> None:
        from zv.tui.screens.account import AccountMenu

        await self.app.open(AccountMenu(self.visit.client, self.visit.table.name))


class PlayersMenu(VisitMenu):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, _("Players"))

    def rows(self) -> Sequence[Row]:
        table = self.visit.table
        people = [(seat.name, narration.seat_tags(table.seats, at, table.you)) for at, seat in enumerate(table.seats)]
        people += [(watcher.name, [_("watching")]) for watcher in table.watchers]
        return [Row(name, partial(self._choose, name), value=", ".join(tags)) for name, tags in people]

    async def _choose(self, name: str) -> None:
        await self.app.open(PlayerMenu(self.visit, name))


class PlayerMenu(VisitMenu):
    """What the owner can do about the player, bot or watcher whose name is the title."""

    def rows(self) -> Sequence[Row]:
        table, name, send = self.visit.table, self.heading(), self.visit.client.send
        rows = [Row(_("Back"), self.close)]
        for index, seat in enumerate(table.seats):
            if seat.name == name and not seat.bot:
                rows.append(switch(_("Hints"), seat.hints, partial(self._allow_hints, index)))
                if table.stage == "playing" and seat.presence != "here":
                    toggle = m.StandIn(index, on=not seat.stand_in)
                    label = _("Wait for them again") if seat.stand_in else _("Let a bot play until they are back")
                    rows.append(Row(label, partial(send, toggle)))
        if name != table.name:
            warning = _("{name} has to leave the table. In a game, a bot takes the seat.").format(name=name)
            rows.append(Row(_("Remove from the table"), partial(self.request, m.Remove(name), _("Remove?"), warning)))
        return rows

    def _allow_hints(self, seat: int, on: bool) -> None:
        self.visit.client.send(m.AllowHints(on, seat))
