"""The choice of a number: a bid, or how many cards to deal."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import Option, Value
from zv.tui.blocks.chart import draw_bar
from zv.tui.canvas import Canvas, shorten, wrap
from zv.words.language import percent


def draw_picker(
    canvas: Canvas,
    area: Region,
    question: str,
    options: Sequence[Option],
    chosen: Value,
    click: Callable[[Value], object],
) -> None:
    if cell_len(question) > area.width - 2:
        question = re.sub(r"([.?]) ", "\\1\n", question)
    asked = len(wrap(question, area.width))
    advised = any(option.chance is not None for option in options)
    bars = max(0, min(5, area.height - asked - 3)) if advised else 0
    gap = 1 if area.height >= asked + 6 and not advised else 0
    used = asked + (bars + 3 if advised else 4 + 2 * gap)
    y = area.y + max(0, (area.height - used) // 2)
    y = canvas.paragraph(Region(area.x, y, area.width, asked), question, "strong", "centre")
    y += bars if advised else 1 + gap

    at = next((index for index, option in enumerate(options) if option.value == chosen), 0)
    pitch = min(max(4 if area.width < 48 else 5, *(cell_len(str(one.value)) + 2 for one in options)), area.width - 4)
    count = min(len(options), (area.width - 4) // pitch)
    first = max(0, min(at - count // 2, len(options) - count))
    left = area.x + (area.width - count * pitch) // 2
    for index, option in enumerate(options[first : first + count]):
        x = left + index * pitch
        lit = first + index == at
        if lit and not advised:
            canvas.fill(x, y - 1, pitch, 3, "face")
            canvas.frame(Region(x, y - 1, pitch, 3), "face-lit", "double")
        label = shorten(str(option.value), pitch - 2).center(pitch - 2)
        canvas.put(x + 1, y, label, "" if not lit else "cursor" if advised else "face-black")
        if option.chance is not None:
            draw_bar(canvas, Region(x + 1, y - bars, pitch - 2, bars), option.chance, "news" if lit else "quiet")
            canvas.line(x, y + 1, pitch, percent(option.chance), "quiet", "centre")
        canvas.spot(Region(x, y - 1, pitch, 3), partial(click, option.value))
    for beyond, x, arrow in ((first - 1, left - 2, "◄"), (first + count, left + count * pitch + 1, "►")):
        if 0 <= beyond < len(options):
            canvas.put(x, y, arrow, "news")
            canvas.spot(Region(x - 1, y - 1, 3, 3), partial(click, options[beyond].value))

    button = f"  {shorten(options[at].label, area.width - 4)}  "
    place = Region(area.x + (area.width - cell_len(button)) // 2, y + 2 + gap, cell_len(button), 1)
    canvas.put(place.x, place.y, button, "cursor")
    canvas.spot(place, partial(click, chosen))
