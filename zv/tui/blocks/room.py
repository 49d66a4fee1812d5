"""How much room a block needs, and sharing rows out among several."""

from collections.abc import Sequence
from typing import NamedTuple


class Needs(NamedTuple):
    """Rows or columns: the `least` in which nothing is cut off, and the number in which it looks `best`."""

    least: int
    best: int
    stretches: bool = False
    """It can use any number beyond that."""


def exactly(count: int) -> Needs:
    return Needs(count, count)


def together(needs: Sequence[Needs]) -> Needs:
    """What several blocks need above each other."""
    return Needs(sum(one.least for one in needs), sum(one.best for one in needs), any(one.stretches for one in needs))


def share_out(needs: Sequence[Needs], rows: int) -> list[int]:
    """Give each its least, then in turns up to its best, and the rest to those that stretch.

    >>> share_out([Needs(2, 4), Needs(3, 3), Needs(1, 2, stretches=True)], 12)
    [4, 3, 5]
    """
    shares = [one.least for one in needs]
    spare = rows - sum(shares)
    while spare > 0 and (short := [at for at, one in enumerate(needs) if shares[at] < one.best][:spare]):
        for at in short:
            shares[at] += 1
        spare -= len(short)
    takers = [at for at, one in enumerate(needs) if one.stretches]
    for turn, at in enumerate(takers if spare > 0 else ()):
        shares[at] += (spare + turn) // len(takers)
    return shares


def window_top(top: int, start: int, end: int, height: int, total: int) -> int:
    """Move a window of this height as little as need be to hold the rows from `start` up to `end`."""
    return max(0, min(max(top, end - height), start, total - height))
