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
"""The proposed answers are plain defaults that every table allows, never a bot's advice."""
_LIKELY_NUMBERS = 6
_BID_OF_A_SHARE = 0.75
"""A sound bid is lower than a fair share of the points, since a trick is easier to duck than to take."""


def with_question(
    display: Display, ask: Ask, view: View, answer: Callable[[int | str], object], advice: Advice | None = None
) -> Display:
    """Add the action that answers an ask. The ask's options are trusted."""
    assert display.scene is not None
    in_hand = [face.card for face in display.scene.hand if face.card in ask.options]
    prompt = list(display.prompt)
    if ask.kind == "play" and len(in_hand) == len(ask.options):
        verb, question = _("play"), ""
        options = [Option(card, _("Play {card}").format(card=card_name(Card(card)))) for card in in_hand]
        if display.where == "game":  # the line about a trick that still lies there stays first
            prompt.insert(1 if display.scene.taken else 0, Line(narration.what_to_play(view), "news"))
    else:
        verb, question, label, note = _wording(ask.kind)
        note = note if display.where == "game" else ""
        bonus = view.rules.exact_bonus
        options = [Option(one, label.format(value=one), note.format(bid=one, bonus=bonus)) for one in ask.options]
    chosen = PROPOSED[ask.kind] if PROPOSED.get(ask.kind) in ask.options else options[0].value
    if advice and advice.best in ask.options:
        names = [seat.name for seat in display.scene.seats]
        options = [_advised(option, advice, names) for option in options]
        chosen = advice.best
    if ask.kind in PROPOSED and question:
        likely = _likely(ask, view, advice)
        options = [replace(option, likely=option.value in likely) for option in options]
    action = Action("answer", verb, answer, "part", "answer", options=tuple(options), chosen=chosen, guarded=True)
    display = replace(display, actions=(action, *display.actions), moment=f"{display.moment}?{ask.id}")
    return replace(display, question=question, prompt=tuple(prompt), advised=advice is not None)


def _likely(ask: Ask, view: View, advice: Advice | None) -> Sequence[int | str]:
    """The few numbers around a fair share of the points. Nothing of the hand goes into that, so it is no hint."""
    rules = view.rules
    cursed, blessed = (0.37, 0.27) if rules.omens == "suits" else (1.5 / max(view.cards, 2), 0.7 / max(view.cards, 1))
    trick = cursed * rules.curse_points + blessed * rules.blessing_points + 1 - cursed - blessed
    share = view.cards * trick / view.players
    middle = _BID_OF_A_SHARE * share if ask.kind == "bid" else PROPOSED["cards"] - 0.5
    if advice and isinstance(advice.best, int):
        middle = advice.best
    numbers = [one for one in ask.options if isinstance(one, int)]
    return sorted(numbers, key=lambda number: abs(number - middle))[:_LIKELY_NUMBERS]


def _wording(kind: str) -> tuple[str, str, str, str]:
    """The verb, the question, and an option's label and note. A kind that only a later zv knows is a plain choice."""
    if kind == "bid":
        note = _("Points that you take always count. Take exactly {bid}, and you get {bonus} more.")
        return pgettext("verb", "bid"), _("How many points will you take? Points, not tricks."), _("Bid {value}"), note
    if kind == "cards":
        note = _("With more cards there is more to play for, and a round takes longer.")
        return _("deal"), _("You deal. How many cards does everyone get?"), _("Deal {value} each"), note
    return _("OK"), _("This table asks for a choice: {kind}.").format(kind=kind), "{value}", ""


def _advised(option: Option, advice: Advice, names: Sequence[str]) -> Option:
    if (verdict := advice.verdict(option.value)) is None:
        return option
    return replace(option, note=coaching.hint(verdict, names), chance=verdict.chance if advice.plays_for_bid else None)
