"""Stepping through a finished game, with all hands open or as one seat saw it. Any moment can be tried again."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from zv.bots.coach.advice import Decision
from zv.controller.board import coaching
from zv.controller.board.coaching import review_action
from zv.controller.board.overlays import overlay_actions
from zv.controller.board.tracker import tracker_actions, tracker_of
from zv.controller.core.dialogs import Choice
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, back_action, main_action
from zv.controller.display.scene import in_seat_of, just_taken, scene_of
from zv.controller.learn.mistakes import try_again
from zv.controller.learn.play_on import play_on_action
from zv.controller.learn.puzzle import PuzzlePage, answer_action, retry_action
from zv.controller.learn.review import ReviewPage
from zv.controller.learn.review_job import ReviewJob
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.controller.text.log import TableLog
from zv.game.position import Position
from zv.game.record import Record, replay
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.state import State
from zv.game.steps import Bid, Deal, Play
from zv.game.view import View, view_of
from zv.net.messages import SeatInfo
from zv.words.cards import card_name
from zv.words.language import _
from zv.words.plain import shown_name


class Replay(Page[None]):
    is_lesson = True

    def __init__(
        self,
        user: User,
        record: Record,
        seat: int | None = None,
        *,
        own: bool = False,
        review: bool = False,
        job: ReviewJob | None = None,
    ) -> None:
        """`own` says that the person played `seat`. With `review`, the review opens first; a `job` is already at it."""
        super().__init__(user)
        self.record = record
        self.seat = seat
        self._own = own
        self._review_first = review
        self.names = tuple(map(shown_name, record.players))
        self.seen_by = seat if review else None
        """The seat whose view is on show; None for open hands."""
        self._moments = list(replay(record))
        self._stops = [at for at, one in enumerate(self._moments) if isinstance(one.step, Deal | Bid | Play)]
        """The moments that can be shown, as indexes into `_moments`. `at` is an index into these."""
        if not self._stops:
            raise Refusal("nothing_to_replay")
        self.at = 0
        self._stepped_forward = False
        self._hints = coaching.Hints(self)
        self._reviews = {job.seat: job} if job else {}
        self._borrowed_job = job
        self._lesson: Decision | None = None
        self._came_from: tuple[int, Decision] | None = None
        """The seat whose review led here, and the row that did. Going back returns to that list."""

    def rules(self) -> Rules:
        return self.record.rules

    async def run(self) -> None:
        try:
            if self._review_first:
                await self._review()
            await asyncio.shield(self.outcome)
        finally:
            for job in self._reviews.values():
                if job is not self._borrowed_job:
                    job.task.cancel()

    def show(self) -> Display:
        moment = self._moments[self._stops[self.at]]
        seats = [SeatInfo(name=name) for name in self.names]
        seen = view_of(state := moment.state, self.seen_by)
        view = seen if self._is_own(self.seen_by) else replace(seen, seat=None, hand=())  # no other seat is `you`
        scene = scene_of(
            view,
            seats,
            self.user.settings.hand_order,
            taken=None if self._lesson else just_taken(view),
            happened=moment.events if self._stepped_forward else (),
            hands=[hand if self.seen_by in (None, seat) else () for seat, hand in enumerate(state.round.hands)],
            bottom=self.seat or 0,
        )
        if self.seen_by is not None and not self._is_own(self.seen_by):
            scene = in_seat_of(scene, self.names[self.seen_by])
        log = TableLog()
        log.retell(view, self.names)
        side_views = (*overlay_actions(self.user, view, seats, state.sheet), *tracker_actions(self.user, seen))
        return Display(
            where="replay",
            title=_("Replay"),
            scene=scene,
            prompt=tuple(self._prompt(view)),
            log=log.lines(),
            tracker=tracker_of(self.user, seen, self.names),
            actions=(*self._actions(), *side_views),
        )

    @property
    def _state(self) -> State:
        return self._moments[self._stops[self.at]].state

    @property
    def _mover(self) -> View | None:
        """The view of the seat that makes the next move, if that is a choice."""
        following = self._moments[self._stops[self.at] + 1 :][:1]
        if not following or not isinstance(step := following[0].step, Bid | Play):
            return None
        view = view_of(self._state, step.seat)
        return view if isinstance(step, Bid) or len(view.legal_cards) > 1 else None

    def _is_own(self, seat: int | None) -> bool:
        return self._own and seat == self.seat

    @property
    def _job(self) -> ReviewJob:
        """The review that led here."""
        assert self._came_from is not None
        return self._reviews[self._came_from[0]]

    @property
    def _is_hidden(self) -> bool:
        """Whether the lesson on show still keeps its better move to itself."""
        return self._lesson is not None and self._job.hides(self._lesson)

    def _prompt(self, view: View) -> Iterator[Line]:
        step = self._moments[self._stops[self.at]].step
        if (mover := self._mover) and mover.seat is not None:
            yield from self._hints.thinking(mover)
            if advice := self._hints.advice(mover):
                whose = f"{self.names[mover.seat]} · "
                hint = coaching.hint(advice.best_verdict, self.names, coaching.HINT_CHARACTERS - len(whose))
                yield Line(whose + hint, "advice")
        if self._lesson:
            yield self._lesson_line(self._lesson)
        elif taken := just_taken(view):
            yield Line(narration.trick_taken(taken, view, self.names), "strong")
            yield Line(narration.verdict(view, self.names) if view.winners else "", "news")
        elif isinstance(step, Play):
            yield Line(_("{name} plays {card}.").format(name=self.names[step.seat], card=card_name(step.card)))
        else:
            yield Line(narration.waiting_for(view_of(self._state, None), self.names))

    def _lesson_line(self, lesson: Decision) -> Line:
        """Beside the cards of another seat, it says whose move it is about."""
        seat = self._job.seat
        whose = "" if self.seen_by == seat else f"{self.names[seat]} · "
        if self._is_hidden:
            return Line(f"{whose}{coaching.clue(lesson.verdict)} {_('Try to find a better move.')}", "warning")
        return Line(
            whose + coaching.lesson(lesson.verdict, self.names, coaching.HINT_CHARACTERS - len(whose)), "advice"
        )

    def _actions(self) -> Iterator[Action]:
        def step(id: str, label: str, run: Callable[[], object], keys: str, brief: str = "") -> Action:
            return Action(id, label, run, "step", keys=keys, icon=id, rank=-3, brief=brief, listed=bool(brief))

        forward = partial(self._go_to, self.at + 1)
        yield step("previous", _("previous card"), partial(self._go_to, self.at - 1), "left backspace", _("card"))
        yield step("forward", _("next card"), forward, "right space", _("card"))
        yield main_action("", forward)
        if not self._lesson:
            trick, round_ = partial(self._skip, _between_tricks), partial(self._skip, _before_bids)
            yield step("previous_trick", _("previous trick"), partial(trick, -1), "up", _("trick"))
            yield step("next_trick", _("next trick"), partial(trick, 1), "down", _("trick"))
            yield step("previous_round", _("previous round"), partial(round_, -1), "p pageup", _("round"))
            yield step("next_round", _("next round"), partial(round_, 1), "n pagedown", _("round"))
        yield step("first", _("to the start"), partial(self._go_to, 0), "home")
        yield step("last", _("to the end"), partial(self._go_to, len(self._stops)), "end")
        yield Action("view", _("view"), self._turn_view, "tool", keys="v", icon="view")
        yield review_action(self._review)
        if self._came_from:
            yield back_action(_("back"), partial(self._show_list, *self._came_from))
        if mover := self._mover:
            yield answer_action(self._show_answer) if self._is_hidden else self._hints.action(mover)
            yield retry_action(_("try it"), self._retry)
        if self._state.phase in ("bidding", "playing"):
            seat = next(seat for seat in (self.seen_by, self.seat, *self._state.turn) if seat is not None)
            yield play_on_action(self.user, self._state, seat, self.names, own=self._is_own(seat))

    def _go_to(self, at: int) -> None:
        at = max(0, min(at, len(self._stops) - 1))
        self._stepped_forward = at == self.at + 1
        self._lesson = None
        self.at = at

    def _skip(self, is_stop: Callable[[State], bool], direction: int) -> None:
        at = self.at + direction
        while 0 < at < len(self._stops) and not is_stop(self._moments[self._stops[at]].state):
            at += direction
        self._go_to(at)

    def _turn_view(self) -> None:
        """Go from all hands open to the player's own seat, then round the table, and back."""
        order = [None, *(((self.seat or 0) + step) % len(self.names) for step in range(len(self.names)))]
        self.seen_by = order[(order.index(self.seen_by) + 1) % len(order)]
        words = _("All hands are open.") if self.seen_by is None else _("As {name} saw it.")
        self.say(words.format(name=self.names[self.seen_by or 0]), "news")

    def _show_answer(self) -> None:
        assert self._lesson is not None
        self._job.answered.add(self._lesson.step)

    async def _retry(self) -> None:
        if self._lesson:
            await try_again(self.user, self._job, self._lesson)
        else:
            position = Position(self.record, self._stops[self.at] + 1)
            await self.user.open(PuzzlePage(self.user, position, own=self._is_own(position.seat)))

    async def _review(self) -> None:
        user = self.user
        seat = self.seat if self.seen_by is None else self.seen_by
        if seat is None:
            players = [(name, index) for index, name in enumerate(self.names)]
            if (seat := await user.open(Choice(user, _("Review"), _("Whose play?"), players))) is None:
                return
        await self._show_list(seat)

    def _view_before(self, decision: Decision, seat: int) -> View:
        return view_of(self._moments[decision.step - 1].state, seat)

    async def _show_list(self, seat: int, start_at: Decision | None = None) -> None:
        """Show a seat's review, and go to the decision that is chosen there."""
        user = self.user
        if seat not in self._reviews:
            self._reviews[seat] = ReviewJob(user, self.record, seat, own=self._is_own(seat))
        self._came_from = self._lesson = None
        page = ReviewPage(user, self._reviews[seat], self.names, self._view_before, start_at)
        if decision := await user.open(page):
            self._go_to(self._stops.index(decision.step) - 1)
            self.seen_by = seat
            self._lesson = decision
            self._came_from = seat, decision
            self._stepped_forward = False
        elif self._review_first:
            self.close()


def _between_tricks(state: State) -> bool:
    return state.phase != "bidding" and not state.round.trick


def _before_bids(state: State) -> bool:
    return all(bid is None for bid in state.round.bids)
