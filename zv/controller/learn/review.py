"""The coach goes through a whole game: every decision graded, and luck told from skill."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import aclosing

from zv.bots.coach.advice import Decision, Review, grade_name
from zv.controller.board import coaching
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Column, Display, Fact, FactList, Grid, Row, cells, row_actions
from zv.controller.display.score_grids import signed
from zv.controller.text.lines import Line, LineKind
from zv.game.position import position_at
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.words.language import _, with_own_decimals
from zv.words.refusals import explain


class ReviewJob:
    """A review that runs on while the player looks at its first lessons. Their own clear mistakes become puzzles."""

    def __init__(self, user: User, record: Record, seat: int, *, own: bool) -> None:
        self.review: Review | None = None
        self.trouble: Refusal | None = None
        self.task = asyncio.create_task(self._go(user, record, seat, own))

    async def _go(self, user: User, record: Record, seat: int, own: bool) -> None:
        from zv.store.profile.training import Training

        training = Training(user.folder, user.storage_key)
        kept: set[int] = set()
        try:
            async with aclosing(user.thinker.get().reviewing(record, seat)) as reviews:
                async for review in reviews:
                    for decision in review.lessons:
                        if own and decision.verdict.is_mistake and decision.step not in kept:
                            kept.add(decision.step)
                            await user.files.run(training.add, position_at(record, decision.step))
                    if review.complete and own and not user.remote:
                        await asyncio.to_thread(_keep_accuracy, user, record, seat, review)
                    self.review = review
                    user.pages.changed()
        except Refusal as refusal:
            self.trouble = refusal
            user.pages.changed()


def _keep_accuracy(user: User, record: Record, seat: int, review: Review) -> None:
    from zv.store.games.history import History

    with History(user.folder) as history:
        history.keep_accuracy(record, seat, review.bid_accuracy, review.card_accuracy)


class ReviewPage(Page[Decision]):
    """Closes with the decision that the player wants to see."""

    def __init__(self, user: User, job: ReviewJob, names: Sequence[str], seat: int, start_at: Decision | None) -> None:
        super().__init__(user)
        self.job = job
        self.names = names
        self.seat = seat
        self._proposed = str(start_at.step) if start_at else ""

    def show(self) -> Display:
        review = self.job.review
        decisions = [*review.lessons, *(one for one in review.decisions if one.verdict.right)] if review else []
        by_step = {str(decision.step): decision for decision in decisions}
        see = row_actions("see", _("see it"), lambda step: self.close(by_step[step]), by_step)
        words = (_("when"), _("move"), _("grade"), _("better"))
        columns = (*(Column(title, numeric=False) for title in words), Column(_("cost")))
        body = FactList(tuple(self._facts(review))), Grid(columns, tuple(map(self._row, decisions)), action="see")
        title = f"{_('Review')} · {self.names[self.seat]}"
        return Display(where="page", title=title, body=body, actions=see, proposed=self._proposed)

    def _facts(self, review: Review | None) -> Iterator[Fact]:
        if self.job.trouble:
            yield Fact(_("Review"), explain(self.job.trouble), "warning")
            return
        shares = (review.bid_accuracy, review.card_accuracy) if review else (None, None)
        bids, cards = ("–" if share is None else f"{share:.0%}" for share in shares)
        yield Fact(_("Accuracy"), _("bids {bids}, cards {cards}").format(bids=bids, cards=cards), "strong")
        if review is None or not review.complete:
            done = review.done / max(review.total, 1) if review else 0
            yield Fact(_("Progress"), _("The coach has gone through {share:.0%}.").format(share=done), "quiet")
            yield Fact("", "")  # so that the rows below stay where they are once the review is complete
            return
        luck, skill = signed(review.luck), signed(review.skill)
        expert = with_own_decimals(f"{sum(one.expert for one in review.rounds):.1f}")
        scored = sum(one.scored for one in review.rounds)
        yield Fact(_("Luck"), _("{luck}: with your cards the expert scores {expert}.").format(luck=luck, expert=expert))
        yield Fact(_("Skill"), _("{skill}: you scored {scored}.").format(skill=skill, scored=scored))

    def _row(self, decision: Decision) -> Row:
        verdict = decision.verdict
        when = _("round {round}, trick {trick}") if decision.trick else _("round {round}")
        kind: LineKind = "good" if verdict.right else "warning" if verdict.is_mistake else "news"
        when = when.format(round=decision.round, trick=decision.trick)
        better = "" if verdict.right else coaching.move_name(verdict.better.answer)
        cost = "" if verdict.right else with_own_decimals(f"{verdict.cost:.1f}")
        line = cells(when, coaching.move_name(verdict.made.answer), Line(grade_name(verdict.grade), kind), better, cost)
        return Row(line, str(decision.step), note=coaching.lesson(verdict, self.names))
