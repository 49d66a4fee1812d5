"""Which row of a page is pointed at."""

from collections.abc import Sequence


class Cursor:
    def __init__(self) -> None:
        self.key = ""
        self._index = 0
        self._proposed = ""
        self._just_moved = False

    def point(self, key: str) -> None:
        self.key = key
        self._just_moved = True

    def follow(self, keys: Sequence[str], proposed: str) -> str:
        """Return the key that is pointed at, now that the page has these rows.

        The cursor goes to a row that is newly proposed. When rows come or go, it stays with its row, unless it is at
        the top. If its row has gone, it stays at that height.
        """
        if proposed != self._proposed:
            self._proposed = proposed
            if proposed in keys:
                self.point(proposed)
        if not keys:
            return ""
        follows_row = self.key in keys and (self._index or self._just_moved)
        self._index = keys.index(self.key) if follows_row else min(self._index, len(keys) - 1)
        self._just_moved = False
        self.key = keys[self._index]
        return self.key
