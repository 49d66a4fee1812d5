"""What a client hands to its reader: the host's messages, and news of the link."""

import asyncio
from collections.abc import Iterable

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.net.messages import Message


class LinkLost(Struct, frozen=True):
    """The client is trying to get back. This comes again when the cause turns out to be another."""

    refusal: Refusal | None = None


class LinkBack(Struct, frozen=True):
    """The link works again. The table and the view follow, as on arriving."""


class LinkQuiet(Struct, frozen=True):
    """A move or a request goes unanswered. This comes again with False once the host is heard, or else `LinkLost`."""

    quiet: bool = True


Item = Message | LinkLost | LinkBack | LinkQuiet


class ItemQueue(asyncio.Queue[Item | None]):
    """The unread items. None is the end."""

    held: list[Item] | None = None
    """While the client reconnects, items wait here until that has worked."""

    def deliver(self, item: Item) -> None:
        if self.held is None:
            self.put_nowait(item)
        else:
            self.held.append(item)

    def release(self, items: Iterable[Item]) -> None:
        """Stop holding items back, and deliver these."""
        self.held = None
        for item in items:
            self.put_nowait(item)
