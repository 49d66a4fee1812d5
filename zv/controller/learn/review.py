"""The coach goes through a whole game: every decision graded, and luck told from skill."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import aclosing
from math import ceil

from zv.bots.coach.advice import LEAST_COST, Decision, Review, Verdict, grade_name
from zv.controller.board import coaching
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import CostBar, CostGraph, EmptyState, MarkedMove, ReviewedPosition
from zv.controller.display.scene import face_of, scene_of
from zv.controller.display.score_grids import signed
from zv.controller.text import narration
from zv.controller.text.lines import Line, LineKind
from zv.game.cards import Card
from zv.game.position import position_at
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.game.view import View
from zv.net.messages import SeatInfo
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

    def __init__(
        self,
        user: User,
        job: ReviewJob,
        names: Sequence[str],
        seat: int,
        view_before: Callable[[Decision, int], View],
        start_at: Decision | None,
    ) -> None:
        super().__init__(user)
        self.job = job
        self.names = names
        self.seat = seat
        self._view_before = view_before
        self._proposed = str(start_at.step) if start_at else ""

    def show(self) -> d.Display:
        review = self.job.review
        title = f"{_('Review')} · {self.names[self.seat]}"
        if not review or not review.decisions:
            words = (
                explain(self.job.trouble) if self.job.trouble else _("Each bid and card is weighed against the others.")
            )
            nothing = EmptyState(_("Review") if self.job.trouble else _("The coach is thinking…"), words)
            return d.Display(where="page", title=title, body=(nothing,))
        decisions = [*review.lessons, *(one for one in review.decisions if one.verdict.right)]
        by_step = {str(decision.step): decision for decision in decisions}
        see = d.row_actions("see", _("see it"), lambda step: self.close(by_step[step]), by_step)
        columns = (
            d.Column(_("round")),
            d.Column(_("trick"), spare=2),
            *(d.Column(title, numeric=False) for title in (_("move"), _("grade"))),
            d.Column(_("better"), numeric=False, spare=3),
            d.Column(_("cost"), spare=1),
        )
        body = (
            d.Panel(_("Decisions"), (d.Grid(columns, tuple(map(_row, decisions)), action="see"),)),
            d.Panel(_("The cost of each decision"), (_cost_graph(review),)),
        )
        head = (d.FactList(tuple(self._facts(review))),)
        return d.Display(where="page", title=title, head=head, body=body, actions=see, proposed=self._proposed)

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        assert self.job.review is not None
        decision = next(one for one in self.job.review.decisions if str(one.step) == key)
        verdict, view = decision.verdict, self._view_before(decision, self.seat)

        def marked(answer: int | Card, label: str, kind: LineKind) -> MarkedMove:
            if isinstance(answer, Card):
                return MarkedMove(label, kind, face_of(answer, view))
            return MarkedMove(f"{label}: {coaching.move_name(answer)}", kind)

        moves = [marked(verdict.made.answer, _("chosen"), _kind_of(verdict))]
        if not verdict.right:
            moves.append(marked(verdict.better.answer, _("better"), "good"))
        scene = scene_of(view, [SeatInfo(name=name) for name in self.names], self.user.settings.hand_order)
        reason = d.text(coaching.lesson(verdict, self.names))
        own, title = scene.seats[self.seat], _("Round {round}").format(round=decision.round)
        if decision.trick:
            words = _("Round {round}, trick {trick} · bid {bid}, has {points}")
            title = words.format(round=decision.round, trick=decision.trick, bid=own.bid, points=own.points)
        return (d.Panel(title, (ReviewedPosition(scene, tuple(moves)), reason)),)

    def _facts(self, review: Review) -> Iterator[d.Fact]:
        """There are always three, so that nothing moves once the review is complete."""
        bids, cards = (
            "–" if share is None else f"{share:.0%}" for share in (review.bid_accuracy, review.card_accuracy)
        )
        yield d.Fact(_("Accuracy"), _("bids {bids}, cards {cards}").format(bids=bids, cards=cards), "strong")
        if not review.complete:
            progress = _("The coach has gone through {share:.0%}.").format(share=review.done / max(review.total, 1))
            trouble = self.job.trouble
            yield d.Fact(_("Progress"), explain(trouble) if trouble else progress, "warning" if trouble else "quiet")
            yield d.Fact("", "")
            return
        luck, skill = signed(review.luck), signed(review.skill)
        expert = with_own_decimals(f"{sum(one.expert for one in review.rounds):.1f}")
        scored = sum(one.scored for one in review.rounds)
        yield d.Fact(
            _("Luck"), _("{luck}: with your cards the expert scores {expert}.").format(luck=luck, expert=expert)
        )
        yield d.Fact(_("Skill"), _("{skill}: you scored {scored}.").format(skill=skill, scored=scored))


def _kind_of(verdict: Verdict) -> LineKind:
    return "good" if verdict.right else "warning" if verdict.is_mistake else "news"


def _row(decision: Decision) -> d.Row:
    verdict = decision.verdict
    grade = Line(grade_name(verdict.grade), _kind_of(verdict))
    better = "" if verdict.right else coaching.move_name(verdict.better.answer)
    cost = "" if verdict.right else with_own_decimals(f"{verdict.cost:.1f}")
    made = coaching.move_name(verdict.made.answer)
    return d.Row(d.cells(decision.round, decision.trick or "", made, grade, better, cost), str(decision.step))


def _cost_graph(review: Review) -> CostGraph:
    """The scale goes up to a blunder at least, so that a well-played game looks flat."""
    bars = tuple(CostBar(str(one.step), one.round, one.verdict.cost, _kind_of(one.verdict)) for one in review.decisions)
    top = ceil(max(LEAST_COST["blunder"], *(bar.cost for bar in bars)))
    return CostGraph(bars, top, narration.points(top), _("round {round}"))
