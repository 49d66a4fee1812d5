"""How much two games look alike, whatever the order of their players and the spelling of their names."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from zv.store.games.paper import PaperGame


class GameShape:
    """What a game looks like. `who` has a key for each player, which is the same for all names of one person."""

    def __init__(self, who: Sequence[str], totals: Sequence[int], day: str | None, paper: PaperGame | None) -> None:
        self.day = day
        self.on_paper = paper is not None
        self.result = frozenset(zip(who, totals, strict=True))
        rounds = paper.rounds if paper else ()
        self.rounds = [frozenset(zip(who, line.bids, line.points, strict=True)) for line in rounds]
        self.opening = (day, paper.twin, self.rounds[0] if rounds else self.result) if paper else None
        self._players = frozenset(who)
        self._numbers = Counter(totals)

    def is_copy_of(self, other: Self) -> bool:
        """Tell whether one is the other, or the start of it."""
        rounds = zip(self.rounds, other.rounds, strict=False)
        return self.opening == other.opening and all(ours == theirs for ours, theirs in rounds)

    def has_scores_of(self, other: Self) -> bool:
        """Tell whether the totals differ in nothing but names."""
        return self.shared_totals(other) == len(self.result) == len(other.result)

    def resembles(self, other: Self) -> bool:
        """Tell whether they differ only as a slip would make them: in names and one total, a swap, or a few rounds."""
        shared = self.shared_totals(other)
        is_swap = shared > 0 and self._numbers == other._numbers
        same_rounds = len(set(self.rounds) & set(other.rounds))
        most_rounds = max(len(self.rounds), len(other.rounds), 1)
        return shared >= max(len(self.result), len(other.result)) - 1 or is_swap or 2 * same_rounds >= most_rounds

    def overlaps(self, other: Self) -> bool:
        """Tell whether they share a player's total, or most of their numbers."""
        return self.shared_totals(other) > 0 or 2 * (self._numbers & other._numbers).total() > len(self.result)

    def shared_totals(self, other: Self) -> int:
        """Count the players with the same total in both. Beside one of those, a total under another name counts too."""
        same = len(self.result & other.result)
        if not same or self._players == other._players:
            return same
        ours = Counter(total for who, total in self.result if who not in other._players)
        theirs = Counter(total for who, total in other.result if who not in self._players)
        return same + (ours & theirs).total()
