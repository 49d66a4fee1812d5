"""The coach goes through a whole game: every decision graded, and luck told from skill."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing

from zv.bots.coach.advice import Decision, Review, grade_name
from zv.controller.board import coaching
from zv.controller.core.user import Page, User
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Column, Display, Fact, FactList, Grid, Option, Row, cells
from zv.controller.text.lines import Line, LineKind
from zv.game.position import position_at
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.words.language import _, with_own_decimals
from zv.words.refusals import explain


class ReviewJob:
    """It goes on while the player looks at its first lessons. Their own clear mistakes become puzzles."""

    def __init__(self, user: User, record: Record, seat: int, *, own: bool) -> None:
        self.review: Review | None = None
        self.trouble: Refusal | None = None
        self.task = asyncio.create_task(self._go(user, record, seat, own))

    async def _go(self, user: User, record: Record, seat: int, own: bool) -> None:
        from zv.store.profile.training import Training

        training, kept = Training(user.folder, user.remote), set[int]()
        try:
            async with aclosing(user.thinker.reviewing(record, seat)) as reviews:
                async for review in reviews:
                    for decision in review.lessons:
                        if own and decision.verdict.clear and decision.step not in kept:
                            kept.add(decision.step)
                            await asyncio.to_thread(training.add, position_at(record, decision.step))
                    if review.complete and own and not user.remote:
                        await asyncio.to_thread(_keep_accuracy, user, record, seat, review)
                    self.review = review
                    user.changed()
        except Refusal as refusal:
            self.trouble = refusal
            user.changed()


def _keep_accuracy(user: User, record: Record, seat: int, review: Review) -> None:
    from zv.store.games.history import History

    with History(user.folder) as history:
        history.keep_accuracy(record, seat, review.bid_accuracy, review.card_accuracy)


class ReviewPage(Page[Decision]):
    """Closes with the decision that the player wants to see."""

    def __init__(self, user: User, reviewing: ReviewJob, names: Sequence[str], seat: int) -> None:
        super().__init__(user)
        self.reviewing, self.names, self.seat = reviewing, names, seat

    def show(self) -> Display:
        review = self.reviewing.review
        lessons = list(review.lessons) if review else []
        decisions = [*lessons, *(one for one in (review.decisions if review else ()) if one.verdict.right)]
        by_step = {str(decision.step): decision for decision in decisions}
        see = Action(
            "see",
            _("see it"),
            lambda step: self.close(by_step[step]),
            "part",
            options=tuple(Option(step, "") for step in by_step),
        )
        words = (_("when"), _("move"), _("grade"), _("better"))
        columns = (*(Column(title, numeric=False) for title in words), Column(_("cost")))
        return Display(
            where="page",
            title=f"{_('Review')} · {self.names[self.seat]}",
            body=(FactList(tuple(self._facts(review))), Grid(columns, tuple(map(self._row, decisions)), action="see")),
            actions=(see,) if decisions else (),
        )

    def _facts(self, review: Review | None) -> list[Fact]:
        if trouble := self.reviewing.trouble:
            return [Fact(_("Review"), explain(trouble), "warning")]
        shares = (review.bid_accuracy, review.card_accuracy) if review else (None, None)
        bids, cards = ("–" if share is None else f"{share:.0%}" for share in shares)
        facts = [Fact(_("Accuracy"), _("bids {bids}, cards {cards}").format(bids=bids, cards=cards), "strong")]
        if review is None or not review.complete:
            done = review.done / max(review.total, 1) if review else 0
            return [
                *facts,
                Fact(_("Progress"), _("The coach has gone through {share:.0%}.").format(share=done), "quiet"),
                Fact("", ""),
            ]
        expert = with_own_decimals(f"{sum(one.expert for one in review.rounds):.1f}")
        luck = _("{luck}: with your cards the expert scores {expert}.")
        skill = _("{skill}: you scored {scored}.")
        return [
            *facts,
            Fact(_("Luck"), luck.format(luck=score_grids.signed(review.luck), expert=expert)),
            Fact(
                _("Skill"),
                skill.format(skill=score_grids.signed(review.skill), scored=sum(one.scored for one in review.rounds)),
            ),
        ]

    def _row(self, decision: Decision) -> Row:
        verdict = decision.verdict
        when = _("round {round}, trick {trick}") if decision.trick else _("round {round}")
        kind: LineKind = "good" if verdict.right else "warning" if verdict.clear else "news"
        better = (
            ("", "")
            if verdict.right
            else (coaching.move_name(verdict.better.answer), with_own_decimals(f"{verdict.cost:.1f}"))
        )
        line = cells(
            when.format(round=decision.round, trick=decision.trick),
            coaching.move_name(verdict.made.answer),
            Line(grade_name(verdict.grade), kind),
            *better,
        )
        return Row(line, str(decision.step), note=coaching.lesson(verdict, self.names))
