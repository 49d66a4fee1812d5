"""Lines to type in."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import events
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static

from zv.controller.display import Field
from zv.controller.lines import Line
from zv.tui.keys import in_turn
from zv.words.plain import plain


class TextField(Input, inherit_bindings=False):
    """With a cursor that does not keep the processor awake."""

    BINDINGS = in_turn(Input.BINDINGS)

    def __init__(self, field: Field) -> None:
        super().__init__(field.value, password=field.holds == "secret", max_length=field.most, compact=True)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        text = event.text.partition("\n")[0].rstrip("\r") if self.password else plain(event.text)
        self.replace(text[: self.max_length], *self.selection)


class Form:
    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = [TextField(field) for field in fields]
        self._labels = [Static() for _field in fields]
        self.lines = [Horizontal(*pair, classes="field") for pair in zip(self._labels, self.fields, strict=True)]
        self._shown: Sequence[Field] = ()
        self._refused: Line | None = None

    @property
    def values(self) -> list[str]:
        return [field.value for field in self.fields]

    def show(self, fields: Sequence[Field], refused: Line | None) -> None:
        if fields != self._shown:
            width = 2 + max(cell_len(field.label) for field in fields)
            for label, box, field in zip(self._labels, self.fields, fields, strict=True):
                label.update(Content(field.label + " " * (width - cell_len(field.label))).stylize("bold"))
                if self._shown:
                    box.value = field.value
            self._shown = fields
        if refused is not self._refused and refused and refused.kind == "warning":
            self._focused().select_all()  # what is typed next replaces what was refused
        self._refused = refused

    def focus_first(self) -> None:
        """The first that is empty, so that a password never replaces a name."""
        self._focus(next((field for field in self.fields if not field.value), self.fields[0]))

    def focus_empty(self) -> bool:
        """Go on to a later field that is still empty, if there is one."""
        later = self.fields[self.fields.index(self._focused()) + 1 :]
        if empty := next((field for field in later if not field.value), None):
            self._focus(empty)
        return empty is not None

    def move(self, step: int) -> None:
        self._focus(self.fields[(self.fields.index(self._focused()) + step) % len(self.fields)])

    def text_to_copy(self) -> str:
        field = self._focused()
        return "" if field.password else field.selected_text or field.value

    def _focused(self) -> TextField:
        return next((field for field in self.fields if field is field.screen.focused), self.fields[0])

    def _focus(self, field: TextField) -> None:
        field.screen.set_focus(field)
