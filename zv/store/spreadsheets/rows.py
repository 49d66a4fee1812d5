"""Deciding which rows under a row of headings are games or rounds, and which only sum up the others."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from zv.store.games.dates import read_date
from zv.store.spreadsheets.cells import CellRow, RowNumbers, has_figure, numbers_in
from zv.store.spreadsheets.columns import Exclusion
from zv.store.spreadsheets.headings import ColumnLayout, kind_of
from zv.store.spreadsheets.patterns import is_mean

_Summary = Literal["sum", "mean", "derived"]

_MATCHES_ONE_IN = 15
"""About how often a score equals a mean by chance."""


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

    @property
    def is_set_apart(self) -> bool:
        return self.says_total or ((self.is_text or self.mentions_total) and not self.is_usual)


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
            places = {at: 1 + sum(other > own for other in self._sums.values()) for at, own in self._sums.items()}
            for values in (self._highest, self._lowest, self._played, self._won, places):
                hits.append(("derived", sum(values.get(at, 0) == row[at] for at in row)))
        kind, count = max(hits, key=lambda hit: hit[1])
        return _RowFit(kind, self.rows, count == len(row)) if count * 2 > len(row) else None


def surely_games(layout: ColumnLayout, body: Mapping[int, CellRow]) -> list[CellRow]:
    """Return the rows that do not look at all like sums, while it is not yet known which columns are players."""
    first = min(player.columns[0] for player in layout.players)
    suspects = _RowJudge(layout, body, beside=[first], counters=()).suspects()
    return [row for number, row in body.items() if number not in suspects] or list(body.values())


def judge_rows(
    layout: ColumnLayout, body: Mapping[int, CellRow], excluded: Mapping[int, Exclusion]
) -> dict[int, Exclusion]:
    """Say of each row that is no game or round, or may not be, why. The `excluded` columns may hold its label."""
    players = [player for player in layout.players if player.columns[0] not in excluded]
    first = min((player.columns[0] for player in players), default=0)
    beside = [column for column, why in excluded.items() if column < first and why.code != "column_by_heading"]
    counters = [column for column in beside if excluded[column].code in ("column_counter", "column_no_heading")]
    return _RowJudge(replace(layout, players=players), body, beside, counters).judge()


class _RowJudge:
    """Judges the rows of a section. A label stands in a column such as `date`, or in one `beside` the players.

    Of those beside them, only the `counters` give a game a number of its own.
    """

    def __init__(
        self, layout: ColumnLayout, body: Mapping[int, CellRow], beside: Collection[int], counters: Collection[int]
    ) -> None:
        self._layout, self._body = layout, body
        scores = {column for player in layout.players for column in player.columns}
        self._numbers = {at: numbers_in({key: row[key] for key in row if key in scores}) for at, row in body.items()}
        self._named = [column for kind, column in layout.columns.items() if kind != "bonus"]
        unheaded = [column for column in range(min(scores, default=0)) if column not in layout.headings]
        labelling = {*self._named, *beside, *unheaded}
        if layout.by_round and "round" in layout.columns:
            labelling = {layout.columns["round"]}
        self._usual = {
            column: _usual_shape((_shape(row.get(column, "")) for row in body.values()), column in self._named)
            for column in labelling
        }
        self._figured = {column for column, shape in self._usual.items() if shape not in ("", "text")}
        self._numbering = self._figured & {*self._named} or self._figured & {*counters}
        self._margins = {
            column for column in unheaded if _has_only_totals(row.get(column, "") for row in body.values())
        }
        self._total_columns = {*self._named, *self._numbering, *scores}
        self._labels = {at: self._label(row) for at, row in body.items()}
        self._labelled = {at for at, label in self._labels.items() if label.is_set_apart}

    def suspects(self) -> set[int]:
        fits = self._fits(any_label=True)
        return self._labelled | {
            at for at, fit in fits.items() if fit.rows >= 2 and (fit.kind == "sum" or self._is_at_end(at))
        }

    def judge(self) -> dict[int, Exclusion]:
        fits = self._fits(any_label=False)
        verdicts = {at: self._verdict(at, fits.get(at)) for at in self._body}
        for before, at in pairwise(self._body):  # What follows a summary, and lacks the games' label, may be one too.
            if verdicts[before] and not verdicts[at] and self._labels[at].is_missing and not self._layout.by_round:
                verdicts[at] = Exclusion("row_unlike_games", is_doubt=True)
        return {at: verdict for at, verdict in verdicts.items() if verdict}

    def _label(self, row: CellRow) -> _RowLabel:
        shapes = {column: _shape(row.get(column, "")) for column in self._usual}
        worded = {column for column in shapes if shapes[column] not in (self._usual[column], "", "date", "number")}
        is_usual = any(shapes[column] == self._usual[column] for column in self._numbering)
        is_usual &= not worded & self._figured - {*self._named}
        totals = {column for column, text in row.items() if kind_of(text) == "sum"}
        return _RowLabel(
            is_usual=is_usual,
            is_missing=bool(self._numbering) and not is_usual,
            is_text=bool(worded),
            says_total=bool(totals & self._total_columns or (totals & self._margins and not is_usual)),
            mentions_total=bool(totals),
        )

    def _fits(self, *, any_label: bool) -> dict[int, _RowFit]:
        """Compare each row with all games above it, with those since the last break, and with all the others."""
        games = [at for at in self._body if at not in self._labelled]
        everything = _Tally(self._numbers[at] for at in games)
        usual = _Tally(self._numbers[at] for at in games if self._labels[at].is_usual and not self._labels[at].is_text)
        above, since_sum, since_break = _Tally(), _Tally(), _Tally()
        fits: dict[int, _RowFit] = {}
        day, follows_sum = None, False
        for at, cells in self._body.items():
            label = self._labels[at]
            groups = [above, since_sum, since_break]
            if at in self._labelled:
                groups += [everything, usual]
            elif label.is_text:
                groups.append(usual)
            elif not label.is_usual:
                groups += [usual, *(self._cores(games, at) if at in games[:2] + games[-2:] else ())]
            if fit := self._best_fit(at, groups, any_label):
                fits[at] = fit
            verdict = self._verdict(at, fit)
            if verdict and not verdict.is_doubt:
                follows_sum = True
                continue
            own_day = cells.get(self._layout.columns.get("date", -1))
            is_new_game = cells.get(self._layout.columns.get("round", -1)) == "1"
            if follows_sum:
                since_sum = _Tally()
            if follows_sum or is_new_game or at - 1 not in self._body or own_day not in (None, day):
                since_break = _Tally()
            day, follows_sum = own_day or day, verdict is not None
            for group in (above, since_sum, since_break):
                group.add(self._numbers[at])
        return fits

    def _best_fit(self, at: int, groups: list[_Tally], any_label: bool) -> _RowFit | None:
        label = self._labels[at]
        is_marked = label.is_text or label.mentions_total
        only_sum = not is_marked and (self._layout.by_round or (label.is_usual and not any_label))
        least = 1 if label.is_set_apart or label.mentions_total else 2
        tried = (group.fit(self._numbers[at], only_sum=only_sum) for group in groups if group.rows >= least)
        fit = max(filter(None, tried), key=lambda one: (one.is_exact, one.kind == "sum", one.rows), default=None)
        return fit if fit and (fit.is_exact or any_label or fit.kind == "sum") else None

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
                is_sure = not label.is_usual or fit.kind == "sum"
                return Exclusion(f"row_{fit.kind}") if is_sure else Exclusion("row_may_be_derived", is_doubt=True)
            return None if label.is_usual else Exclusion("row_unlike_games", is_doubt=True)
        if not fit:
            return None
        doubt = Exclusion("row_may_be_derived", is_doubt=True)
        if not fit.is_exact:
            is_in_place = at + 1 not in self._body or (label.is_missing and self._is_at_end(at))
            return doubt if is_in_place and not self._layout.by_round else None
        if label.is_usual:
            is_numbered_round = self._layout.by_round and "round" in self._layout.columns
            is_sum_of_games = fit.kind == "sum" and not self._layout.by_round
            return doubt if (fit.rows >= 3 or is_sum_of_games) and not is_numbered_round else None
        if fit.kind == "sum":
            is_certain = label.is_missing or (fit.rows >= 3 and not self._layout.by_round)
            return Exclusion("row_sum") if is_certain else doubt
        if any(number % 1 for number in numbers.values()):
            return Exclusion(f"row_{fit.kind}")
        is_telling = len(self._body) * _MATCHES_ONE_IN ** -len(numbers) < 0.002
        if not (label.is_missing or is_telling or self._is_at_end(at)):
            return None
        is_twin = sum(other == numbers for other in self._numbers.values()) > 1
        return doubt if label.is_missing or not is_twin else None


def _shape(label: str) -> str:
    """Reduce a row's label to what it shares with the labels of other games: `potje 3` and `potje 4` are alike."""
    if not has_figure(label):
        return "text" if any(map(str.isalpha, label)) else ""
    if read_date(label[:60]):
        return "date"
    if word := re.match(r"[^\W\d]+", label.casefold()):
        return word[0]
    return "text" if re.search(r":|[^\W\d]{3}|.{12}", label) else "number"


def _usual_shape(shapes: Iterable[str], is_named: bool) -> str:
    """Find the shape that the games' labels have. Under a heading such as `date`, one date or number settles it."""
    counts = Counter(shapes)
    figured = [shape for shape, _ in counts.most_common() if shape not in ("", "text")]
    if figured and (is_named or counts[figured[0]] * 2 >= counts.total()):
        return figured[0]
    return "text" if counts["text"] > counts[""] else ""


def _has_only_totals(labels: Iterable[str]) -> bool:
    return all(kind_of(label) == "sum" for label in labels if _shape(label) == "text")
