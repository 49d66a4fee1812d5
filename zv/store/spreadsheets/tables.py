"""Judging a table as a whole: one that is laid out in another way, or that only sums up the other tables."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from zv.game.rules import PLAYERS
from zv.store.spreadsheets.cells import CellRow, has_figure
from zv.store.spreadsheets.columns import Exclusion
from zv.store.spreadsheets.headings import ColumnLayout, kind_of
from zv.store.spreadsheets.reading import ReadGame
from zv.words.plain import name_key

_OVER_NAMES = re.compile(r"(spelers?)?naam|namen|names?|speler|player|lid|member")


def judge_layout(layout: ColumnLayout, body: Mapping[int, CellRow], members: Collection[str]) -> Exclusion | None:
    """Doubt a table of totals that seems to have a row for each player, or to be two tables side by side."""
    if layout.by_round:
        return None
    headings = {player.columns[0]: player.name for player in layout.players}
    scored = [column for column in headings if any(has_figure(row.get(column, "")) for row in body.values())]
    if not any(name_key(headings[column]) in members for column in scored):
        names_games = [
            has_figure(text) and kind_of(text.rstrip("0123456789")) for text in map(headings.__getitem__, scored)
        ]
        has_names = any(
            _OVER_NAMES.fullmatch(name_key(text)) for column, text in headings.items() if column not in scored
        )
        if has_names or 2 * sum(map(bool, names_games)) > len(scored):
            return Exclusion("rows_may_be_players", is_doubt=True)
    used = {*layout.headings, *(column for row in body.values() for column in row)}
    for gap in set(range(min(scored, default=0), max(scored, default=0))) - used:
        sides = (Counter(column < gap for column in scored if has_figure(row.get(column, ""))) for row in body.values())
        if all(side[True] == side[False] == min(PLAYERS) for side in sides):
            return Exclusion("tables_side_by_side", is_doubt=True)
    return None


def find_standings(tables: Sequence[Sequence[ReadGame]]) -> Iterator[tuple[ReadGame, Exclusion]]:
    """Yield the rows of totals that add up the games of other tables. The rows beside such a one are doubtful."""
    sums = [_sums(table) for table in tables]
    everything = _sums([found for table in tables for found in table])
    count = sum(map(len, tables))
    with_rounds = {frozenset(_sums([found]).items()) for table in tables for found in table if found.game.rounds}
    several = {frozenset(sums[index].items()) for index, table in enumerate(tables) if len(table) > 1}
    for table, own in zip(tables, sums, strict=True):
        verdicts = {}
        for found in (found for found in table if not found.game.rounds):
            totals = _sums([found])
            hits = sum(everything[name] - own[name] == total for name, total in totals.items())
            hits = hits if count - len(table) > 1 and any(totals.values()) else 0
            is_other_tables = frozenset(totals.items()) in several and totals != own
            if hits == len(totals) or is_other_tables or frozenset(totals.items()) in with_rounds:
                verdicts[found.row] = Exclusion("row_sum")
            elif 2 * hits > len(totals) and len(table) < 4:
                verdicts[found.row] = Exclusion("row_may_be_derived", is_doubt=True)
        for found in table if verdicts else ():
            yield found, verdicts.get(found.row, Exclusion("row_may_be_derived", is_doubt=True))


def _sums(games: Sequence[ReadGame]) -> Counter[str]:
    sums: Counter[str] = Counter()
    for found in games:
        sums.update(dict(zip(map(name_key, found.game.players), found.game.totals, strict=True)))
    return sums
