"""The live game."""

from __future__ import annotations

import random
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from zv.game.refusal import Refusal
from zv.game.view import Ask
from zv.net import messages as m
from zv.tui import detours, narration
from zv.tui.keys import Key
from zv.tui.narration import Line
from zv.tui.scene import Scene
from zv.tui.screens.seated import SeatedBoard
from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.visit import Visit

_AUTO_PLAY_SECONDS = (1.0, 3.0)
"""As long and as uneven as a real choice, so that the pause tells the others nothing."""


class TableScreen(SeatedBoard):
    def __init__(self, visit: Visit, scene: Scene) -> None:
        super().__init__(scene, visit.story, paced=visit.table.pace > 0)
        self.visit = visit
        self._update: m.Update | None = None
        self._hint = ""

    def on_mount(self) -> None:
        self.set_interval(1, self._count_down)

    def _count_down(self) -> None:
        if self.ask and self.visit.table.clock:
            self.redraw()

    def show_update(self, update: m.Update, scene: Scene, *, animate: bool) -> None:
        if self._update and self._update.game != update.game:
            self.pose(None)
        self._update = update
        self.hand.scene = scene
        self.pose(self.visit.open_ask(update))
        if scene.taken:
            self.reflex.arm()
            self.notice = ("", "")
        self.show(scene, update.events, animate=animate)

    def check_ask(self) -> None:
        """Take the question away if the table has moved on without the player, or put it back after a refusal."""
        if (ask := self.visit.open_ask(self._update)) != self.ask:
            self.pose(ask)
            self.redraw()

    def table_changed(self) -> None:
        self.check_ask()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.check_ask()

    def pose(self, ask: Ask | None) -> None:
        if ask != self.ask:
            self._hint = ""
            if ask and len(ask.options) == 1 and self.app.settings.auto_play:
                pause = random.uniform(*_AUTO_PLAY_SECONDS) if self.visit.table.pace else 0.001
                self.set_timer(pause, partial(self._play_only_card, ask))
        super().pose(ask)

    def answer(self, value: int | str) -> None:
        assert self._update is not None
        self.visit.answer(self._update, value)
        self.pose(None)

    def prompt(self) -> list[Line]:
        scene = self.scene
        if self.visit.link_trouble:
            return [Line(self.visit.link_trouble, "bad")]
        lines = [Line(narration.trick_taken(scene.taken, scene), "strong")] if scene.taken else []
        if self.ask:
            lines.append(Line(self._hint, "good") if self._hint else self.instruction())
        elif not (scene.taken and self.visit.table.pace):
            lines.append(Line(self._waiting(), "soft"))
        return [*lines, self._aside()]

    def keys(self) -> list[Key]:
        visit, me, keys = self.visit, self.visit.seat, self.choice_keys()
        if me and me.stand_in:
            keys.append(Key("w", partial(visit.client.send, m.Wake()), "W", _("play again")))
        if self.ask and self.ask.kind != "cards" and me and me.hints:
            keys.append(Key("h", self._ask_for_hint, "H", _("hint")))
        if not self.ask and self.scene.taken and visit.table.pace:
            keys.append(Key("enter", self._hurry, "Enter", _("go on")))
        if visit.is_owner and (away := self._awaited_away()) is not None:
            keys.append(Key("b", partial(visit.client.send, m.StandIn(away)), "B", _("let a bot play")))
        keys += self.looking_keys()
        if visit.role != "alone":
            keys.append(Key("c", partial(detours.chat, self.visit), "C", _("chat")))
            if me and not self.ask and any(self._is_dawdling(seat) for seat in self.scene.view.turn):
                keys.append(Key("n", self._nudge, "N", _("nudge")))
        return keys

    def leave_key(self) -> Key:
        return Key("escape", partial(detours.table_menu, self.visit), "Esc", _("menu"))

    def _waiting(self) -> str:
        if (away := self._awaited_away()) is not None:
            return _("{name} is away. The game waits.").format(name=self.scene.names[away])
        return narration.waiting_for(self.scene)

    def _aside(self) -> Line:
        """Something that the player can do about the table."""
        visit, table = self.visit, self.visit.table
        claimant = next((watcher for watcher in table.watchers if watcher.claims is not None), None)
        if visit.seat and visit.seat.stand_in:
            return Line(_("Your time ran out, so a bot plays for you. Press W to play again."), "bad")
        if claimant and visit.is_owner:
            return Line(_("{name} asks for a seat. Press Esc to answer.").format(name=claimant.name), "chat")
        if any(watcher.name == table.name and watcher.claims is not None for watcher in table.watchers):
            return Line(_("You have asked the table's owner for the seat."), "chat")
        if visit.seat is None:
            return Line(_("You are watching. Press Esc to ask for a seat."), "soft")
        others = (seat for seat in table.seats if seat != visit.seat and not seat.bot and not seat.stand_in)
        if self.ask and table.clock and any(seat.presence == "here" for seat in others):
            left = max(0, round(visit.attention.since + table.clock - monotonic()))
            return Line(_("In {seconds} s a bot plays for you.").format(seconds=left), "soft" if left > 10 else "bad")
        return Line("")

    def _awaited_away(self) -> int | None:
        seats = self.scene.seats
        return next((s for s in self.scene.view.turn if seats[s].presence != "here" and not seats[s].stand_in), None)

    def _is_dawdling(self, seat: int) -> bool:
        info = self.scene.seats[seat]
        return seat != self.scene.view.seat and not info.bot and not info.stand_in and info.presence == "here"

    def _hurry(self) -> None:
        if self.reflex.passed:
            self.visit.feed.hurry()

    def _play_only_card(self, ask: Ask) -> None:
        if ask == self.ask:
            self.answer(ask.options[0])
            self.redraw()

    def _ask_for_hint(self) -> None:
        if not self._hint:
            self._hint = _("The coach is thinking…")
            self.run_worker(self._get_hint(self.ask))

    async def _get_hint(self, ask: Ask | None) -> None:
        from zv.tui import coaching

        try:
            advice = await self.app.thinker.advise(self.scene.view)
        except Refusal as refusal:
            self._hint = ""
            self.refuse(refusal)
            return
        if ask == self.ask:
            self._hint = coaching.hint(advice)
            self.hand.chances = {option.answer: option.exact for option in advice.options}
            self.picker.chances = advice.chances
            self.redraw()

    async def _nudge(self) -> None:
        await self.visit.client.request(m.Nudge())
        self.say(_("Nudged."), "soft")
