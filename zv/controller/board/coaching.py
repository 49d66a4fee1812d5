"""The coach's findings in sentences, and asking it for a hint."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from zv.bots.coach.advice import Advice, Fault, Verdict
from zv.bots.coach.reasons import Reason, counted_cards, move_name, sentence
from zv.controller.core.page import Page
from zv.controller.display.display import Action
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.game.view import View
from zv.words.language import N_, _, percent, with_own_decimals

HINT_CHARACTERS = 215
"""A hint must fit on three lines of a small terminal."""
_LESSON_CHARACTERS = 270
"""A review's panel has more room than a table."""

FAULTS: dict[Fault, tuple[str, str]] = {
    "bid_high": (
        N_("Bidding too high"),
        N_("Count only on cards that will bring points. Any rival who cannot follow suit may curse your trick."),
    ),
    "bid_low": (
        N_("Bidding too low"),
        N_("A high card with no low ones beside it takes a trick, whether you want it or not. Count it in."),
    ),
    "too_many": (
        N_("Risking too many points"),
        N_("Get rid of high cards when they cannot take the trick, and keep low ones to duck with."),
    ),
    "too_few": (
        N_("Missing points that your bid needs"),
        N_("Take the points that you need while everyone can still follow suit, before a curse spoils them."),
    ),
    "points": (
        N_("Letting points go"),
        N_("Every point that you take counts, also once your bid is lost."),
    ),
    "penalty": (
        N_("Risking a cursed trick"),
        N_("Where a curse costs points, shed your high curse cards, and duck if a rival may throw one in."),
    ),
    "rivals": (
        N_("Helping a rival"),
        N_("Look at what the others need. Curse a trick that they want, and leave them one that they do not."),
    ),
}
"""The name of each kind of mistake, and what to do about it."""


def judgement(verdict: Verdict) -> str:
    """The verdict in one sentence. It is the same in a hint, a review and a puzzle."""
    if verdict.move == verdict.best:
        words = _("{move} is the best bid.") if isinstance(verdict.move, int) else _("{move} is the best card.")
    elif verdict.grade == "best":
        words = _("{move} is as good as {best}.")
    elif not verdict.right:
        words = _("{best} is {cost} points better than {move}.")
    else:
        words = _("{move} is nearly as good as {best}.") if verdict.cost else _("{move} is a good move.")
    return _worded(words, verdict)


def hint(verdict: Verdict, names: Sequence[str], most: int = HINT_CHARACTERS) -> str:
    """What the coach thinks of a move that can be made."""
    if verdict.move != verdict.best:
        return _with_reasons(judgement(verdict), verdict, names, most)
    first, *others = verdict.reasons
    if first.kind not in ("counts_on", "counts_on_nothing"):
        return _with_reasons(_worded(_("Hint: {move}."), verdict), verdict, names, most)
    words = _("Hint: bid {bid} ({chance} chance), and count on {count}.")
    if not first.count:
        words = _("Hint: bid {bid} ({chance} chance), and lose every trick that counts.")
    opening = words.format(bid=verdict.move, chance=percent(first.chance), count=counted_cards(first))
    return _with_reasons(opening, replace(verdict, reasons=tuple(others)), names, most)


def lesson(verdict: Verdict, names: Sequence[str], most: int = _LESSON_CHARACTERS) -> str:
    """What the coach thinks of a move that was made."""
    return _with_reasons(judgement(verdict), verdict, names, most)


def clue(verdict: Verdict) -> str:
    """Tell what is wrong with a move, without giving away a better one."""
    assert verdict.fault is not None
    fault = _(FAULTS[verdict.fault][0])
    words = _("{move} gives away {cost} points: {fault}.")
    return _worded(words, verdict, fault=fault[0].lower() + fault[1:])


def _worded(words: str, verdict: Verdict, **more: str) -> str:
    cost = with_own_decimals(f"{verdict.cost:.1f}")
    text = words.format(move=move_name(verdict.move), best=move_name(verdict.best), cost=cost, **more)
    return text[0].upper() + text[1:]


def _with_reasons(opening: str, verdict: Verdict, names: Sequence[str], most: int) -> str:
    for reasons in _ever_shorter(verdict.reasons):
        if len(text := " ".join([opening, *(sentence(reason, names) for reason in reasons)])) <= most:
            break
    return text


def _ever_shorter(reasons: Sequence[Reason]) -> Iterator[list[Reason]]:
    """Leave out what can be spared, then the causes, and then the last reasons. A comparison of figures goes last."""
    left = list(reasons)
    yield left
    for spare in [reason for reason in reversed(left) if reason.spare]:
        yield (left := [reason for reason in left if reason != spare])
    yield (left := [reason if reason.other_figure is None else replace(reason, cause="") for reason in left])
    for last in sorted(left, key=lambda reason: reason.other_figure is None)[::-1]:
        yield (left := [reason for reason in left if reason != last])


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
