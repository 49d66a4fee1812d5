"""The question that the host asks a client now, and the answer that is on its way."""

from zv.net import messages as m


class MoveTracker:
    def __init__(self) -> None:
        self.pending: m.Move | None = None
        """The move that the host has yet to confirm. It is sent again after a lost link."""
        self._asked: tuple[str, int] | None = None

    def is_open(self, game: str, ask: int) -> bool:
        """Whether the host asks this now, and no answer is on its way. A refused answer opens it again."""
        return (game, ask) == self._asked and self.pending is None

    def hear(self, message: m.Message) -> None:
        if isinstance(message, m.Update):
            self._asked = (message.game, message.ask.id) if message.ask else None
            if self.pending and (self.pending.game, self.pending.ask) != self._asked:
                self.pending = None
        elif isinstance(message, m.Refused) and message.ref is None:
            self.pending = None
        elif isinstance(message, m.Dismissed) or (isinstance(message, m.TableInfo) and message.stage != "playing"):
            self.clear()

    def clear(self) -> None:
        self._asked = self.pending = None
