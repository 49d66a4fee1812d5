"""Today's deal, and the player's own mistakes as puzzles."""

import asyncio
import random
from collections.abc import Callable
from datetime import date
from functools import partial

from zv.bots.coach import daily
from zv.controller.core.dialogs import WaitingPage, show_notice
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Block, Cards, Display, Fact, FactList, text
from zv.controller.display.scene import face_of, in_order, omens_of
from zv.controller.learn.retry import PlayOn, PuzzlePage
from zv.game.refusal import Refusal
from zv.game.steps import Step
from zv.game.view import view_of
from zv.store.profile.training import DailyResult, Training, TrainingProgress, puzzle_id
from zv.words.language import _, ngettext
from zv.words.refusals import explain


def todays_hand(user: User) -> list[Block]:
    view = view_of(daily.daily_deal(date.today()), daily.SEAT)
    faces = tuple(face_of(card, view) for card in in_order(view.hand, view, user.settings.hand_order))
    omens = "   ".join(f"{omen.mark} {omen.reach} = {omen.value}" for omen in omens_of(view))
    return [Cards(faces, _("The deal of the day"), omens)]


class TodaysDeal(PlayOn):
    """The deal of the day is the same for everyone, so it has no hints."""

    hints_allowed = False

    def __init__(self, user: User, day: date) -> None:
        names = list(daily.RIVALS)
        names.insert(daily.SEAT, user.settings.name or _("Player"))
        super().__init__(user, daily.daily_deal(day), daily.SEAT, names)

    def title(self) -> str:
        return _("The deal of the day")

    async def rival_step(self, seat: int) -> Step:
        return daily.rival_step(self.state)

    async def finish(self) -> None:
        """Show no score: the training page shows it, beside the expert's."""


async def train(user: User) -> None:
    page = TrainingPage(user)
    try:
        page.progress = await user.files.run(page.training.progress)
    except Refusal as refusal:  # a damaged file is set aside, so the training starts afresh
        page.say(explain(refusal), stays=True)
    await user.open(page)


class TrainingPage(Page[None]):
    def __init__(self, user: User) -> None:
        super().__init__(user)
        self.training = Training(user.folder, user.storage_key)
        self.progress = TrainingProgress()
        self._again: int | None = None
        """The score of a later try at today's deal."""

    def show(self) -> Display:
        today, progress = date.today(), self.progress
        result = progress.results.get(today)
        due, mistakes = sum(day <= today for day in progress.due_days), len(progress.due_days)
        label = _("Play it again") if result else _("Play the deal of the day")
        note = _("One round, the same for everyone today, and without hints.")
        actions = [Action("daily", label, self._play_daily, note=note)]
        if mistakes:
            count = due or mistakes
            waiting = ngettext("{count} waits for you", "{count} wait for you", count).format(count=count)
            note = _("Each comes back until you get it right.")
            if not due:
                note = _("They are due tomorrow, but you may start now.")
            actions.append(Action("mistakes", _("Your mistakes"), self._go_through_mistakes, value=waiting, note=note))
        note = _("Review a game, and its clear mistakes come back here.")
        actions.append(Action("puzzles", _("New puzzles"), self._go_through_new, note=note))
        body = todays_hand(self.user)
        if result:
            scores = _("you {score}, the expert {expert}").format(score=result.score, expert=result.expert)
            facts = [Fact(_("Today"), scores, "news"), Fact(_("Days in a row"), str(progress.streak(today)))]
            if self._again is not None:
                facts.append(Fact(_("This try"), str(self._again)))
            line = daily.share_line(today, result.bid, result.points, result.score, result.expert)
            body += [FactList(tuple(facts)), text(line, heading=_("To share"))]
        proposed = "daily" if not result else "mistakes" if mistakes else "puzzles"
        return Display(where="page", title=_("Train"), body=tuple(body), actions=tuple(actions), proposed=proposed)

    async def _play_daily(self) -> None:
        """Play the deal of the day, while the expert plays the same cards in the background."""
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
