"""A lobby's table seen from above, with three chairs on either side; and a tournament's entrants."""

from collections.abc import Callable
from math import ceil

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import Chair, Chairs
from zv.controller.display.figures import NameList
from zv.controller.text.lines import Line
from zv.tui.blocks.room import Needs
from zv.tui.canvas import Canvas, Click, shorten, wrap
from zv.tui.drawing.table_top import table_top

CHAIR_COLUMNS = Needs(39, 66, stretches=True)
CHAIR_ROWS = Needs(8, 19, stretches=True)

_WIDEST_CHAIR = 24
_TALLEST_TABLE = 15


def draw_chairs(canvas: Canvas, chairs: Chairs, click_of: Callable[[int], Click | None]) -> None:
    """The seats go clockwise, from the upper left."""
    chair_rows = 5 if canvas.height >= 19 else 4 if canvas.height >= 11 else 3
    table_rows = min(canvas.height - 2 * chair_rows, _TALLEST_TABLE)
    rim = 4 if canvas.width >= 56 else 0
    pitch = min(_WIDEST_CHAIR + 4, (canvas.width - 2 * rim + 1) // 3)
    width = min(_WIDEST_CHAIR, pitch - 1)
    span = 2 * pitch + width
    left, top = (canvas.width - span) // 2, (canvas.height - 2 * chair_rows - table_rows) // 2
    table = Region(left - rim, top + chair_rows, span + 2 * rim, table_rows)
    lines = chairs.lines
    if table_rows >= 5 and canvas.shaded:
        lines = lines[: table_rows - 4]  # the rim reaches into two rows on each side
        canvas.paste(table.x, table.y, table_top(table.width, table.height, canvas.shaded))
    elif table_rows >= 4:
        canvas.fill(*table, "felt")
        canvas.frame(table, "good", "double")
    else:
        canvas.fill(*table, "felt")
    for y, (text, ink) in enumerate(lines, table.y + (table_rows - len(lines)) // 2):
        canvas.line(table.x + 2, y, table.width - 4, text, ink, "centre")
    for index, chair in enumerate(chairs.chairs):
        is_upper = index < 3
        x = left + (index if is_upper else 5 - index) * pitch
        area = Region(x, top if is_upper else table.bottom, width, chair_rows)
        _draw_chair(canvas, area, chair, is_upper=is_upper)
        if click := click_of(index):
            canvas.spot(area, click)


def _draw_chair(canvas: Canvas, area: Region, chair: Chair, *, is_upper: bool) -> None:
    """A chair is a back with two arms, open towards the table."""
    ink = "news" if chair.own else "quiet" if chair.name else "faint"
    seat = Region(area.x + 1, area.y + is_upper, area.width - 2, area.height - 1)
    corners = "╭╮" if is_upper else "╰╯"
    canvas.put(area.x, area.y if is_upper else area.bottom - 1, ("─" * seat.width).join(corners), ink)
    for y in seat.line_range:
        canvas.put(area.x, y, "│", ink)
        canvas.put(area.right - 1, y, "│", ink)
    if chair.name:
        canvas.fill(*seat, "nameplate")
    note = wrap(chair.note, seat.width) if chair.note else []
    if chair.name and len(note) >= seat.height:  # the first of its tags matters most
        note = [shorten(chair.note.partition(",")[0], seat.width)]
    lines = [(shorten(chair.name, seat.width), "strong")] if chair.name else []
    lines += [(text, "" if chair.name else "quiet") for text in note][: seat.height - len(lines)]
    for y, (text, text_ink) in enumerate(lines, seat.y + (seat.height - len(lines)) // 2):
        canvas.line(seat.x, y, seat.width, text, text_ink, "centre")


def names_rows(names: NameList, width: int) -> Needs:
    rows = ceil(len(names.names) / _across(names, width))
    return Needs(min(rows, 3), 2 * rows + 1, stretches=True)


def draw_names(canvas: Canvas, names: NameList) -> None:
    """Draw a nameplate for each entrant, on the felt. Where room is short, one plate counts the earliest of them."""
    canvas.fill(0, 0, canvas.width, canvas.height, "felt")
    across, shown = _across(names, canvas.width), list(names.names)
    if (left_out := len(shown) - across * canvas.height + 1) > 1:
        shown[:left_out] = [Line(f"+{left_out}")]
    rows, pitch = ceil(len(shown) / across), canvas.width // across
    across = ceil(len(shown) / rows) if shown else across  # so that the rows are about equally long
    high = 3 if canvas.height > 4 * rows else 1
    down = high + 1 if canvas.height >= 2 * rows - 1 else 1
    top = (canvas.height - (rows - 1) * down - high) // 2
    left = (canvas.width - pitch * min(across, len(shown)) + 1) // 2
    for at, (name, kind) in enumerate(shown):
        x, y = left + at % across * pitch, top + at // across * down
        canvas.fill(x, y, pitch - 1, high, "blessed" if kind == "news" else "nameplate")
        canvas.line(x, y + high // 2, pitch - 1, shorten(name, pitch - 1), "", "centre")


def _across(names: NameList, width: int) -> int:
    longest = max((cell_len(name.text) for name in names.names), default=0)
    return max(1, width // (min(max(longest, 10), 14) + 2))
