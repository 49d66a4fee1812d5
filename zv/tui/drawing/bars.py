"""Strips across a screen: its title, the round with its two omens, the prompt, and a list's filters."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.display import Action
from zv.controller.display.scene import Scene
from zv.controller.text.lines import Line
from zv.tui.canvas import Canvas, shorten, wrap
from zv.tui.drawing.cards import draw_chip, ink_of
from zv.tui.keys import cap_of
from zv.words.cards import BLESSING


def draw_title(canvas: Canvas, title: str, whereabouts: str) -> None:
    """Draw the title on the left, and a tournament's game and table on the right."""
    canvas.fill(0, 0, canvas.width, 1, "bar")
    if whereabouts:
        start = max(1, canvas.width - cell_len(whereabouts) - 1)
        canvas.put(start, 0, whereabouts, "strong")
        canvas.put(1, 0, shorten(title, start - 3) if start > 4 else "", "news")
    else:
        canvas.line(1, 0, canvas.width - 2, title, "news")


def draw_whereabouts(canvas: Canvas, whereabouts: str) -> None:
    canvas.line(1, 0, canvas.width - 2, whereabouts, "news")


def draw_round_bar(canvas: Canvas, scene: Scene) -> None:
    draw_omens(canvas, scene, scene.progress, scene.progress_brief)


def draw_omens(canvas: Canvas, scene: Scene, words: str = "", brief: str = "") -> None:
    """Draw some words and the two omens on the first line, ever shorter until they fit."""
    for brevity in range(4):
        text = (brief or words) if brevity else words
        parts = list(_omen_parts(scene, titles=brevity < 2, joker=brevity < 3))
        x = canvas.width - sum(cell_len(part) for part, _ink in parts) - 1
        if cell_len(text) + 2 <= x:
            break
    canvas.put(1, 0, shorten(text, x - 2), "strong")
    cards = {ink_of(omen.face.card): omen.face.card for omen in scene.omens}
    for part, ink in parts:
        x = draw_chip(canvas, x, 0, part, cards[ink]) if ink in cards else canvas.put(x, 0, part, ink)


def _omen_parts(scene: Scene, *, titles: bool, joker: bool) -> Iterator[tuple[str, str]]:
    for omen in scene.omens:
        heading = f"{omen.mark} {omen.title} " if titles else f"{omen.mark} "
        yield (heading, "blessing") if omen.mark == BLESSING else (f"  {heading}", "curse")
        yield (f" {omen.reach} ", ink_of(omen.face.card)) if omen.value else (omen.reach, "")
        also = f" {omen.also}" if joker and omen.also else ""
        yield f"{also} = {omen.value}" if omen.value else also, ""


def draw_prompt(canvas: Canvas, lines: Sequence[Line]) -> None:
    """Draw as many lines as fit, from the first."""
    width = min(canvas.width - 2, 110)
    shown: list[Line] = []
    rows = 0
    for line in lines:
        if line.kind == "advice":
            line = Line(_first_sentences(line.text, width, canvas.height - rows), line.kind)
        needed = len(wrap(line.text, width)) if line.text else 0
        if needed and (not shown or rows + needed <= canvas.height):
            shown.append(line)
            rows += needed
    y = max(0, (canvas.height - rows + 1) // 2)
    for text, kind in shown:
        y = canvas.paragraph(Region((canvas.width - width) // 2, y, width, canvas.height - y), text, kind, "centre")


def _first_sentences(text: str, width: int, rows: int) -> str:
    while len(wrap(text, width)) > rows and ". " in text:
        text = text.rpartition(". ")[0] + "."
    return text


def filter_rows(actions: Sequence[Action], width: int) -> int:
    return max((place.bottom for place in _filter_places(actions, width)), default=0)


def draw_filters(canvas: Canvas, actions: Sequence[Action], turn: Callable[[Action, int], object]) -> None:
    for action, place in zip(actions, _filter_places(actions, canvas.width), strict=True):
        x = canvas.put(place.x, place.y, f"{cap_of(action)} ", "news")
        x = canvas.put(x, place.y, f"{action.label}: ", "quiet")
        canvas.put(x, place.y, action.chosen_label, "strong")
        canvas.spot(place, partial(turn, action, 1))


def _filter_places(actions: Sequence[Action], width: int) -> Iterator[Region]:
    x, y = 2, 0
    for action in actions:
        length = cell_len(f"{cap_of(action)} {action.label}: {action.chosen_label}")
        if x > 2 and x + length > width - 1:
            x, y = 2, y + 1
        yield Region(x, y, length, 1)
        x += length + 3
