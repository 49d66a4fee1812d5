"""The round, and its two open cards: in the bar that is always in sight, and drawn large where there is room."""

from collections.abc import Iterator

from rich.cells import cell_len
from textual.geometry import Region

from zv.game.cards import Card
from zv.game.rules import MOST_ROUNDS
from zv.game.view import View
from zv.tui import narration
from zv.tui.canvas import Canvas
from zv.tui.look import BLESSING, CURSE
from zv.tui.scene import Scene
from zv.tui.widgets.cards import card_label, draw_card, draw_chip, largest_size, mark_of
from zv.words.cards import SIGNS
from zv.words.language import _


def draw_round_bar(canvas: Canvas, scene: Scene, banner: str) -> None:
    """A banner takes the place of the round."""
    view = scene.view
    for brevity in range(3):
        progress = f" {banner} " if banner else _progress(scene, brief=brevity > 0)
        parts = list(_omen_parts(view, brief=brevity > 1))
        width = sum(
            cell_len(card_label(part)) + 2 if isinstance(part, Card) else cell_len(part) for part, _ink in parts
        )
        if cell_len(progress) + width + 4 <= canvas.width:
            break
    canvas.put(1, 0, progress, "alarm" if banner else "strong")
    x = canvas.width - width - 1
    for part, ink in parts:
        x = draw_chip(canvas, x, 0, part) if isinstance(part, Card) else canvas.put(x, 0, part, ink)


def draw_open_cards(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    if view.omens is None:
        return
    size, half = largest_size(canvas.height - 6), canvas.width // 2
    blessing, curse = view.omens.blessing, view.omens.curse
    for x, card, title, ink, value in (
        (0, blessing, _("Blessing"), "blessing", view.rules.blessing_points),
        (half, curse, _("Curse"), "curse", view.rules.curse_points),
    ):
        canvas.line(x, 1, half, title, ink, "centre")
        draw_card(canvas, Region(x + (half - size.width) // 2, 2, *size), card, mark_of(card, view))
        which = (
            _("any {suit}").format(suit=SIGNS[card.suit])
            if view.rules.omens == "suits" and card.suit
            else _("this card")
        )
        if ink == "blessing" and mark_of(card, view) != BLESSING:
            canvas.line(x, size.height + 2, half, _("none"), "soft", "centre")
        else:
            canvas.line(x, size.height + 2, half, f"{which}: {value}", "", "centre")
    canvas.line(0, size.height + 4, canvas.width, narration.bid_sum(view), "soft", "centre")


def _progress(scene: Scene, *, brief: bool) -> str:
    view = scene.view
    numbers = {"round": view.round, "rounds": view.final_round, "target": view.rules.target, "tricks": view.cards}
    numbers["trick"] = min(view.cards, len(view.tricks) + (scene.taken is None))
    if view.rules.target and view.final_round == MOST_ROUNDS:
        text = _("Round {round}, to {target}")
    elif brief:
        text = _("Round {round}/{rounds}")
    else:
        text = _("Last round") if view.round == view.final_round > 1 else _("Round {round} of {rounds}")
    if view.phase == "playing" or view.tricks:
        text += " · " + (_("trick {trick}/{tricks}") if brief else _("trick {trick} of {tricks}"))
    return text.format(**numbers)


def _omen_parts(view: View, *, brief: bool) -> Iterator[tuple[str, str]]:
    if view.omens is None:
        return
    rules = view.rules
    blessed = mark_of(view.omens.blessing, view) == BLESSING
    yield f"{BLESSING} " if brief else f"{BLESSING} {_('Blessing')} ", "blessing"
    yield view.omens.blessing, ""
    yield f" = {rules.blessing_points}   " if blessed else f" {_('none')}   ", ""
    yield f"{CURSE} " if brief else f"{CURSE} {_('Curse')} ", "curse"
    yield view.omens.curse, ""
    yield ("" if rules.joker == "none" or brief else " " + _("or joker")) + f" = {rules.curse_points}", ""
