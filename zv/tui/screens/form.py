"""A dialog with lines to type in."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import isawaitable
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from zv.game.refusal import Refusal
from zv.tui.canvas import Canvas
from zv.tui.keys import Key
from zv.tui.screens.dialog import Dialog
from zv.tui.screens.page import Page, Places
from zv.tui.widgets.field import Field
from zv.words.language import _


class Blank(NamedTuple):
    label: str
    value: str = ""
    secret: bool = False


class Typing(Page[Any]):
    """Mixed into a page with fields: the first gets the cursor, and Enter in one is the page's Enter."""

    def on_mount(self) -> None:
        self.set_focus(self.query(Field).first())

    def on_input_submitted(self) -> None:
        if self.is_active:
            self.press("enter", None)

    def on_input_changed(self) -> None:
        self.redraw()


class Form(Dialog[bool], Typing):
    """`submit` gets the typed values. If it refuses, the form says why and keeps them; else it closes with True."""

    def __init__(self, title: str, text: str, blanks: Sequence[Blank], submit: Callable[..., object]) -> None:
        super().__init__(title, text)
        self.blanks, self._submit = blanks, submit
        self.fields = [Field(self.app.look, blank.value, secret=blank.secret) for blank in blanks]
        self.parts = [*self.fields]

    def body_height(self) -> int:
        return 2 * len(self.fields) + 1

    def places(self, width: int, height: int) -> Places:
        body = self.body(width, height)
        indent = 2 + max(cell_len(blank.label) for blank in self.blanks)
        return {
            field: Region(body.x + indent, body.y + 2 * index, body.width - indent, 1)
            for index, field in enumerate(self.fields)
        }

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body = self.body(canvas.width, canvas.height)
        for index, blank in enumerate(self.blanks):
            canvas.put(body.x, body.y + 2 * index, blank.label, "strong")
        button = f"  {_('OK')}  "
        area = Region(body.right - cell_len(button), body.bottom - 1, cell_len(button), 1)
        canvas.put(area.x, area.y, button, "cursor")
        canvas.spot(area, self._send)

    def keys(self) -> list[Key]:
        keys = [Key("enter", self._enter, "Enter", _("OK"))]
        if len(self.fields) > 1:
            keys += [
                Key("tab down", partial(self._move, 1), "Tab", _("next")),
                Key("shift+tab up", partial(self._move, -1)),
            ]
        return keys

    def refuse(self, refusal: Refusal) -> None:
        """What is typed next replaces what was refused."""
        super().refuse(refusal)
        if isinstance(self.focused, Field):
            self.focused.select_all()

    def _move(self, step: int) -> None:
        index = self.fields.index(self.focused) if isinstance(self.focused, Field) else 0
        self.set_focus(self.fields[(index + step) % len(self.fields)])

    def _enter(self) -> object:
        empty = next((field for field in self.fields if not field.value), None)
        if empty is not None and empty is not self.focused:
            self.set_focus(empty)
            return None
        return self._send()

    async def _send(self) -> None:
        result = self._submit(*(field.value for field in self.fields))
        if isawaitable(result):
            self.say(_("One moment…"), "soft")
            await result
        self.close(True)
