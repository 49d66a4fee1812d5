"""Menus, forms and lists: as a whole page, or as a dialog over another."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Offset, Region, Size
from textual.screen import ModalScreen

from zv.controller.core.controller import Controller
from zv.controller.display.display import Action, Display, Fact, FactList, Grid, Panel, Value
from zv.controller.display.panels import cursor_stops, is_list, panels_of
from zv.tui.canvas_widgets import Board, CanvasWidget
from zv.tui.drawing.bars import draw_title
from zv.tui.drawing.logo import draw_logo, logo_rows
from zv.tui.guard import Guard
from zv.tui.keys import KeyHint, TypedNumber, action_bindings
from zv.tui.page.painting import dialog_size, filters_of, form_of
from zv.tui.page.view import PageView
from zv.tui.screens.base import MOVES, DisplayScreen
from zv.tui.screens.sheet_typing import SheetTyping
from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.screens.form import FieldSet


class MenuScreen(DisplayScreen):
    """What pages and dialogs share: a view, perhaps a form, and the keys to move among their rows."""

    BINDINGS = [
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
        Binding("tab", "tab(1)", priority=True),
        Binding("shift+tab", "tab(-1)", priority=True),
        Binding("space", "read_on", priority=True),
        Binding("backspace", "erase", priority=True),
        *(Binding(keys, f"move({step})", priority=True) for keys, step in MOVES.items()),
        *action_bindings(),
    ]
    ground = "page"

    def __init__(self, controller: Controller, guard: Guard, display: Display, more: Sequence[Panel] = ()) -> None:
        super().__init__(controller, guard, display)
        self.board = Board()
        self.view = PageView(self.board, self, self.ground, more)
        self.form = _fields_for(display)
        self.entry = SheetTyping()
        self._shape = _shape_of(display)
        self._number = TypedNumber()
        self._is_in_menu = self.starts_in_menu
        """Enter is for the row of the cursor, and not for what was typed in the form."""

    @property
    def starts_in_menu(self) -> bool:
        return not self.shown.insists

    def can_show(self, display: Display) -> bool:
        return display.page == self.page and _shape_of(display) == self._shape

    def show_view(self, origin: Offset, *, as_dialog: bool = False) -> None:
        """Draw the view, which has its place at `origin`, and lay the form's fields on it."""
        self.entry.follow(self.shown)
        self.view.follow(self.shown, pointed=self._pointed, typed=self.entry.typed, as_dialog=as_dialog)
        if self.form and (submit := form_of(self.shown)):
            self.form.show(submit.fields, refused=self.shown.notice)
            self.form.place(self.view.canvas.slots, origin)

    def on_mount(self) -> None:
        if self.form:
            self.form.focus_first()

    def on_input_changed(self) -> None:
        assert self.form is not None
        self._is_in_menu = self.starts_in_menu and not any(self.form.values)
        self.redraw()

    # What the footer and the base class ask

    def own_hints(self) -> list[KeyHint]:
        if self.entry.sheet:
            return [KeyHint("←↑↓→", _("cell")), KeyHint("0-9 Enter", _("write"), self.action_enter)]
        row, listed, main = self._row, self._list, self.shown.with_role("main")
        hints = [KeyHint("Tab", _("next"))] if self.form and len(self.form.fields) > 1 else []
        if self.shown.pointed or self.view.can_scroll:
            hints.append(KeyHint("↑↓", _("choose") if self.shown.pointed else _("scroll")))
        if row and row.options:
            hints.append(KeyHint("←→", _("change"), partial(self.action_turn, 1)))
        leads_to = self.shown.action(listed.action) if listed else None
        if named := leads_to if leads_to and self.offers(leads_to, self._pointed) else None if row else main:
            hints.append(KeyHint("Enter", named.label, self.action_enter))
        elif self.form or (row and row.role != "idle" and (not row.options or row.applied_by)):
            hints.append(KeyHint("Enter", _("OK"), self.action_enter))
        return hints

    def hints(self) -> list[KeyHint]:
        """A field takes the letters and the question mark."""
        hints = [hint._replace(cap="F1") if hint.cap == "?" and self.form else hint for hint in super().hints()]
        return [hint for hint in hints if not (self.form and len(hint.cap) == 1)]

    def shows_key(self, action: Action) -> bool:
        return action.group == "menu" or action in filters_of(self.shown) or action.id in self.view.panel_actions

    def pointed_row(self) -> Value | None:
        return self._pointed

    def text_to_copy(self) -> str | None:
        return self.view.take_selection() or (self.form.text_to_copy() if self.form else None)

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not super().check_action(action, parameters):
            return False
        if action == "turn":
            return not self.form and bool(self.entry.sheet or self._turnable())
        if action == "read_on":
            return not (self.form or self.shown.pointed)
        if action == "move":
            return not self.form or parameters[0] in (-1, 1)
        return action != "erase" or self.entry.sheet is not None

    def take_character(self, event: events.Key) -> bool:
        return not self.form and super().take_character(event)

    def typed(self, character: str) -> None:
        if self.entry.sheet:
            self.entry.press(character)
            self.redraw()
            return
        row = self._row
        numbers = [option.value for option in row.options if isinstance(option.value, int)] if row else []
        if not row or not numbers or (character == "-" and min(numbers) < 0):
            return
        if (number := self._number.press(character, range(max(map(abs, numbers)) + 1))) is not None:
            self.do(row.id, number if number in numbers else -number)

    def press(self, id: str) -> None:
        """A key leaves the cursor, and so Enter, as it was. A typed number is written first, or given up by Esc."""
        action = self.shown.action(id)
        if self.entry.typed and action and action.role == "back":
            self.entry.take()
            self.redraw()
        elif not self._write_and_follow():
            return
        elif action and action.applied_by:
            self.do(action.applied_by)
        else:
            super().press(id)

    def action_enter(self) -> None:
        listed = self._list
        if self.entry.sheet:
            if not self._write():
                self._step(1)
        elif self.form and not self._row and (submit := form_of(self.shown)):
            if not self.form.focus_empty():
                self.do(submit.id, self.form.values)
        elif self._row:
            self.choose_row(self._row, 0)
        elif listed and listed.action:
            self.do(listed.action, self._pointed)
        else:
            super().action_enter()

    def action_turn(self, step: int) -> None:
        if self.entry.sheet:
            self.point(self.entry.neighbour(step, 0))
        elif action := self._turnable():
            self._number = TypedNumber()
            self.turn(action, step)

    def action_move(self, step: int) -> None:
        if self.entry.sheet:
            self.point(self.entry.neighbour(0, step))
        elif self.form and not self.shown.pointed:
            self.form.move(step)
        elif not self._is_in_menu:
            self._is_in_menu = True
            self.redraw()
        elif self.view.hides(self._pointed) and not self.view.can_scroll:
            self.view.reveal(self._pointed)
        elif self.shown.pointed and not (self.view.can_scroll and self.view.tab):
            self._step(step)
        else:
            self.view.scroll_or_turn(step)

    def action_read_on(self) -> None:
        self.action_move(MOVES["pagedown"])

    def action_tab(self, step: int) -> None:
        """Go to the next field, cell, tab or group of the menu: whichever this page has."""
        if self.entry.sheet and step > 0:
            self.action_enter()
        elif self.form and not self.shown.pointed:
            self.form.move(step)
        elif self.view.has_tabs:
            self.view.turn_tab(step)
        elif len(groups := self.view.first_rows) > 1 and self._row:
            stops = cursor_stops(self.shown)
            here = sum(stops.index(first) <= stops.index(self._pointed) for first in groups) - 1
            self.point(sorted(groups, key=stops.index)[(here + step) % len(groups)])
        else:
            self.action_move(step)

    def action_erase(self) -> None:
        if self.entry.typed:
            self.entry.erase()
            self.redraw()
        elif self.entry.sheet:
            self.do(self.entry.sheet.action, [""])

    def point(self, key: str) -> None:
        if self._write_and_follow() and key != self._pointed and self.controller.display.page == self.page:
            self._number = TypedNumber()
            self._is_in_menu = True
            self.controller.point(key)
            if self.can_show(display := self.controller.display):
                self.shown = display
                self.redraw()

    def choose(self, key: str) -> None:
        self.point(key)
        if self._list and self._list.action:
            self.do(self._list.action, key)

    def choose_row(self, action: Action, step: int) -> None:
        if action.group == "menu":
            self.point(action.id)
        if not action.options:
            self.do(action.id)
        elif action.applied_by and not step:
            self.do(action.applied_by)
        else:
            self.turn(action, step or 1)

    @property
    def _pointed(self) -> str:
        return self.shown.pointed if self._is_in_menu else ""

    @property
    def _row(self) -> Action | None:
        """The row of the menu that the cursor is on, if it is in sight."""
        if self.view.hides(self._pointed):
            return None
        return next((one for one in self.shown.actions if one.group == "menu" and one.id == self._pointed), None)

    @property
    def _list(self) -> Grid | None:
        return next((block for panel in panels_of(self.shown).main for block in panel.blocks if is_list(block)), None)

    def _turnable(self) -> Action | None:
        """The action whose option the arrows change: the menu's row, or else the first filter."""
        action = self._row or next(iter(filters_of(self.shown)), None)
        return action if action and action.options else None

    def _step(self, step: int) -> None:
        """A menu goes round, and a list stops at its ends."""
        stops = cursor_stops(self.shown)
        at = stops.index(self.shown.pointed) + step
        self.point(stops[at % len(stops) if self._row and abs(step) == 1 else max(0, min(at, len(stops) - 1))])

    def _write_and_follow(self) -> bool:
        """Write what was typed, and tell whether this page is still in front and free: a number may be questioned."""
        if not self._write():
            return True
        if self.controller.busy or self.controller.display.page != self.page:
            return False
        self.show(self.controller.display)
        return True

    def _write(self) -> bool:
        """Write the number that was typed on the sheet, if there is one."""
        typed = self.entry.take()
        if typed and self.entry.sheet:
            self.do(self.entry.sheet.action, [typed])
            self.redraw()
        return bool(typed)


class PageScreen(MenuScreen):
    def __init__(self, controller: Controller, guard: Guard, display: Display, keys_below: Sequence[KeyHint]) -> None:
        super().__init__(controller, guard, display, [_key_panel(keys_below)] if display.where == "help" else [])
        self.bar = CanvasWidget(draw_logo if display.where == "start" else draw_title, id="bar")
        self._cheered = ""

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.call, self.board, self.footer, *(self.form.fields if self.form else ()))

    def draw(self) -> None:
        shown = self.shown
        width, height = self.app.size
        self.bar.show(*([self.app.look.ascii_only] if shown.where == "start" else [shown.title, shown.whereabouts]))
        self.bar.styles.height = bar_rows = logo_rows(height) if shown.where == "start" else 1
        self.place_call(below_bar=True)
        rows = max(1, height - bar_rows - self.call_rows - 1)
        self.board.place([(self.view, Region(0, self.call_rows, width, rows))])
        self.show_view(Offset(0, bar_rows + self.call_rows))
        if shown.moment != self._cheered and self.controller.status.animated:
            self._cheered = shown.moment
            self.view.cheer(shown)


class DialogScreen(MenuScreen, ModalScreen[None]):
    ground = "panel"

    def compose(self) -> ComposeResult:
        yield from (self.call, self.board, self.footer, *(self.form.fields if self.form else ()))

    def draw(self) -> None:
        width, height = self.app.size
        size = dialog_size(self.shown, Size(width, max(3, height - 1 - self.call_rows)))
        origin = Offset((width - size.width) // 2, max(self.call_rows, (height - 1 - size.height) // 2))
        self.board.float_at(Region(*origin, *size))
        self.board.place([(self.view, size.region)])
        self.show_view(origin, as_dialog=True)


def _fields_for(display: Display) -> "FieldSet | None":
    """Fields take long to import, so that waits until a page has one."""
    if not (submit := form_of(display)):
        return None
    from zv.tui.screens.form import FieldSet

    return FieldSet(submit.fields)


def _shape_of(display: Display) -> tuple[str, int]:
    """What decides which widgets there are. A display of another shape needs a new screen."""
    submit = form_of(display)
    return display.where, len(submit.fields) if submit else 0


def _key_panel(hints: Sequence[KeyHint]) -> Panel:
    """The keys of the page below."""
    facts = []
    pair = ""
    for cap, label, _click in (*hints, KeyHint("Ctrl+P", _("find any action")), KeyHint("Ctrl+Q", _("quit"))):
        if label:
            facts.append(Fact(f"{pair}{cap}", label))
        pair = "" if label else f"{cap} "
    return Panel(_("Keys"), (FactList(tuple(facts)),))
