"""Another look during play: at the last trick, at the score sheet, and at the cards that are gone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from zv.bots.memory import gone, voids
from zv.controller.core.user import Page, User
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Block, Column, Display, Grid, Headline, LoneTrick, Row, cells, text
from zv.controller.display.scene import scene_of
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.state import SheetRow
from zv.game.view import View
from zv.net.messages import SeatInfo
from zv.words.cards import SIGNS, rank_name, suit_name
from zv.words.language import _

Content = tuple[str, Sequence[Block]]


class Overlay(Page[None]):
    def __init__(self, user: User, content: Callable[[], Content]) -> None:
        super().__init__(user)
        self._content = content

    def show(self) -> Display:
        title, blocks = self._content()
        actions = (Action("next", _("OK"), self.close, "tool"), Action("done", "", self.close, "part"))
        return Display(where="overlay", title=title, body=tuple(blocks), actions=actions)


def overlay_actions(
    user: User, view: View, seats: Sequence[SeatInfo], sheet: Sequence[SheetRow], *, hints: bool = False
) -> Iterator[Action]:
    def look(id: str, label: str, content: Callable[[], Content]) -> Action:
        return Action(id, label, lambda: user.open(Overlay(user, content)), "tool")

    names = [seat.name for seat in seats]
    if view.tricks:
        yield look("last_trick", _("last trick"), partial(_last_trick, view, seats))
    yield look("sheet", _("scores"), partial(_sheet, sheet, names))
    if hints and view.phase == "playing":
        yield look("gone", _("cards gone"), partial(_gone, view, names))


def _last_trick(view: View, seats: Sequence[SeatInfo]) -> Content:
    why = narration.trick_taken(view.tricks[-1], view, [seat.name for seat in seats])
    return _("The last trick"), [
        LoneTrick(scene_of(view, seats, taken=view.tricks[-1])),
        Headline((Line(why, "strong"),)),
    ]


def _sheet(sheet: Sequence[SheetRow], names: Sequence[str]) -> Content:
    if not sheet:
        return _("Score sheet"), [Headline((Line(_("No round has been scored yet.")),))]
    return _("Score sheet"), [score_grids.sheet_grid(sheet, names), *score_grids.totals_chart(sheet, names)]


def _gone(view: View, names: Sequence[str]) -> Content:
    rows, out = [], []
    for suit, cards in gone(view).items():
        rows.append(Row(cells(f"{SIGNS[suit]} {suit_name(suit)}", " ".join(map(rank_name, cards)) or "–")))
        if some := [names[seat] for seat, lacks in sorted(voids(view)) if lacks == suit and seat != view.seat]:
            out.append(_("Out of {suit}: {names}.").format(suit=suit_name(suit), names=narration.listed(some)))
    grid = Grid((Column(_("suit"), numeric=False), Column(_("played or turned up"), numeric=False)), tuple(rows))
    return _("The cards that are gone"), [grid, text(*out or [_("Nobody has shown yet that they are out of a suit.")])]
