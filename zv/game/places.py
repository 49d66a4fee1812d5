"""From totals to places, for every result, list and rating."""

from collections.abc import Sequence


def place_of(totals: Sequence[int], seat: int) -> int:
    """The seat's place, from 1. Equal totals share a place.

    >>> [place_of((9, 12, 9, 4), seat) for seat in range(4)]
    [2, 1, 2, 4]
    """
    return 1 + sum(total > totals[seat] for total in totals)


def leading_seats(totals: Sequence[int]) -> tuple[int, ...]:
    """The seats in first place."""
    return tuple(seat for seat in range(len(totals)) if place_of(totals, seat) == 1)
