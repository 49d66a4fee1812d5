"""The keys of the page below, and the rules of this table."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from zv.game.rules import Rules
from zv.tui import rulebook
from zv.tui.canvas import Canvas, wrap
from zv.tui.keys import Key
from zv.tui.narration import Line
from zv.tui.screens.board import Board
from zv.tui.screens.page import Page, Places, centred
from zv.tui.widgets.scrolled import Scrolled
from zv.words.language import _


class HelpScreen(Page[None]):
    def __init__(self, keys_below: Sequence[Key]) -> None:
        super().__init__()
        below, visit = self.app.page, self.app.visit
        self.at_table = isinstance(below, Board) or visit is not None
        self.rules: Rules = below.scene.view.rules if isinstance(below, Board) else self.app.settings.rules
        if visit and visit.feed.latest and not isinstance(below, Board):
            self.rules = visit.table.rules
        self.keys_below = [*(key for key in keys_below if key.cap), Key("", None, "Q", _("quit"))]
        self._wrapped: dict[int, list[Line]] = {}
        self.text = Scrolled(lambda width: len(self._lines(width)), self._draw_line)
        self.parts = [self.text]

    def heading(self) -> str:
        return _("Keys, and the rules of this table") if self.at_table else _("Keys and rules")

    def all_keys(self) -> list[Key]:
        closing = Key("enter ? f1", self.close)
        return [*self.text.keys(), closing, Key("q", self.app.ask_to_quit), self.leave_key()]

    def places(self, width: int, height: int) -> Places:
        return {self.text: centred(width, height, 90, height)._replace(height=height - 3)}

    def _lines(self, width: int) -> list[Line]:
        if width not in self._wrapped:
            self._wrapped[width] = list(self._write_out(max(width - 3, 10)))
        return self._wrapped[width]

    def _write_out(self, width: int) -> Iterator[Line]:
        yield Line(_("Keys"), "accent")
        cells = [f"{key.cap}  {key.label}" for key in self.keys_below]
        pitch = max(map(cell_len, cells)) + 3
        across = max(1, (width + 3) // pitch)
        for start in range(0, len(cells), across):
            yield Line(
                "".join(cell + " " * (pitch - cell_len(cell)) for cell in cells[start : start + across]).rstrip()
            )
        for title, text in rulebook.chapters(self.rules):
            yield from (Line(""), Line(title, "accent"), *map(Line, wrap(text, width)))

    def _draw_line(self, canvas: Canvas, index: int, y: int) -> None:
        canvas.line(1, y, canvas.width - 2, *self._lines(canvas.width)[index])
