"""The fields of a form. They are Textual's own, and lie on the room that the page's canvas leaves for them."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Offset, Region
from textual.widgets import Input

from zv.controller.display.display import Field
from zv.controller.text.lines import Line
from zv.tui.keys import with_priority
from zv.words.plain import plain


class TextField(Input, inherit_bindings=False, inherit_css=False):
    """A line to type in. Its cursor does not blink, which would keep the processor awake."""

    BINDINGS = with_priority(Input.BINDINGS)
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    DEFAULT_CSS = """
    TextField {
        layer: fields; position: absolute; height: 1;
        background: $field-ground; color: $field-ink; text-style: $field-style;
    }
    TextField > .input--cursor, TextField > .input--selection { text-style: reverse; }
    TextField > .input--placeholder { color: $news; }
    """

    def __init__(self, field: Field) -> None:
        super().__init__(field.value, password=field.holds == "secret", max_length=field.most)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        text = event.text.partition("\n")[0].rstrip("\r") if self.password else plain(event.text)
        self.replace(text[: self.max_length], *self.selection)


class FieldSet:
    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = [TextField(field) for field in fields]
        self._shown = fields
        self._places: list[Region] = []
        self._refused: Line | None = None

    @property
    def values(self) -> list[str]:
        return [field.value for field in self.fields]

    def show(self, fields: Sequence[Field], refused: Line | None) -> None:
        for box, field, before in zip(self.fields, fields, self._shown, strict=True):
            if field.value != before.value:
                box.value = field.value
        self._shown = fields
        if refused is not self._refused and refused and refused.kind == "warning":
            self._focused().select_all()  # what is typed next replaces what was refused
        self._refused = refused

    def place(self, slots: Sequence[Region], origin: Offset) -> None:
        """Lay the fields on their slots. Those of a form that is out of sight go beyond the window's edge."""
        places = [slot.translate(origin) for slot in slots] or [Region(0, -1, 1, 1)] * len(self.fields)
        if places != self._places:
            self._places = places
            for field, place in zip(self.fields, places, strict=False):
                field.styles.offset = place.offset
                field.styles.width = place.width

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
