"""A table with its open question, as the live game, a lesson and a puzzle all show it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from zv.bots.coach.advice import Advice
from zv.controller.board import coaching
from zv.controller.display.display import Action, Display, Option
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.cards import Card
from zv.game.view import Ask, View
from zv.words.cards import card_name
from zv.words.language import _, pgettext

PROPOSED = {"cards": 8, "bid": 0}
"""Plain defaults that every table allows, never a bot's advice."""


def with_question(
    display: Display, ask: Ask, view: View, answer: Callable[[int | str], object], advice: Advice | None = None
) -> Display:
    """The ask's options are trusted. A kind of ask that only a later zv knows is a choice among them."""
    assert display.scene is not None
    in_hand = [face.card for face in display.scene.hand if face.card in ask.options]
    prompt, note = display.prompt, ""
    if ask.kind == "play" and len(in_hand) == len(ask.options):
        verb, question = _("play"), ""
        options = [Option(card, _("Play {card}").format(card=card_name(Card(card)))) for card in in_hand]
        if display.where == "game":
            prompt = (
                *prompt[: display.scene.taken],
                Line(narration.what_to_play(view), "news"),
                *prompt[display.scene.taken :],
            )
    else:
        verb, question, label = _("OK"), _("This table asks for a choice: {kind}.").format(kind=ask.kind), "{value}"
        if ask.kind == "bid":
            verb, label = pgettext("verb", "bid"), _("Bid {value}")
            question = _("How many points will you take? Points, not tricks.")
            note = _("Points that you take always count. Take exactly {bid}, and you get {bonus} more.")
        elif ask.kind == "cards":
            verb, label = _("deal"), _("Deal {value} each")
            question = _("You deal. How many cards does everyone get?")
            note = _("With more cards there is more to play for, and a round takes longer.")
        note = note if display.where == "game" else ""
        bonus = view.rules.exact_bonus
        options = [Option(one, label.format(value=one), note.format(bid=one, bonus=bonus)) for one in ask.options]
    chosen = PROPOSED[ask.kind] if PROPOSED.get(ask.kind) in ask.options else options[0].value
    if advice and advice.best in ask.options:
        names = [seat.name for seat in display.scene.seats]
        options, chosen = [_advised(option, advice, names) for option in options], advice.best
    action = Action("answer", verb, answer, "part", options=tuple(options), chosen=chosen, guarded=True)
    return replace(
        display,
        actions=(action, *display.actions),
        question=question,
        prompt=prompt,
        advised=advice is not None,
        moment=f"{display.moment}?{ask.id}",
    )


def _advised(option: Option, advice: Advice, names: Sequence[str]) -> Option:
    judged = next((one for one in advice.options if one.answer == option.value), None)
    return replace(option, note=coaching.hint(judged, advice, names), chance=judged.exact) if judged else option
