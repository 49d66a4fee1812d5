"""One decision as a puzzle. Its answer stays hidden until the player finds it or asks for it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from msgspec import Struct

from zv.bots.coach.advice import Verdict
from zv.bots.coach.reasons import BidOrCard
from zv.controller.board import coaching
from zv.controller.core.user import User
from zv.controller.display.display import Action
from zv.controller.learn.local_table import LocalTable, own_table_names
from zv.controller.learn.play_on import play_on_action
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.cards import Card
from zv.game.position import NAMELESS, Position
from zv.game.view import answer_step
from zv.net.messages import SeatInfo
from zv.words.language import N_, _
from zv.words.plain import shown_name

PuzzleStage = Literal["asking", "judging", "wrong", "found", "shown"]
_SHOW = "show the answer"
"""A reply that no bid or card can be."""


class Attempt(Struct):
    """What became of a puzzle."""

    right: bool | None = None
    """Whether the first try was right. Asking for the answer first counts as wrong, and skipping as no try."""
    fault: str = ""
    """The kind of mistake that the first try was."""
    knows_answer: bool = False
    went_back: bool = True
    """The player left, and does not want the next puzzle."""


def retry_action(label: str, run: Callable[[], object]) -> Action:
    return Action("retry", label, run, "tool", keys="t", icon="retry")


def answer_action(run: Callable[[], object]) -> Action:
    return Action("show_answer", _("answer"), run, "tool", keys="a h", icon="hint")


def numbered(title: str, number: int, count: int) -> str:
    return _("{title} {number} of {count}").format(title=title, number=number, count=count)


async def try_puzzle(user: User, page: "PuzzlePage") -> Attempt:
    await user.open(page)
    return page.attempt


class PuzzlePage(LocalTable[None]):
    """`attempt` tells how it went, also if the player leaves halfway."""

    hints_allowed = True

    def __init__(
        self,
        user: User,
        position: Position,
        title: Callable[[], str] | None = None,
        *,
        mistake: Verdict | None = None,
        own: bool = True,
    ) -> None:
        """A puzzle with a `title` is one of a series, and can be skipped. `mistake` is what was played in the game."""
        is_generated = position.names[0] == NAMELESS
        names = own_table_names(user, len(position.names)) if is_generated else tuple(map(shown_name, position.names))
        super().__init__(user, position.state, position.seat, names, own=own)
        self.seats = tuple(SeatInfo(name=name) for name in self.names)
        self.attempt = Attempt()
        self._series_title = title
        self._start = self.state
        self._mistake = mistake
        self._stage: PuzzleStage = "asking"
        self._verdict: Verdict | None = None

    def title(self) -> str:
        return self._series_title() if self._series_title else _("Puzzle")

    def prompt(self) -> list[Line]:
        if self._stage == "asking":
            return list(self._task())
        if self._stage == "judging" or self._verdict is None:
            return [Line(_("The coach is thinking…"), "quiet")]
        if self._stage == "wrong":
            return [Line(coaching.clue(self._verdict), "warning"), Line(_("Try again, or look at the answer."))]
        praise = f"{_('Well found!')} " if self._stage == "found" else ""
        lesson = coaching.lesson(self._verdict, self.names, coaching.HINT_CHARACTERS - len(praise))
        return [Line(praise + lesson, "advice")]

    def tools(self) -> list[Action]:
        if self._stage == "judging":
            return []
        if self._stage in ("found", "shown"):
            again = retry_action(_("try again"), partial(self.reply, "again"))
            return [again, play_on_action(self.user, self.state, self.seat, self.names, own=self.own)]
        skip = Action("skip", _("skip"), self._go_on, "tool", keys="n", icon="next_trick")
        return [answer_action(partial(self.reply, _SHOW)), *([skip] if self._series_title else [])]

    async def run(self) -> None:
        while True:
            self._set_up("asking")
            reply = await self.ask()
            if reply != _SHOW:
                await self._judge(reply if isinstance(reply, int) else Card(reply))
                if self._stage == "wrong" and await self.wait(go_on_label=N_("try again")) != _SHOW:
                    continue
            if self._stage != "found":
                await self._show_answer()
            self.attempt.knows_answer = True
            if await self.wait() != "again":
                return self._go_on()

    def _task(self) -> Iterator[Line]:
        is_bid = self.state.phase == "bidding"
        task = _("Find the best bid.") if is_bid else _("Find the best card.")
        if self._mistake:
            task = f"{coaching.clue(self._mistake)} {_('Find a better move.')}"
        whose = "" if self.own else _("You play {name}'s cards.").format(name=self.names[self.seat])
        yield Line(f"{whose} {task}".lstrip(), "news")
        if not is_bid:
            yield Line(narration.what_to_play(self.view))

    def _set_up(self, stage: PuzzleStage) -> None:
        self.state, self._stage = self._start, stage
        self.log.retell(self.view, self.names)
        self.sweep()

    async def _judge(self, move: BidOrCard) -> None:
        view, self._stage = self.view, "judging"
        self.take(answer_step(view.phase, self.seat, move))
        verdict = self._verdict = await self.user.thinker.get().judge(view, move)
        self._stage = "found" if verdict.right else "wrong"
        if self._mistake and move == self._mistake.best:  # tell why it beats the move of the game
            self._verdict = self._mistake
        if self.attempt.right is None:
            self.attempt.right, self.attempt.fault = verdict.right, verdict.fault or ""

    async def _show_answer(self) -> None:
        """Make the best move. Set it against the wrong try or the game's mistake, if there is one."""
        verdict = self._verdict if self._stage == "wrong" else self._mistake
        self._set_up("judging")
        self.attempt.right = bool(self.attempt.right)
        if verdict is None:
            verdict = (await self.user.thinker.get().advise(self.view)).best_verdict
        self._verdict, self._stage = verdict, "shown"
        self.take(answer_step(self.state.phase, self.seat, verdict.best))

    def _go_on(self) -> None:
        self.attempt.went_back = False
        self.close()
