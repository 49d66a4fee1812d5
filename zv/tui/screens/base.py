"""What all screens share: the keys of the actions, the footer, and the warning that a window is too small."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.screen import Screen

from zv.controller.core.controller import Answer, Controller
from zv.controller.display.display import Action, Display, Value
from zv.tui.canvas import Canvas, wrap
from zv.tui.canvas_widgets import CanvasWidget
from zv.tui.drawing.call import call_rows, draw_call
from zv.tui.drawing.footer import draw_footer
from zv.tui.guard import Guard
from zv.tui.keys import KeyHint, cap_of
from zv.tui.look import Look
from zv.tui.theme import ThemedApp
from zv.words.language import _

SMALLEST = Size(60, 20)
MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -10_000, "end": 10_000}
"""The keys that move a cursor or scroll, and by how many rows."""


class Blank(Screen[None], inherit_css=False):
    """The empty screen that lies under all others."""

    BLANK = True


class DisplayScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """A screen that shows the displays of one page."""

    AT_A_TABLE = ("game", "lesson", "replay", "overlay", "round", "final")
    AUTO_FOCUS = ""
    ALLOW_SELECT = False  # a page's view does that itself
    COMPONENT_CLASSES = Screen.COMPONENT_CLASSES
    BINDINGS = [Binding("enter", "enter", priority=True)]
    app: ThemedApp

    def __init__(self, controller: Controller, guard: Guard, display: Display) -> None:
        super().__init__()
        self.controller = controller
        self.guard = guard
        self.shown = display
        self.page = display.page
        self.is_ready = False
        """Its widgets are there, and take keys."""
        self.footer = CanvasWidget(draw_footer, "bar", id="footer")
        self.call = CanvasWidget(draw_call, id="call")
        self.call_rows = 0
        self._drawn: tuple[Display, Look, Size, bool] | None = None
        self._too_small: CanvasWidget | None = None

    # What a screen fills in

    def can_show(self, display: Display) -> bool:
        raise NotImplementedError

    def draw(self) -> None:
        """Bring the widgets in line with `shown`."""
        raise NotImplementedError

    def own_hints(self) -> list[KeyHint]:
        """The keys of its widgets."""
        return []

    def shows_key(self, action: Action) -> bool:
        """Whether the action's key stands on the screen already, so that the footer can do without it."""
        return False

    def text_to_copy(self) -> str | None:
        """What Ctrl+C copies, or None where it should quit."""
        return None

    def pointed_row(self) -> Value | None:
        return None

    def typed(self, character: str) -> None:
        """Called with a character that no binding and no field has taken."""

    # Showing

    def must_make_way(self, display: Display) -> bool:
        """Whether this screen's page now needs another screen."""
        return display.page == self.page and not self.can_show(display)

    def show(self, display: Display) -> None:
        self.shown = display
        now = (display, self.app.look, self.app.size, self._is_under_palette)
        if self.is_ready and now != self._drawn:
            self._drawn = now
            self._check_size()
            self._show_call(display)
            self.draw()
            self.show_hints()

    def redraw(self) -> None:
        """Draw the same display again, after a change that is the screen's own."""
        self._drawn = None
        self.show(self.shown)

    @property
    def _is_under_palette(self) -> bool:
        return any(not isinstance(front, DisplayScreen) for front in self.app.screen_stack[-1:])

    def _show_call(self, display: Display) -> None:
        actions = [action for action in display.actions if action.group == "call"]
        keys = tuple((cap_of(action, typing=self._is_under_palette), action.label) for action in actions)
        if display.call:
            self.call.show(display.call, keys, lambda index: self.do(actions[index].id), compare=2)
        if (rows := call_rows(display.call, keys, self.app.size.width)) != self.call_rows:
            self.call_rows = self.call.styles.height = rows
            self.call.display = bool(rows)

    def place_call(self, *, below_bar: bool) -> None:
        self.call.styles.offset = 0, int(below_bar)

    def on_mount(self) -> None:
        self.is_ready = True
        self.show(self.shown)

    def on_resize(self) -> None:
        self.show(self.shown)

    def on_screen_resume(self) -> None:
        self.show(self.shown)

    def hints(self) -> list[KeyHint]:
        return [*self.own_hints(), *self._action_hints()]

    def show_hints(self) -> None:
        hints = self.hints()
        self.footer.show(tuple(hint[:2] for hint in hints), lambda index: hints[index].click, compare=1)

    def _action_hints(self) -> Iterator[KeyHint]:
        """The keys of the actions, by rank. Of two keys with the same brief word, only the second shows it."""
        listed = [action for action in self.shown.actions if action.keys and action.listed and self._applies(action)]
        listed = [action for action in listed if not self.shows_key(action)]
        listed.sort(key=lambda action: action.rank)
        for action, following in zip_longest(listed, listed[1:]):
            label = action.brief or action.label[:1].lower() + action.label[1:]
            shared = following and following.brief == label
            yield KeyHint(cap_of(action), "" if shared else label, partial(self.press, action.id))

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
        action = self.shown.action(id)
        act = partial(self.controller.do, id, option, moment=(action and action.moment) or self.shown.moment)
        if action and action.guarded and not self.controller.status.hurried:
            self.guard.if_meant(act)
        else:
            act()

    def point(self, key: str) -> None:
        """Move the cursor, on a screen that has one. This and the next two are for a page's view."""

    def choose(self, key: str) -> None:
        """Do what Enter does on a list's row."""

    def choose_row(self, action: Action, step: int) -> None:
        """Do a menu's row or, with a `step`, turn its value."""

    def turn(self, action: Action, step: int) -> None:
        """Choose the option beside the chosen one, going round."""
        values = [option.value for option in action.options]
        at = values.index(action.chosen) + step if action.chosen in values else 0
        self.do(action.id, values[at % len(values)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        pressed = self._action_for(str(parameters[0])) if action == "press" else None
        if self._too_small and self._too_small.display:
            return pressed is not None and pressed.role in ("quit", "back")
        return action != "press" or pressed is not None

    def action_press(self, key: str) -> None:
        if action := self._action_for(key):
            self.press(action.id)

    def _action_for(self, key: str) -> Action | None:
        return next((one for one in self.shown.actions if key in one.keys.split() and self._applies(one)), None)

    def press(self, id: str) -> None:
        action = self.shown.action(id)
        if action and action.group == "row":
            self.do(id, self.pointed_row())
        elif action and action.options:
            self.turn(action, 1)
        else:
            self.do(id)

    def action_enter(self) -> None:
        if main := self.shown.with_role("main"):
            self.do(main.id)

    def take_character(self, event: events.Key) -> bool:
        """Take a character that is for no action and no field. If it bubbled up, a key after it would overtake it."""
        character = event.character if event.is_printable and event.key != "space" else None
        if not character or self._action_for(character.lower()) or not self.check_action("typed", ()):
            return False
        self.typed(character)
        return True

    def _applies(self, action: Action) -> bool:
        return action.group != "row" or self.offers(action, self.pointed_row())

    @staticmethod
    def offers(action: Action, value: Value | None) -> bool:
        return any(option.value == value for option in action.options)


def _draw_too_small(canvas: Canvas) -> None:
    text = _("This window is {width}×{height}. The game needs {least_width}×{least_height}, and likes 80×24 or more.")
    least_width, least_height = SMALLEST
    text = text.format(width=canvas.width, height=canvas.height, least_width=least_width, least_height=least_height)
    top = max(0, (canvas.height - len(wrap(text, canvas.width))) // 2)
    canvas.paragraph(Region(0, top, canvas.width, canvas.height - top), text, "news", "centre")
