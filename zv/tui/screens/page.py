"""Menus, forms and lists, made of Textual's own widgets: as a whole page, or as a dialog over another."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widget import Widget

from zv.controller.core.controller import Controller
from zv.controller.display.display import Action, Block, Display, Grid, Seating, Text, Value
from zv.controller.text.lines import Line
from zv.tui.canvas import wrap
from zv.tui.canvas_widgets import CanvasWidget
from zv.tui.drawing.bars import draw_filters, draw_title, filter_rows
from zv.tui.drawing.logo import draw_logo, logo_rows
from zv.tui.guard import Guard
from zv.tui.keys import KeyHint, TypedNumber, action_bindings
from zv.tui.screens.base import DisplayScreen
from zv.tui.widgets import blocks
from zv.tui.widgets.menu import Menu
from zv.tui.widgets.pictures import rows_of
from zv.words.language import _

_ROOM_FOR_ASIDE = 76


class _WidgetScreen(DisplayScreen):
    """What a page and a dialog share: blocks, a form and a menu, with the keys to move among them."""

    BINDINGS = [
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
        Binding("tab", "move(1)", priority=True),
        Binding("shift+tab", "move(-1)", priority=True),
        Binding("down", "step(1)", priority=True),
        Binding("up", "step(-1)", priority=True),
        Binding("space", "page_down", priority=True),
        *action_bindings(),
    ]
    ground = "page"

    def __init__(self, controller: Controller, guard: Guard, display: Display) -> None:
        super().__init__(controller, guard, display)
        self.menu = Menu(self._choose, self._pointed)
        self.note = blocks.TextWidget(id="note")
        self.form = blocks.form_for(next((action.fields for action in display.actions if action.fields), ()))
        self.widgets = {part: [blocks.widget_for(block, self.ground) for block in some] for part, some in self._parts()}
        self.rows = blocks.first_list(self.widgets["body"], dict(self._parts())["body"])
        if self.rows:
            self.rows.when_pointed = self._pointed
            self.rows.when_clicked = self.action_enter
        self._has_menu = any(action.group == "menu" for action in display.actions)
        self._shape = self._shape_of(display)
        self._number = TypedNumber()
        self._note: object = None
        self._proposed = ""
        self._passed_over: list[str] = []
        """What was typed when the cursor moved on from the form to the menu."""

    def can_show(self, display: Display) -> bool:
        return display.page == self.page and self._shape_of(display) == self._shape

    def draw(self) -> None:
        for part, some in self._parts():
            for widget, block in zip(self.widgets[part], some, strict=True):
                blocks.show(widget, block)
        self.menu.show([action for action in self.shown.actions if action.group == "menu"])
        if self.shown.proposed != self._proposed:
            self._proposed = self.shown.proposed
            (self.rows or self.menu).point_at(self._proposed)
        if self.form:
            self.form.show(self._submit().fields, refused=self.shown.notice)
        self._show_note()

    def on_mount(self) -> None:
        if self.form:
            self.form.focus_first()
        else:
            self.set_focus(self.menu if self._has_menu else self.rows or self.query(blocks.Scroller).first())

    def on_input_changed(self) -> None:
        self.menu.cursor_hidden = self._has_typed()
        self.menu.refresh()

    def own_hints(self) -> list[KeyHint]:
        action = self.menu.current
        hints = []
        if self.form and len(self.form.fields) > 1:
            hints.append(KeyHint("Tab", _("next")))
        if action or self.rows or self.shown.where == "help":
            hints.append(KeyHint("↑↓", _("choose") if action or (self.rows and self.rows.action) else _("scroll")))
        if action and action.options:
            hints.append(KeyHint("←→", _("change"), partial(self.action_turn, 1)))
        leads_to = self.shown.action(self.rows.action) if self.rows and self.pointed_row() else None
        if named := leads_to or (None if action else self.shown.with_role("main")):
            hints.append(KeyHint("Enter", named.label, self.action_enter))
        elif self.form or (action and (not action.options or action.applied_by)):
            hints.append(KeyHint("Enter", _("OK"), self.action_enter))
        return hints

    def hints(self) -> list[KeyHint]:
        return [hint._replace(cap="F1") if hint.cap == "?" and self.form else hint for hint in super().hints()]

    def pointed_row(self) -> Value | None:
        return self.menu.current.id if self.menu.current else self.rows.pointed.key if self.rows else None

    def text_to_copy(self) -> str | None:
        return super().text_to_copy() or (self.form.text_to_copy() if self.form else None)

    def typed(self, character: str) -> None:
        action = self.menu.current
        numbers = [option.value for option in action.options if isinstance(option.value, int)] if action else []
        if not action or not numbers or (character == "-" and min(numbers) < 0):
            return
        if (number := self._number.press(character, range(max(map(abs, numbers)) + 1))) is not None:
            self.do(action.id, number if number in numbers else -number)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return not self.form and self._turnable() is not None
        if action in ("move", "step"):
            return bool(self.form) or (action == "move" and self.menu.current is not None)
        if action == "page_down":
            return isinstance(self.focused, blocks.Scroller)
        return super().check_action(action, parameters)

    def action_enter(self) -> None:
        action = self.menu.current
        if self.form and (action is None or self._has_typed()):
            if not self.form.focus_empty():
                self.do(self._submit().id, self.form.values)
        elif action:
            self._choose(action, 0)
        elif self.rows and self.rows.action and self.pointed_row():
            self.do(self.rows.action, self.pointed_row())
        else:
            super().action_enter()

    def action_turn(self, step: int) -> None:
        if action := self._turnable():
            self._number = TypedNumber()
            self.turn(action, step)

    def action_move(self, step: int) -> None:
        if self.form and self.menu.current and self._has_typed():
            self._passed_over = self.form.values
            self.on_input_changed()
        elif self.menu.current:
            (self.menu.action_cursor_down if step > 0 else self.menu.action_cursor_up)()
        elif self.form:
            self.form.move(step)

    action_step = action_move

    def action_page_down(self) -> None:
        if self.focused:
            self.focused.scroll_page_down(animate=False)

    def _parts(self) -> Iterator[tuple[str, Sequence[Block]]]:
        yield from (("head", self.shown.head), ("body", self.shown.body), ("aside", self.shown.aside))

    def _shape_of(self, display: Display) -> tuple[object, ...]:
        """What decides which widgets there are. A display of another shape needs a new screen."""
        parts = (display.head, display.body, display.aside)
        kinds = ([(type(block), blocks.is_list(block)) for block in some] for some in parts)
        fields = [len(action.fields) for action in display.actions if action.fields]
        return (display.where, *kinds, fields, any(action.group == "menu" for action in display.actions))

    def _controls(self) -> Iterator[Widget]:
        yield from self.widgets["body"]
        if self.form:
            yield from self.form.lines
        if self._has_menu:
            yield self.menu

    def _has_typed(self) -> bool:
        """Whether something was typed, and the cursor has not moved on to the menu since."""
        return self.form is not None and any(self.form.values) and self.form.values != self._passed_over

    def _submit(self) -> Action:
        return next(action for action in self.shown.actions if action.fields)

    def _filter_actions(self) -> tuple[Action, ...]:
        return tuple(action for action in self.shown.actions if action.group == "tool" and action.options)

    def _turnable(self) -> Action | None:
        """The action whose option the arrows change: the menu's row, or else the first filter."""
        action = self.menu.current or next(iter(self._filter_actions()), None)
        return action if action and action.options else None

    def _choose(self, action: Action, step: int) -> None:
        if not action.options:
            self.do(action.id)
        elif action.applied_by and not step:
            self.do(action.applied_by)
        else:
            self.turn(action, step or 1)

    def _pointed(self) -> None:
        self._number = TypedNumber()
        if self.is_ready:
            self._show_note()
            self.show_hints()

    def _hidden_aside(self) -> str:
        """The aside's first sentence, in a window that is too narrow for the aside itself."""
        texts = [block for block in self.shown.aside if isinstance(block, Text) and block.lines and not block.heading]
        return texts[0].lines[0].text if texts and self.app.size.width < _ROOM_FOR_ASIDE else ""

    def _show_note(self) -> None:
        pointed = self.menu.current.note if self.menu.current else self.rows.pointed.note if self.rows else ""
        pointed = pointed or self._hidden_aside()
        lines = [self.shown.notice] if self.shown.notice else self.shown.prompt or [Line(pointed, "quiet")]
        if (note := self.app.styled(lines)) != self._note:
            self._note = note
            self.note.update(note)


class PageScreen(_WidgetScreen):
    def __init__(self, controller: Controller, guard: Guard, display: Display, keys_below: Sequence[KeyHint]) -> None:
        self._keys = _key_list(keys_below) if display.where == "help" else ()
        super().__init__(controller, guard, display)
        self.bar = CanvasWidget(draw_logo if display.where == "start" else draw_title, id="bar")
        self.filter_bar = CanvasWidget(draw_filters, classes="block")
        self.columns = blocks.Box(id="columns")
        self.main = blocks.Scroller(id="main")
        self.aside = blocks.Box(id="aside")

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.call)
        yield from self.widgets["head"]
        with self.columns:
            with self.main:
                if self._filter_actions():
                    yield self.filter_bar
                yield from self._controls()
            if self.widgets["aside"]:
                with self.aside:
                    yield from self.widgets["aside"]
        yield self.note
        yield self.footer

    def draw(self) -> None:
        shown = self.shown
        width, height = self.app.size
        titles = [shown.title, shown.whereabouts]
        self.bar.show(*([self.app.look.ascii_only] if shown.where == "start" else titles))
        self.place_call(below_bar=not shown.head and self.call_rows == 1)  # one row fits in the margin there
        self.bar.styles.height = bar_rows = logo_rows(height) if shown.where == "start" else 1
        if filters := self._filter_actions():
            self.filter_bar.show(filters, self.turn, compare=1)
            self.filter_bar.styles.height = filter_rows(filters)
        rows = sum(action.group == "menu" for action in shown.actions)
        above = sum(rows_of(block, width, height // 3) + 1 for block in shown.body) + 3 * len(shown.head)
        spare = height - 4 - bar_rows - above - rows
        self.menu.pitch = 2 if spare >= rows - 1 and height >= 36 and not self.form else 1
        spare -= rows * (self.menu.pitch - 1)
        self.columns.styles.padding = (1 if self.rows or height < 30 else max(1, min(spare // 3, 6)), 1, 0, 1)
        self.aside.display = beside = bool(shown.aside) and width >= _ROOM_FOR_ASIDE
        wide = any(isinstance(block, Grid | Seating) for block in shown.body)
        wide |= any(len(one.value) > 30 for one in shown.actions)
        kind = "beside" if beside and not self.rows else "" if wide or self._keys else "narrow"
        self.main.set_classes(f"scrolls {'start' if beside and shown.where == 'start' else kind}")
        if self.rows and not self._has_menu:
            self.rows.add_class("stretches")
        super().draw()

    def _parts(self) -> Iterator[tuple[str, Sequence[Block]]]:
        for part, some in super()._parts():
            yield part, (*self._keys, *some) if part == "body" else some


class DialogScreen(_WidgetScreen, ModalScreen[None]):
    ground = "panel"

    def compose(self) -> ComposeResult:
        self.box = blocks.Scroller(id="box", classes="scrolls")
        yield self.call
        with self.box:
            yield from self._controls()
            if self.form and not self._has_menu:
                yield self.form.button(_("OK"), self.action_enter)
            yield self.note
        yield self.footer

    def draw(self) -> None:
        super().draw()
        shown = self.shown
        width, height = self.app.size
        self.box.border_title = self.app.styled([Line(shown.title)])
        self.box.border_subtitle = self.app.styled([Line(shown.whereabouts, "quiet")]) if shown.whereabouts else ""
        inner = min(width, 66) - 6
        notes = max((len(wrap(action.note, inner)) for action in shown.actions if action.note), default=0)
        self.note.styles.min_height = notes + 1  # the box keeps its size, whichever row is chosen
        self.note.styles.padding = (1 if notes else 0, 0, 0, 0)
        above = sum(rows_of(block, inner + 2, 0) + 1 for block in shown.body) + (2 if self.form else 0)
        self.menu.styles.max_height = max(3, height - 5 - 2 * self.call_rows - above - notes)


def _key_list(hints: Sequence[KeyHint]) -> tuple[Text]:
    """The keys of the page below, in columns."""
    cells = []
    pair = ""
    for cap, label, _click in (*hints, KeyHint("Ctrl+P", _("find any action")), KeyHint("Ctrl+Q", _("quit"))):
        if label:
            cells.append(f"{pair}{cap}  {label}")
        pair = "" if label else f"{cap} "
    pitch = max(map(cell_len, cells)) + 2
    across = max(1, 56 // pitch)
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    lines = ("".join(cell + " " * (pitch - cell_len(cell)) for cell in row).rstrip() for row in rows)
    return (Text(tuple(map(Line, lines)), _("Keys")),)
