"""What was said lately: the line at each speaker's seat, and how many lines the person has not read."""

import asyncio
from collections.abc import Callable

from zv.controller.core.page import NOTICE_SECONDS
from zv.controller.text.table_messages import said_text
from zv.net import messages as m


class Chatter:
    def __init__(self, changed: Callable[[], object]) -> None:
        self.unread = 0
        self.is_open = False
        """The person has the chat open, and so reads each line as it comes."""
        self._changed = changed
        self._latest: dict[str, m.Said] = {}

    def hear(self, said: m.Said, *, is_own: bool) -> None:
        if not (is_own or self.is_open):
            self.unread += 1
        self._latest[said.name] = said
        asyncio.get_running_loop().call_later(NOTICE_SECONDS, self._drop, said)

    def bubbles(self) -> dict[str, str]:
        return {name: said_text(said) for name, said in self._latest.items()}

    def _drop(self, said: m.Said) -> None:
        if self._latest.get(said.name) is said:
            del self._latest[said.name]
            self._changed()
