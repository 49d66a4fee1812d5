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
    """Draw the round and the two omens, in ever shorter words until they fit."""
    for brevity in range(4):
        progress = scene.progress_brief if brevity else scene.progress
        parts = list(_omen_parts(scene, titles=brevity < 2, joker=brevity < 3))
        x = canvas.width - sum(cell_len(text) for text, _ink in parts) - 1
        if cell_len(progress) + 2 <= x:
            break
    canvas.put(1, 0, shorten(progress, x - 2), "strong")
    cards = {ink_of(omen.face.card): omen.face.card for omen in scene.omens}
    for text, ink in parts:
        x = draw_chip(canvas, x, 0, text, cards[ink]) if ink in cards else canvas.put(x, 0, text, ink)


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
        needed = len(wrap(line.text, width)) if line.text else 0
        if needed and (not shown or rows + needed <= canvas.height):
            shown.append(line)
            rows += needed
    y = max(0, (canvas.height - rows + 1) // 2)
    for text, kind in shown:
        y = canvas.paragraph(Region((canvas.width - width) // 2, y, width, canvas.height - y), text, kind, "centre")


def filter_rows(actions: Sequence[Action]) -> int:
    return (len(actions) + 1) // 2


def draw_filters(canvas: Canvas, actions: Sequence[Action], turn: Callable[[Action, int], object]) -> None:
    for index, action in enumerate(actions):
        x, y = 1 + index % 2 * (canvas.width // 2 - 1), index // 2
        canvas.put(x, y, action.label, "quiet")
        x += 1 + max(cell_len(other.label) for other in actions[index % 2 :: 2])
        chosen = next((option.label for option in action.options if option.value == action.chosen), "")
        chosen = shorten(chosen, (index % 2 + 1) * canvas.width // 2 - x - 4)
        end = canvas.put(canvas.put(x, y, "◄ ", "quiet"), y, chosen, "strong" if index else "news")
        canvas.put(end, y, " ►", "quiet")
        canvas.spot(Region(x, y, 2, 1), partial(turn, action, -1))
        canvas.spot(Region(x + 2, y, end - x, 1), partial(turn, action, 1))
