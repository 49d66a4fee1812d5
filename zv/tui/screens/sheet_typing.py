"""Writing on a score sheet by keyboard: the number that is being typed, and the cell that an arrow leads to."""

from zv.controller.display.display import Display
from zv.controller.display.figures import ScoreSheet, SheetCell
from zv.controller.display.panels import blocks_of
from zv.tui.keys import TypedNumber

_ANY_NUMBER = range(-9999, 10_000)


class SheetTyping:
    def __init__(self) -> None:
        self.sheet: ScoreSheet | None = None
        self._cell = SheetCell(0, 0, "bid")
        self._number = TypedNumber()

    def follow(self, display: Display) -> None:
        self.sheet = next((one for one in blocks_of(display) if isinstance(one, ScoreSheet) and one.action), None)
        cells = self.sheet.cells() if self.sheet else ()
        if (cell := next((cell for cell in cells if cell.key == display.pointed), self._cell)) != self._cell:
            self._cell = cell
            self._number = TypedNumber()

    @property
    def typed(self) -> str:
        return self._number.text

    def press(self, character: str) -> None:
        self._number.press(character, _ANY_NUMBER)

    def erase(self) -> None:
        self._number.erase()

    def take(self) -> str:
        typed, self._number = self.typed, TypedNumber()
        return typed

    def neighbour(self, across: int, down: int) -> str:
        """The key of the cell beside this one, as the sheet is drawn."""
        assert self.sheet is not None
        round, seat, part = self._cell
        seat, is_took = divmod((2 * seat + (part == "took") + across) % (2 * len(self.sheet.names)), 2)
        round = max(0, min(round + down, len(self.sheet.rounds) - 1))
        return SheetCell(round, seat, "took" if is_took else "bid").key
