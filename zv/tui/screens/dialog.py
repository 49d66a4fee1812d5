"""Questions in a box, over a faded picture of the page below."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from textual.geometry import Region

from zv.tui.canvas import Canvas, wrap
from zv.tui.keys import Key
from zv.tui.screens.page import Page, Places
from zv.tui.widgets.menu import Menu, Row
from zv.words.language import _

T = TypeVar("T")


class Dialog(Page[T]):
    """A box with a title, a text, a body that subclasses fill, and room for a note."""

    box_width = 64
    note_rows = 0

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self._title, self.text = title, text
        below = self.app.page
        self._below: Canvas = below._below if isinstance(below, Dialog) else below.picture()

    def heading(self) -> str:
        return self._title

    def body_height(self) -> int:
        return 0

    def body(self, width: int, height: int) -> Region:
        return self._measure(width, height)[1]

    def draw(self, canvas: Canvas) -> None:
        if (self._below.width, self._below.height) == (canvas.width, canvas.height):
            canvas.paste(0, 0, self._below, "faint")
        box, body = self._measure(canvas.width, canvas.height)
        canvas.fill(box.x - 1, box.y, box.width + 2, box.height, "page")
        canvas.fill(*box, "panel")
        canvas.frame(box, "soft")
        canvas.line(box.x + 2, box.y, box.width - 4, f" {self.heading()} ", "accent")
        if self.text:
            canvas.paragraph(Region(body.x, box.y + 2, body.width, body.y - box.y - 2), self.text)
        text, ink = self._footnote()
        if text:
            canvas.paragraph(Region(body.x, body.bottom + 1, body.width, box.bottom - body.bottom - 2), text, ink)
        if banner := self.app.banner(self):
            canvas.fill(0, 0, canvas.width - 49, 1, "page")  # the open cards, on the right, stay in sight
            canvas.put(0, 0, f" {banner} ", "alarm")

    def _footnote(self) -> tuple[str, str]:
        return self.notice if self.notice[0] else (self.note(), "soft")

    def _measure(self, width: int, height: int) -> tuple[Region, Region]:
        box_width = min(self.box_width, width - 2)
        inner = box_width - 6
        above = 2 + (len(wrap(self.text, inner)) + 1 if self.text else 0)
        footnote = self._footnote()[0]
        below = 2 + max(self.note_rows, len(wrap(footnote, inner)) if footnote else 0)
        body = max(1, min(self.body_height(), height - 2 - above - below))
        box_height = above + body + below
        # The top does not depend on the footnote, so that a refusal does not move the box.
        top = max(1, min((height - above - body - 4) // 2, height - 1 - box_height))
        box = Region((width - box_width) // 2, top, box_width, box_height)
        return box, Region(box.x + 3, top + above, inner, body)


class MenuDialog(Dialog[T]):
    def __init__(self, title: str, text: str = "") -> None:
        super().__init__(title, text)
        self.menu = Menu(self.rows, "panel")
        self.parts = [self.menu]

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def body_height(self) -> int:
        return len(self.rows())

    def places(self, width: int, height: int) -> Places:
        return {self.menu: self.body(width, height)}

    def keys(self) -> list[Key]:
        return self.menu.keys()

    def note(self) -> str:
        return self.menu.current.note


class Choice(MenuDialog[T]):
    """Pick one of a few answers. The first is the one that Enter gives, so it should be the harmless one."""

    def __init__(self, title: str, text: str, answers: Sequence[tuple[str, T]]) -> None:
        super().__init__(title, text)
        self.answers = answers

    def rows(self) -> Sequence[Row]:
        return [Row(label, partial(self.close, answer)) for label, answer in self.answers]


class Confirm(Choice[bool]):
    def __init__(self, title: str, text: str, yes: str) -> None:
        super().__init__(title, text, [(_("No, go back"), False), (yes, True)])

    def keys(self) -> list[Key]:
        yes = partial(self.close, True)
        return [
            *super().keys(),
            Key("y j", yes, _("Y"), _("yes")),
            Key("n", self.close, "N", _("no")),
        ]


class Notice(Choice[None]):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, text, [(_("OK"), None)])
