"""The coach's findings in sentences, and asking it for a hint."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from zv.bots.coach.advice import Advice, MoveEvaluation, Verdict
from zv.bots.coach.reasons import sentence
from zv.controller.core.page import Page
from zv.controller.display.display import Action
from zv.controller.text.lines import Line
from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.game.view import View
from zv.words.cards import card_name
from zv.words.language import _, with_own_decimals

_MOST_CHARACTERS = 150
"""A hint must fit on two lines of a small terminal."""


def move_name(answer: int | str) -> str:
    return card_name(answer) if isinstance(answer, Card) else _("bid {bid}").format(bid=answer)


def hint(option: MoveEvaluation, advice: Advice, names: Sequence[str]) -> str:
    """What the coach thinks of one move."""
    best = advice.option(advice.best)
    assert best is not None
    if option is best and isinstance(best.answer, int):
        text = _("Hint: bid {bid}, {chance:.0%} to make your bid.")
    elif option is best:
        text = _("Hint: {move}, {chance:.0%} to make your bid.")
    elif option.equal:
        text = _("{move} is as good: {chance:.0%} to make your bid.")
    else:
        text = _("{move} is {cost:.1f} points worse: {chance:.0%} to make your bid.")
    chance, cost = min(option.exact, 0.99), best.margin - option.margin
    text = text.format(move=move_name(option.answer), bid=option.answer, chance=chance, cost=cost)
    more = [sentence(reason, names) for reason in option.reasons]
    if option is best and any(other.exact > best.exact + 0.05 for other in advice.options):
        more.insert(1, _("Another move is safer, but this one gains most on your rivals."))
    return _fitted(text, more or [_("Expected score: {score:.1f}.").format(score=option.score)])


def lesson(verdict: Verdict, names: Sequence[str]) -> str:
    """What the coach thinks of a move that was made."""
    made, better = verdict.made, verdict.better
    figures = {"made": move_name(made.answer), "better": move_name(better.answer), "cost": verdict.cost}
    if verdict.right:
        text = _("{made} was right.") if made.answer == better.answer else _("{made} was as good as {better}.")
        return _fitted(text.format(**figures), [sentence(reason, names) for reason in made.reasons])
    chances = _("Chance of making your bid: {better:.0%} instead of {made:.0%}.")
    more = [sentence(reason, names) for reason in (*better.reasons[:1], *made.reasons[:1], *better.reasons[1:])]
    more.append(chances.format(better=better.exact, made=made.exact))
    return _fitted(_("{better} was {cost:.1f} points better than {made}.").format(**figures), more, most=220)


def _fitted(text: str, more: Sequence[str], most: int = _MOST_CHARACTERS) -> str:
    """The text, followed by those of the `more` sentences that still fit."""
    text = with_own_decimals(text[0].upper() + text[1:])
    for one in dict.fromkeys(more):
        if len(text) + len(one) < most:
            text += " " + with_own_decimals(one)
    return text


def review_action(run: Callable[[], object]) -> Action:
    return Action("review", _("review"), run, "tool", keys="r", icon="review")


class Hints:
    """Asks the coach in the background, so that no key waits for it, and keeps the advice for the latest view."""

    def __init__(self, page: Page[Any]) -> None:
        self._page = page
        self._view: View | None = None
        self._advice: Advice | None = None
        self._asking: asyncio.Task[None] | None = None

    def advice(self, view: View) -> Advice | None:
        return self._advice if view == self._view else None

    def thinking(self, view: View) -> list[Line]:
        return [Line(_("The coach is thinking…"), "good")] if view == self._view and not self._advice else []

    def action(self, view: View) -> Action:
        return Action("hint", _("hint"), lambda: self._ask(view), "tool", keys="h", icon="hint", rank=-1)

    def _ask(self, view: View) -> None:
        if view != self._view:
            self.stop()
            self._view, self._advice = view, None
            self._asking = asyncio.create_task(self._think(view))

    def stop(self) -> None:
        if self._asking:
            self._asking.cancel()

    async def _think(self, view: View) -> None:
        try:
            self._advice = await self._page.user.thinker.get().advise(view)
        except Refusal as refusal:
            self._view = None
            self._page.refuse(refusal)
        self._page.user.pages.changed()
