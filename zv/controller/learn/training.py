"""Today's deal, and the player's own mistakes as puzzles."""

import asyncio
import random
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from zv.bots.coach import daily
from zv.controller.core.dialogs import WaitingPage, show_notice
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Cards, Chart, Display, Fact, FactList, Panel, Series, section, text
from zv.controller.display.scene import face_of, in_order, omens_of
from zv.controller.learn.retry import PlayOn, PuzzlePage
from zv.controller.learn.tutorial import AfterTutorial, learn
from zv.game.refusal import Refusal
from zv.game.steps import Step
from zv.game.view import view_of
from zv.store.profile.training import DailyResult, Training, TrainingProgress, puzzle_id
from zv.words.language import _, ngettext
from zv.words.refusals import explain

_DAYS_SHOWN = 30


def todays_hand(user: User) -> Cards:
    view = view_of(daily.daily_deal(date.today()), daily.SEAT)
    faces = tuple(face_of(card, view) for card in in_order(view.hand, view, user.settings.hand_order))
    return Cards(faces, "   ".join(f"{omen.mark} {omen.reach} = {omen.value}" for omen in omens_of(view)))


def daily_news(progress: TrainingProgress, today: date) -> str:
    """The days in a row, if there are two or more; else whether today's deal is done."""
    if (days := progress.streak(today)) > 1:
        return _("{count} days in a row").format(count=days)
    return _("played") if today in progress.results else ""


def puzzles_waiting(progress: TrainingProgress) -> str:
    count = sum(day <= date.today() for day in progress.due_days)
    return ngettext("{count} puzzle", "{count} puzzles", count).format(count=count) if count else ""


class TodaysDeal(PlayOn):
    """The deal of the day is the same for everyone, so it has no hints."""

    hints_allowed = False

    def __init__(self, user: User, day: date) -> None:
        self.has_fixed_words = not user.settings.name
        names = list(daily.RIVALS)
        names.insert(daily.SEAT, user.settings.name or _("Player"))
        super().__init__(user, daily.daily_deal(day), daily.SEAT, names)

    def title(self) -> str:
        return _("The deal of the day")

    async def rival_step(self, seat: int) -> Step:
        return daily.rival_step(self.state)

    async def finish(self) -> None:
        """Show no score: the training page shows it, beside the expert's."""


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
        self._again: int | None = None
        """The score of a later try at today's deal."""

    async def run(self) -> None:
        if self._daily_first and date.today() not in self.progress.results and not self.notice:
            try:
                if not await self._play_daily():
                    self.close()
            except Refusal as refusal:
                self.refuse(refusal)

    def show(self) -> Display:
        today, progress = date.today(), self.progress
        is_played = today in progress.results
        label = _("Play it again") if is_played else _("Play the deal of the day")
        note = _("One round, the same for everyone today, and without hints.")
        actions = section(_("Today"), Action("daily", label, self._play_daily, keys="d", note=note))
        actions += section(_("Practice"), *self._practice_actions())
        return Display(
            where="page",
            title=_("Train"),
            body=(Panel(_("Today"), (FactList(tuple(self._todays_facts())),)),),
            aside=(Panel(_("The deal of the day"), (todays_hand(self.user),), "daily"), *self._result_panels()),
            actions=tuple(actions),
            proposed="daily" if not is_played else "mistakes" if progress.due_days else "puzzles",
        )

    def _practice_actions(self) -> Iterator[Action]:
        due_days = self.progress.due_days
        if due_days:
            due = sum(day <= date.today() for day in due_days)
            count = due or len(due_days)
            waiting = ngettext("{count} waits for you", "{count} wait for you", count).format(count=count)
            note = _("Each comes back until you get it right.")
            if not due:
                note = _("They are due tomorrow, but you may start now.")
            yield Action("mistakes", _("Your mistakes"), self._go_through_mistakes, keys="m", value=waiting, note=note)
        note = _("Review a game, and its clear mistakes come back here.")
        yield Action("puzzles", _("New puzzles"), self._go_through_new, keys="n", note=note)
        note = _("One guided round of about three minutes.")
        yield Action("learn", _("Learn the game"), partial(learn, self.user, self._after_tutorial), keys="l", note=note)

    def _todays_facts(self) -> Iterator[Fact]:
        today = date.today()
        if result := self.progress.results.get(today):
            scores = _("you {score}, the expert {expert}").format(score=result.score, expert=result.expert)
            yield Fact(_("Score"), scores, "news")
        if self._again is not None and result:
            yield Fact(_("This try"), str(self._again))
        yield Fact(_("Days in a row"), str(self.progress.streak(today)))

    def _result_panels(self) -> Iterator[Panel]:
        today, results = date.today(), self.progress.results
        if result := results.get(today):
            line = daily.share_line(today, result.bid, result.points, result.score, result.expert)
            yield Panel(_("To share"), (text(line),))
        latest = [results[day] for day in sorted(results)[-_DAYS_SHOWN:]]
        if len(latest) > 1:
            own = Series(_("you"), tuple(one.score for one in latest), 0)
            expert = Series(_("expert"), tuple(one.expert for one in latest), 1)
            yield Panel(_("Your score, day by day"), (Chart((own, expert), numbered=False),), optional=True)

    async def _play_daily(self) -> bool:
        """Play the deal of the day while the expert plays the same cards, and tell whether it was finished."""
        day = date.today()
        expert = asyncio.create_task(self.user.thinker.get().daily_expert(day))
        try:
            if state := await self.user.open(TodaysDeal(self.user, day)):
                row, seat = state.sheet[-1], daily.SEAT
                self.say(_("The expert is playing your cards…"), "quiet")
                score = await expert
                self.notice = None
                self._again = row.scores[seat] if day in self.progress.results else None
                result = DailyResult(row.bids[seat], row.points[seat], row.scores[seat], score)
                self._store(partial(self.training.keep_daily, day, result))
                if day != date.today():  # the page shows only today's result
                    told = _("There is a new deal now. On the last one you scored {score}, the expert {expert}.")
                    self.say(told.format(score=result.score, expert=result.expert), "news", stays=True)
            return state is not None
        finally:
            expert.cancel()

    async def _go_through_mistakes(self) -> None:
        today = date.today()
        puzzles = await self.user.files.run(partial(self.training.due, today, early=True))
        for one in [one for one in puzzles if one.due <= today] or puzzles:
            if (right := await self.user.open(page := PuzzlePage(self.user, one.position))) is not None:
                self._store(partial(self.training.answered, one.id, right, today))
            if page.went_back:
                return
        await show_notice(self.user, _("Train"), _("That was the last. What went wrong comes back tomorrow."))

    async def _go_through_new(self) -> None:
        user = self.user
        waiting = _("The coach is looking for a good puzzle…")
        while True:
            search = user.thinker.get().puzzle(random.getrandbits(32))
            if not (position := await user.pages.open_during(WaitingPage(user, waiting), search)):
                return
            if right := await user.open(page := PuzzlePage(user, position)):
                self._store(partial(self.training.answered, puzzle_id(position), right, date.today()))
            elif right is not None:
                self._store(partial(self.training.add, position))
            if page.went_back:
                return

    def _store(self, change: Callable[[], object]) -> None:
        """Change the file, and show how it then stands. The next puzzle does not wait for that."""

        def job() -> TrainingProgress:
            change()
            return self.training.progress()

        self.user.files.start(job, self._take_progress)

    def _take_progress(self, progress: TrainingProgress) -> None:
        self.progress = progress
        self.user.pages.changed()
