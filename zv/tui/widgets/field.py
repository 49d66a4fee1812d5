"""The fields of a form."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from zv.controller.display.display import Field
from zv.controller.text.lines import Line
from zv.tui.keys import with_priority
from zv.words.plain import plain


class TextField(Input, inherit_bindings=False, inherit_css=False):
    """A line to type in. Its cursor does not blink, which would keep the processor awake."""

    BINDINGS = with_priority(Input.BINDINGS)
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    DEFAULT_CSS = """
    TextField { height: 1; width: 1fr; background: $bar-ground; color: $bar-ink; text-style: $field-style; }
    TextField > .input--cursor, TextField > .input--selection { text-style: reverse; }
    """

    def __init__(self, field: Field) -> None:
        super().__init__(field.value, password=field.holds == "secret", max_length=field.most)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        text = event.text.partition("\n")[0].rstrip("\r") if self.password else plain(event.text)
        self.replace(text[: self.max_length], *self.selection)


class FieldLine(Widget):
    DEFAULT_CSS = """
    FieldLine { layout: horizontal; height: 1; margin-bottom: 1; }
    FieldLine > Static { width: auto; }
    """


class Button(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Button { layout: horizontal; height: 1; align-horizontal: right; }
    Button > Static {
        width: auto; padding: 0 2; background: $cursor-ground; color: $cursor-ink; text-style: $cursor-style;
    }
    """

    def __init__(self, label: str, press: Callable[[], object]) -> None:
        super().__init__(Static(Content(label)))
        self._press = press

    def on_click(self, event: events.Click) -> None:
        if event.widget is not self:
            self._press()


class FieldSet:
    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = [TextField(field) for field in fields]
        self._labels = [Static() for _field in fields]
        self.lines = [FieldLine(*pair, classes="field") for pair in zip(self._labels, self.fields, strict=True)]
        self._shown: Sequence[Field] = ()
        self._refused: Line | None = None

    def button(self, label: str, press: Callable[[], object]) -> Button:
        return Button(label, press)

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
        """Focus the first empty field, so that a password never replaces a name."""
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
