"""The part of a screen that shows a page or a dialog. It knows the tab, the scrolling and the mouse."""

from collections.abc import Sequence
from typing import Protocol

from textual.geometry import Offset

from zv.controller.display.display import Action, Display, Headline, Panel
from zv.controller.display.figures import Podium
from zv.tui.canvas import Canvas
from zv.tui.canvas_widgets import Board, Motion, Part
from zv.tui.page.layout import PageTab
from zv.tui.page.painting import PagePlan, paint_dialog, paint_page, plan_page
from zv.tui.page.pieces import Pointer, Scroll
from zv.tui.page.selection import Selection


class PageHandler(Protocol):
    """The screen, which acts on what the mouse does."""

    def point(self, key: str) -> None: ...

    def choose(self, key: str) -> None: ...

    def choose_row(self, action: Action, step: int) -> None: ...

    def do(self, id: str, option: str | None = None) -> None: ...

    def action_enter(self) -> None: ...

    def action_move(self, step: int) -> None: ...

    def show_hints(self) -> None: ...


class PageView(Part):
    def __init__(self, board: Board, handler: PageHandler, ground: str = "page", more: Sequence[Panel] = ()) -> None:
        """`more` are panels to show after the display's own."""
        super().__init__(board, self._draw, ground)
        self.scroll = Scroll()
        self.plan: PagePlan | None = None
        self.tab = 0
        self._handler = handler
        self._more = more
        self._tops: dict[str, int] = {}
        self._cheering = Motion(self)
        self._selection: Selection | None = None
        self._about: object = None
        self._pointed = ""

    def follow(self, display: Display, *, pointed: str, typed: str = "", as_dialog: bool = False) -> None:
        """Show a display in the region that this part has now. `pointed` is empty to hide the cursor."""
        if (about := (display.page, display.where, display.title if not display.pointed else "")) != self._about:
            self._about = about
            self.tab, self.scroll = 0, Scroll()
        tabs = len(self.plan.tabs) if self.plan else 0
        self.plan = None
        if not as_dialog:
            has_qr = not self.widget.app.look.ascii_only
            self.plan = plan_page(display, self.region.size, has_qr=has_qr, more=self._more)
            self.tab = min(self.tab, len(self.plan.tabs) - 1)
            if pointed != self._pointed or len(self.plan.tabs) != tabs:
                self.tab = self._tab_with(pointed)
        self._pointed = pointed
        self.show(display, pointed, typed, as_dialog)

    def cheer(self, display: Display) -> None:
        if any(isinstance(block, Headline | Podium) and block.festive for block in display.head):
            self._cheering.start(0.9 if display.where == "round" else 2.0)

    @property
    def has_tabs(self) -> bool:
        return self.plan is not None and len(self.plan.tabs) > 1

    @property
    def can_scroll(self) -> bool:
        return bool(self.canvas and self.scroll.most)

    @property
    def panel_actions(self) -> set[str]:
        """The actions whose keys stand in the panels that are in sight."""
        columns = self.plan.tabs[self.tab].columns if self.plan else ()
        return {panel.action for column in columns for panel in column.panels}

    @property
    def first_rows(self) -> list[str]:
        """The first row of each of the menu's panels that is in sight."""
        return [menu[0] for menu in _menus_of(self.plan.tabs[self.tab])] if self.plan else []

    def hides(self, row: str) -> bool:
        """Whether this row of the menu is on another tab."""
        return self.plan is not None and self._tab_with(row) != self.tab

    def reveal(self, row: str) -> None:
        self.turn_tab(self._tab_with(row) - self.tab)

    def turn_tab(self, step: int = 1) -> None:
        if self.plan:
            self.tab = (self.tab + step) % len(self.plan.tabs)
            self.scroll = Scroll()
            self.redraw()
            self._handler.show_hints()

    def scroll_or_turn(self, rows: int) -> None:
        """Scroll what is too long. At its end, go on to the next tab."""
        offset = self.scroll.offset or 0
        if self.can_scroll and (offset > 0 if rows < 0 else offset < self.scroll.most):
            self.scroll.offset = offset + rows
            self.redraw()
        elif self.plan and 0 <= self.tab + (step := 1 if rows > 0 else -1) < len(self.plan.tabs):
            self.turn_tab(step)

    def take_selection(self) -> str:
        text = self._selection.text(self.canvas) if self._selection else ""
        self.dragged(None, None)
        return text

    def dragged(self, start: Offset | None, end: Offset | None) -> None:
        selection = Selection(start, end) if start is not None and end is not None else None
        if selection != self._selection:
            self._selection = selection
            self.redraw()

    def wheeled(self, step: int) -> None:
        self._handler.action_move(step)

    def _tab_with(self, row: str) -> int:
        """The tab that has this row of the menu: the present one, if it will do."""
        assert self.plan is not None
        having = [at for at, tab in enumerate(self.plan.tabs) if any(row in menu for menu in _menus_of(tab))]
        return having[0] if having and self.tab not in having else self.tab

    def _draw(self, canvas: Canvas, display: Display, pointed: str, typed: str, as_dialog: bool) -> None:
        handler = self._handler
        self.scroll.most = 0
        pointer = Pointer(
            display,
            pointed,
            handler.point,
            handler.choose,
            handler.choose_row,
            handler.do,
            handler.action_enter,
            self.scroll,
            self._tops,
            typed,
            self._cheering.progress,
        )
        if as_dialog:
            paint_dialog(canvas, pointer)
        elif self.plan:
            plan = self.plan._replace(note=()) if self.hides(pointed) and not display.notice else self.plan
            paint_page(canvas, plan, self.tab, pointer, self.turn_tab)
        if self._selection:
            self._selection.highlight(canvas)


def _menus_of(tab: PageTab) -> list[list[str]]:
    """The ids of the rows of each menu on a tab."""
    return [[row.id for row in menu.rows] for column in tab.columns for panel in column.panels for menu in panel.menus]
