"""Saying something. It is a dialog of its own, so typing never plays a card."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from zv.net import messages as m
from zv.tui.screens.dialog import MenuDialog
from zv.tui.screens.form import Typing
from zv.tui.screens.page import Places
from zv.tui.table_talk import PHRASES
from zv.tui.widgets.drawn import Drawn
from zv.tui.widgets.field import Field
from zv.tui.widgets.log import draw_log
from zv.tui.widgets.menu import Row
from zv.words.language import _
from zv.words.plain import MOST_CHAT

if TYPE_CHECKING:
    from zv.tui.visit import Visit

_LOG_ROWS = 5


class Chat(MenuDialog[None], Typing):
    def __init__(self, visit: Visit) -> None:
        super().__init__(_("Chat"))
        self.visit = visit
        self.field = Field(self.app.look, most=MOST_CHAT)
        self.said = Drawn(
            lambda canvas: draw_log(canvas, [line for line in visit.story if line.ink == "chat"]), "panel"
        )
        self.parts += [self.said, self.field]

    def rows(self) -> Sequence[Row]:
        typed = Row(_("Send what you typed"), self._send_text)
        return [typed, *(Row(_(text), partial(self._send, m.Say(phrase=code))) for code, text in PHRASES.items())]

    def body_height(self) -> int:
        return _LOG_ROWS + 2 + len(self.rows())

    def places(self, width: int, height: int) -> Places:
        body = self.body(width, height)
        said, rest = body.split_horizontal(max(1, body.height - 2 - len(self.rows())))
        return {
            self.said: said,
            self.field: Region(rest.x, rest.y, rest.width, 1),
            self.menu: rest.split_horizontal(2)[1],
        }

    def on_input_changed(self) -> None:
        self.menu.cursor = 0

    async def _send_text(self) -> None:
        if self.field.value.strip():
            await self._send(m.Say(text=self.field.value))
        self.close()

    async def _send(self, message: m.Say) -> None:
        await self.visit.client.request(message)
        self.close()
