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
from zv.controller.records.history import ask_folder
from zv.controller.records.pad_forms import ask_bids, ask_points, pad_grid, typed_number
from zv.controller.text import narration
from zv.controller.text.lines import Line, LineKind
from zv.game.ranking import PadState
from zv.game.refusal import Refusal
from zv.game.rules import MOST_ROUNDS, PLAYERS
from zv.net import limits
from zv.net import messages as m
from zv.store.profile.pad import Pad, PadFile, new_pad, save_spreadsheet
from zv.words.language import N_, _, ngettext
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
    intro = _("For a game with real cards. Give {least} to {most} names, with commas between them.")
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
        coming = pad.next_cell[0]
        grid = pad_grid(pad, min(MOST_ROUNDS, max(len(pad.rounds), coming + 1)), "fill_in")
        names = [pad.players[seat] for seat in pad.leaders]
        lead = ngettext("{names} leads.", "{names} lead.", len(names)).format(names=narration.listed(names))
        intro = Line(f"{_('Points/bid, then the score.')} {lead if names else ''}", "quiet")
        body: list[d.Block] = [d.Text((intro, *self._standing())), grid]
        actions = list(self._actions([row.key for row in grid.rows], coming))
        if names:
            actions.append(d.Action("hand_in", _("hand in"), self._hand_in, "tool", keys="h"))
        if names and self.user.remote:
            with suppress(Refusal):
                body.append(d.Download(pad.file_name, pad.spreadsheet().decode()))
        elif names:
            actions.append(d.Action("export", _("save"), self._save, "tool", keys="e"))
        title = _("Score pad")
        return d.Display(where="page", title=title, body=tuple(body), actions=tuple(actions), proposed=str(coming))

    def _standing(self) -> list[Line]:
        """Say what keeps the pad from being saved, or what has become of it at a host."""
        try:
            self.pad.game()
        except Refusal as refusal:
            return [Line(explain(refusal), "warning")] if refusal.code == "pad_unfinished" else []
        if self.pad.handed_in == "changed since":
            return [Line(_("Changed since you handed it in. Hand it in again to replace that."), "warning")]
        words, kind = _STATES[self._state]
        return [] if self.pad.handed_in == "never" else [Line(_(words), kind)]

    def _actions(self, rows: list[str], coming: int) -> Iterator[d.Action]:
        yield from d.row_actions("fill_in", _("fill in"), lambda at: self._fill_in(int(at)), rows)
        yield d.main_action(_("Round {round}").format(round=coming + 1), partial(self._fill_in, coming))
        if self.pad.next_cell[2] == "points":
            yield d.Action("bids", _("correct the bids"), partial(self._ask_bids, coming), "tool", keys="b")
        is_kept = self.pad.handed_in == "as it is"
        warning = "" if is_kept else _("This pad is wiped. Hand it in or save it first to keep it.")
        yield d.Action("new", _("new pad"), self._start_over, "tool", keys="n", rank=2, warning=warning)
        strike = partial(d.row_actions, "delete", _("strike out"), self._strike, rows[: len(self.pad.rounds)], "row")
        yield from strike(keys="d delete", rank=1, warning=_("This round is struck out."))

    async def _fill_in(self, at: int) -> None:
        """Ask for the bids, then for the points. A round that waits only for its points goes straight to those."""
        waits_for_points = self.pad.next_cell[::2] == (at, "points")
        if (waits_for_points or await self._ask_bids(at)) and (pad := await ask_points(self.user, self.pad, at)):
            self._change(pad)

    async def _ask_bids(self, at: int) -> bool:
        if pad := await ask_bids(self.user, self.pad, at):
            self._change(pad)
        return pad is not None

    def _strike(self, at: str) -> None:
        self._change(self.pad.without_round(int(at)))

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
