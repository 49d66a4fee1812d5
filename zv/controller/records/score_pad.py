"""A score pad for a game with real cards."""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import EmptyState, SheetCell
from zv.controller.display.score_grids import who_leads
from zv.controller.records.history import ask_folder
from zv.controller.records.pad_sheet import (
    cell_at,
    is_meant,
    is_usual,
    number_in,
    pad_chart,
    pad_sheet,
    typed_number,
    with_number,
    write_action,
)
from zv.controller.text.lines import Line, LineKind
from zv.game.ranking import PadState
from zv.game.refusal import Refusal
from zv.game.rules import MOST_ROUNDS, PLAYERS
from zv.net import limits
from zv.net import messages as m
from zv.store.profile.pad import Pad, PadFile, new_pad, save_spreadsheet
from zv.words.language import N_, _
from zv.words.refusals import explain

DeliverPad = Callable[[Pad], Awaitable[PadState | None]]
"""Hands a pad in, and returns what has become of it; None if the person turned back."""

_ASK_SECONDS = 2.0
_STATES: dict[PadState, tuple[str, LineKind]] = {
    "unknown": (N_("Handed in."), "good"),
    "waiting": (N_("Handed in. It counts once the host's operator accepts it."), "news"),
    "accepted": (N_("Accepted: this game counts in the ranking."), "good"),
    "rejected": (N_("The host's operator did not accept it. You can correct it and hand it in again."), "warning"),
}


async def keep_score(user: User, host: HostSession | DeliverPad) -> None:
    """Open this person's pad. It is handed in to the host that they are at, or in the way that is given."""
    file = PadFile(user.folder, user.storage_key)
    stored = await user.files.run(file.load)
    if pad := stored or await _ask_for_new_pad(user, None):
        page = ScorePad(user, file, pad, host)
        if not stored:
            page.keep(pad)
        await user.open(page)


async def hand_in_at(session: HostSession, pad: Pad) -> PadState:
    rounds = pad.game().rounds
    if not session.client.can("club"):
        raise Refusal("no_pads_here")
    if len(rounds) > limits.CLIENT_ITEMS:
        raise Refusal("pad_too_long", most=limits.CLIENT_ITEMS)
    bids, points = tuple(line.bids for line in rounds), tuple(line.points for line in rounds)
    request = m.HandIn(pad.id, session.name, pad.date, pad.players, pad.bonus, bids, points)
    return (await session.query(request, m.PadStatus)).state


async def _ask_for_new_pad(user: User, before: Pad | None) -> Pad | None:
    pads: list[Pad] = []

    def submit(names: str, typed_bonus: str) -> None:
        players = re.split("[,;]", names) if re.search("[,;]", names) else names.split()
        number = typed_number(typed_bonus)
        pads.append(new_pad([name for name in players if name.strip()], bonus if number is None else number))

    names = ", ".join(before.players) if before else ""
    bonus = before.bonus if before else user.settings.rules.exact_bonus
    fields = [d.Field(_("Players"), names), d.Field(_("Exact bid"), str(bonus), "number")]
    intro = _("Give {least} to {most} names with commas between them, clockwise from the first dealer.")
    form = Form(user, _("Score pad"), intro.format(least=PLAYERS[0], most=PLAYERS[-1]), fields, submit)
    return pads[-1] if await user.open(form) else None


class ScorePad(Page[None]):
    def __init__(self, user: User, file: PadFile, pad: Pad, host: HostSession | DeliverPad) -> None:
        super().__init__(user)
        self.file = file
        self.pad = pad
        self._session = host if isinstance(host, HostSession) else None
        self._deliver = partial(hand_in_at, host) if isinstance(host, HostSession) else host
        self._state: PadState = "unknown"
        self.cursor.point(_first_empty(pad).key)

    async def run(self) -> None:
        """Follow what the operator does with a pad that was handed in."""
        while self._session and self._session.client.can("club"):
            if self.pad.handed_in == "as it is" and self._state != "accepted":
                with suppress(Refusal):
                    self._state = (await self._session.query(m.AskPad(self.pad.id), m.PadStatus)).state
                    self.user.pages.changed()
            await asyncio.sleep(_ASK_SECONDS)

    def show(self) -> d.Display:
        pad = self.pad
        rounds = max(len(pad.rounds), _first_empty(pad).round + 1)
        sheet = pad_sheet(pad, rounds, "write", dealers=True)
        cell = cell_at(sheet, self.cursor.key) or _first_empty(pad)
        self.cursor.point(cell.key)
        is_counting = any(not line.complete and set(line.points) != {None} for line in pad.rounds)
        lead = who_leads(pad.players, pad.totals) if pad.leaders and not is_counting else ""
        blocks: list[d.Block] = [sheet]
        first = _("Write down the bids, and after the round the points that each took. The pad does the sums.")
        if pad.leaders and self.user.remote:
            with suppress(Refusal):
                blocks.append(d.Download(pad.file_name, pad.spreadsheet().decode()))
        return d.Display(
            where="page",
            title=_("Score pad"),
            body=(d.Panel(lead, tuple(blocks)),),
            aside=pad_chart(pad) or (d.Panel("", (EmptyState(_("The first round"), first),), optional=True),),
            actions=tuple(self._actions(cell)),
            prompt=tuple(self._standing(cell)),
        )

    def _standing(self, cell: SheetCell) -> list[Line]:
        """Say what keeps the pad from being saved, unless that round is being filled in; or what has become of it."""
        try:
            self.pad.game()
        except Refusal as refusal:
            is_left_open = refusal.code == "pad_unfinished" and refusal.details["number"] != cell.round + 1
            return [Line(explain(refusal), "warning")] if is_left_open else []
        if self.pad.handed_in == "changed since":
            return [Line(_("Changed since you handed it in. Hand it in again to replace that."), "warning")]
        words, kind = _STATES[self._state]
        return [] if self.pad.handed_in == "never" else [Line(_(words), kind)]

    def _actions(self, cell: SheetCell) -> Iterator[d.Action]:
        yield write_action(self.pad, cell, partial(self._write, cell))
        if self.pad.leaders:
            yield d.Action("hand_in", _("hand in"), self._hand_in, "tool", keys="h")
            if not self.user.remote:
                yield d.Action("export", _("save"), self._save, "tool", keys="e")
        if cell.round < len(self.pad.rounds):
            warning = _("Round {round} is struck out.").format(round=cell.round + 1)
            strike = partial(self._strike, cell.round)
            yield d.Action("delete", _("strike out"), strike, "tool", keys="d delete", rank=1, warning=warning)
        is_kept = self.pad.handed_in == "as it is"
        warning = "" if is_kept else _("This pad is wiped. Hand it in or save it first to keep it.")
        yield d.Action("new", _("new pad"), self._start_over, "tool", keys="n", rank=2, warning=warning)

    def _write(self, cell: SheetCell, typed: str) -> Awaitable[None] | None:
        """A usual number is written at once, so that the next can follow however fast it comes."""
        number = typed_number(typed)
        if is_usual(self.pad, cell, number):
            self._take(cell, with_number(self.pad, cell, number), number)
            return None
        return self._write_if_meant(cell, number)

    async def _write_if_meant(self, cell: SheetCell, number: int | None) -> None:
        pad = with_number(self.pad, cell, number)
        question = _("No ordinary round can bring {number} for {name}. Is it right?")
        if await is_meant(self.user, cell, question.format(number=number, name=pad.players[cell.seat])):
            self._take(cell, pad, number)

    def _take(self, cell: SheetCell, pad: Pad, number: int | None) -> None:
        """Go on to the next empty cell. After wiping a cell, stay on it."""
        if pad.rounds and {*pad.rounds[-1].bids, *pad.rounds[-1].points} == {None}:
            pad = pad.without_round(len(pad.rounds) - 1)
        self._change(pad)
        if number is not None:
            self.cursor.point(_next_empty(pad, cell).key)

    def _strike(self, round: int) -> None:
        self._change(self.pad.without_round(round))

    def _change(self, pad: Pad) -> None:
        if pad != self.pad:
            self.keep(replace(pad, handed_in="never" if pad.handed_in == "never" else "changed since"))

    def keep(self, pad: Pad) -> None:
        """Show this pad, and store it. If that fails the person is told, and the next change tries again."""
        self.pad = pad
        self.user.files.start(self._store)

    def _store(self) -> None:
        self.file.save(self.pad)

    async def _save(self) -> None:
        self.pad.game()
        await ask_folder(self, _("Save the sheet"), partial(save_spreadsheet, self.pad))

    async def _hand_in(self) -> None:
        """A new id is stored first, so that a pad whose answer got lost is not handed in as two."""
        self.pad.game()
        self.pad = replace(self.pad, id=self.pad.id or secrets.token_hex(5))
        await self.user.files.run(self._store)
        if state := await self._deliver(self.pad):
            self._state = state
            self.keep(replace(self.pad, handed_in="as it is"))

    async def _start_over(self) -> None:
        if pad := await _ask_for_new_pad(self.user, self.pad):
            self.keep(pad)
            self.cursor.point(_first_empty(pad).key)


def _first_empty(pad: Pad) -> SheetCell:
    """A full pad has none, and gives its last cell."""
    round, seat, part = pad.next_cell
    if round >= MOST_ROUNDS:
        return SheetCell(MOST_ROUNDS - 1, len(pad.players) - 1, "took")
    return SheetCell(round, seat, "bid" if part == "bid" else "took")


def _next_empty(pad: Pad, after: SheetCell) -> SheetCell:
    """The next empty cell of the same round, or else the pad's first."""
    cells = [cell for cell in pad_sheet(pad, after.round + 1).cells() if cell.round == after.round]
    return next((cell for cell in cells[cells.index(after) :] if number_in(pad, cell) is None), _first_empty(pad))
