"""Deciding which columns under a row of headings are players, and why the others are not."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from zv.store.games.dates import read_date
from zv.store.spreadsheets.cells import CellRow, RowNumbers, has_figure, is_blank, is_broken, number_in, numbers_in
from zv.store.spreadsheets.headings import ColumnLayout, PlayerColumns, is_day_word, kind_of, name_and_kind
from zv.store.spreadsheets.patterns import ColumnHints, ColumnPattern, PatternKind, find_patterns
from zv.words.plain import name_key

_MISTYPED = re.compile(r"[^\w€$£]*\d+(?:[.,]\d+)?(?:$|[^\w:%].*|\w$)|\w\d$|=.*")
"""A cell that was meant as a score, unlike a time, an amount of money or a remark."""
_CAUSES: dict[PatternKind, tuple[str, str]] = {
    "sum": ("column_sum", "column_may_be_derived"),
    "mean": ("column_mean", "column_may_be_derived"),
    "derived": ("column_derived", "column_may_be_derived"),
    "counter": ("column_counter", "column_may_count"),
    "years": ("column_years", "column_unlike_scores"),
    "fractions": ("column_fractions", "column_unlike_scores"),
    "regular": ("column_regular", "column_unlike_scores"),
    "left_out": ("column_not_in_sum", "column_not_in_sum"),
}
"""For each pattern, what is said if it is certain, and what if it is not."""
_CHANCE_OF_ROUNDS = 10
"""Bids and points are small numbers, and a round's bids often add up by chance."""


class Exclusion(Struct, frozen=True):
    """Why a row or a column is left out: the code of a sentence."""

    code: str
    is_doubt: bool = False


def with_dates(layout: ColumnLayout, rows: Sequence[CellRow]) -> ColumnLayout:
    """Settle which column has the dates: `Dag` may be a player, and dates may stand under any heading."""
    if layout.by_round:
        return layout
    columns = dict(layout.columns)
    if "date" in columns and is_day_word(layout.headings.get(columns["date"], "")):
        numbers = [number_in(text) for text in _texts(rows, columns["date"]) if has_figure(text)]
        if numbers and all(number is not None and number < 20_000 for number in numbers):
            del columns["date"]
    for [column] in (player.columns for player in layout.players):
        if "date" not in columns and _holds_dates(rows, column):
            columns["date"] = column
    players = [player for player in layout.players if player.columns[0] not in columns.values()]
    return replace(layout, players=players, columns=columns)


def judge_columns(
    layout: ColumnLayout,
    rows: Sequence[CellRow],
    games: Sequence[CellRow],
    members: Collection[str],
    hidden: Collection[int],
) -> dict[int, Exclusion]:
    """Say of each column that is no player's, or may not be, why. `games` are the `rows` that are surely no sums.

    A player with two columns goes by the first. A column without a heading is named only if it is no player's.
    """
    players = {player.columns[0]: player for player in layout.players}
    used = {*layout.columns.values(), *(column for player in layout.players for column in player.columns)}
    extra = {column for row in rows for column, text in row.items() if column not in used and has_figure(text)}
    unheaded = {column for column in extra if column not in layout.headings and _holds_whole_numbers(rows, column)}
    excluded = {column: _not_a_name(layout, rows, column) for column in extra - unheaded}
    excluded |= {column: Exclusion("column_hidden") for column in unheaded if column in hidden}
    if layout.by_round:
        excluded |= _judge_pairs(layout, games, members)
    else:
        for column, player in players.items():
            if exclusion := _judge_cells(player, layout, games if _texts(games, column) else rows, members, hidden):
                excluded[column] = exclusion
        excluded |= _judge_numbers(layout, games, (players.keys() | unheaded) - excluded.keys(), members)
    for column in unheaded - excluded.keys():
        if column == 0 or all(row.get(column) == row.get(layout.columns.get("round", -1)) for row in games):
            excluded[column] = Exclusion("column_no_heading")
    return excluded


def _texts(rows: Sequence[CellRow], column: int) -> list[str]:
    return [row[column] for row in rows if not is_blank(row.get(column, ""))]


def _holds_dates(rows: Sequence[CellRow], column: int) -> bool:
    texts = [text for text in _texts(rows, column)[:20] if has_figure(text)]
    return sum(read_date(text[:60]) is not None for text in texts) * 2 > len(texts)


def _holds_whole_numbers(rows: Sequence[CellRow], column: int) -> bool:
    return any(isinstance(number_in(text), int) for text in _texts(rows, column))


def _not_a_name(layout: ColumnLayout, rows: Sequence[CellRow], column: int) -> Exclusion:
    if "date" not in layout.columns and _holds_dates(rows, column):
        return Exclusion("column_dates")
    if column not in layout.headings:
        return Exclusion("column_no_heading")
    return Exclusion("column_not_bids" if layout.by_round else "column_by_heading")


def _judge_cells(
    player: PlayerColumns,
    layout: ColumnLayout,
    rows: Sequence[CellRow],
    members: Collection[str],
    hidden: Collection[int],
) -> Exclusion | None:
    """Judge a column of a sheet of totals without any arithmetic."""
    [column] = player.columns
    texts, is_member = _texts(rows, column), name_key(player.name) in members
    if column in hidden:
        return Exclusion("column_hidden_member", is_doubt=True) if is_member else Exclusion("column_hidden")
    if is_member and any(map(has_figure, texts)):
        return None
    if _holds_dates(rows, column) or not any(
        number_in(text) is not None or is_broken(text) or _MISTYPED.fullmatch(text) for text in texts
    ):
        return Exclusion("column_text")
    words = name_key(player.name).split()
    others = {name_key(other.name) for other in layout.players}
    for word, name in ((words[0], words[1:]), (words[-1], words[:-1])) if words else ():  # as in `Anna (place)`
        if kind_of(word.strip("()")) and " ".join(name) in others:
            return Exclusion("column_by_heading")
    return None


def _judge_numbers(
    layout: ColumnLayout, games: Sequence[CellRow], columns: Collection[int], members: Collection[str]
) -> dict[int, Exclusion]:
    """Judge the columns of a sheet of totals by their numbers, and by how their headings differ from the others."""
    headings = {column: layout.headings.get(column, "") for column in columns}
    known = {column for column, heading in headings.items() if name_key(heading) in members}
    odd = {column for column in headings.keys() - known if _is_odd(headings[column], headings.values())}
    rows = [numbers_in({column: text for column, text in row.items() if column in columns}) for row in games]
    first = None if layout.columns else min(columns, default=None)
    patterns = find_patterns([row for row in rows if len(row) >= 3], ColumnHints(odd, known, first))
    excluded = {column: _exclusion(pattern) for column, pattern in patterns.items()}
    for column, heading in headings.items():
        if not heading and column in excluded:
            excluded[column] = Exclusion("column_no_heading") if excluded[column].is_doubt else excluded[column]
        elif heading and column not in excluded.keys() | known and _is_no_name(column, layout, games):
            excluded[column] = Exclusion("column_unlike_name", is_doubt=True)
    return excluded


def _is_odd(heading: str, all_headings: Collection[str]) -> bool:
    """Tell whether a heading looks unlike a name among these. That alone never makes it doubtful."""
    if not any(map(str.isalpha, heading)) or re.fullmatch(r"\w{2,}\.|.*[%#/=+Σ∑Ø].*", heading):
        return True
    if name_and_kind(heading)[1] or any(map(kind_of, heading.split())):
        return True
    return heading.islower() and sum(other[:1].isupper() for other in all_headings) * 2 >= len(all_headings)


def _is_no_name(column: int, layout: ColumnLayout, games: Sequence[CellRow]) -> bool:
    """Tell whether a heading is a year, says `points`, or says `day` over what may be days."""
    heading = layout.headings[column]
    if not is_day_word(heading):
        is_year = re.fullmatch(r"(19|20)\d\d", heading) is not None
        return is_year or bool(name_and_kind(heading)[1]) or read_date(heading) is not None
    if "date" not in layout.columns or column < min(player.columns[0] for player in layout.players) + 1:
        return all(1 <= (number_in(text) or 0) <= 31 for text in _texts(games, column))
    days = ((read_date(row.get(layout.columns["date"])), number_in(row.get(column, ""))) for row in games)
    return all(day is not None and number in (day.day, day.isoweekday()) for day, number in days)


def _judge_pairs(layout: ColumnLayout, games: Sequence[CellRow], members: Collection[str]) -> dict[int, Exclusion]:
    """Judge the players of a sheet of rounds: a pair of columns may add up the others' bids and points."""
    known = {player.columns[0] for player in layout.players if name_key(player.name) in members}
    names = [player.name for player in layout.players]
    odd = {player.columns[0] for player in layout.players if _is_odd(player.name, names)} - known
    hints = ColumnHints(odd, known, handicap=_CHANCE_OF_ROUNDS)
    patterns = find_patterns(list(_bids_and_points(layout, games)), hints)
    return {column: _exclusion(one) for column, one in patterns.items() if one.kind in ("sum", "mean", "fractions")}


def _bids_and_points(layout: ColumnLayout, games: Sequence[CellRow]) -> Iterator[RowNumbers]:
    for numbers in map(numbers_in, games):
        for part in (0, 1):
            yield {one.columns[0]: numbers[one.columns[part]] for one in layout.players if one.columns[part] in numbers}


def _exclusion(pattern: ColumnPattern) -> Exclusion:
    certain, doubtful = _CAUSES[pattern.kind]
    return Exclusion(certain) if pattern.is_certain else Exclusion(doubtful, is_doubt=True)
