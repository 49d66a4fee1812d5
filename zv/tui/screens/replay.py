"""Stepping through a finished game, with all hands open or as one seat saw it, and the coach's review of it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from zv.bots.advice import Decision
from zv.game.record import Record, replay
from zv.game.refusal import Refusal
from zv.game.state import State
from zv.game.steps import Bid, Deal, Play
from zv.game.view import view_of
from zv.net.messages import SeatInfo
from zv.tui import coaching, narration
from zv.tui.keys import Key
from zv.tui.narration import Line
from zv.tui.scene import Scene, just_taken
from zv.tui.screens.board import Board
from zv.tui.screens.dialog import Choice, Notice
from zv.tui.widgets.menu import turned
from zv.words.cards import card_name
from zv.words.language import _
from zv.words.plain import MOST_NAME, plain


class ReplayScreen(Board):
    def __init__(self, record: Record, seat: int | None = None, *, review: bool = False) -> None:
        self.record, self.seat, self._review_first = record, seat, review
        self.open_hands = not review
        self.seats = tuple(SeatInfo(name=plain(name)[:MOST_NAME] or "?") for name in record.players)
        self.moments = {
            index: one for index, one in enumerate(replay(record)) if isinstance(one.step, Deal | Bid | Play)
        }
        """What there is to see, by its index in the replay."""
        if not self.moments:
            raise Refusal("nothing_to_replay")
        self._stops, self.at = list(self.moments), 0
        self._lessons: dict[int, list[Decision]] = {}
        self._lesson = ""
        super().__init__(self._scene(0))

    def on_mount(self) -> None:
        self._go_to(0)
        if self._review_first:
            self.do(self._review)

    def prompt(self) -> list[Line]:
        scene, step = self.scene, self.moments[self._stops[self.at]].step
        if self._lesson:
            return [Line(self._lesson, "good")]
        if scene.taken:
            ending = narration.verdict(scene) if scene.view.winners else ""
            return [Line(narration.trick_taken(scene.taken, scene), "strong"), Line(ending, "accent")]
        if isinstance(step, Play):
            return [Line(_("{name} plays {card}.").format(name=scene.names[step.seat], card=card_name(step.card)))]
        return [Line(narration.waiting_for(scene))]

    def keys(self) -> list[Key]:
        def tricks(state: State) -> bool:
            return state.phase != "bidding" and not state.round.trick

        def rounds(state: State) -> bool:
            return all(bid is None for bid in state.round.bids)

        return [
            Key("left backspace", lambda: self._go_to(self.at - 1), "←"),
            Key("right enter space", lambda: self._go_to(self.at + 1), "→", _("card")),
            Key("up", partial(self._skip, -1, tricks), "↑"),
            Key("down", partial(self._skip, 1, tricks), "↓", _("trick")),
            Key("pageup p", partial(self._skip, -1, rounds), "P"),
            Key("pagedown n", partial(self._skip, 1, rounds), "N", _("round")),
            Key("home", partial(self._go_to, 0)),
            Key("end", partial(self._go_to, len(self._stops))),
            Key("v", self._turn_view, "V", _("view")),
            Key("r", self._review, "R", _("review")),
            *reversed(self.looking_keys()),
        ]

    def _scene(self, at: int) -> Scene:
        state = self.moments[self._stops[at]].state
        view = view_of(state, None if self.open_hands else self.seat)
        taken = just_taken(view)
        return Scene(view, self.seats, state.sheet, taken, state.round.hands if self.open_hands else ())

    def _go_to(self, at: int) -> None:
        at = max(0, min(at, len(self._stops) - 1))
        self._lesson, onwards, self.at = "", at == self.at + 1, at
        scene, start = self._scene(at), at
        while start and not isinstance(self.moments[self._stops[start]].step, Deal):
            start -= 1
        self.story.clear()
        for earlier in self._stops[start:at]:
            self.story.extend(narration.narrate(self.moments[earlier].events, scene))
        self.show(scene, self.moments[self._stops[at]].events, animate=onwards)

    def _skip(self, direction: int, is_stop: Callable[[State], bool]) -> None:
        at = self.at + direction
        while 0 < at < len(self._stops) and not is_stop(self.moments[self._stops[at]].state):
            at += direction
        self._go_to(at)

    def _turn_view(self) -> None:
        """From all hands open to the player's own seat, round the table, and back."""
        if self.open_hands:
            self.open_hands, self.seat = False, self.seat or 0
        else:
            self.seat = turned([*range(len(self.seats)), None], self.seat, 1)
            self.open_hands = self.seat is None
        self._go_to(self.at)
        text = _("All hands are open.") if self.open_hands else _("As {name} saw it.")
        self.say(text.format(name=self.seats[self.seat or 0].name), "accent")

    async def _review(self) -> None:
        seat = self.seat
        if seat is None:
            players = [(info.name, index) for index, info in enumerate(self.seats)]
            if (seat := await self.app.open(Choice(_("Review"), _("Whose play?"), players))) is None:
                return
        if seat not in self._lessons:
            self.say(_("The coach is going through the game…"), "soft")
            self._lessons[seat] = await self.app.thinker.review(self.record, seat)
            self.say("")
        title = f"{_('Review')} · {self.seats[seat].name}"
        if not self._lessons[seat]:
            await self.app.open(Notice(title, _("The coach finds no decision that clearly cost points. Well played!")))
            return
        text = _("The costliest decisions, judged on what could be known at the time. Choose one to see it.")
        choice = Choice(title, text, [(coaching.lesson(one), one) for one in self._lessons[seat]])
        choice.box_width = 82
        if lesson := await self.app.open(choice):
            self.open_hands, self.seat = False, seat
            self._go_to(self._stops.index(lesson.step) - 1)
            self.show(replace(self.scene, taken=None))
            self._lesson = coaching.lesson(lesson)
