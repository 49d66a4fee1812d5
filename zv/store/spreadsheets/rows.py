"""Deciding which rows under a row of headings are games or rounds, and which only sum up the others."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from msgspec import Struct

from zv.store.games.dates import read_date
from zv.store.spreadsheets.cells import CellRow, RowNumbers, has_figure, numbers_in
from zv.store.spreadsheets.columns import Exclusion
from zv.store.spreadsheets.headings import ColumnLayout, kind_of
from zv.store.spreadsheets.patterns import is_mean

_Summary = Literal["sum", "mean", "derived"]


class _RowLabel(Struct, frozen=True):
    """What stands beside a row's numbers, compared with the other rows."""

    is_usual: bool
    """It has a date or a number, as the games have."""
    is_missing: bool
    """It has none, though the games have."""
    is_text: bool
    """It has words where the games have a date, a number or nothing."""
    says_total: bool
    mentions_total: bool
    """A remark beside the numbers is a word such as `total`."""


class _RowFit(Struct, frozen=True):
    """How a row follows from a group of other rows."""

    kind: _Summary
    rows: int
    is_exact: bool


class _Tally:
    """The sums, means, extremes and counts of some rows, by column."""

    def __init__(self, rows: Iterable[RowNumbers] = ()) -> None:
        self.rows = 0
        self._sums: dict[int, float] = {}
        self._highest: dict[int, float] = {}
        self._lowest: dict[int, float] = {}
        self._played: Counter[int] = Counter()
        self._won: Counter[int] = Counter()
        for row in rows:
            self.add(row)

    def add(self, row: RowNumbers) -> None:
        self.rows += 1
        best = max(row.values(), default=0)
        for column, number in row.items():
            self._sums[column] = self._sums.get(column, 0) + number
            self._highest[column] = max(self._highest.get(column, number), number)
            self._lowest[column] = min(self._lowest.get(column, number), number)
            self._played[column] += 1
            self._won[column] += number == best

    def fit(self, row: RowNumbers, *, only_sum: bool) -> _RowFit | None:
        """Find what a row is of these, if anything. A fit that is not exact holds for most of its numbers."""
        if not self.rows or len(row) < 3 or not any(row.values()):
            return None
        hits: list[tuple[_Summary, int]] = [("sum", sum(self._sums.get(at, 0) == row[at] for at in row))]
        if not only_sum:
            means = (is_mean(row[at], self._sums[at] / self._played[at]) for at in row if at in self._sums)
            hits.append(("mean", sum(means)))
            for values in (self._highest, self._lowest, self._played, self._won):
                hits.append(("derived", sum(values.get(at, 0) == row[at] for at in row)))
        kind, count = max(hits, key=lambda hit: hit[1])
        return _RowFit(kind, self.rows, count == len(row)) if count * 2 > len(row) else None


def surely_games(layout: ColumnLayout, body: Mapping[int, CellRow]) -> list[CellRow]:
    """Return the rows that do not look at all like sums, while it is not yet known which columns are players."""
    columns = [column for player in layout.players for column in player.columns]
    suspects = _RowJudge(layout, body, columns, counters=columns[:1] if not layout.columns else ()).suspects()
    return [row for number, row in body.items() if number not in suspects] or list(body.values())


def judge_rows(
    layout: ColumnLayout, body: Mapping[int, CellRow], players: Collection[int], counters: Collection[int]
) -> dict[int, Exclusion]:
    """Say of each row that is no game or round, or may not be, why. `counters` are columns that number the rows."""
    return _RowJudge(layout, body, players, counters).judge()


class _RowJudge:
    def __init__(
        self, layout: ColumnLayout, body: Mapping[int, CellRow], players: Collection[int], counters: Collection[int]
    ) -> None:
        self._layout, self._body = layout, body
        self._numbers = {
            at: numbers_in({c: text for c, text in row.items() if c in players}) for at, row in body.items()
        }
        self._first_player = min(players, default=0)
        named = [column for kind, column in layout.columns.items() if kind != "bonus"]
        before = [column for column in range(self._first_player) if column not in layout.headings]
        self._labelling = [*named, *counters, *before]
        if layout.by_round and "round" in layout.columns:
            self._labelling = [layout.columns["round"]]
        shapes = {column: {at: _shape(row.get(column, "")) for at, row in body.items()} for column in self._labelling}
        usual = {column: _usual_shape(shapes[column].values(), column in named) for column in shapes}
        self._labels = {
            at: self._label(row, [(shapes[column][at], usual[column]) for column in shapes]) for at, row in body.items()
        }

    def suspects(self) -> set[int]:
        found = {at for at, label in self._labels.items() if label.is_text or label.says_total}
        fits = self._fits(found, any_label=True)
        return found | {at for at, fit in fits.items() if fit.rows >= 2 and (fit.kind == "sum" or self._is_at_end(at))}

    def judge(self) -> dict[int, Exclusion]:
        labelled = {at for at, label in self._labels.items() if label.is_text or label.says_total}
        fits = self._fits(labelled, any_label=False)
        verdicts = {at: self._verdict(at, fits.get(at)) for at in self._body}
        return {at: verdict for at, verdict in verdicts.items() if verdict}

    def _label(self, row: CellRow, shapes: list[tuple[str, str]]) -> _RowLabel:
        words = [column for column, text in row.items() if kind_of(text) == "sum"]
        is_label = [column in self._labelling or column < self._first_player for column in words]
        is_usual = any(shape == usual and usual not in ("", "text") for shape, usual in shapes)
        is_remark = [kind_of(self._layout.headings.get(column, "")) == "other" and is_usual for column in words]
        return _RowLabel(
            is_usual=is_usual,
            is_missing=not is_usual and any(usual not in ("", "text") for _, usual in shapes),
            is_text=any(shape != usual and shape not in ("", "date", "number") for shape, usual in shapes),
            says_total=any(label and not remark for label, remark in zip(is_label, is_remark, strict=True)),
            mentions_total=bool(words),
        )

    def _fits(self, labelled: set[int], *, any_label: bool) -> dict[int, _RowFit]:
        """Compare each row with all games above it, with those since the last break, and with all the others."""
        order = list(self._body)
        games = [at for at in order if at not in labelled]
        everything = _Tally(self._numbers[at] for at in games)
        usual = _Tally(self._numbers[at] for at in games if self._labels[at].is_usual)
        above, since_sum, since_break = _Tally(), _Tally(), _Tally()
        fits: dict[int, _RowFit] = {}
        day = None
        for place, at in enumerate(order):
            row, label = self._numbers[at], self._labels[at]
            is_marked = at in labelled or label.mentions_total
            groups = [above, since_sum, since_break]
            if at in labelled:
                groups.append(everything)
            if not label.is_usual:
                groups.append(usual)
            if not label.is_usual and at not in labelled and (place < 2 or place >= len(order) - 2):
                groups += self._cores(games, at)
            only_sum = not is_marked and (self._layout.by_round or (label.is_usual and not any_label))
            tried = (group.fit(row, only_sum=only_sum) for group in groups if is_marked or group.rows >= 2)
            fit = max(filter(None, tried), key=lambda one: (one.is_exact, one.kind == "sum", one.rows), default=None)
            if fit and (fit.is_exact or any_label or fit.kind == "sum"):
                fits[at] = fit
            if label.says_total or (fit and fit.is_exact and (is_marked or (fit.kind == "sum" and not label.is_usual))):
                continue
            own_day = self._body[at].get(self._layout.columns.get("date", -1))
            is_new_game = self._body[at].get(self._layout.columns.get("round", -1)) == "1"
            follows_sum = place > 0 and (order[place - 1] in fits or order[place - 1] in labelled)
            if follows_sum:
                since_sum = _Tally()
            if follows_sum or is_new_game or at - 1 not in self._body or own_day not in (None, day):
                since_break = _Tally()
            day = own_day or day
            for group in (above, since_sum, since_break):
                group.add(row)
        return fits

    def _cores(self, games: list[int], at: int) -> list[_Tally]:
        """Tally the rows that are left when a few at either end, with this one among them, are taken for summaries."""
        cores = (games[top : len(games) - bottom] for top in range(3) for bottom in range(3))
        return [_Tally(self._numbers[other] for other in core) for core in cores if at not in core]

    def _is_at_end(self, at: int) -> bool:
        """Tell whether a row is among the first or last few of a run of rows, where summaries stand."""
        return any(at + step not in self._body for step in (-2, -1, 1, 2, 3))

    def _verdict(self, at: int, fit: _RowFit | None) -> Exclusion | None:
        label, numbers = self._labels[at], self._numbers[at]
        if label.says_total:
            return Exclusion("row_total")
        if label.is_text or label.mentions_total:
            if fit and fit.is_exact:
                return Exclusion(f"row_{fit.kind}")
            return None if label.is_usual else Exclusion("row_unlike_games", is_doubt=True)
        if not fit:
            return None
        doubt = Exclusion("row_may_be_derived", is_doubt=True)
        if not fit.is_exact:
            return doubt if label.is_missing and self._is_at_end(at) and not self._layout.by_round else None
        if label.is_usual:
            is_numbered_round = self._layout.by_round and "round" in self._layout.columns
            return doubt if fit.rows >= 3 and not is_numbered_round else None
        if fit.kind == "sum":
            is_certain = label.is_missing or (fit.rows >= 3 and not self._layout.by_round)
            return Exclusion("row_sum") if is_certain else doubt
        if any(number % 1 for number in numbers.values()):
            return Exclusion(f"row_{fit.kind}")
        is_twin = sum(other == numbers for other in self._numbers.values()) > 1
        return doubt if label.is_missing or (self._is_at_end(at) and not is_twin) else None


def _shape(label: str) -> str:
    """Reduce a row's label to what it shares with the labels of other games: `potje 3` and `potje 4` are alike."""
    if not has_figure(label):
        return "text" if any(map(str.isalpha, label)) else ""
    if read_date(label[:60]):
        return "date"
    return (re.match(r"[^\W\d]*", label.casefold()) or [""])[0] or "number"


def _usual_shape(shapes: Iterable[str], is_named: bool) -> str:
    """Find the shape that the games' labels have. Under a heading such as `date`, one date or number settles it."""
    counts = Counter(shapes)
    figured = [shape for shape, _ in counts.most_common() if shape not in ("", "text")]
    if figured and (is_named or counts[figured[0]] * 2 >= counts.total()):
        return figured[0]
    return "text" if counts["text"] > counts[""] else ""
