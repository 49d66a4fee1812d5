"""The footer: the keys that work now. Each can be clicked."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from zv.tui.canvas import Canvas, Click

_GAP = 2
_ALWAYS = 2
"""So many of the last keys, help and the way out, stay when the window is too narrow for all."""


def draw_footer(canvas: Canvas, keys: Sequence[tuple[str, str]], click_of: Callable[[int], Click | None]) -> None:
    """A key without a label shares that of the next, and goes with it."""
    shown = [(index, cap, label) for index, (cap, label) in enumerate(keys)]

    def width(gap: int) -> int:
        return sum(cell_len(cap) + 1 + cell_len(label) + (gap if label else 0) for _index, cap, label in shown)

    last = -_ALWAYS - 1  # the last key that may go
    while len(shown) > _ALWAYS and (width(_GAP) > canvas.width + 1 or not shown[last][2]):
        del shown[last]
    gap = _GAP + 1 if width(_GAP + 1) <= canvas.width else _GAP
    x = 1
    for index, cap, label in shown:
        canvas.spot(Region(x, 0, cell_len(cap) + 1 + cell_len(label), 1), partial(_click, click_of, index))
        x = canvas.put(x, 0, cap, "news") + 1
        if label:
            x = canvas.put(x, 0, label) + gap


def _click(click_of: Callable[[int], Click | None], index: int) -> None:
    if click := click_of(index):
        click()
