"""Trying the mistakes of a reviewed game again, one of them or all in a row."""

import asyncio
from collections.abc import Callable
from functools import partial

from zv.bots.coach.advice import Decision
from zv.controller.core.dialogs import WaitingPage, show_notice
from zv.controller.core.user import User
from zv.controller.display.display import Action
from zv.controller.learn.puzzle import Attempt, PuzzlePage, numbered, try_puzzle
from zv.controller.learn.review_job import ReviewJob
from zv.game.position import Position
from zv.words.language import _


def mistakes_actions(user: User, job: ReviewJob) -> list[Action]:
    """The action that goes through a game's mistakes, once the coach has found one."""
    run, label = partial(_go_through, user, job), _("learn from your mistakes")
    action = Action("learn_mistakes", label, run, "tool", keys="m", icon="retry", brief=_("mistakes"))
    return [action] if _to_learn_from(job) else []


async def try_again(user: User, job: ReviewJob, decision: Decision, title: Callable[[], str] | None = None) -> Attempt:
    mistake = None if decision.verdict.right else decision.verdict
    page = PuzzlePage(user, Position(job.record, decision.step), title, mistake=mistake, own=job.own)
    attempt = await try_puzzle(user, page)
    if attempt.knows_answer:
        job.answered.add(decision.step)
    return attempt


def found_at_once(attempts: list[Attempt]) -> str:
    found = sum(attempt.right is True for attempt in attempts)
    return _("Right at the first try: {found} of {count}.").format(found=found, count=len(attempts))


def _to_learn_from(job: ReviewJob) -> list[Decision]:
    """The clear mistakes, the costliest first. A game without any may still have inaccuracies."""
    if job.review is None:
        return []
    return job.review.mistakes or (job.review.lessons if job.review.complete else [])


async def _go_through(user: User, job: ReviewJob) -> None:
    """The coach may still be at work, so the count can grow on the way."""
    attempts: dict[int, Attempt] = {}

    def title() -> str:
        return numbered(_("Mistake"), len(attempts) + 1, len(_to_learn_from(job)))

    while True:
        if decision := next((one for one in _to_learn_from(job) if one.step not in attempts), None):
            attempts[decision.step] = await try_again(user, job, decision, title)
            if attempts[decision.step].went_back:
                return
        elif job.task.done():
            break
        elif not await user.pages.open_during(WaitingPage(user, _("The coach is thinking…")), asyncio.wait([job.task])):
            return
    await show_notice(user, _("Learn from your mistakes"), found_at_once(list(attempts.values())))
