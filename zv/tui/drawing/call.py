"""The strip in which a table calls: what it needs, and the keys that answer. Each key can be clicked."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import Call
from zv.tui.canvas import Canvas, wrap

Keys = Sequence[tuple[str, str]]

_MOST_ROWS = 3
_GAP = 2


def call_rows(call: Call | None, keys: Keys, width: int) -> int:
    return len(_lines(call, keys, width)) if call else 0


def draw_call(canvas: Canvas, call: Call, keys: Keys, press: Callable[[int], object]) -> None:
    canvas.fill(0, 0, canvas.width, canvas.height, "cursor" if call.waits_for else "nameplate")
    for y, line in enumerate(_lines(call, keys, canvas.width)):
        canvas.line(1, y, canvas.width - 2, line)
    x = canvas.width - _width_of(keys)
    y = canvas.height - 1
    for index, (cap, label) in enumerate(keys):
        spot = Region(x, y, cell_len(f" {cap} {label} "), 1)
        canvas.fill(*spot, "bar")
        canvas.put(canvas.put(x + 1, y, cap, "news") + 1, y, label)
        canvas.spot(spot, partial(press, index))
        x = spot.right + 1


def _width_of(keys: Keys) -> int:
    return sum(cell_len(f" {cap} {label} ") + 1 for cap, label in keys)


def _lines(call: Call, keys: Keys, width: int) -> list[str]:
    """Wrap the call's words. The keys stand at the end of the last row, or on a row of their own."""
    lines = wrap(" ".join(line.text for line in call.lines), width - 2)
    if len(lines) > _MOST_ROWS - 1:
        lines[_MOST_ROWS - 2 :] = [" ".join(lines[_MOST_ROWS - 2 :])]
    has_room = 1 + cell_len(lines[-1]) + _GAP + _width_of(keys) <= width
    return lines if has_room else [*lines, ""]
