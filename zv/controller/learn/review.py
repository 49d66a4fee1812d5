"""The coach goes through a whole game: every decision graded, and luck told from skill."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from zv.bots.coach.advice import LEAST_COST, Decision, Review, Verdict, grade_name
from zv.bots.coach.reasons import BidOrCard, move_name
from zv.controller.board import coaching
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.faces import faces_in
from zv.controller.display.figures import CostBar, CostGraph, EmptyState, MarkedMove, ReviewedPosition
from zv.controller.display.scene import scene_of, without_reader
from zv.controller.display.score_grids import signed
from zv.controller.learn.mistakes import mistakes_actions, try_again
from zv.controller.learn.review_job import ReviewJob
from zv.controller.text import narration
from zv.controller.text.lines import Line, LineKind
from zv.game.cards import Card
from zv.game.view import View
from zv.net.messages import SeatInfo
from zv.words.language import _, ngettext, with_own_decimals
from zv.words.refusals import explain


def review_facts(review: Review) -> Iterator[d.Fact]:
    """The accuracy so far and, once the review is complete, luck and skill."""
    bids, cards = ("–" if share is None else f"{share:.0%}" for share in (review.bid_accuracy, review.card_accuracy))
    yield d.Fact(_("Accuracy"), _("bids {bids}, cards {cards}").format(bids=bids, cards=cards), "strong")
    if review.complete:
        luck, skill = signed(review.luck), signed(review.skill)
        expert = with_own_decimals(f"{sum(one.expert for one in review.rounds):.1f}")
        scored = sum(one.scored for one in review.rounds)
        words = _("{luck}: with your cards the expert averages {expert}.")
        yield d.Fact(_("Luck"), words.format(luck=luck, expert=expert))
        yield d.Fact(_("Skill"), _("{skill}: you scored {scored}.").format(skill=skill, scored=scored))


def moment_of(decision: Decision, view: View) -> str:
    """Say where in the game a decision fell and, for a card, how the seat of the `view` stood."""
    assert view.seat is not None
    words = _("Round {round}, trick {trick} · bid {bid}, has {points}") if decision.trick else _("Round {round}")
    own = {"bid": view.bids[view.seat], "points": view.points[view.seat]}
    return words.format(round=decision.round, trick=decision.trick, **own)


def review_summary(job: ReviewJob) -> tuple[d.Block, ...]:
    """A review of one round in a few lines, which give away no better move."""
    review = job.review
    if not (review and review.complete):
        return (d.text(explain(job.trouble) if job.trouble else _("The coach is thinking…"), kind="quiet"),)
    accuracy = d.FactList((next(review_facts(review)),))
    if not review.lessons:
        return accuracy, d.text(_("The coach finds nothing to improve."), kind="good")
    worst, count = review.lessons[0], len(review.lessons)
    words = ngettext("{count} move could be better.", "{count} moves could be better.", count).format(count=count)
    return accuracy, d.text(f"{words} {coaching.clue(worst.verdict)}")


class ReviewPage(Page[Decision]):
    """Closes with the decision that the player wants to see. A better move is hidden until they find it or ask."""

    def __init__(
        self,
        user: User,
        job: ReviewJob,
        names: Sequence[str],
        view_before: Callable[[Decision, int], View],
        start_at: Decision | None,
    ) -> None:
        super().__init__(user)
        self.job = job
        self.names = names
        self.seat = job.seat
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
        actions = (
            *d.row_actions("see", _("see it"), lambda step: self.close(by_step[step]), by_step),
            *d.row_actions("retry", _("try it"), lambda step: self._retry(by_step[step]), by_step, "row", keys="t"),
            *mistakes_actions(self.user, self.job),
            *([self._answers_action()] if review.lessons else []),
        )
        columns = (
            d.Column(_("round")),
            d.Column(_("trick"), spare=2),
            *(d.Column(title, numeric=False) for title in (_("move"), _("grade"))),
            d.Column(_("better"), numeric=False, spare=3),
            d.Column(_("cost"), spare=1),
        )
        body = (
            d.Panel(_("Decisions"), (d.Grid(columns, tuple(map(self._row, decisions)), action="see"),)),
            d.Panel(_("The cost of each decision"), (_cost_graph(review),)),
        )
        head = (d.FactList(tuple(self._facts(review))),)
        return d.Display(where="page", title=title, head=head, body=body, actions=actions, proposed=self._proposed)

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        assert self.job.review is not None
        decision = next(one for one in self.job.review.decisions if str(one.step) == key)
        verdict, view = decision.verdict, self._view_before(decision, self.seat)

        def marked(answer: BidOrCard, label: str, kind: LineKind) -> MarkedMove:
            if isinstance(answer, Card):
                return MarkedMove(label, kind, faces_in(view)[answer])
            return MarkedMove(f"{label}: {move_name(answer)}", kind)

        moves = [marked(verdict.move, _("chosen"), _kind_of(verdict))]
        if self.job.hides(decision):
            reason = d.text(f"{coaching.clue(verdict)} {_('Try to find a better move, or show the answers.')}")
        else:
            reason = d.text(coaching.lesson(verdict, self.names))
            moves += [] if verdict.right else [marked(verdict.best, _("better"), "good")]
        scene = scene_of(view, [SeatInfo(name=name) for name in self.names], self.user.settings.hand_order)
        scene = scene if self.job.own else without_reader(scene)
        return (d.Panel(moment_of(decision, view), (ReviewedPosition(scene, tuple(moves)), reason)),)

    def _facts(self, review: Review) -> Iterator[d.Fact]:
        """There are always three, so that nothing moves once the review is complete."""
        yield from review_facts(review)
        if not review.complete:
            progress = _("The coach has gone through {share:.0%}.").format(share=review.done / max(review.total, 1))
            trouble = self.job.trouble
            yield d.Fact(_("Progress"), explain(trouble) if trouble else progress, "warning" if trouble else "quiet")
            yield d.Fact("", "")

    def _row(self, decision: Decision) -> d.Row:
        verdict = decision.verdict
        grade = Line(grade_name(verdict.grade), _kind_of(verdict))
        better = "" if verdict.right else Line("?", "quiet") if self.job.hides(decision) else move_name(verdict.best)
        cost = "" if verdict.right else with_own_decimals(f"{verdict.cost:.1f}")
        cells = d.cells(decision.round, decision.trick or "", move_name(verdict.move), grade, better, cost)
        return d.Row(cells, str(decision.step))

    def _answers_action(self) -> d.Action:
        job = self.job

        def turn() -> None:
            job.shows_answers = not job.shows_answers

        label = _("hide the answers") if job.shows_answers else _("show the answers")
        return d.Action("answers", label, turn, "tool", keys="a", icon="hint", brief=_("answers"))

    async def _retry(self, decision: Decision) -> None:
        await try_again(self.user, self.job, decision)


def _kind_of(verdict: Verdict) -> LineKind:
    return "good" if verdict.right else "warning" if verdict.is_mistake else "news"


def _cost_graph(review: Review) -> CostGraph:
    """The scale goes up to a blunder at least, so that a well-played game looks flat."""
    bars = tuple(CostBar(str(one.step), one.round, one.verdict.cost, _kind_of(one.verdict)) for one in review.decisions)
    top = ceil(max(LEAST_COST["blunder"], *(bar.cost for bar in bars)))
    return CostGraph(bars, top, narration.points(top), _("round {round}"))
