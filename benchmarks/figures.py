"""What a benchmark gives: a figure, the floor that it is held against, and its target."""

from collections.abc import Sequence
from typing import NamedTuple

_ROW = "{:<52} {:>8} {:<2} {:>8} {:>7} {:>12}  {}"
HEADING = _ROW.format("what", "zv", "", "floor", "ratio", "target", "").rstrip()


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    floor: float | None = None
    """The same figure for the barest program that does the job, or for a tenth of the size."""
    times: float | None = None
    """The target, as a multiple of the floor."""
    most: float | None = None
    """The target, in the figure's own unit."""

    @property
    def holds(self) -> bool:
        within_floor = self.times is None or self.value <= self.times * self.floor
        return within_floor and (self.most is None or self.value <= self.most)

    def __str__(self) -> str:
        targets = self.times and f"{self.times:g}×", self.most and f"{self.most:g} {self.unit}"
        target = ", ".join(filter(None, targets))
        floor, ratio = (f"{self.floor:.2f}", f"{self.value / self.floor:.2f}×") if self.floor else ("", "")
        verdict = "" if not target else "holds" if self.holds else "MISSED"
        return _ROW.format(self.what, f"{self.value:.2f}", self.unit, floor, ratio, target, verdict).rstrip()


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
