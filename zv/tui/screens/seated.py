"""A table screen that puts questions to its player."""

from collections import deque
from time import monotonic

from textual.geometry import Region

from zv.game.view import Ask
from zv.tui import narration
from zv.tui.keys import Key
from zv.tui.narration import Line
from zv.tui.scene import Scene
from zv.tui.screens.board import Board
from zv.tui.screens.page import Places
from zv.tui.widgets.felt import PLATE
from zv.tui.widgets.picker import Picker
from zv.words.language import _


class Reflex:
    """Keeps a key that was meant for the last thing on screen from confirming the next."""

    SECONDS = 0.4

    def __init__(self, *, on: bool) -> None:
        self._on, self._until = on, 0.0
        self.arm()

    def arm(self) -> None:
        self._until = monotonic() + self.SECONDS * self._on

    @property
    def passed(self) -> bool:
        return monotonic() >= self._until


class SeatedBoard(Board):
    def __init__(self, scene: Scene, story: deque[Line] | None = None, *, paced: bool) -> None:
        super().__init__(scene, story)
        self.ask: Ask | None = None
        self.reflex = Reflex(on=paced)
        self.picker = Picker(self.confirm)
        self.parts.append(self.picker)

    @property
    def _picking(self) -> bool:
        return self.ask is not None and self.ask.kind != "play"

    def answer(self, value: int | str) -> None:
        raise NotImplementedError

    def pose(self, ask: Ask | None) -> None:
        """Put a question on show, or take it away. The same question again leaves the player's choice alone."""
        if ask == self.ask:
            return
        self.ask = ask
        self.hand.offer(ask.options if ask and ask.kind == "play" else ())
        if ask:
            self.reflex.arm()
            if ask.kind != "play":
                self.picker.offer(ask)

    def confirm(self) -> None:
        card = self.hand.chosen
        if self.ask is None or not self.reflex.passed:
            return
        if self.ask.kind != "play":
            self.answer(self.picker.value)
        elif card is not None and card in self.ask.options:
            self.answer(card)
        elif card is not None:
            self.notice = (narration.why_not(card, self.scene.view), "bad")

    def choice_keys(self) -> list[Key]:
        return (self.hand if self.ask.kind == "play" else self.picker).keys() if self.ask else []

    def typed(self, character: str) -> None:
        if self.ask:
            (self.hand if self.ask.kind == "play" else self.picker).typed(character)

    def acted(self) -> None:
        """A key changes only what the player handles; the rest of the table is drawn when a new scene is shown."""
        if self._picking != bool(self.picker.extent):
            self.redraw()
            return
        for part in (self.hand, self.picker, self.prompt_line, self.footer):
            if part.extent:
                part.redraw()

    def instruction(self) -> Line:
        """What the open question asks of the player."""
        assert self.ask is not None
        view, card = self.scene.view, self.hand.chosen
        if self.ask.kind == "cards":
            return Line(_("With more cards there is more to play for, and a round takes longer."), "soft")
        if self.ask.kind == "bid":
            text = _("Points that you take always count. Take exactly {bid}, and you get {bonus} more.")
            return Line(text.format(bid=self.picker.value, bonus=view.rules.exact_bonus))
        if card is not None and card not in self.ask.options and not self.notice[0]:
            return Line(narration.why_not(card, view), "soft")
        return Line(narration.what_to_play(view), "accent")

    def places(self, width: int, height: int) -> Places:
        places = super().places(width, height)
        if self._picking:
            felt = places[self.felt]
            if self.felt.ring:
                room = min(felt.width - 2 * PLATE.width - 6, 58)
                places[self.picker] = Region(felt.x + (felt.width - room) // 2, felt.y + felt.height // 2 - 5, room, 11)
            else:
                places[self.picker] = places.pop(self.felt)
        return places

    def on_screen_resume(self) -> None:
        self.reflex.arm()
