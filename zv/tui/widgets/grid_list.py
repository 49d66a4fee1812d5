"""A grid as a list that scrolls, and whose rows may lead somewhere."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.widgets import DataTable

from zv.controller.display.display import Grid, Row
from zv.controller.text.lines import Line
from zv.tui.keys import with_priority
from zv.tui.look import Look
from zv.tui.theme import ThemedApp


class GridList(DataTable[Text], inherit_bindings=False, inherit_css=False):
    BINDINGS = with_priority(DataTable.BINDINGS)
    COMPONENT_CLASSES = DataTable.COMPONENT_CLASSES
    DEFAULT_CSS = """
    GridList > .datatable--hover { background: $bar-ground; }
    GridList > .datatable--header { background: $panel-ground; color: $quiet; }
    GridList > .datatable--cursor { background: $cursor-ground; color: $cursor-ink; text-style: $cursor-style; }
    """
    app: ThemedApp

    def __init__(self) -> None:
        super().__init__(cursor_type="row", classes="block scrolls")
        self.styles.overflow_x = "auto"
        self.when_pointed: Callable[[], object] = lambda: None
        self.when_clicked: Callable[[], object] = lambda: None
        self._grid = Grid((), ())
        self._look: Look | None = None

    @property
    def action(self) -> str:
        return self._grid.action

    @property
    def pointed(self) -> Row:
        return self._grid.rows[self.cursor_row] if 0 <= self.cursor_row < len(self._grid.rows) else Row(())

    def show(self, grid: Grid) -> None:
        if (grid, self.app.look) == (self._grid, self._look):
            return
        at = self.cursor_row
        key = self.pointed.key if at else ""
        self._grid, self._look = grid, self.app.look
        self.clear(columns=True)
        texts = [[column.title for column in grid.columns], *([cell.text for cell in row.cells] for row in grid.rows)]
        widths = (max(map(cell_len, column)) for column in zip(*texts, strict=True))
        spare = min(self.app.size.width, 100) - 4 - sum(widths)
        self.cell_padding = max(1, min(3, spare // (2 * len(grid.columns))))
        self.add_columns(*self._cells([Line(column.title) for column in grid.columns]))
        rows = [self._cells(list(row.cells), own=row.own) for row in grid.rows]
        if spare < 2 * len(grid.columns) and not grid.columns[-1].numeric:  # the row's note has the whole of it
            room = max((row[-1].cell_len for row in rows), default=0) + spare - 2 * len(grid.columns)
            for row in rows:
                row[-1].truncate(max(room, 8), overflow="ellipsis")
        self.add_rows(rows)
        if grid.totals:
            self.add_row(*self._cells(list(grid.totals)))
        self.point_at(key, at)

    def point_at(self, key: str, otherwise: int = 0) -> None:
        self.move_cursor(row=next((at for at, row in enumerate(self._grid.rows) if key and row.key == key), otherwise))

    def on_data_table_row_highlighted(self) -> None:
        self.when_pointed()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """The cursor follows the pointer, so that pointing at a row shows its note."""
        if (row := event.style.meta.get("row", -1)) >= 0:
            self.move_cursor(row=row)

    def on_click(self, event: events.Click) -> None:
        if self.screen.is_active and (row := event.style.meta.get("row", -1)) >= 0:
            self.move_cursor(row=row)
            self.when_clicked()

    def _cells(self, cells: list[Line], *, own: bool = False) -> list[Text]:
        texts = [self.app.styled([Line(text, "news" if own and kind == "plain" else kind)]) for text, kind in cells]
        for text, column in zip(texts, self._grid.columns, strict=True):
            text.justify = "right" if column.numeric else "left"
        return texts
