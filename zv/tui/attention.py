"""Telling a player who looked away that the table waits for them."""

from __future__ import annotations

import asyncio
from time import monotonic
from typing import TYPE_CHECKING

from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.app import ZvApp

PATIENCE = 8.0
"""Not every terminal says whether it has the focus, so the bell also rings after this long without a key."""


class Attention:
    def __init__(self, app: ZvApp) -> None:
        self._app = app
        self._question: object = None
        self.since = 0.0
        """When the turn clock last began to run."""
        self._reminder: asyncio.TimerHandle | None = None

    def want(self, question: object) -> None:
        """Say what the player is asked; None when nothing. Each question rings once at most."""
        if question == self._question:
            return
        self._question, self.since = question, monotonic()
        self.noticed()
        self._app.set_window_title(f"► {_('Your turn')} · Zegen & Vloek" if question else "Zegen & Vloek")
        if question and not self._app.app_focus:
            self._app.ring()
        elif question:
            self._reminder = asyncio.get_running_loop().call_later(PATIENCE, self._app.ring)

    def noticed(self) -> None:
        if self._reminder:
            self._reminder.cancel()
