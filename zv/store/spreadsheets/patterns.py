"""Finding the columns whose numbers are too regular to be a player's scores.

Evidence is counted in bits: each one halves the chance that real scores would fall so.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from statistics import median
from typing import Literal

from msgspec import Struct

from zv.game.rules import PLAYERS
from zv.store.spreadsheets.cells import RowNumbers

PatternKind = Literal["sum", "mean", "derived", "counter", "years", "fractions", "regular", "left_out"]

DOUBTFUL = 6
CERTAIN = 13
"""The evidence from which a person is asked, and that from which a column is passed over."""

_ODD_HEADING = 5
_MEMBER = -8
_ONLY_STRANGER = 3
_HAS_GAPS = -4
_MOST_DERIVED = 4
_ROWS_TRIED = 24
_SLIPS = (1, 2, 10)
"""By how much a sum that was made by hand tends to be off."""


class ColumnPattern(Struct, frozen=True):
    kind: PatternKind
    bits: float

    @property
    def is_certain(self) -> bool:
        return self.bits >= CERTAIN


class ColumnHints(Struct, frozen=True):
    """What is known of the columns apart from their numbers."""

    odd: set[int]
    """Those whose heading does not look like the names beside it."""
    members: set[int]
    first: int | None = None
    """The one with which the table begins."""
    handicap: int = 0
    """Bits to take off all evidence, for numbers that are often alike by chance."""


def find_patterns(rows: Sequence[RowNumbers], hints: ColumnHints) -> dict[int, ColumnPattern]:
    """Return the columns that may be no player's. One that the games cannot do without needs more evidence."""
    distinct = list({tuple(row.items()): row for row in rows}.values())
    search = _PatternSearch(distinct, hints)
    search.take_sequences(CERTAIN)
    search.take_derived()
    search.take_sequences(DOUBTFUL)
    return search.found


def is_mean(number: float, mean: float) -> bool:
    """Tell whether a number is a mean, rounded to as many digits as it shows."""
    digits = next((digits for digits in range(6) if round(number, digits) == number), 6)
    return abs(number - mean) <= 0.5 * 10.0**-digits + 1e-9


class _PatternSearch:
    def __init__(self, rows: list[RowNumbers], hints: ColumnHints) -> None:
        self.found: dict[int, ColumnPattern] = {}
        self._rows, self._hints = rows, hints
        self._values: dict[int, list[float]] = {}
        for row in rows:
            for column, number in row.items():
                self._values.setdefault(column, []).append(number)
        everything = sorted(number for values in self._values.values() for number in values)
        spread = everything[len(everything) * 5 // 6] - everything[len(everything) // 6] if everything else 0
        self._unit = min(5, math.log2(spread + 1) + 1)
        """The evidence of one number that is just what a pattern foretells: less where all scores lie close."""
        self._sequences = {column: self._best_sequence(column) for column in self._values}
        if sum(pattern.bits < CERTAIN for pattern in self._sequences.values()) < min(PLAYERS):
            # Where nearly all columns are regular, that says nothing about any of them.
            self._sequences |= {column: _NO_PATTERN for column in self._values if column not in hints.odd}

    @property
    def _rest(self) -> list[int]:
        return sorted(self._values.keys() - self.found.keys())

    def take_sequences(self, least: float) -> None:
        """Take, strongest first, the columns that are regular in themselves."""
        while len(rest := self._rest) > 1:
            suspects = (column for column in rest if self._sequences[column].bits > 0)
            weighed = {at: self._weigh(at, self._sequences[at], [*{*rest} - {at}]) for at in suspects}
            strong = [at for at in weighed if weighed[at].bits >= least and self._can_go({at: weighed[at]})]
            if not strong:
                return
            column = max(strong, key=lambda at: weighed[at].bits)
            self.found[column] = weighed[column]

    def take_derived(self) -> None:
        """Take the set of columns that is best explained by the others, such as a sum and a mean."""
        rest = self._rest
        rows = [{column: row[column] for column in row.keys() - self.found.keys()} for row in self._rows[:_ROWS_TRIED]]
        filled = {column: sum(column in row for row in rows) for column in rest}
        fullest = sorted((at for at in reversed(rest) if filled[at] * 2 >= len(rows)), key=lambda at: -filled[at])[:10]
        best: dict[int, ColumnPattern] = {}
        for size in range(1, min(_MOST_DERIVED, len(rest) - 2) + 1):
            for group in combinations(fullest, size):
                matched = {column for row in rows[:3] for column, *_ in self._matches(row, group)}
                unexplained = [at for at in group if at not in matched and self._sequences[at].bits <= 0]
                if not matched or len(unexplained) > min(2, len(rows) - 1):
                    continue
                others = [column for column in rest if column not in group]
                patterns = {column: self._explain(column, group, others, rows) for column in group}
                if _worth(patterns) > _worth(best) and self._can_go(patterns):
                    best = patterns
        if any(pattern.kind == "left_out" for pattern in best.values()):  # That leaves more room for chance.
            best = {at: one if one.bits >= 2 * CERTAIN else _uncertain(one) for at, one in best.items()}
        self.found |= best

    def _can_go(self, patterns: Mapping[int, ColumnPattern]) -> bool:
        """Tell whether the games keep enough players without these columns. One wrong row is no reason to keep them."""
        gone = self.found.keys() | patterns.keys()
        short = sum(len(row.keys() - gone) < min(PLAYERS) <= len(row.keys() - self.found.keys()) for row in self._rows)
        is_clear = short * 2 < len(self._rows) and all(pattern.is_certain for pattern in patterns.values())
        return not short or is_clear or patterns.keys() <= self._hints.odd

    def _weigh(self, column: int, pattern: ColumnPattern, others: list[int]) -> ColumnPattern:
        """Add what a column's place and heading say. Counters tend to stand before the players, and sums after."""
        is_before, is_after = column < min(others), column > max(others)
        usual, unusual = (is_after, is_before) if pattern.kind in ("sum", "mean", "derived") else (is_before, is_after)
        bits = pattern.bits - self._hints.handicap + (2 if usual else 0 if unusual else -2)
        bits += pattern.kind == "counter" and column == self._hints.first
        if column in self._hints.odd and pattern.bits >= 3:
            bits += _ODD_HEADING
        if column in self._hints.members:
            bits += _MEMBER
        elif pattern.kind == "regular" and is_before and {*others} <= self._hints.members:
            bits += _ONLY_STRANGER
        if len(self._values[column]) < len(self._rows):
            bits += _HAS_GAPS
        is_thin = pattern.kind == "regular" or (pattern.kind == "counter" and bits < CERTAIN + 4)
        is_thin |= pattern.kind == "mean" and len(self._rows) < 3 and not any(one % 1 for one in self._values[column])
        if (is_thin and column not in self._hints.odd) or (len(self._values[column]) == 1 and pattern.bits < CERTAIN):
            bits = min(bits, CERTAIN - 1)
        return ColumnPattern(pattern.kind, bits)

    def _explain(self, column: int, group: Sequence[int], others: list[int], rows: list[RowNumbers]) -> ColumnPattern:
        """Find how a column best follows from those outside its group. A sum with a slip here and there is a sum."""
        rows = [row for row in rows if column in row]
        hits: dict[tuple[PatternKind, str], list[float]] = {}
        for row in rows:
            for at, kind, formula, bits in self._matches(row, group):
                if at == column:
                    hits.setdefault((kind, formula), []).append(bits)
        slip = 6 + math.log2(len(rows))
        whole = sum(len(row.keys() - {*group}) >= min(PLAYERS) for row in rows)  # The others lack a score.
        patterns = [
            ColumnPattern(kind, sum(bits) - slip * max(whole - len(bits), 0)) for (kind, _), bits in hits.items()
        ]
        best = max((self._weigh(column, one, others) for one in (*patterns, self._sequences[column])), key=_bits)
        if any(self._values[column] == self._values[other] for other in others):  # Either may be the player.
            best = _uncertain(best)
        return best if best.bits >= DOUBTFUL else ColumnPattern("left_out", max(best.bits, 0))

    def _matches(self, row: RowNumbers, group: Sequence[int]) -> Iterator[tuple[int, PatternKind, str, float]]:
        """Yield each way in which a number in the group follows from the rest of its row, with its evidence."""
        scores = sorted(number for column, number in row.items() if column not in group)
        if len(scores) < 2 or not any(scores):
            return
        total, unit = sum(scores), self._unit
        simple = {
            "highest": scores[-1],
            "lowest": scores[0],
            "players": len(scores),
            "range": scores[-1] - scores[0],
            "lead": scores[-1] - scores[-2],
        }
        for column in group:
            if (number := row.get(column)) is None:
                continue
            if number == total:
                yield column, "sum", "sum", unit + (3 if min(scores) > 0 else 0)
            elif abs(number - total) in _SLIPS and number > scores[-1]:
                yield column, "sum", "sum", unit - 2
            if is_mean(number, mean := total / len(scores)):
                yield column, "mean", "mean", CERTAIN if number % 1 else unit + (2 if number == mean else -1)
            yield from ((column, "derived", name, unit - 2) for name, value in simple.items() if number == value)

    def _best_sequence(self, column: int) -> ColumnPattern:
        return max(self._sequence_patterns(column), key=_bits, default=_NO_PATTERN)

    def _sequence_patterns(self, column: int) -> Iterator[ColumnPattern]:
        values, unit = self._values[column], self._unit
        others = [numbers for other, numbers in self._values.items() if other != column]
        if not others:
            return
        usual_size = median(max(map(abs, numbers)) for numbers in others)
        if all(1900 <= number <= 2100 for number in values) and usual_size < 1000:
            yield ColumnPattern("years", 3 * CERTAIN)
        elif min(values) > 10 * usual_size + 100:
            yield ColumnPattern("regular", DOUBTFUL + 2)
        if sum(isinstance(number, float) for number in values) * 2 > max(len(values), 2):
            yield ColumnPattern("fractions", 2 * CERTAIN)
        if self._hints.handicap:
            return
        steps = [after - before for before, after in pairwise(values)]
        if all(step == 1 for step in steps):
            yield ColumnPattern("counter", unit * (len(steps) + (values[0] == 1)) - (2 if not steps else 0))
        if not steps:
            return
        if not any(steps):
            yield ColumnPattern("regular", (unit + 1) * len(steps) - 3 * (len(steps) == 1))
        elif len({*steps}) == 1:
            yield ColumnPattern("counter", unit * (len(steps) - (abs(steps[0]) > 1)) - 2)
        if all(0 <= step <= 2 or number == 1 for step, number in zip(steps, values[1:], strict=True)):
            yield ColumnPattern("counter", (unit - 2) * len(steps) - 2)
        if min(steps) >= 0 or max(steps) <= 0:
            orders = math.lgamma(len({*values}) + 1) / math.log(2)
            yield ColumnPattern("regular", orders - (2.5 if min(steps) > 0 else 6))  # Week numbers rise, with gaps.
        if any(numbers[0] == values[0] and list(accumulate(numbers)) == values for numbers in others):
            yield ColumnPattern("derived", unit * len(values) - 3)
        narrowness = median(max(numbers) - min(numbers) + 1 for numbers in others) / (max(values) - min(values) + 1)
        if narrowness >= 3:
            yield ColumnPattern("regular", min(len(steps) * math.log2(narrowness) - 6, DOUBTFUL + 3))


_NO_PATTERN = ColumnPattern("regular", 0)


def _bits(pattern: ColumnPattern) -> float:
    return pattern.bits


def _uncertain(pattern: ColumnPattern) -> ColumnPattern:
    return ColumnPattern(pattern.kind, min(pattern.bits, CERTAIN - 1))


def _worth(patterns: Mapping[int, ColumnPattern]) -> float:
    """Score a set of columns as an explanation. One that has no pattern itself needs much evidence from the others."""
    return sum(one.bits - DOUBTFUL + 0.5 - (4 if one.kind == "left_out" else 0) for one in patterns.values())
