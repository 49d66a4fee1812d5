"""Two ways to try a moment of a game again: playing on from it, and making its one decision as a puzzle."""

from collections.abc import Callable, Sequence
from functools import partial

from zv.bots.coach.advice import Advice, Verdict
from zv.controller.board import coaching
from zv.controller.core.user import User
from zv.controller.display.display import Action
from zv.controller.learn.local_table import LocalTable
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.cards import Card
from zv.game.position import Position
from zv.game.state import State
from zv.game.steps import Step
from zv.game.view import answer_step, view_of
from zv.words.language import _

TRICK_SECONDS = 1.8


def retry_action(label: str, run: Callable[[], object]) -> Action:
    return Action("retry", label, run, "tool", keys="t", icon="retry")


def play_on_action(user: User, state: State, seat: int, names: Sequence[str]) -> Action:
    def play_on() -> object:
        return user.open(PlayOn(user, state, seat, names))

    return Action("play_on", _("play on"), play_on, "tool", keys="o", icon="play_on")


class PlayOn(LocalTable[State]):
    """The rest of a round against bots. It closes with the state after it."""

    where = "game"
    hints_allowed = True

    def __init__(self, user: User, state: State, seat: int, names: Sequence[str]) -> None:
        super().__init__(user, state, seat, names)
        self._hints = coaching.Hints(self)

    def title(self) -> str:
        return _("Practice")

    def prompt(self) -> list[Line]:
        return [*self._hints.thinking(self.view), *super().prompt()]

    def tools(self) -> list[Action]:
        asked = self.hints_allowed and self.seat in self.view.turn and not self.taken
        return [self._hints.action(self.view)] if asked else []

    def advice(self) -> Advice | None:
        return self._hints.advice(self.view)

    async def rival_step(self, seat: int) -> Step:
        return answer_step(
            self.state.phase, seat, await self.user.thinker.get().answer("expert", view_of(self.state, seat))
        )

    async def finish(self) -> None:
        await self.show_score()

    async def run(self) -> None:
        while self.state.phase in ("bidding", "playing"):
            phase, hand = self.state.phase, self.view.hand
            if self.seat not in self.state.turn:
                await self.pause()
                self.take(await self.rival_step(self.state.turn[0]))
            elif phase == "playing" and len(hand) == 1:
                await self.pause()
                self.take(answer_step(phase, self.seat, hand[0]))
            else:
                self.take(answer_step(phase, self.seat, await self.ask()))
            if self.taken:
                await self.wait(0 if self.user.game.hurried else TRICK_SECONDS)
                self.sweep()
        await self.finish()
        self.close(self.state)


class PuzzlePage(LocalTable[bool]):
    """One decision. It closes with whether the first try was right, also if the player leaves after that."""

    hints_allowed = True

    def __init__(self, user: User, position: Position) -> None:
        assert position.view.seat is not None
        names = [user.settings.name or _("Player") if name == "?" else name for name in position.names]
        super().__init__(user, position.state, position.view.seat, names)
        self._verdict: Verdict | None = None
        self.went_back = True
        self._judging = False
        self._first_try: bool | None = None

    def title(self) -> str:
        return _("Puzzle")

    def close(self, outcome: bool | None = None) -> None:
        self.went_back = outcome is None
        super().close(self._first_try)

    def prompt(self) -> list[Line]:
        if self._judging:
            return [Line(_("The coach is thinking…"), "quiet")]
        if self._verdict:
            return [Line(coaching.lesson(self._verdict, self.names), "good" if self._verdict.right else "warning")]
        if self.state.phase == "bidding":
            return [Line(_("Find the best bid."), "news")]
        return [Line(_("Find the best card."), "news"), Line(narration.what_to_play(self.view))]

    def tools(self) -> list[Action]:
        if self._verdict is None:
            return []
        again = retry_action(_("try again"), partial(self.reply, "again"))
        return [again, play_on_action(self.user, self.state, self.seat, self.names)]

    async def run(self) -> None:
        start = self.state
        while True:
            self.state = start
            self._verdict = None
            self.log.retell(view := self.view, self.names)
            answer = await self.ask()
            self._judging = True
            self.take(answer_step(start.phase, self.seat, answer))
            move = answer if isinstance(answer, int) else Card(answer)
            self._verdict = await self.user.thinker.get().judge(view, move)
            self._judging = False
            if self._first_try is None:
                self._first_try = self._verdict.right
            if await self.wait() != "again":
                return self.close(True)
