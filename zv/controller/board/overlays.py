"""Pages that lie over a table: the last trick and the score sheet."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, Headline, LoneTrick
from zv.controller.display.scene import scene_of
from zv.controller.display.score_grids import sheet_display
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.state import SheetRow
from zv.game.view import View
from zv.net.messages import SeatInfo
from zv.words.language import _


class Overlay(Page[None]):
    def __init__(self, user: User, content: Callable[[], Display]) -> None:
        super().__init__(user)
        self._content = content

    def show(self) -> Display:
        close = Action("next", _("OK"), self.close, "tool", "main", keys="l s g ? f1", listed=False)
        return replace(self._content(), actions=(close,))


def overlay_actions(user: User, view: View, seats: Sequence[SeatInfo], sheet: Sequence[SheetRow]) -> Iterator[Action]:
    def opener(content: Callable[..., Display], *arguments: object) -> Callable[[], object]:
        return lambda: user.open(Overlay(user, partial(content, *arguments)))

    if view.tricks:
        show = opener(_last_trick, view, seats)
        yield Action("last_trick", _("last trick"), show, "felt", keys="l", icon="last_trick", rank=3)
    show = opener(sheet_display, sheet, [seat.name for seat in seats], view.seat)
    yield Action("sheet", _("scores"), show, "top", keys="s", icon="sheet", rank=2)


def _last_trick(view: View, seats: Sequence[SeatInfo]) -> Display:
    why = Line(narration.trick_taken(view.tricks[-1], view, [seat.name for seat in seats]), "strong")
    trick = LoneTrick(scene_of(view, seats, taken=view.tricks[-1]))
    return Display(where="overlay", title=_("The last trick"), head=(Headline((why,)),), body=(trick,))
