"""A review that the coach works on in the background, and what it leaves in the player's training."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from functools import partial

from zv.bots.coach.advice import Decision, Review
from zv.controller.core.user import User
from zv.game.position import position_at
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.store.profile.training import Training

GAMES_LOOKED_BACK = 5


class ReviewJob:
    """A review that runs on while the player looks at its first lessons."""

    def __init__(self, user: User, record: Record, seat: int, *, own: bool, counts: bool = True) -> None:
        """If the seat was the player's `own` and the game `counts`, its clear mistakes go into their training."""
        self.record, self.seat, self.own = record, seat, own
        self._keeps = own and counts
        self.review: Review | None = None
        self.trouble: Refusal | None = None
        self.shows_answers = False
        self.answered: set[int] = set()
        """The steps at which the player has found the better move, or has asked for it."""
        self._user = user
        self._training = Training(user.folder, user.storage_key)
        self.task = asyncio.create_task(self._go())

    def hides(self, decision: Decision) -> bool:
        """Whether this decision has a better move that the player can still try to find."""
        return not (decision.verdict.right or self.shows_answers or decision.step in self.answered)

    async def _go(self) -> None:
        user = self._user
        try:
            async with aclosing(user.thinker.get().reviewing(self.record, self.seat)) as reviews:
                async for review in reviews:
                    if self._keeps:
                        await self._keep(review)
                    self.review = review
                    user.pages.changed()
        except Refusal as refusal:
            self.trouble = refusal
        finally:
            user.pages.changed()

    async def _keep(self, review: Review) -> None:
        user, known = self._user, self.review.mistakes if self.review else []
        for new in (decision for decision in review.mistakes if decision not in known):
            position = position_at(self.record, new.step)
            await user.files.run(partial(self._training.add, position, fault=new.verdict.fault or ""))
        if review.complete:
            await user.files.run(self._training.count_faults, self.record, _faults_in(review))
            if not user.remote:
                await asyncio.to_thread(_keep_accuracy, user, self.record, self.seat, review)


async def count_latest_faults(user: User, training: Training, on_counted: Callable[[], object]) -> None:
    """Go through those of the user's latest games whose mistakes are not counted yet, the oldest first."""
    games = [] if user.remote else await asyncio.to_thread(_latest_games, user)
    if not games:
        return
    progress = await user.files.run(training.progress)
    for record, seat in reversed(games):
        if not progress.has_counted(record):
            *_, review = [review async for review in user.thinker.get().reviewing(record, seat, with_luck=False)]
            await user.files.run(training.count_faults, record, _faults_in(review))
            on_counted()


def _faults_in(review: Review) -> list[str]:
    return [decision.verdict.fault for decision in review.mistakes if decision.verdict.fault]


def _keep_accuracy(user: User, record: Record, seat: int, review: Review) -> None:
    from zv.store.games.history import History

    with History(user.folder) as history:
        history.keep_accuracy(record, seat, review.bid_accuracy, review.card_accuracy)


def _latest_games(user: User) -> list[tuple[Record, int]]:
    from zv.store.games.history import latest_own_games

    return latest_own_games(user.folder, GAMES_LOOKED_BACK)
