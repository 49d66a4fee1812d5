"""The screen of a table: live, in a lesson or in a replay. It draws the overlays too, so that they open at once."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from zv.controller.core.controller import Controller
from zv.controller.display.display import Action, Display, Value
from zv.controller.display.scene import Scene
from zv.controller.text.lines import Line
from zv.tui.canvas import Canvas
from zv.tui.canvas_widgets import Board, CanvasWidget, Part
from zv.tui.drawing.bars import draw_prompt, draw_round_bar, draw_title, draw_whereabouts
from zv.tui.guard import Guard
from zv.tui.keys import KeyHint, action_bindings
from zv.tui.screens.base import MOVES, DisplayScreen
from zv.tui.table.felt import Felt
from zv.tui.table.hand import Hand
from zv.tui.table.layout import TableLayout, layout_for
from zv.tui.table.pending_answer import PendingAnswer
from zv.tui.table.scoreboard import draw_scores, draw_side
from zv.tui.table.tracker import draw_tracker_strip
from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.page.view import PageView

_COVERS = ("overlay", "round", "final")


class TableScreen(DisplayScreen):
    BLANK = True
    BINDINGS = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("down", "count(-1)", priority=True),
        Binding("up", "count(1)", priority=True),
        Binding("backspace", "erase", priority=True),
        Binding("tab", "tab(1)", priority=True),
        Binding("shift+tab", "tab(-1)", priority=True),
        Binding("space", "move(10)", priority=True),
        *(Binding(keys, f"move({step})", priority=True) for keys, step in MOVES.items()),
        *action_bindings(),
    ]

    def __init__(self, controller: Controller, guard: Guard, display: Display) -> None:
        super().__init__(controller, guard, display)
        self.pending = PendingAnswer()
        self.bar = CanvasWidget(_draw_bar, "bar", id="bar")
        self.board = Board()
        self.side = Part(self.board, draw_side, "panel")
        self.whereabouts = Part(self.board, draw_whereabouts, "bar")
        self.scores = Part(self.board, draw_scores)
        self.felt = Felt(self.board, self._click)
        self.hand = Hand(self.board, self._click)
        self.tracker = Part(self.board, draw_tracker_strip, "panel")
        self.prompt = Part(self.board, draw_prompt)
        self._table_layout = TableLayout(0)
        self._page_view: PageView | None = None
        self._cheered = ""
        self._complaint = ""
        """Why the last key chose nothing."""

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.call, self.board, self.footer)

    def can_show(self, display: Display) -> bool:
        return display.where == "overlay" or (display.page == self.page and display.where in self.AT_A_TABLE)

    def draw(self) -> None:
        scene = None if self._is_covered else self.shown.scene
        self._table_layout = layout_for(self.shown, scene, self.app.size) if scene else TableLayout(0)
        self._complaint = ""
        self.bar.show(scene, self.shown.title, self.shown.whereabouts)
        self.place_call(below_bar=not self._table_layout.ring)
        if scene:
            self._draw_table(scene, self._table_layout, self.app.size.height - 2)
        else:
            self._draw_cover()

    @property
    def cover(self) -> PageView:
        """What lies over the table: the score sheet, the last trick, or a result. A start does without its code."""
        if self._page_view is None:
            from zv.tui.page.view import PageView

            self._page_view = PageView(self.board, self)
        return self._page_view

    def _draw_cover(self) -> None:
        width, height = self.app.size
        self.board.place([(self.cover, Region(0, self.call_rows, width, max(1, height - 2 - self.call_rows)))])
        self.cover.follow(self.shown, pointed="")
        if self.shown.where != "overlay" and self.shown.moment != self._cheered:
            self._cheered = self.shown.moment
            if self.controller.status.animated:
                self.cover.cheer(self.shown)

    def _draw_table(self, scene: Scene, layout: TableLayout, rows: int) -> None:
        shown = self.shown
        moves = self.controller.status.animated
        felt = max(0, rows - layout.whereabouts - layout.scores - layout.prompt - layout.hand)
        strip = self.tracker if shown.tracker else self.scores
        stack = {strip: layout.scores, self.felt: felt, self.prompt: layout.prompt, self.hand: layout.hand}
        self._place({self.whereabouts: layout.whereabouts} | stack, rows)
        self.pending.follow(shown)
        if layout.ring:
            self.side.show(scene.omens, scene.bid_sum, shown.log, shown.whereabouts, shown.tracker)
        else:
            self.whereabouts.show(shown.whereabouts)
            caption = shown.whereabouts if shown.whereabouts and not layout.whereabouts else scene.bid_sum
            strip.show(*([shown.tracker, scene.seats] if shown.tracker else [scene.seats, caption, shown.log]))
        self.felt.follow(scene, layout, moves=moves)
        self.hand.follow(scene, moves=moves)
        self._show_choice()

    def _place(self, heights: dict[Part, int], rows: int) -> None:
        """Stack parts from the top, with the side panel to their right."""
        side = self._table_layout.side
        width = self.app.size.width - side
        tops = accumulate(heights.values(), initial=0)
        places = [(part, Region(0, y, width, heights[part])) for part, y in zip(heights, tops, strict=False)]
        self.board.place([*places, (self.side, Region(width, 0, side, rows))])

    def own_hints(self) -> list[KeyHint]:
        hints = [KeyHint("↑↓", _("scroll"))] if self._is_covered and self.cover.can_scroll else []
        if answer := self._answer():
            count = len(answer.options)
            cap = "←→ 0-9" if self.shown.question else f"←→ 1-{count}" if count > 1 else "←→"
            return [KeyHint(cap, _("choose")), KeyHint("Enter", answer.label, self.action_enter)]
        main = self.shown.with_role("main")
        return [*hints, KeyHint("Enter", main.label, self.action_enter)] if main and main.label else hints

    def typed(self, character: str) -> None:
        if self._answer():
            self._complaint = self.pending.typed(character)
            self._show_choice()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("step", "count", "erase") and not (self._answer() and (action == "step" or self.shown.question)):
            return False
        return self._is_covered if action in ("move", "tab") else super().check_action(action, parameters)

    def action_step(self, step: int) -> None:
        self._complaint = ""
        self.pending.step(step)
        self._show_choice()

    action_count = action_step

    def action_move(self, step: int) -> None:
        self.cover.scroll_or_turn(step)

    def action_tab(self, step: int) -> None:
        self.cover.turn_tab(step)

    def action_erase(self) -> None:
        self.pending.erase()
        self._show_choice()

    def action_enter(self) -> None:
        if not (answer := self._answer()):
            super().action_enter()
        elif self.pending.why_not:
            self._complaint = self.pending.why_not
            self._show_choice()
        else:
            self.do(answer.id, self.pending.value)

    def _click(self, value: Value) -> None:
        """One click chooses and a second confirms, so that a slip costs nothing."""
        if self._answer() and value == self.pending.value:
            self.action_enter()
        elif self._answer():
            self._complaint = ""
            self.pending.choose(value)
            self._show_choice()

    @property
    def _is_covered(self) -> bool:
        return self.shown.where in _COVERS

    def _answer(self) -> Action | None:
        return self.shown.with_role("answer")

    def _show_choice(self) -> None:
        answer, question = self._answer(), self.shown.question
        self.felt.pick(
            question, answer.options if answer and question else (), self.pending.value if question else None
        )
        if answer and not question:
            self.hand.pick(answer.options, self.pending.value)
        else:
            self.hand.pick((), self.shown.sent)
        self._show_prompt()

    def _show_prompt(self) -> None:
        shown = self.shown
        lines = list(shown.prompt)
        if self._answer() and (note := self.pending.note) and not self._complaint:
            lines.insert(len(lines) if shown.where == "lesson" else 0, note)
        first = Line(self._complaint, "warning") if self._complaint else shown.notice
        if first and first.kind == "chat" and self._table_layout.ring and not shown.tracker:
            first = None  # the log at the side has it
        self.prompt.show((first, *lines) if first else tuple(lines))


def _draw_bar(canvas: Canvas, scene: Scene | None, title: str, whereabouts: str) -> None:
    if scene:
        draw_round_bar(canvas, scene)
    else:
        draw_title(canvas, title, whereabouts)
