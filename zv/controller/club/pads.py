"""The score pads that were handed in, for the operator to accept or reject."""

import asyncio

from zv.controller.club import wording
from zv.controller.club.importing import ImportPreview
from zv.controller.club.page import ClubPage
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import EmptyState
from zv.controller.display.score_grids import places_grid, podium_panel
from zv.controller.records.pad_sheet import pad_sheet
from zv.controller.records.score_pad import keep_score
from zv.controller.text.lines import Line
from zv.game.ranking import PadState
from zv.store.club.imports import PadImporter
from zv.store.club.pads import HandedPad, hand_in, handed_pads, pad_state, reject_pad
from zv.store.db.database import Database, opened
from zv.store.games.outcome import result_line
from zv.store.profile.pad import Pad
from zv.words.dates import short_date
from zv.words.language import _

_LOOK_SECONDS = 2.0


async def hand_in_here(user: User, pad: Pad) -> PadState:
    """Hand in the operator's own pad, and offer at once to accept it."""

    def leave() -> list[HandedPad]:
        with opened(user.folder) as db:
            hand_in(db, pad, user.settings.name or "?", "")
            return handed_pads(db, "id = ? AND state = 'waiting'", pad.id)

    def state() -> PadState:
        with opened(user.folder) as db:
            return pad_state(db, pad.id)

    for handed in await asyncio.to_thread(leave):
        await PadPreview(user, handed).visit()
    return await asyncio.to_thread(state)


class PadPreview(ImportPreview):
    def __init__(self, user: User, handed: HandedPad) -> None:
        title = _("The pad of {name}, {date}").format(name=handed.sender, date=short_date(handed.pad.date))
        super().__init__(user, title, PadImporter(user.folder, handed))
        self._pad = handed.pad

    def summary(self) -> str:
        game = next(iter(self.report.games), None)
        if game is None:
            return super().summary()
        words = _("Not accepted yet. This game: {verdict}").format(verdict=wording.verdict(game.verdict))
        return ", ".join(filter(None, (words, wording.earlier_game(game)))) + "."

    def listing(self) -> d.Block:
        return pad_sheet(self._pad, len(self._pad.game().rounds))

    def go_ahead_label(self) -> str:
        return _("accept") if any(game.verdict not in ("left_out", "removed") for game in self.report.games) else ""


class PadList(ClubPage):
    _pads: dict[str, HandedPad]

    def load(self, db: Database) -> None:
        self._pads = {handed.pad.id: handed for handed in handed_pads(db)}

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            await self.reload()

    def show(self) -> d.Display:
        waiting = [id for id, handed in self._pads.items() if handed.state == "waiting"]
        actions: tuple[d.Action, ...] = (
            *d.row_actions("pad", _("look"), self._open, self._pads),
            *d.row_actions("reject", _("reject"), self._reject, waiting, "row", keys="d delete"),
            d.Action("own", _("your own pad"), self._keep_score, "tool", keys="p", rank=1),
        )
        if not self._pads:
            words = _("Players hand one in from their score pad, on a phone or in a terminal.")
            actions += (d.main_action(_("your own pad"), self._keep_score),)
            return d.Display(
                where="page", title=_("Score pads"), body=(EmptyState(_("No pad is waiting"), words),), actions=actions
            )
        columns = tuple(d.Column(title, numeric=False) for title in (_("date"), _("from"), ""))
        columns += (d.Column(_("totals"), numeric=False, spare=1),)
        grid = d.Grid(columns, tuple(map(self._row, self._pads.values())), action="pad", long=True)
        return d.Display(where="page", title=_("Score pads"), body=(grid,), actions=actions)

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        pad = self._pads[key].pad
        sheet = d.Panel(_("Score sheet"), (pad_sheet(pad, len(pad.rounds)),), optional=True)
        title = _("The game of {date}").format(date=short_date(pad.date))
        return d.Panel(title, (places_grid(pad.players, pad.totals),)), podium_panel(pad.players, pad.totals), sheet

    def _row(self, handed: HandedPad) -> d.Row:
        state = Line(_("correction") if handed.game else _("waiting"), "news")
        if handed.state == "rejected":
            state = Line(_("rejected"), "quiet")
        result = result_line(handed.pad.players, handed.pad.totals)
        return d.Row(d.cells(short_date(handed.pad.date), handed.sender, state, result), handed.pad.id)

    async def _open(self, id: str) -> None:
        report = await PadPreview(self.user, self._pads[id]).visit()
        await self.reload()
        if report:
            self.report(wording.imported(report))

    async def _reject(self, id: str) -> None:
        await self.change(reject_pad, id)
        self.report(_("The pad is rejected. You can still open it and accept it."))

    async def _keep_score(self) -> None:
        await keep_score(self.user, lambda pad: hand_in_here(self.user, pad))
        await self.reload()
