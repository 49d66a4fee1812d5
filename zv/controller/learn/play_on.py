"""Playing a round on from any moment of it, against the expert."""

from collections.abc import Sequence

from zv.bots.coach.advice import Advice
from zv.controller.board import coaching
from zv.controller.core.user import User
from zv.controller.display.display import Action
from zv.controller.learn.local_table import LocalTable
from zv.controller.text.lines import Line
from zv.game.state import State
from zv.game.steps import Step
from zv.game.view import answer_step, view_of
from zv.words.language import _

TRICK_SECONDS = 1.8


def play_on_action(user: User, state: State, seat: int, names: Sequence[str], *, own: bool) -> Action:
    def play_on() -> object:
        return user.open(PlayOn(user, state, seat, names, own=own))

    return Action("play_on", _("play on"), play_on, "tool", keys="o", icon="play_on")


class PlayOn(LocalTable[State]):
    """The rest of a round against bots. It closes with the state after it."""

    where = "game"
    hints_allowed = True

    def __init__(self, user: User, state: State, seat: int, names: Sequence[str], *, own: bool = True) -> None:
        super().__init__(user, state, seat, names, own=own)
        self._hints = coaching.Hints(self)
        if not own:
            self.say(_("You play {name}'s cards.").format(name=names[seat]), "news")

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
