"""Pages that lie over a table: the last trick, the score sheet, and the cards that are gone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from zv.bots.memory import cards_gone, voids
from zv.controller.core.page import Page
from zv.controller.core.user import User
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

Content = tuple[str, Sequence[Block]]  # a title, and what stands under it


class Overlay(Page[None]):
    def __init__(self, user: User, content: Callable[[], Content]) -> None:
        super().__init__(user)
        self._content = content

    def show(self) -> Display:
        title, blocks = self._content()
        close = Action("next", _("OK"), self.close, "tool", "main", keys="l s g ? f1", listed=False)
        return Display(where="overlay", title=title, body=tuple(blocks), actions=(close,))


def overlay_actions(
    user: User, view: View, seats: Sequence[SeatInfo], sheet: Sequence[SheetRow], *, hints: bool = False
) -> Iterator[Action]:
    def opener(content: Callable[..., Content], *arguments: object) -> Callable[[], object]:
        return lambda: user.open(Overlay(user, partial(content, *arguments)))

    names = [seat.name for seat in seats]
    if view.tricks:
        show = opener(_last_trick, view, seats)
        yield Action("last_trick", _("last trick"), show, "felt", keys="l", icon="last_trick", rank=3)
    yield Action("sheet", _("scores"), opener(_sheet, sheet, names), "top", keys="s", icon="sheet", rank=2)
    if hints and view.phase == "playing":
        yield Action("gone", _("cards gone"), opener(_gone, view, names), "felt", keys="g", icon="gone", rank=6)


def _last_trick(view: View, seats: Sequence[SeatInfo]) -> Content:
    why = Line(narration.trick_taken(view.tricks[-1], view, [seat.name for seat in seats]), "strong")
    return _("The last trick"), [LoneTrick(scene_of(view, seats, taken=view.tricks[-1])), Headline((why,))]


def _sheet(sheet: Sequence[SheetRow], names: Sequence[str]) -> Content:
    if not sheet:
        return _("Score sheet"), [Headline((Line(_("No round has been scored yet.")),))]
    return _("Score sheet"), [score_grids.sheet_grid(sheet, names), *score_grids.totals_chart(sheet, names)]


def _gone(view: View, names: Sequence[str]) -> Content:
    rows = []
    out = []
    for suit, cards in cards_gone(view).items():
        rows.append(Row(cells(f"{SIGNS[suit]} {suit_name(suit)}", " ".join(map(rank_name, cards)) or "–")))
        if some := [names[seat] for seat, lacks in sorted(voids(view)) if lacks == suit and seat != view.seat]:
            out.append(_("Out of {suit}: {names}.").format(suit=suit_name(suit), names=narration.listed(some)))
    grid = Grid((Column(_("suit"), numeric=False), Column(_("played or turned up"), numeric=False)), tuple(rows))
    return _("The cards that are gone"), [grid, text(*out or [_("Nobody has shown yet that they are out of a suit.")])]
