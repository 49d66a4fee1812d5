"""A round that is played without a host, for the tutorial, puzzles and playing on. No ranking counts it."""

import asyncio
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from zv.bots.coach.advice import Advice
from zv.bots.rivals import names_with
from zv.controller.board.overlays import overlay_actions
from zv.controller.board.question import with_question
from zv.controller.board.tracker import tracker_actions, tracker_of
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Display, Where, main_action
from zv.controller.display.scene import in_seat_of, just_taken, scene_of, trick_number
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.controller.text.log import TableLog
from zv.game.events import Event, GameEnded
from zv.game.play import apply
from zv.game.rules import Rules
from zv.game.state import State
from zv.game.steps import Step
from zv.game.trick import Trick
from zv.game.view import View, ask_of, view_of
from zv.net.messages import SeatInfo
from zv.words.language import N_, _

T = TypeVar("T")

CARD_SECONDS = 0.6


def own_table_names(user: User, players: int) -> tuple[str, ...]:
    """Name the seats of a round that was dealt for the player: they come first."""
    return names_with(user.settings.name or _("Player"), players)


class LocalTable(Page[T]):
    """A subclass plays the round in `run`: it calls `take` for each step, and `ask` and `wait` for the player."""

    where: Where = "lesson"
    is_lesson = True
    hints_allowed = False

    def __init__(self, user: User, state: State, seat: int, names: Sequence[str], *, own: bool = True) -> None:
        """Unless the seat is the player's `own`, the table says whose it is."""
        super().__init__(user)
        self.own = own
        self.state = state
        self.seat = seat
        self.names = names
        self.seats = tuple(SeatInfo(name=name, bot=number != seat) for number, name in enumerate(names))
        self.taken: Trick | None = None
        self.log = TableLog()
        self.log.retell(self.view, names)
        self._happened: Sequence[Event] = ()
        self._reply: asyncio.Future[Any] | None = None
        self._asking = self._scored = False
        self._waits = 0
        self._go_on_label = ""

    @property
    def view(self) -> View:
        """The player's view, without winners: a single round has none."""
        return replace(view_of(self.state, self.seat), winners=())

    def title(self) -> str:
        raise NotImplementedError

    def prompt(self) -> list[Line]:
        if self.taken:
            return [Line(narration.trick_taken(self.taken, self.view, self.names), "strong")]
        return [Line(narration.waiting_for(self.view, self.names), "quiet")]

    def tools(self) -> list[Action]:
        return []

    def advice(self) -> Advice | None:
        return None

    def rules(self) -> Rules:
        return self.state.rules

    def show(self) -> Display:
        view, sheet = self.view, self.state.sheet
        ask = ask_of(view) if self._asking else None
        actions = [*self.tools(), *overlay_actions(self.user, view, self.seats, sheet)]
        actions += tracker_actions(self.user, view) if self.hints_allowed else []
        if self._reply and not ask:
            actions.append(main_action(_(self._go_on_label), self.reply, guarded=True))
        shown = Display(where=self.where, title=self.title(), actions=tuple(actions), moment=str(self._waits))
        if self._scored:
            return replace(
                score_grids.round_display(view, sheet, self.names), actions=shown.actions, moment=shown.moment
            )
        playable = ask.options if ask and ask.kind == "play" else None
        order = self.user.settings.hand_order
        scene = scene_of(view, self.seats, order, taken=self.taken, happened=self._happened, playable=playable)
        trick = _("trick {trick}/{tricks}").format(trick=trick_number(view, self.taken), tricks=view.cards)
        progress = self.title() if view.phase == "bidding" else f"{self.title()} · {trick}"
        scene = replace(scene, progress=progress, progress_brief=self.title())
        scene = scene if self.own else in_seat_of(scene, self.names[self.seat])
        tracker = tracker_of(self.user, view, self.names) if self.hints_allowed else None
        shown = replace(shown, scene=scene, tracker=tracker, prompt=tuple(self.prompt()), log=self.log.lines())
        return with_question(shown, ask, view, self.reply, self.advice()) if ask else shown

    def take(self, step: Step) -> None:
        self.state, happened = apply(self.state, step)
        self._happened = [event for event in happened if not isinstance(event, GameEnded)]
        self.taken = just_taken(self.view)
        self.log.tell(self._happened, self.view, self.names)
        self.user.pages.changed()

    def sweep(self) -> None:
        """Take the finished trick off the table."""
        self.taken = None
        self._happened = ()
        self.user.pages.changed()

    async def pause(self) -> None:
        await asyncio.sleep(0 if self.user.game.hurried else CARD_SECONDS)

    async def ask(self) -> int | str:
        self.sweep()
        self._asking = True
        try:
            return cast(int | str, await self.wait())
        finally:
            self._asking = False

    async def wait(self, seconds: float | None = None, go_on_label: str = "") -> Any:
        """Wait until the player replies or the time is up, and return the reply."""
        self._go_on_label = go_on_label or N_("go on")
        reply = self._reply = asyncio.get_running_loop().create_future()
        self._waits += 1
        self.user.pages.changed()
        await asyncio.wait([reply], timeout=seconds)
        self._reply = None
        return reply.result() if reply.done() else None

    async def show_score(self, go_on_label: str = "") -> None:
        self._scored = True
        await self.wait(go_on_label=go_on_label)

    def reply(self, value: object = None) -> None:
        if self._reply:
            self._reply.set_result(value)
            self._reply = None
            self._asking = False
