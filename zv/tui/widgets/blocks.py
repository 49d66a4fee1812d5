"""Which widget shows which block of a page. Text can be selected; pictures are drawn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeGuard, cast

from rich.cells import cell_len
from rich.text import Text as RichText
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from zv.controller.display.display import Block, FactList, Field, Grid, LogBlock, QrCode, Text
from zv.controller.text.lines import Line
from zv.tui.canvas_widgets import CanvasWidget
from zv.tui.theme import ThemedApp
from zv.tui.widgets.pictures import draw_block, lines_of, rows_of

if TYPE_CHECKING:
    from zv.tui.widgets.field import FieldSet
    from zv.tui.widgets.grid_list import GridList


class TextWidget(Static, inherit_css=False):
    app: ThemedApp
    _shown: RichText | None = None

    def show(self, block: Text | FactList) -> None:
        if isinstance(block, Text):
            text = self.app.styled(lines_of(block))
        else:
            width = 2 + max((cell_len(fact.label) for fact in block.facts), default=0)
            rows = (
                [Line(fact.label + " " * (width - cell_len(fact.label)), "quiet"), Line(fact.text, fact.kind)]
                for fact in block.facts
            )
            text = RichText("\n").join(self.app.styled(row, between="") for row in rows)
            self.set_class(block.stands_out, "stands-out")
            self.styles.padding = (1 if self.app.size.height >= 30 else 0, 3) if block.stands_out else (0, 1)
        if text != self._shown:
            self._shown = text
            self.update(text)


class Box(Widget, inherit_css=False):
    """A plain container. The style sheet says how it lays its children out."""


class Scroller(VerticalScroll, inherit_css=False):
    pass


class Picture(CanvasWidget):
    """A block that is drawn on a canvas, and so cannot be selected."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if not self.part.given or (isinstance(self.part.given[0], QrCode) and self.app.look.ascii_only):
            return 0
        return rows_of(self.part.given[0], width, viewport.height // 3)


def widget_for(block: Block, ground: str) -> Widget:
    """Make the widget for a block. Lists and fields take long to import, so that waits until a page has one."""
    if isinstance(block, Text | FactList):
        return TextWidget(classes="block")
    if is_list(block):
        from zv.tui.widgets.grid_list import GridList

        return GridList()
    picture = Picture(draw_block, ground, classes="block")
    return picture.set_class(isinstance(block, LogBlock), "stretches", update=False)


def form_for(fields: Sequence[Field]) -> FieldSet | None:
    if not fields:
        return None
    from zv.tui.widgets.field import FieldSet

    return FieldSet(fields)


def is_list(block: Block) -> TypeGuard[Grid]:
    return isinstance(block, Grid) and bool(block.action or block.long)


def first_list(widgets: Sequence[Widget], blocks: Sequence[Block]) -> GridList | None:
    return next((cast("GridList", one) for one, block in zip(widgets, blocks, strict=True) if is_list(block)), None)


def show(widget: Widget, block: Block) -> None:
    if isinstance(widget, TextWidget) and isinstance(block, Text | FactList):
        widget.show(block)
    elif isinstance(widget, Picture):
        before = widget.part.given
        widget.show(block)
        if before and rows_of(before[0], widget.size.width, 0) != rows_of(block, widget.size.width, 0):
            widget.refresh(layout=True)
    elif is_list(block):
        cast("GridList", widget).show(block)
