"""A list of things to do and values to turn, by key or by pointer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from zv.tui.canvas import Action, Canvas, shorten
from zv.tui.keys import Key
from zv.tui.widgets.drawn import Drawn
from zv.words.language import _

T = TypeVar("T")


class Row(NamedTuple):
    label: str
    action: Action | None = None
    value: str = ""
    turn: Callable[[int], object] | None = None
    """Changes the value by a step of -1 or 1. Without an `action`, Enter turns it up."""
    note: str = ""
    """Shown while the cursor is on the row."""
    ink: str = ""


def turned(options: Sequence[T], current: T, step: int) -> T:
    """The option beside the current one, going round."""
    return options[(options.index(current) + step) % len(options)] if current in options else options[0]


def switch(label: str, on: bool, change: Callable[[bool], object], note: str = "") -> Row:
    return Row(label, value=_("on") if on else _("off"), turn=lambda step: change(not on), note=note)


class Menu(Drawn):
    """Its rows are asked for at every drawing, so they always show the present."""

    def __init__(self, rows: Callable[[], Sequence[Row]], ground: str = "page") -> None:
        super().__init__(ground=ground)
        self.rows = rows
        self.cursor = self.top = 0
        self._labels: list[str] = []

    @property
    def current(self) -> Row:
        rows = self._follow_rows()
        return rows[self.cursor] if rows else Row("")

    def keys(self, verb: str = "") -> list[Key]:
        row = self.current
        keys = [
            Key("up shift+tab", partial(self.move, -1)),
            Key("down tab", partial(self.move, 1)),
            Key("pageup", partial(self.jump, -self.extent.height)),
            Key("pagedown", partial(self.jump, self.extent.height)),
            Key("", None, "↑↓", _("choose")),
        ]
        if row.turn:
            keys += [Key("left", partial(row.turn, -1)), Key("right", partial(row.turn, 1), "←→", _("change"))]
        if row.action:
            keys.append(Key("enter", row.action, "Enter", verb or _("OK")))
        elif row.turn:
            keys.append(Key("enter", partial(row.turn, 1)))
        return keys

    def move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % max(len(self._labels), 1)

    def jump(self, step: int) -> None:
        self.cursor = max(0, min(self.cursor + step, len(self._labels) - 1))

    def draw(self, canvas: Canvas) -> None:
        rows = self._follow_rows()
        self.top = max(0, min(self.top, self.cursor, len(rows) - canvas.height), self.cursor - canvas.height + 1)
        column = 4 + max((cell_len(row.label) for row in rows if row.value), default=0)
        for y, row in enumerate(rows[self.top : self.top + canvas.height]):
            self._draw_row(canvas, y, row, column)
        if self.top:
            self._draw_more(canvas, 0, "▲", -canvas.height)
        if self.top + canvas.height < len(rows):
            self._draw_more(canvas, canvas.height - 1, "▼", canvas.height)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Clicked(partial(self.jump, 1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Clicked(partial(self.jump, -1)))

    def _follow_rows(self) -> Sequence[Row]:
        """When rows come or go, the cursor stays with its row, so that Enter does what was on show."""
        rows = self.rows()
        labels = [row.label for row in rows]
        if len(labels) != len(self._labels) and self.cursor and self.cursor < len(self._labels):
            label = self._labels[self.cursor]
            self.cursor = labels.index(label) if label in labels else self.cursor
        self._labels = labels
        self.cursor = max(0, min(self.cursor, len(rows) - 1))
        return rows

    def _draw_row(self, canvas: Canvas, y: int, row: Row, column: int) -> None:
        index = self.top + y
        lit = index == self.cursor
        if lit:
            canvas.fill(0, y, canvas.width, 1, "cursor")
            canvas.put(0, y, "►")
        ink = "cursor" if lit else row.ink
        canvas.line(2, y, canvas.width - 3, row.label, ink)
        action = row.action or (partial(row.turn, 1) if row.turn else None)
        canvas.spot(Region(0, y, canvas.width, 1), partial(self._click, index, action))
        if row.turn:
            canvas.put(column, y, "◄", "" if lit else "faint")
            end = canvas.line(column + 2, y, canvas.width - column - 4, row.value, "cursor" if lit else "strong")
            canvas.put(end + 1, y, "►", "" if lit else "faint")
            canvas.spot(Region(column - 1, y, 3, 1), partial(self._click, index, partial(row.turn, -1)))
            canvas.spot(Region(end, y, 3, 1), partial(self._click, index, partial(row.turn, 1)))
        elif row.value:
            # The note, or the page that the row opens, has the whole of a long value.
            room = canvas.width - column - 1
            canvas.line(column, y, room, shorten(row.value, room), "cursor" if lit else "soft")

    def _draw_more(self, canvas: Canvas, y: int, arrow: str, step: int) -> None:
        canvas.put(canvas.width - 1, y, arrow)
        canvas.spot(Region(canvas.width - 2, y, 2, 1), partial(self.jump, step))

    def _click(self, index: int, action: Action | None) -> object:
        self.cursor = index
        return action() if action else None
