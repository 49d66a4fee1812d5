"""The page Train: the deal of the day, the player's own mistakes as puzzles, and their commonest kind of mistake."""

import asyncio
import random
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from zv.bots.coach.advice import Fault
from zv.controller.board.coaching import FAULTS
from zv.controller.core.dialogs import WaitingPage, show_notice
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Chart, Display, Fact, FactList, Panel, Series, Text, section, text
from zv.controller.learn.daily import DailyResultPage, play_daily, share_panel, todays_hand
from zv.controller.learn.mistakes import found_at_once
from zv.controller.learn.puzzle import Attempt, PuzzlePage, numbered, try_puzzle
from zv.controller.learn.review_job import count_latest_faults
from zv.controller.learn.tutorial import AfterTutorial, learn
from zv.controller.text.lines import Line
from zv.game.position import Position
from zv.game.refusal import Refusal
from zv.store.profile.training import GAMES_FOR_A_HABIT, Puzzle, Training, TrainingProgress, puzzle_id
from zv.words.language import _, ngettext
from zv.words.refusals import explain

_DAYS_SHOWN = 30


def puzzles_waiting(progress: TrainingProgress) -> str:
    count = sum(day <= date.today() for day in progress.due_days)
    return ngettext("{count} puzzle", "{count} puzzles", count).format(count=count) if count else ""


async def train(user: User, after_tutorial: AfterTutorial = None, *, daily_first: bool = False) -> None:
    """With `daily_first`, go straight to the deal of the day, unless that has been played."""
    page = TrainingPage(user, after_tutorial, daily_first=daily_first)
    try:
        page.progress = await user.files.run(page.training.progress)
    except Refusal as refusal:  # a damaged file is set aside, so the training starts afresh
        page.say(explain(refusal), stays=True)
    await user.open(page)


class TrainingPage(Page[None]):
    def __init__(self, user: User, after_tutorial: AfterTutorial = None, *, daily_first: bool = False) -> None:
        super().__init__(user)
        self.training = Training(user.folder, user.storage_key)
        self.progress = TrainingProgress()
        self._after_tutorial = after_tutorial
        self._daily_first = daily_first

    async def run(self) -> None:
        try:
            if self._daily_first and not self._is_daily_done() and not self.notice and not await self._play_daily():
                return self.close()
            await count_latest_faults(self.user, self.training, self._refresh)
        except Refusal as refusal:
            self.refuse(refusal)

    def show(self) -> Display:
        today, progress = date.today(), self.progress
        actions = section(_("Today"), *self._daily_actions()) + section(_("Practice"), *self._practice_actions())
        hand = Panel(_("The deal of the day"), (todays_hand(self.user, today),), "daily")
        return Display(
            where="page",
            title=_("Train"),
            body=(Panel(_("Today"), (FactList(tuple(self._todays_facts())),)),),
            aside=(self._habit_panel(), hand, *self._result_panels()),
            actions=tuple(actions),
            proposed="daily" if not self._is_daily_done() else "mistakes" if progress.due_days else "puzzles",
        )

    def _is_daily_done(self) -> bool:
        day = self.progress.day_to_play(date.today())
        return day in self.progress.results and not self.progress.moves_on(day).under_way

    def _daily_actions(self) -> Iterator[Action]:
        today = date.today()
        moves = self.progress.moves_on(self.progress.day_to_play(today))
        label = _("Play it again") if today in self.progress.results else _("Play the deal of the day")
        note = _("One round, the same for everyone today, and without hints.")
        if moves.under_way:
            label = _("Go on with your try")
            note = note if moves.day == today else _("It is yesterday's deal. Today's comes after it.")
        yield Action("daily", label, self._play_daily, keys="d", note=note)
        if moves.first_try:
            note = _("Your cards beside the expert's, and the coach's review.")
            yield Action("daily_result", _("See your result"), self._show_result, keys="r", note=note)

    def _practice_actions(self) -> Iterator[Action]:
        if due_days := self.progress.due_days:
            due = sum(day <= date.today() for day in due_days)
            waiting = ngettext("{count} waits for you", "{count} wait for you", due).format(count=due)
            note = _("Each comes back until you get it right.")
            if not due:
                waiting = _("{count} for tomorrow").format(count=len(due_days))
                note = _("You may try them now, but they all come back tomorrow.")
            yield Action("mistakes", _("Your mistakes"), self._go_through_mistakes, keys="m", value=waiting, note=note)
        if habit := self._habit():
            work = partial(self._go_through_kind, habit)
            note = _("Puzzles on your commonest kind of mistake.")
            yield Action("habit", _("Work on your weak spot"), work, keys="k", note=note)
        note = _("Review a game, and its clear mistakes come back here.")
        yield Action("puzzles", _("New puzzles"), self._go_through_new, keys="n", note=note)
        note = _("One guided round of about three minutes.")
        yield Action("learn", _("Learn the game"), partial(learn, self.user, self._after_tutorial), keys="l", note=note)

    def _todays_facts(self) -> Iterator[Fact]:
        today = date.today()
        if result := self.progress.results.get(today):
            scores = _("you {score}, the expert {expert}").format(score=result.score, expert=result.expert)
            yield Fact(_("Score"), scores, "news")
        yield Fact(_("Days in a row"), str(self.progress.streak(today)))

    def _habit(self) -> Fault | None:
        """The commonest kind of mistake, of those that this release knows."""
        return next((known for known in FAULTS if known == self.progress.habit()), None)

    def _habit_panel(self) -> Panel:
        title, games = _("Your commonest mistake"), self.progress.games_counted
        if habit := self._habit():
            counts = self.progress.fault_counts()
            name, advice = map(_, FAULTS[habit])
            words = _("{count} of your {total} mistakes in {games} games.")
            share = words.format(count=counts[habit], total=counts.total(), games=games)
            return Panel(title, (Text((Line(name, "news"), Line(share, "quiet"), Line(advice))),), "habit")
        if games >= GAMES_FOR_A_HABIT:
            words = _("In your last {games} games you made no kind of mistake twice.")
        elif self.user.remote:
            words = _("Review {least} games, and the coach names it here. So far: {games}.")
        else:
            words = _("Play {least} games, and the coach names it here. So far: {games}.")
        return Panel(title, (text(words.format(least=GAMES_FOR_A_HABIT, games=games), kind="quiet"),))

    def _result_panels(self) -> Iterator[Panel]:
        today, results = date.today(), self.progress.results
        if result := results.get(today):
            yield share_panel(today, result)
        latest = [results[day] for day in sorted(results)[-_DAYS_SHOWN:]]
        if len(latest) > 1:
            own = Series(_("you"), tuple(one.score for one in latest), 0)
            expert = Series(_("expert"), tuple(one.expert for one in latest), 1)
            yield Panel(_("Your score, day by day"), (Chart((own, expert), numbered=False),), optional=True)

    async def _play_daily(self) -> bool:
        is_finished = await play_daily(self.user, self.training, self._store, self.progress.day_to_play(date.today()))
        self._refresh()  # its review may have added puzzles
        return is_finished

    async def _show_result(self) -> None:
        moves = self.progress.latest_deal
        assert moves is not None
        await self.user.open(DailyResultPage(self.user, moves.day, moves.first_try, moves.expert))
        self._refresh()

    async def _go_through_mistakes(self) -> None:
        today = date.today()
        puzzles = await self.user.files.run(partial(self.training.due, today, early=True))
        due = [one for one in puzzles if one.due <= today]
        if attempts := await self._go_through(due or puzzles):
            words = [found_at_once(attempts), *_what_comes_back(attempts, were_due=bool(due))]
            await show_notice(self.user, _("Your mistakes"), " ".join(words))

    async def _go_through_kind(self, fault: Fault) -> None:
        """The player's own mistakes of this kind come first, as far as they are due."""
        due = await self.user.files.run(self.training.due, date.today())
        if await self._go_through([one for one in due if one.fault == fault]) is not None:
            await self._go_through_new(fault)

    async def _go_through(self, puzzles: list[Puzzle]) -> list[Attempt] | None:
        """Return how each puzzle went, or None if the player went back before the end."""
        attempts = []
        for number, one in enumerate(puzzles, 1):
            page = PuzzlePage(self.user, one.position, partial(_puzzle_title, number, len(puzzles)))
            attempts.append(attempt := await try_puzzle(self.user, page))
            if attempt.right is not None:
                self._store(partial(self.training.answered, one.id, attempt.right, date.today()))
            if attempt.went_back:
                return None
        return attempts

    async def _go_through_new(self, fault: Fault | None = None) -> None:
        """The coach looks for the next puzzle while the player is at this one."""
        user = self.user

        def search() -> asyncio.Task[Position]:
            return asyncio.create_task(user.thinker.get().puzzle(random.getrandbits(32), fault))

        coming, waiting = search(), _("The coach is looking for a good puzzle…")
        try:
            while await user.pages.open_during(WaitingPage(user, waiting), asyncio.wait([coming])):
                position, coming = coming.result(), search()
                attempt = await try_puzzle(user, PuzzlePage(user, position, lambda: _("Puzzle")))
                if attempt.right:
                    self._store(partial(self.training.answered, puzzle_id(position), True, date.today()))
                elif attempt.right is not None:
                    self._store(partial(self.training.add, position, fault=attempt.fault or fault or ""))
                if attempt.went_back:
                    return
        finally:
            coming.cancel()

    def _store(self, change: Callable[[], object]) -> None:
        """Change the file, and show how it then stands. The next puzzle does not wait for that."""

        def job() -> TrainingProgress:
            change()
            return self.training.progress()

        self.user.files.start(job, self._take_progress)

    def _refresh(self) -> None:
        self.user.files.start(self.training.progress, self._take_progress)

    def _take_progress(self, progress: TrainingProgress) -> None:
        self.progress = progress
        self.user.pages.changed()


def _puzzle_title(number: int, count: int) -> str:
    return numbered(_("Puzzle"), number, count)


def _what_comes_back(attempts: list[Attempt], *, were_due: bool) -> Iterator[str]:
    if not were_due:
        yield _("You were early, so they all come back tomorrow, to see what you remember.")
        return
    wrong, skipped = (sum(attempt.right is outcome for attempt in attempts) for outcome in (False, None))
    if wrong:
        yield ngettext("{count} comes back tomorrow.", "{count} come back tomorrow.", wrong).format(count=wrong)
    if skipped:
        words = ngettext("{count} that you skipped still waits.", "{count} that you skipped still wait.", skipped)
        yield words.format(count=skipped)
    if not wrong and not skipped:
        yield _("None of these comes back.")
