"""The host sends updates at once. The feed queues them, so that they can be shown at a readable pace."""

import asyncio
from collections import deque
from contextlib import suppress

from msgspec import Struct

from zv.game.state import SheetRow
from zv.net.messages import TableInfo, Update

_MOST_WAITING = 500
_BEHIND = 30
"""With more frames waiting than a trick, a deal and its bids make, the player has been away and wants the present."""


class Frame(Struct, frozen=True):
    """A table and its game as they were at one moment. `fresh` is false when only the table has changed."""

    table: TableInfo
    update: Update | None
    sheet: tuple[SheetRow, ...]
    fresh: bool


class Feed:
    def __init__(self) -> None:
        self.latest: Frame | None = None
        self._frames: deque[Frame] = deque(maxlen=_MOST_WAITING)
        self._arrived = asyncio.Event()
        self._skipped = asyncio.Event()
        self._catching_up = False

    @property
    def behind(self) -> bool:
        return len(self._frames) > (0 if self._catching_up else _BEHIND)

    @property
    def first_with_game(self) -> Frame | None:
        """The first queued frame that has a game."""
        return next((frame for frame in self._frames if frame.update), None)

    @property
    def ends_in_take_back(self) -> bool:
        last = self.latest
        return bool(last and last.fresh and last.update and last.update.taken_back is not None)

    def put(self, message: TableInfo | Update) -> None:
        last = self.latest
        if isinstance(message, TableInfo):
            kept = last if last and _same_game(last.table, message) else None
            frame = Frame(message, kept.update if kept else None, kept.sheet if kept else (), fresh=False)
        elif last:
            sheet = last.sheet if last.update and last.update.game == message.game else ()
            if message.sheet:
                sheet = sheet[: message.sheet_from] + message.sheet
            frame = Frame(last.table, message, sheet, fresh=True)
        else:
            return
        self.latest = frame
        self._frames.append(frame)
        self._arrived.set()
        if isinstance(message, Update) and message.taken_back is not None:
            self.skip_pause()

    async def next(self) -> Frame:
        while not self._frames:
            self._catching_up = False
            self._arrived.clear()
            await self._arrived.wait()
        return self._frames.popleft()

    async def pause(self, seconds: float) -> None:
        """Leave what is on display there for a while, unless the player skips the pause."""
        self._skipped.clear()
        if seconds > 0 and not self.behind:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._skipped.wait()

    def skip_pause(self) -> None:
        self._skipped.set()

    def catch_up(self) -> None:
        """Pause no more until the present is on display."""
        self._catching_up = True
        self.skip_pause()


def _same_game(before: TableInfo, after: TableInfo) -> bool:
    rematch = after.stage == "lobby" or (before.stage, after.stage) == ("over", "playing")
    return not rematch and before.id == after.id and len(before.seats) == len(after.seats)
