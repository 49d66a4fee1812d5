"""Before the game: who sits, how to get here, and the owner's choices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, get_args

from rich.cells import cell_len
from textual.geometry import Region

from zv.game.rules import PLAYERS, Rules, write_rules
from zv.net import messages as m
from zv.tui import detours, narration, rulebook
from zv.tui.canvas import Canvas, shorten, wrap
from zv.tui.keys import Key
from zv.tui.screens.invitation import InvitationScreen, draw_qr, invitation_lines
from zv.tui.screens.page import Page, Places
from zv.tui.screens.seated import Reflex
from zv.tui.table_talk import LEVELS
from zv.tui.widgets.drawn import Drawn
from zv.tui.widgets.log import draw_log
from zv.tui.widgets.menu import Menu, Row, turned
from zv.words.language import _, ngettext

if TYPE_CHECKING:
    from zv.tui.visit import Visit

_MENU_WIDTH, _MENU_ROWS = 34, 9


class LobbyScreen(Page[None]):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit = visit
        self.reflex = Reflex(on=visit.table.pace > 0)
        self.menu = Menu(self._rows)
        self.seats = Drawn(self._draw_seats)
        self.invitation = Drawn(self._draw_invitation, "felt")
        self.talk = Drawn(lambda canvas: draw_log(canvas, visit.story))
        self.qr = Drawn(lambda canvas: draw_qr(canvas, 0, 0, visit.invitation.qr, mono=self.app.look.theme == "mono"))
        self.parts = [self.menu, self.seats, self.invitation, self.talk, self.qr]

    @property
    def _players(self) -> int:
        """The size that the table will probably have."""
        return self.visit.table.starts_at or max(len(self.visit.table.seats), PLAYERS[0])

    def heading(self) -> str:
        table = self.visit.table
        name = rulebook.game_name(table.rules, self._players, self.app.settings.house_rules)
        return f"Zegen & Vloek · {name}" + (f" · {_('locked')}" if table.locked else "")

    def note(self) -> str:
        return self.visit.link_trouble or self.menu.current.note

    def keys(self) -> list[Key]:
        return [*self.menu.keys(), Key("c", partial(detours.chat, self.visit), "C", _("chat"))]

    def leave_key(self) -> Key:
        return Key("escape", partial(detours.table_menu, self.visit), "Esc", _("menu"))

    def places(self, width: int, height: int) -> Places:
        qr = self.visit.invitation.qr
        with_qr = qr and width >= 116 and height >= len(qr) + 5 and not self.app.look.ascii_only
        inner = min(width - 2, 90, width - len(qr[0]) - 5 if with_qr else width)
        x, y = (width - inner - (len(qr[0]) + 2 if with_qr else 0)) // 2, 2 + max(0, height - 28) // 4
        seats, menu = Region(x, y, inner, _MENU_ROWS).split_vertical(-min(_MENU_WIDTH, inner // 2))
        spaced = height >= 24
        invitation = Region(x, menu.bottom + spaced, inner, len(invitation_lines(self.visit)) + 2 * spaced)
        places: Places = {self.seats: seats, self.menu: menu, self.invitation: invitation}
        if (rows := height - 3 - invitation.bottom - (height > 24)) > 0:
            places[self.talk] = Region(x, invitation.bottom + (height > 24), inner, min(rows, 10))
        if with_qr:
            places[self.qr] = Region(x + inner + 2, y, len(qr[0]), len(qr))
        return places

    def _rows(self) -> Sequence[Row]:
        visit = self.visit
        rows = list(self._owner_rows()) if visit.is_owner else [self._waiting_row()]
        if not visit.is_owner:
            rows.append(Row(_("The rules of this table"), self.app.show_help))
        rows.append(
            Row(
                _("Learn the game"),
                partial(detours.tutorial, self.app),
                note=_("One guided round of about three minutes."),
            )
        )
        if visit.invitation.qr:
            rows.append(Row(_("Show the QR code"), lambda: self.app.open(InvitationScreen(visit))))
        if not self.app.guest and visit.role != "alone":
            note = _("You are signed in.") if visit.client.account else _("With an account, your games count in it.")
            rows.append(Row(_("Ranking"), partial(detours.ranking, self.visit), note=note))
        return [*rows, Row(_("More…"), partial(detours.table_menu, self.visit))]

    def _waiting_row(self) -> Row:
        table = self.visit.table
        if table.you is None and len(table.seats) < PLAYERS[-1]:
            return Row(_("Take a seat"), partial(self.visit.client.request, m.Sit(table.name, table.id)))
        note = self._starts_by_itself()
        if not note and table.owner is not None:
            note = _("{name} starts the game.").format(name=table.seats[table.owner].name)
        return Row(_("Waiting for the start…"), note=note)

    def _starts_by_itself(self) -> str:
        seats = self.visit.table.starts_at
        return _("The game starts by itself once {count} sit.").format(count=seats) if seats else ""

    def _owner_rows(self) -> Iterator[Row]:
        table, request = self.visit.table, self.visit.client.request
        short = PLAYERS[0] - len(table.seats)
        text = ngettext("It takes {count} more player or bot.", "It takes {count} more players or bots.", short)
        note = text.format(count=short) if short > 0 else ""
        yield Row(_("Start the game"), self._start, note=f"{note} {self._starts_by_itself()}".strip())
        add = partial(request, m.AddBot(self.visit.level))
        yield Row(
            _("Add a bot"), add, _(LEVELS[self.visit.level]), self._turn_level, _("Enter adds one; ←→ sets its level.")
        )
        if bots := [seat.name for seat in table.seats if seat.bot]:
            yield Row(_("Remove a bot"), partial(request, m.Remove(bots[-1])))
        yield Row(_("Choose the game"), self._choose_game)
        yield Row(_("Change the rules"), self._change_rules)

    def _draw_seats(self, canvas: Canvas) -> None:
        table = self.visit.table
        for index in range(PLAYERS[-1]):
            canvas.put(1, index, str(index + 1), "faint")
            if index >= len(table.seats):
                fits = not isinstance(table.rules.cards, int) or table.rules.cards in table.rules.hand_sizes(index + 1)
                canvas.put(4, index, _("free") if fits else _("only with fewer cards each"), "faint")
                continue
            seat = table.seats[index]
            tags = narration.seat_tags(table.seats, index, table.you)[:1] + [_("owner")] * (index == table.owner)
            tags += [_(LEVELS[seat.level])] if seat.level else []
            tags += [_("{count} won").format(count=seat.wins)] if seat.wins else []
            x = canvas.line(4, index, canvas.width - 5, seat.name, "accent" if index == table.you else "strong") + 1
            canvas.put(x, index, shorten(narration.bracketed(tags), canvas.width - x - 1), "soft")
        if table.watchers:
            text = _("Watching: {names}").format(names=", ".join(watcher.name for watcher in table.watchers))
            canvas.put(1, PLAYERS[-1], shorten(text, canvas.width - 2), "soft")
        summary = rulebook.summary(table.rules, self._players)
        if len(wrap(summary, canvas.width - 2)) > 2:
            summary = _("Own rules; {duration}. Press ? to read them.")
            summary = summary.format(duration=rulebook.duration(table.rules, self._players))
        canvas.paragraph(Region(1, PLAYERS[-1] + 1, canvas.width - 2, 2), summary)

    def _draw_invitation(self, canvas: Canvas) -> None:
        lines = invitation_lines(self.visit)
        indent = 4 + max(cell_len(label) for label, _line in lines)
        for y, (label, line) in enumerate(lines, (canvas.height - len(lines)) // 2):
            canvas.put(2, y, label, "soft")
            canvas.line(indent, y, canvas.width - indent, *line)

    def _turn_level(self, step: int) -> None:
        self.visit.level = turned(get_args(m.Level), self.visit.level, step)

    async def _start(self) -> None:
        if self.reflex.passed:
            await self.visit.client.request(m.Start())

    async def _set_rules(self, rules: Rules | None) -> None:
        if rules:
            await self.visit.client.request(m.SetRules(write_rules(rules)))

    async def _choose_game(self) -> None:
        from zv.tui.screens.games import GameChoice

        await self._set_rules(await self.app.open(GameChoice(self.visit.table.rules, self._players)))

    async def _change_rules(self) -> None:
        from zv.tui.screens.rules_form import RulesForm

        await self._set_rules(await self.app.open(RulesForm(self.visit.table.rules, self._players)))
