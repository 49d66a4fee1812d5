"""What stands on a strip of felt: a headline, a podium, and the words of an empty page."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Offset, Region

from zv.controller.display.display import Headline
from zv.controller.display.figures import EmptyState, Podium
from zv.controller.text.lines import Line
from zv.tui.blocks.room import Needs
from zv.tui.canvas import Canvas, Click, shorten, wrap, wrap_name
from zv.tui.drawing.cards import draw_back, largest_size
from zv.tui.drawing.sparks import draw_sparks

_STEP_GROUNDS = {1: "blessed", 2: "silver", 3: "bronze"}
_WIDEST_STEP = 24
_WIDEST_WORDS = 60


def headline_rows(headline: Headline, width: int) -> Needs:
    rows = _rows_of(headline.lines, width)
    return Needs(rows, rows + 4)


def draw_headline(canvas: Canvas, headline: Headline, cheered: float) -> None:
    """Confetti flies while `cheered` goes from 0 to 1."""
    canvas.fill(0, 0, canvas.width, canvas.height, "felt")
    _draw_lines(canvas, (canvas.height - _rows_of(headline.lines, canvas.width)) // 2, headline.lines)
    if headline.festive:
        _cheer(canvas, cheered)


def podium_rows(podium: Podium, width: int) -> Needs:
    rows = _rows_of(podium.lines, width)
    return Needs(rows + 4, rows + 14, stretches=True)


def draw_podium(canvas: Canvas, podium: Podium, cheered: float) -> None:
    """Draw a step for each player, going down from left to right. Those who are level stand equally high."""
    canvas.fill(0, 0, canvas.width, canvas.height, "felt")
    spare = canvas.height - podium_rows(podium, canvas.width).least
    y = _draw_lines(canvas, 1 if spare > 3 else 0, podium.lines) + (1 if spare > 1 else 0)
    pitch = min(_WIDEST_STEP, (canvas.width - 2) // max(len(podium.steps), 1))
    names = [wrap_name(step.name, pitch - 1) if spare > 2 else [step.name] for step in podium.steps]
    highest = 2 * min(canvas.height - y - max(map(len, names), default=0), 12)  # in half rows
    lowest = 4 if highest > 9 else 2
    places = sorted({step.place for step in podium.steps})
    left = (canvas.width - pitch * len(podium.steps) + 1) // 2
    for at, (step, name) in enumerate(zip(podium.steps, names, strict=True)):
        halves = highest - round((highest - lowest) * places.index(step.place) / max(len(places) - 1, 2))
        ground = _STEP_GROUNDS.get(step.place, "nameplate")
        area = Region(left + at * pitch, canvas.height - halves // 2, pitch - 1, halves // 2)
        canvas.fill(*area, ground)
        has_edge = halves % 2 and canvas.shaded
        if has_edge:
            canvas.put(area.x, area.y - 1, "▄" * area.width, f"={ground}")
        for line, text in enumerate(name, area.y - has_edge - len(name)):
            ink = "news" if step.place == 1 else "strong" if step.own else ""
            canvas.line(area.x, line, area.width, shorten(text, area.width), ink, "centre")
        words = [step.place_name, step.figure] if area.height > 1 else [f"{step.place_name}  {step.figure}"]
        for line, text in enumerate(words, area.y + (area.height - len(words)) // 2):
            canvas.line(area.x, line, area.width, text, "", "centre")
    if podium.festive:
        _cheer(canvas, cheered)


def empty_rows(empty: EmptyState, width: int) -> Needs:
    rows = _rows_of(_empty_lines(empty), min(width, _WIDEST_WORDS)) + 2
    return Needs(rows, rows + 10, stretches=True)


def draw_empty(canvas: Canvas, empty: EmptyState, button: tuple[str, Click] | None) -> None:
    """Draw three cards face down, what would fill the page, and a button for the first step."""
    canvas.fill(0, 0, canvas.width, canvas.height, "felt")
    needed = empty_rows(empty, canvas.width).least
    size = largest_size((canvas.height - needed - 2) * 2 // 3)
    cards = size.height + 2 if canvas.height >= needed + size.height + 2 else 0
    y = (canvas.height - needed - cards + (0 if button else 2)) // 2
    for place in (-1, 1, 0) if cards else ():
        x = (canvas.width - size.width) // 2 + place * (size.width * 2 // 3)
        draw_back(canvas, Region(x, y + abs(place), *size))
    width = min(canvas.width, _WIDEST_WORDS) - 2
    y += cards
    for line in _empty_lines(empty):
        y = canvas.paragraph(Region((canvas.width - width) // 2, y, width, canvas.height - y), *line, "centre")
    if button:
        draw_button(canvas, (canvas.width - cell_len(button[0]) - 4) // 2, y + 1, *button)


def draw_button(canvas: Canvas, x: int, y: int, label: str, click: Click) -> None:
    end = canvas.put(x, y, f"  {label[:1].upper()}{label[1:]}  ", "cursor")
    canvas.spot(Region(x, y, end - x, 1), click)


def _empty_lines(empty: EmptyState) -> list[Line]:
    return [line for line in (Line(empty.title, "news"), Line(empty.text)) if line.text]


def _rows_of(lines: Sequence[Line], width: int) -> int:
    return sum(len(wrap(line.text, width - 2)) for line in lines)


def _draw_lines(canvas: Canvas, y: int, lines: Sequence[Line]) -> int:
    for line in lines:
        y = canvas.paragraph(Region(1, y, canvas.width - 2, canvas.height - y), *line, align="centre")
    return y


def _cheer(canvas: Canvas, cheered: float) -> None:
    middle = Offset(canvas.width // 2, canvas.height // 2)
    draw_sparks(canvas, middle, min(cheered, 0.999), reach=canvas.width // 2, stay=True)
