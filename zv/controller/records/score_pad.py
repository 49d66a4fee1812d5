"""A score pad for a game with real cards."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from zv.controller.core.dialogs import Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.records.history import ask_folder
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.game.rules import MOST_ROUNDS, PLAYERS, Rules
from zv.store.profile.pad import Cells, Pad, PadFile, new_pad, save_spreadsheet
from zv.store.spreadsheets.parse import MOST_POINTS
from zv.words.language import _, ngettext


async def keep_score(user: User) -> None:
    file = PadFile(user.folder, user.storage_key)
    if pad := file.load() or await _ask_for_new_pad(user, file, None):
        await user.open(ScorePad(user, file, pad))


async def _ask_for_new_pad(user: User, file: PadFile, before: Pad | None) -> Pad | None:
    def submit(names: str, bonus: str) -> None:
        players = re.split("[,;]", names) if re.search("[,;]", names) else names.split()
        number = _number(bonus)
        number = Rules().exact_bonus if number is None else number
        file.save(new_pad([name for name in players if name.strip()], number))

    names = ", ".join(before.players) if before else ""
    bonus = before.bonus if before else user.settings.rules.exact_bonus
    fields = [d.Field(_("Players"), names), d.Field(_("Exact bid"), str(bonus), "number")]
    intro = _("For a game with real cards. Give {least} to {most} names, with commas between them.")
    form = Form(user, _("Score pad"), intro.format(least=PLAYERS[0], most=PLAYERS[-1]), fields, submit)
    return file.load() if await user.open(form) else None


def _number(typed: str) -> int | None:
    try:
        return int(typed.replace("−", "-")) if typed.strip() else None
    except ValueError:
        raise Refusal("pad_bad_number", most=MOST_POINTS) from None


def _cell(bid: int | None, points: int | None, score: int | None) -> Line:
    shown = ("·" if number is None else number for number in (points, bid, score))
    return Line("{}/{} {:>2}".format(*shown), "good" if score is not None and bid == points else "plain")


class ScorePad(Page[None]):
    def __init__(self, user: User, file: PadFile, pad: Pad) -> None:
        super().__init__(user)
        self.file = file
        self.pad = pad

    def show(self) -> d.Display:
        pad = self.pad
        coming = pad.next_cell[0]
        rounds = range(min(MOST_ROUNDS, max(len(pad.rounds), coming + 1)))
        columns = (d.Column(_("round")), *(d.Column(name, seat=seat) for seat, name in enumerate(pad.players)))
        totals = d.cells("=", *pad.totals, kind="strong")
        grid = d.Grid(columns, tuple(map(self._row, rounds)), totals, action="fill_in")
        names = [pad.players[seat] for seat in pad.leaders]
        lead = ngettext("{names} leads.", "{names} lead.", len(names)).format(names=narration.listed(names))
        intro = d.text(f"{_('Points/bid, then the score.')} {lead if names else ''}", kind="quiet")
        body: list[d.Block] = [intro, grid]
        actions = list(self._actions([row.key for row in grid.rows], coming))
        if names and self.user.remote:
            body.append(d.Download(pad.file_name, pad.spreadsheet().decode()))
        elif names:
            save = partial(ask_folder, self, _("Save the sheet"), partial(save_spreadsheet, pad))
            actions.append(d.Action("export", _("save"), save, "tool", keys="e"))
        title = _("Score pad")
        return d.Display(where="page", title=title, body=tuple(body), actions=tuple(actions), proposed=str(coming))

    def _actions(self, rows: list[str], coming: int) -> Iterator[d.Action]:
        yield from d.row_actions("fill_in", _("fill in"), lambda at: self._fill_in(int(at)), rows)
        yield d.main_action(_("Round {round}").format(round=coming + 1), partial(self._fill_in, coming))
        warning = _("This pad is wiped. Save it first to keep it.")
        yield d.Action("new", _("new pad"), self._start_over, "tool", keys="n", rank=2, warning=warning)
        strike = partial(d.row_actions, "delete", _("strike out"), self._strike, rows[: len(self.pad.rounds)], "row")
        yield from strike(keys="d delete", rank=1, warning=_("This round is struck out."))

    def _row(self, at: int) -> d.Row:
        if at == len(self.pad.rounds):
            return d.Row(d.cells(at + 1, *["·"] * len(self.pad.players), kind="quiet"), str(at))
        line = self.pad.rounds[at]
        shown = map(_cell, line.bids, line.points, self.pad.scores(at))
        return d.Row(d.cells(at + 1, *shown), str(at), note=_("Choose a round to correct it."))

    async def _fill_in(self, at: int) -> None:
        """Ask for the bids, then for the points. A round that waits only for its points goes straight to those."""
        bids: Cells = (None,) * len(self.pad.players)
        points = bids
        if at < len(self.pad.rounds):
            bids, points = self.pad.rounds[at].bids, self.pad.rounds[at].points
        only_points = None not in bids and None in points
        if only_points or await self._ask(at, _("Round {round}: the bids"), bids, Pad.with_bid):
            await self._ask(at, _("Round {round}: the points taken"), points, Pad.with_points)

    async def _ask(self, at: int, title: str, known: Cells, write: Callable[[Pad, int, int, int | None], Pad]) -> bool:
        def submit(*typed: str) -> None:
            pad = self.pad
            for seat, number in enumerate(map(_number, typed)):
                pad = write(pad, at, seat, number)
            self._keep(pad)

        fields = [
            d.Field(name, "" if one is None else str(one), "number", 6)
            for name, one in zip(self.pad.players, known, strict=True)
        ]
        return bool(await self.user.open(Form(self.user, title.format(round=at + 1), "", fields, submit)))

    def _strike(self, at: str) -> None:
        self._keep(self.pad.without_round(int(at)))

    def _keep(self, pad: Pad) -> None:
        self.file.save(pad)
        self.pad = pad

    async def _start_over(self) -> None:
        self.pad = await _ask_for_new_pad(self.user, self.file, self.pad) or self.pad
