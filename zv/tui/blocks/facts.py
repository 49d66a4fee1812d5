"""Text, and labels with their values."""

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import FactList, Text
from zv.tui.blocks.room import Needs
from zv.tui.canvas import Canvas, wrap

_WIDEST_TEXT = 100


def text_rows(text: Text, width: int) -> int:
    return sum(len(wrap(line.text, min(width, _WIDEST_TEXT))) for line in text.lines)


def draw_text(canvas: Canvas, text: Text) -> None:
    y = 0
    for line in text.lines:
        y = canvas.paragraph(Region(0, y, min(canvas.width, _WIDEST_TEXT), canvas.height - y), *line)


def facts_columns(facts: FactList) -> Needs:
    best = _label_width(facts) + max((cell_len(fact.text) for fact in facts.facts), default=0)
    return Needs(min(best, max(24, _label_width(facts))), best)


def facts_rows(facts: FactList, width: int) -> Needs:
    rows = sum(line + len(text) for _x, line, text in _values(facts, width))
    return Needs(rows, rows)


def draw_facts(canvas: Canvas, facts: FactList) -> None:
    y = 0
    for fact, (x, line, texts) in zip(facts.facts, _values(facts, canvas.width), strict=True):
        canvas.line(0, y, canvas.width, fact.label, "quiet")
        for text in texts:
            canvas.line(x, y + line, canvas.width - x, text, fact.kind)
            y += 1
        y += line


def _label_width(facts: FactList) -> int:
    return 2 + max((cell_len(fact.label) for fact in facts.facts), default=0)


def _values(facts: FactList, width: int) -> list[tuple[int, int, list[str]]]:
    """Each value's column, first line and text. It goes below a label that leaves it no room."""
    column = _label_width(facts)
    places = []
    for fact in facts.facts:
        room = width - column
        is_beside = cell_len(fact.text) <= room or (room >= 16 and max(map(cell_len, fact.text.split())) <= room)
        x, line = (column, 0) if is_beside else (2, 1)
        places.append((x, line, wrap(fact.text, width - x)))
    return places
