"""What all screens share: the keys of the controller's actions, the footer, and the word that a window is too small."""

from collections.abc import Iterator
from functools import partial

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.screen import Screen

from zv.controller.core.controller import Answer, Controller
from zv.controller.display.display import Action, Display, Value
from zv.tui.canvas import Canvas, wrap
from zv.tui.canvas_widgets import CanvasWidget
from zv.tui.drawing.footer import draw_footer
from zv.tui.guard import Guard
from zv.tui.keys import KEYS, KeyHint, cap_of
from zv.tui.look import Look
from zv.tui.theme import ThemedApp
from zv.words.language import _

SMALLEST = Size(60, 20)
_UNLISTED = ("first", "last", "done")


class Blank(Screen[None], inherit_css=False):
    """Under all others."""

    BLANK = True


class DisplayScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    AT_A_TABLE = ("game", "lesson", "replay", "overlay", "round", "final")
    AUTO_FOCUS = ""
    COMPONENT_CLASSES = Screen.COMPONENT_CLASSES
    BINDINGS = [Binding("enter", "enter", priority=True)]
    app: ThemedApp

    def __init__(self, controller: Controller, guard: Guard, display: Display) -> None:
        super().__init__()
        self.controller, self.guard = controller, guard
        self.page, self.shown = display.page, display
        self.is_ready = False
        """Its widgets are there, and take keys."""
        self.footer = CanvasWidget(draw_footer, "bar", id="footer")
        self._drawn: tuple[Display, Look, Size] | None = None
        self._too_small: CanvasWidget | None = None

    # What a screen fills in

    def takes(self, display: Display) -> bool:
        raise NotImplementedError

    def draw(self) -> None:
        """Bring the widgets in line with `shown`."""
        raise NotImplementedError

    def own_hints(self) -> list[KeyHint]:
        """The keys of its widgets."""
        return []

    def pointed_row(self) -> Value | None:
        return None

    def typed(self, character: str) -> None:
        """A character that no binding and no field has taken."""

    # Showing

    def outgrown_by(self, display: Display) -> bool:
        return display.page == self.page and not self.takes(display)

    def show(self, display: Display) -> None:
        self.shown, now = display, (display, self.app.look, self.app.size)
        if self.is_ready and now != self._drawn:
            self._drawn = now
            self._check_size()
            self.draw()
            self.show_hints()

    def on_mount(self) -> None:
        self.is_ready = True
        self.show(self.shown)

    def on_resize(self) -> None:
        self.show(self.shown)

    def hints(self) -> list[KeyHint]:
        return [*self.own_hints(), *self._action_hints()]

    def show_hints(self) -> None:
        hints = self.hints()
        self.footer.show(tuple(hint[:2] for hint in hints), lambda index: hints[index].click, same=1)

    def text_to_copy(self) -> str | None:
        """None where Ctrl+C should quit."""
        return self.get_selected_text() or None

    def _action_hints(self) -> Iterator[KeyHint]:
        """Two keys of a pair share the label of the second."""
        offered = {action.id: action for action in self.shown.actions if self._applies(action)}
        for id in KEYS:
            if id in offered and id not in _UNLISTED and (id != "quit" or self.shown.where in ("start", "final")):
                label = offered[id].label if offered[id].place != "menu" else {"yes": _("yes"), "no": _("no")}.get(id)
                if label is not None:
                    label = "" if id.startswith("previous") else offered[id].value or label[:1].lower() + label[1:]
                    yield KeyHint(cap_of(id), label, partial(self.action_do, id))

    def _check_size(self) -> None:
        small = self.app.size.width < SMALLEST.width or self.app.size.height < SMALLEST.height
        if small and not self._too_small:
            self._too_small = CanvasWidget(_draw_too_small, id="too-small")
            self._too_small.show()
            self.mount(self._too_small)
        if self._too_small:
            self._too_small.display = small

    # Doing

    def do(self, id: str, option: Answer = None) -> None:
        action, act = self.shown.action(id), partial(self.controller.do, id, option, moment=self.shown.moment)
        if action and action.guarded and not self.controller.user.hurried:
            self.guard.if_meant(act)
        else:
            act()

    def turn(self, action: Action, step: int) -> None:
        """Choose the option beside the chosen one, going round."""
        values = [option.value for option in action.options]
        at = values.index(action.chosen) + step if action.chosen in values else 0
        self.do(action.id, values[at % len(values)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._too_small and self._too_small.display and parameters not in (("quit",), ("back",)):
            return False
        if action == "do":
            offered = self.shown.action(str(parameters[0]))
            return offered is not None and self._applies(offered)
        return True

    def action_do(self, id: str) -> None:
        action = self.shown.action(id)
        if action and action.place == "row":
            self.do(id, self.pointed_row())
        elif action and action.options:
            self.turn(action, 1)
        else:
            self.do(id)

    def action_enter(self) -> None:
        self.do("next")

    def on_key(self, event: events.Key) -> None:
        if event.character and event.is_printable and self.check_action("typed", ()):
            self.typed(event.character)

    def _applies(self, action: Action) -> bool:
        return action.place != "row" or any(option.value == self.pointed_row() for option in action.options)


def _draw_too_small(canvas: Canvas) -> None:
    text = _("This window is {width}×{height}. The game needs {least_width}×{least_height}, and likes 80×24 or more.")
    text = text.format(
        width=canvas.width, height=canvas.height, least_width=SMALLEST.width, least_height=SMALLEST.height
    )
    top = max(0, (canvas.height - len(wrap(text, canvas.width))) // 2)
    canvas.paragraph(Region(0, top, canvas.width, canvas.height - top), text, "news", "centre")
