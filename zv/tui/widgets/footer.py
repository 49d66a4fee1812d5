"""The footer: the keys that work now. Each can be clicked."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from zv.tui.canvas import Canvas
from zv.tui.keys import Key

_GAP = 2
_ALWAYS = 2
"""The last keys of a page, such as help and the way out, stay when the window is too narrow for all."""


def draw_footer(canvas: Canvas, keys: Sequence[Key]) -> None:
    shown = [key for key in keys if key.cap]
    while len(shown) > _ALWAYS and sum(_width(key) + _GAP * bool(key.label) for key in shown) > canvas.width + 1:
        del shown[-_ALWAYS - 1]
    roomy = sum(_width(key) + (_GAP + 1) * bool(key.label) for key in shown) <= canvas.width
    x = 1
    for key in shown:
        if key.action:
            canvas.spot(Region(x, 0, _width(key), 1), key.action)
        x = canvas.put(x, 0, key.cap, "accent") + 1
        if key.label:  # else it shares the label of the next key
            x = canvas.put(x, 0, key.label) + _GAP + roomy


def _width(key: Key) -> int:
    return cell_len(key.cap) + 1 + cell_len(key.label)
