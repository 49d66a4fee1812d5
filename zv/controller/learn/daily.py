"""The deal of the day: a try that can be left and taken up again, and its result beside the expert's."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace

from zv.bots.coach import daily
from zv.bots.coach.daily import SEAT, Moves
from zv.controller.board import coaching
from zv.controller.core.dialogs import WaitingPage
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.faces import faces_in, omens_in_brief
from zv.controller.display.scene import in_order
from zv.controller.display.score_grids import round_display
from zv.controller.learn.local_table import own_table_names
from zv.controller.learn.mistakes import mistakes_actions
from zv.controller.learn.play_on import PlayOn
from zv.controller.learn.replay import Replay
from zv.controller.learn.review import review_summary
from zv.controller.learn.review_job import ReviewJob
from zv.controller.text.lines import Line
from zv.game.record import record_of
from zv.game.refusal import Refusal
from zv.game.state import State
from zv.game.steps import Bid, Play, Step
from zv.game.view import view_of
from zv.store.profile.training import DailyMoves, DailyResult, Training, TrainingProgress
from zv.words.cards import card_label
from zv.words.language import _

Store = Callable[[Callable[[], object]], None]
"""Queues a change to the training file."""


def todays_hand(user: User, today: date) -> d.Cards:
    view = view_of(daily.daily_deal(today), SEAT)
    faces = tuple(faces_in(view)[card] for card in in_order(view.hand, view, user.settings.hand_order))
    return d.Cards(faces, omens_in_brief(view))


def daily_news(progress: TrainingProgress, today: date) -> str:
    """Whether a try is under way; else the days in a row, if there are two or more; else whether it is done."""
    if progress.moves_on(progress.day_to_play(today)).under_way:
        return _("under way")
    if (days := progress.streak(today)) > 1:
        return _("{count} days in a row").format(count=days)
    return _("played") if today in progress.results else ""


def share_panel(day: date, result: DailyResult) -> d.Panel:
    return d.Panel(
        _("To share"), (d.text(daily.share_line(day, result.bid, result.points, result.score, result.expert)),)
    )


async def play_daily(user: User, training: Training, store: Store, day: date) -> bool:
    """Play a day's deal while the expert plays the same cards, show the result, and tell whether it came to that."""
    kept = (await user.files.run(training.progress)).moves_on(day)
    expert = asyncio.create_task(_expert_moves(user, kept))
    try:
        table = TodaysDeal(user, day, kept.under_way, lambda moves: store(partial(training.keep_try, day, moves)))
        await user.open(table)
        if table.state.phase != "over":
            return False
        waiting = WaitingPage(user, _("The expert is playing your cards…"))
        if not await user.pages.open_during(waiting, asyncio.wait([expert])):
            return False
        first = (await user.files.run(training.progress)).results.get(day)  # another window may have finished it
        page = DailyResultPage(user, day, table.moves, expert.result(), first)
    finally:
        expert.cancel()
    store(partial(training.keep_daily, day, page.result, table.moves, expert.result()))
    await user.open(page)
    return True


async def _expert_moves(user: User, kept: DailyMoves) -> Moves:
    return kept.expert or await user.thinker.get().daily_expert(kept.day)


class TodaysDeal(PlayOn):
    """The deal of the day is the same for everyone, so it has no hints, and no move can be taken back."""

    hints_allowed = False

    def __init__(self, user: User, day: date, moves: Moves, keep: Callable[[Moves], object]) -> None:
        """It goes on after `moves`, and calls `keep` after each move of the player."""
        try:
            state = daily.after_moves(day, moves)
        except Refusal:  # the file was edited
            state, moves = daily.daily_deal(day), ()
        super().__init__(user, state, SEAT, own_table_names(user, state.players))
        self.has_fixed_words = not user.settings.name
        self.moves = moves
        self._keep = keep
        if moves:
            self.say(_("Your try goes on where you left it."), "news")

    def title(self) -> str:
        return _("The deal of the day")

    def take(self, step: Step) -> None:
        assert isinstance(step, Bid | Play)
        super().take(step)
        self.moves += (step.bid if isinstance(step, Bid) else str(step.card),)
        if step.seat == SEAT:
            self._keep(self.moves)

    async def rival_step(self, seat: int) -> Step:
        return daily.rival_step(self.state)

    async def finish(self) -> None:
        """Show no score: the next page has it, beside the expert's."""


class DailyResultPage(Page[None]):
    """How a try went: the round's result, the expert's cards beside the player's, and the coach's review."""

    has_fixed_words = True

    def __init__(self, user: User, day: date, own: Moves, expert: Moves, first: DailyResult | None = None) -> None:
        """With the result of a `first` try, this is a later one, which counts for nothing."""
        super().__init__(user)
        self._day, self._first = day, first
        self._own, self._expert = daily.after_moves(day, own), daily.after_moves(day, expert)
        self._names = own_table_names(user, self._own.players)
        if not (self._own.sheet and self._expert.sheet):
            raise Refusal("nothing_to_replay")
        row = self._own.sheet[0]
        self.result = DailyResult(row.bids[SEAT], row.points[SEAT], row.scores[SEAT], self._expert.totals[SEAT])
        self.job = ReviewJob(user, record_of(self._own, self._names), SEAT, own=True, counts=first is None)

    async def run(self) -> None:
        try:
            await asyncio.shield(self.outcome)
        finally:
            self.job.task.cancel()

    def show(self) -> d.Display:
        result = round_display(replace(view_of(self._own, SEAT), winners=()), self._own.sheet, self._names)
        review = d.Panel(_("Review"), review_summary(self.job), "review")
        actions = (
            d.main_action(_("OK"), self.close, guarded=True),
            coaching.review_action(self._review),
            *mistakes_actions(self.user, self.job),
            d.Action("expert_line", _("replay the expert"), self._replay_expert, "tool", keys="e", brief=_("expert")),
        )
        lines = d.Panel(_("You and the expert"), (self._both_lines(),), "expert_line")
        return d.Display(
            where="page",
            title=_("The deal of the day"),
            head=result.head,
            body=(lines,),
            aside=(review, self._to_share(), *result.body),
            actions=actions,
        )

    def _to_share(self) -> d.Panel:
        if self._first is None:
            return share_panel(self._day, self.result)
        words = _("This try is practice. Your first try counts, and scored {score}.").format(score=self._first.score)
        return d.Panel(_("Practice"), (d.text(words),))

    def _both_lines(self) -> d.Grid:
        tricks = (_("trick {number}").format(number=number) for number in range(1, self._own.round.cards + 1))
        labels = (Line(label, "quiet") for label in (_("bid"), *tricks, _("took"), _("score")))
        own = _line_of(self._own, (_("you"), *self._names[1:]))
        expert = _line_of(self._expert, (_("expert"), *self._names[1:]))
        lines = zip(labels, own, expert, strict=True)
        columns = (d.Column(title, numeric=False) for title in ("", _("you"), _("won by"), _("expert"), _("won by")))
        return d.Grid(tuple(columns), tuple(d.Row((label, *mine, *theirs)) for label, mine, theirs in lines))

    async def _review(self) -> None:
        await self.user.open(Replay(self.user, self.job.record, SEAT, own=True, review=True, job=self.job))

    async def _replay_expert(self) -> None:
        record = record_of(self._expert, (_("Expert"), *self._names[1:]))
        await self.user.open(Replay(self.user, record, SEAT))


def _line_of(state: State, names: Sequence[str]) -> Iterator[tuple[Line, Line]]:
    """The seat's bid, its card in each trick with what became of that trick, its points and its score."""
    [done] = state.finished
    row, blank = done.row, Line("")
    yield Line(str(row.bids[SEAT])), blank
    for trick in done.tricks:
        card = Line(card_label(trick.cards[(SEAT - trick.leader) % state.players]))
        yield card, Line(f"{names[trick.winner]} +{trick.value}", "good" if trick.winner == SEAT else "quiet")
    yield Line(str(row.points[SEAT]), "good" if row.points[SEAT] == row.bids[SEAT] else "plain"), blank
    yield Line(str(row.scores[SEAT]), "news"), blank
