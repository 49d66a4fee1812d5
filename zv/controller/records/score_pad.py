"""A score pad for a game with real cards."""

import re
from functools import partial

from zv.controller.core.dialogs import Form
from zv.controller.core.user import Page, User
from zv.controller.display.display import Action, Column, Display, Download, Field, Grid, Option, Row, cells, text
from zv.controller.records.history import ask_folder
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.game.rules import MOST_ROUNDS, PLAYERS, Rules
from zv.store.profile.pad import Cells, Pad, PadFile, new_pad, save_sheet
from zv.store.spreadsheets.parse import MOST_POINTS
from zv.words.language import _, ngettext


async def keep_score(user: User) -> None:
    file = PadFile(user.folder, user.remote)
    if pad := file.load() or await _begin(user, file, None):
        await user.open(ScorePad(user, file, pad))


async def _begin(user: User, file: PadFile, before: Pad | None) -> Pad | None:
    def submit(names: str, bonus: str) -> None:
        players = re.split("[,;]", names) if re.search("[,;]", names) else names.split()
        number = _number(bonus)
        file.save(
            new_pad([name for name in players if name.strip()], Rules().exact_bonus if number is None else number)
        )

    names = ", ".join(before.players) if before else ""
    fields = [
        Field(_("Players"), names),
        Field(_("Exact bid"), str(before.bonus if before else user.settings.rules.exact_bonus), "number"),
    ]
    intro = _("For a game with real cards. Give {least} to {most} names, with commas between them.")
    form = Form(user, _("Score pad"), intro.format(least=PLAYERS[0], most=PLAYERS[-1]), fields, submit)
    return file.load() if await user.open(form) else None


def _number(typed: str) -> int | None:
    try:
        return int(typed.replace("−", "-")) if typed.strip() else None
    except ValueError:
        raise Refusal("pad_bad_number", most=MOST_POINTS) from None


def _shown(number: int | None) -> str:
    return "·" if number is None else str(number)


class ScorePad(Page[None]):
    def __init__(self, user: User, file: PadFile, pad: Pad) -> None:
        super().__init__(user)
        self.file, self.pad = file, pad

    def show(self) -> Display:
        pad, coming = self.pad, self.pad.next_cell[0]
        rounds = range(min(MOST_ROUNDS, max(len(pad.rounds), coming + 1)))
        columns = (Column(_("round")), *(Column(name, seat=seat) for seat, name in enumerate(pad.players)))
        grid = Grid(columns, tuple(map(self._row, rounds)), cells("=", *pad.totals, kind="strong"), action="fill_in")
        keys = tuple(Option(str(at), "") for at in rounds)
        actions = [
            Action("fill_in", _("fill in"), lambda at: self._fill_in(int(at)), "part", options=keys),
            Action("next", _("Round {round}").format(round=coming + 1), partial(self._fill_in, coming), "tool"),
            Action(
                "new", _("new pad"), self._start_over, "tool", warning=_("This pad is wiped. Save it first to keep it.")
            ),
        ]
        if pad.rounds:
            warning = _("This round is struck out.")
            actions.append(
                Action("delete", _("strike out"), self._strike, "row", options=keys[: len(pad.rounds)], warning=warning)
            )
        names = [pad.players[seat] for seat in pad.leaders]
        lead = ngettext("{names} leads.", "{names} lead.", len(names)).format(names=narration.listed(names)) * bool(
            names
        )
        sheet: tuple[Download, ...] = ()
        if names and self.user.remote:
            sheet = (Download(pad.file_name, pad.sheet().decode()),)
        elif names:
            actions.append(
                Action(
                    "export",
                    _("save"),
                    partial(ask_folder, self, _("Save the sheet"), partial(save_sheet, pad)),
                    "tool",
                )
            )
        intro = text(f"{_('Points/bid, then the score.')} {lead}", kind="quiet")
        return Display(
            where="page", title=_("Score pad"), body=(intro, grid, *sheet), actions=tuple(actions), proposed=str(coming)
        )

    def _row(self, at: int) -> Row:
        if at == len(self.pad.rounds):
            return Row(cells(at + 1, *["·"] * len(self.pad.players), kind="quiet"), str(at))
        line = self.pad.rounds[at]
        shown = (
            Line(
                f"{_shown(points)}/{_shown(bid)} {_shown(score):>2}",
                "good" if score is not None and bid == points else "plain",
            )
            for bid, points, score in zip(line.bids, line.points, self.pad.scores(at), strict=True)
        )
        return Row(cells(at + 1, *shown), str(at), note=_("Choose a round to correct it."))

    async def _fill_in(self, at: int) -> None:
        """First the bids, then the points. A round that waits only for its points goes straight to those."""
        empty: Cells = (None,) * len(self.pad.players)
        bids, points = (
            (self.pad.rounds[at].bids, self.pad.rounds[at].points) if at < len(self.pad.rounds) else (empty, empty)
        )
        if (None not in bids and None in points) or await self._ask(at, _("Round {round}: the bids"), bids, "with_bid"):
            await self._ask(at, _("Round {round}: the points taken"), points, "with_points")

    async def _ask(self, at: int, title: str, known: Cells, write: str) -> bool:
        def submit(*typed: str) -> None:
            pad = self.pad
            for seat, number in enumerate(map(_number, typed)):
                pad = getattr(pad, write)(at, seat, number)
            self._keep(pad)

        fields = [
            Field(name, "" if one is None else str(one), "number", 6)
            for name, one in zip(self.pad.players, known, strict=True)
        ]
        return bool(await self.user.open(Form(self.user, title.format(round=at + 1), "", fields, submit)))

    def _strike(self, at: str) -> None:
        self._keep(self.pad.without_round(int(at)))

    def _keep(self, pad: Pad) -> None:
        self.file.save(pad)
        self.pad = pad

    async def _start_over(self) -> None:
        self.pad = await _begin(self.user, self.file, self.pad) or self.pad
