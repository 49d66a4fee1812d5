"""The chat, as one line in the footer's place. Tab opens it out into a dialog with what was said."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Offset, Region

from zv.tui.canvas import Canvas, Click
from zv.tui.drawing.footer import draw_footer
from zv.tui.keys import KeyHint
from zv.tui.page.painting import form_of
from zv.tui.screens.page import DialogScreen
from zv.words.language import _


class ChatScreen(DialogScreen):
    """The arrows go through the quick phrases, which stand in the empty field. Enter on nothing closes it."""

    DEFAULT_CLASSES = "one-line"

    @property
    def starts_in_menu(self) -> bool:
        return False

    def draw(self) -> None:
        submit = form_of(self.shown)
        if not self.has_class("one-line") or not (self.form and submit):
            self.footer.part.painter = draw_footer
            super().draw()
            return
        width, height = self.app.size
        self.place_call(below_bar=True)
        self.board.float_at(Region(0, height, 1, 1))
        phrase = self.shown.action(str(self.pointed_row()))
        self.form.fields[0].placeholder = phrase.label if phrase else ""
        label = submit.fields[0].label
        keys = sum(cell_len(f"{hint.cap} {hint.label}") + 2 for hint in self.hints())
        slot = Region(cell_len(label) + 2, 0, max(8, width - keys - cell_len(label) - 3), 1)
        self.footer.part.painter = partial(_draw_line, label, slot)
        self.form.place([slot], Offset(0, height - 1))

    def hints(self) -> list[KeyHint]:
        if not self.has_class("one-line"):
            return super().hints()
        phrases = KeyHint("↑↓", _("phrases"), partial(self.action_move, 1))
        hints = [
            phrases,
            KeyHint("Tab", _("more"), partial(self.action_tab, 1)),
            KeyHint("Esc", _("back"), self._close),
        ]
        return hints if self.app.size.width >= 72 else hints[1:]

    def action_tab(self, step: int) -> None:
        self.toggle_class("one-line")
        if self.form:
            self.form.fields[0].placeholder = ""
        self.redraw()

    def _close(self) -> None:
        self.do("back")


def _draw_line(
    label: str, slot: Region, canvas: Canvas, keys: Sequence[tuple[str, str]], click_of: Callable[[int], Click | None]
) -> None:
    canvas.put(1, 0, label, "chat")
    footer = canvas.blank(canvas.width - slot.right, 1)
    draw_footer(footer, keys, click_of)
    canvas.inset(slot.right, 0, footer)
