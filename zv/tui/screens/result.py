"""After a round: what everyone scored and why. After the last: who won, and what next."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.geometry import Region

from zv.net import messages as m
from zv.tui import detours, narration
from zv.tui.canvas import Canvas, wrap
from zv.tui.keys import Key
from zv.tui.narration import Line
from zv.tui.scene import Scene
from zv.tui.screens.page import Page
from zv.tui.screens.seated import Reflex
from zv.tui.screens.sheet import draw_totals
from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.visit import Visit

_READING_SECONDS = 6.0


class Result(Page[None]):
    def __init__(self, scene: Scene, *, paced: bool) -> None:
        super().__init__()
        self.scene = scene
        self.reflex = Reflex(on=paced)

    def heading(self) -> str:
        view = self.scene.view
        return _("The final score") if view.winners else _("After round {round}").format(round=len(self.scene.sheet))

    def headline(self) -> list[Line]:
        scene = self.scene
        lines = [Line(narration.verdict(scene), "accent")] if scene.view.winners else []
        if scene.view.seat is not None and scene.sheet:
            row, seat = scene.sheet[-1], scene.view.seat
            bid, points = row.bids[seat], row.points[seat]
            if bid == points:
                text = _("You bid {bid} and took {points}: exactly right! {bonus} extra.")
            else:
                text = _("You bid {bid} and took {points}. No bonus, but what you took counts.")
            text = text.format(bid=bid, points=points, bonus=narration.points(row.scores[seat] - points))
            lines.append(Line(text, "" if lines else "accent" if bid == points else "strong"))
        return lines or [Line(self.heading(), "strong")]

    def keys(self) -> list[Key]:
        return [Key("enter", self.go_on, "Enter", _("go on")), *self.looking_keys()]

    def looking_keys(self) -> list[Key]:
        return detours.looking_keys(self.app, self.scene)[::-1]

    def go_on(self) -> None:
        if self.reflex.passed:
            self.close()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        width = min(canvas.width - 2, 90)
        x, y = (canvas.width - width) // 2, 2 + max(0, canvas.height - 34) // 3
        headline, padding = self.headline(), int(canvas.height >= 28 or self.scene.view.players < 5)
        banner = Canvas(width, 6, "felt")
        rows = padding
        for line in headline:
            rows = banner.paragraph(Region(1, rows, width - 2, 3), *line, align="centre")
        canvas.paste(x, y, banner)
        canvas.fill(x, y + rows + padding, width, 6, "page")
        y = self._draw_scores(canvas, Region(x, y + rows + padding + 1, width, 0))
        footnote = self.notice[0] or self.note()
        rows = min(18, canvas.height - y - 2 - (max(2, len(wrap(footnote, width - 2))) if footnote else 1))
        draw_totals(canvas, Region(x + 1, y + 1, width - 2, rows), self.scene)

    def _draw_scores(self, canvas: Canvas, area: Region) -> int:
        scene, totals = self.scene, self.scene.view.totals
        heads = [_("bid"), _("took"), _("bonus"), _("score"), _("total")]
        pitch = max(7, min(10, (area.width - 28) // len(heads)))
        left = area.right - 1 - pitch * len(heads)
        for column, head in enumerate(heads):
            canvas.line(left + column * pitch, area.y, pitch, head, "soft", "right")
        ranked = sorted(range(len(totals)), key=lambda seat: -totals[seat])
        for y, seat in enumerate(ranked, area.y + 1):
            if seat == scene.view.seat:
                canvas.fill(area.x, y, area.width, 1, "panel")
            ink = "accent" if seat in scene.view.winners else "strong" if seat == scene.view.seat else ""
            canvas.put(area.x + 1, y, str(1 + sum(total > totals[seat] for total in totals)), "soft")
            canvas.line(
                area.x + 3, y, left - area.x - 3 + pitch - max(4, cell_len(heads[0]) + 1), scene.names[seat], ink
            )
            cells = [Line("")] * 4
            if scene.sheet:
                row = scene.sheet[-1]
                bid, points, score = row.bids[seat], row.points[seat], row.scores[seat]
                bonus = Line(f"√ +{score - points}", "good") if bid == points else Line("·", "faint")
                cells = [Line(str(bid)), Line(str(points)), bonus, Line(str(score))]
            for column, cell in enumerate([*cells, Line(str(totals[seat]), ink or "strong")]):
                canvas.line(left + column * pitch, y, pitch, *cell, align="right")
        return area.y + 1 + len(totals)


class LiveResult(Result):
    """At a table. The last result stays until the table moves on."""

    shows_talk = True

    def __init__(self, visit: Visit, scene: Scene, game: str, *, abandoned: bool) -> None:
        """The table may be at its next game already, so it cannot say which game this was, or how it ended."""
        super().__init__(scene, paced=visit.table.pace > 0)
        self.visit, self._game = visit, game
        self._abandoned = abandoned and not scene.view.winners
        self._final = self._abandoned or bool(scene.view.winners)
        self._seen = False

    @property
    def _moved_on(self) -> bool:
        latest = self.visit.feed.latest
        return self.visit.table.stage == "lobby" or bool(latest and latest.update and latest.update.game != self._game)

    def on_mount(self) -> None:
        """Whatever the pace, a quick rematch does not hide from a player who won."""
        hurried = not self.visit.table.pace and self.visit.seat is None
        self.set_timer(0.001 if hurried else _READING_SECONDS, self._time_is_up)

    def on_screen_resume(self) -> None:
        self.reflex.arm()
        self.table_changed()

    def table_changed(self) -> None:
        done = self._moved_on if self._final else self.visit.seat is None
        if done and self._seen and self.is_active:
            self.close()
        self.redraw()

    def heading(self) -> str:
        return _("The game was abandoned") if self._abandoned else super().heading()

    def headline(self) -> list[Line]:
        return [Line(_("Nobody wins this game."), "strong")] if self._abandoned else super().headline()

    def note(self) -> str:
        table = self.visit.table
        if self.visit.link_trouble or not self._final:
            return self.visit.link_trouble
        wins = sorted((seat for seat in table.seats if seat.wins), key=lambda seat: -seat.wins)
        tally = ", ".join(f"{seat.name} {seat.wins}" for seat in wins)
        notes = [_("Games won at this table: {tally}.").format(tally=tally)] if table.games > 1 and wins else []
        if table.owner is not None and not self.visit.is_owner and not self._moved_on:
            notes.append(_("{name} can start a rematch.").format(name=table.seats[table.owner].name))
        return " ".join(notes)

    def keys(self) -> list[Key]:
        if not self._final or self._moved_on:
            return super().keys()
        visit, keys = self.visit, []
        if visit.is_owner:
            keys.append(Key("enter", self._rematch, "Enter", _("rematch")))
        if visit.record and visit.record.rounds and self.scene.view.seat is not None:
            keys.append(Key("r", self._review, "R", _("review")))
        keys.append(Key("q", self.app.ask_to_quit, "Q", _("quit")))
        if visit.is_owner and visit.role != "alone":
            keys.append(Key("b", partial(self._rematch, lobby=True), "B", _("lobby")))
        return keys + self.looking_keys()

    def looking_keys(self) -> list[Key]:
        chat = [Key("c", partial(detours.chat, self.visit), "C", _("chat"))] if self.visit.role != "alone" else []
        return super().looking_keys() + chat

    def leave_key(self) -> Key:
        return Key("escape", partial(detours.table_menu, self.visit), "Esc", _("menu"))

    def _time_is_up(self) -> None:
        self._seen = True
        self.table_changed()

    async def _rematch(self, *, lobby: bool = False) -> None:
        if self.reflex.passed:
            self._seen = True
            await self.visit.client.request(m.Rematch(lobby))

    async def _review(self) -> None:
        from zv.tui.screens.replay import ReplayScreen

        assert self.visit.record is not None
        await self.app.open(ReplayScreen(self.visit.record, self.scene.view.seat, review=True))
