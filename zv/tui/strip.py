"""A line of the screen that leaves no work for the garbage collector."""

from collections.abc import Iterable, Sequence

from rich.style import Style
from textual.strip import Strip


class LeanStrip(Strip):
    """Returns itself, uncached, when all of it is asked for.

    In that case a plain `Strip` stores itself in its own cache, and collecting those reference cycles delays keys.
    """

    __slots__ = ()

    def crop_extend(self, start: int, end: int, style: Style | None) -> Strip:
        return self if (start, end) == (0, self.cell_length) else super().crop_extend(start, end, style)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)
