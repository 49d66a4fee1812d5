"""Finding the rows of headings in a tab, and what their English or Dutch words say about the columns."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from zv.game.refusal import Refusal, located
from zv.store.games.dates import read_date
from zv.store.spreadsheets.cells import CellRow, SheetTab, has_figure, is_blank, is_broken, number_in
from zv.words.plain import name_key, plain

ColumnKind = Literal["round", "game", "date", "bonus", "bid", "took", "sum", "other"]

_WORDS: dict[ColumnKind, str] = {
    "round": "round|rounds|rnd|ronde|rondes",
    "game": "game|potje|spel|partij",
    "date": "date|day|datum|dag",
    "bonus": "bonus",
    "bid": "bid|bids|bod|geboden|bieding",
    "took": "took|taken|got|made|gehaald|behaald",
    "sum": "total|totals|totaal|sum|som|score|scores|stand|eindstand",
    "other": "remarks?|notes?|comments?|opmerking|opmerkingen|notities?|winner|winnaar|dealer|deler|cards|kaarten"
    "|place|location|plaats|locatie|table|tafel|nr|no|#|week|year|jaar|season|seizoen|time|tijd|players|spelers",
}
_KINDS = {kind: re.compile(words) for kind, words in _WORDS.items()}
_PER_PLAYER = {"bid": _WORDS["bid"], "took": _WORDS["took"], "points": "points|punten"}
"""A column of points holds the points taken or, beside a "took" column, the score."""
_NAME_AND_KIND = [
    (re.compile(shape.format(words), re.IGNORECASE), kind)
    for shape in (r"(?:{}): (.+)", r"(?:(.*?)[ _:(（-]+)?(?:{})[)）.:]?", r"(?:{})[ _:-]+(.*)")
    for kind, words in _PER_PLAYER.items()
]


class PlayerColumns(Struct, frozen=True):
    name: str
    columns: tuple[int, ...]
    """Those of the bid and the points taken, or only that of the final total."""


class ColumnLayout(Struct, frozen=True):
    """What a row of headings says about the rows under it."""

    players: list[PlayerColumns]
    """All that may be players, going by the headings alone."""
    columns: dict[ColumnKind, int]
    """Where the round, the game, the date and the bonus stand, if anywhere."""
    headings: CellRow
    by_round: bool


class SheetSection(Struct):
    """A row of headings, and the rows with figures under it."""

    row: int
    layout: ColumnLayout
    body: dict[int, CellRow]
    may_be_remark: bool = False
    """Whether its headings have nothing in common with those before, so that they may be no headings."""


def find_sections(tab: SheetTab, members: Collection[str]) -> list[SheetSection]:
    """Split a tab at its rows of headings: it may have new ones for each game. `members` are keys of names."""
    sections: list[SheetSection] = []
    for number, row in tab.rows.items():
        last = sections[-1] if sections else None
        with located(row=number):
            layout = _read_layout(row, tab.rows.get(number - 1, {}), members) if _may_be_headings(row, last) else None
        if not layout:
            if last and any(map(has_figure, row.values())):
                last.body[number] = row
        elif not last or layout.by_round or layout != last.layout:
            filled = next((section for section in reversed(sections) if section.body), None)
            is_odd = filled is not None and _is_out_of_place(layout, filled.layout, members)
            sections.append(SheetSection(number, layout, {}, is_odd))
    return [section for section in sections if section.body]


@lru_cache(4096)
def kind_of(text: str) -> ColumnKind | None:
    word = name_key(text[:100]).strip(" .:")
    return next((kind for kind, words in _KINDS.items() if words.fullmatch(word)), None)


def is_day_word(heading: str) -> bool:
    """Tell whether a heading is the one word for a date that is also a name."""
    return name_key(heading) in ("dag", "day")


@lru_cache(4096)
def name_and_kind(heading: str) -> tuple[str, str | None]:
    """Split a heading such as `Anna bid`, `bod Anna` or `Anna (took)`."""
    for shape, kind in _NAME_AND_KIND:
        if found := shape.fullmatch(heading[:100]):
            return plain(found[1] or ""), kind
    return "", None


def _may_be_headings(row: CellRow, last: SheetSection | None) -> bool:
    """Tell whether a row is mostly words. A heading or two can be a number, such as a year, but not over a player."""
    figures = [column for column, text in row.items() if _is_value(text)]
    if not figures:
        return True
    if len(figures) > 2:
        return False
    players = [column for player in last.layout.players for column in player.columns] if last and last.body else []
    named = [column for column in players if last and not _is_value(last.layout.headings[column])]
    has_known_heading = last is not None and any(text in last.layout.headings.values() for text in row.values())
    return not named or (has_known_heading and not {*figures} & {*named} and len({*row.values()}) == len(row))


def _is_value(text: str) -> bool:
    return any(map(str.isdigit, text)) and (number_in(text) is not None or read_date(text[:60]) is not None)


def _read_layout(headings: CellRow, above: CellRow, members: Collection[str]) -> ColumnLayout | None:
    """Read a row as headings, or return None. The names may stand in the row `above`, each over its columns."""
    players = _players_by_round(headings, above)
    words = {column: text for column, text in headings.items() if players or name_key(text) not in members}
    columns: dict[ColumnKind, int] = {}
    for column, text in sorted((above | headings).items(), key=lambda cell: (is_day_word(cell[1]), cell[0])):
        if (kind := kind_of(text)) in ("round", "game", "date", "bonus") and (
            column in words or column not in headings
        ):
            columns.setdefault(kind, column)
    if players:
        return ColumnLayout(players, columns, headings, by_round=True)
    named = {at: text for at, text in headings.items() if at not in words or not kind_of(text) or is_day_word(text)}
    names = [text for text in named.values() if any(map(str.isalpha, text)) and not name_and_kind(text)[1]]
    if len(named) < 3 or len(names) * 2 <= len(named) or all(is_blank(text) or is_broken(text) for text in names):
        return None
    if any(name_and_kind(text)[1] in ("bid", "took") for text in named.values()):
        return None
    if "round" in columns and "date" not in columns:
        raise Refusal("sheet_needs_bids")
    return ColumnLayout([PlayerColumns(text, (at,)) for at, text in named.items()], columns, headings, by_round=False)


def _players_by_round(headings: CellRow, above: CellRow) -> list[PlayerColumns]:
    parts = [(column, *name_and_kind(text)) for column, text in headings.items()]
    found = [(column, name, kind) for column, name, kind in parts if kind]
    kinds = {kind for _, _, kind in found}
    if "bid" not in kinds or len(kinds) == 1:
        return []
    if "took" in kinds:
        found = [entry for entry in found if entry[2] != "points"]
    # A name stands over the first of its columns, or over the last.
    stands_first = found[0][0] in above or found[-1][0] not in above
    players: dict[str, tuple[str, dict[str, int]]] = {}
    for column, own_name, kind in found:
        nearby = range(column, -1, -1) if stands_first else range(column, max(above) + 1)
        name = own_name or next((above[at] for at in nearby if at in above), "")
        places = players.setdefault(name_key(name), (name, {}))[1]
        if not name:
            raise Refusal("sheet_needs_names")
        if places.setdefault("bid" if kind == "bid" else "points", column) != column:
            raise Refusal("name_twice", name=name)
    for name, places in players.values():
        if len(places) < 2:
            raise Refusal("sheet_half_player", name=name)
    return [PlayerColumns(name, (places["bid"], places["points"])) for name, places in players.values()]


def _is_out_of_place(layout: ColumnLayout, before: ColumnLayout, members: Collection[str]) -> bool:
    """Tell whether a row of words amid games reads more like a remark than like the names at another table."""
    names = [player.name for player in layout.players]
    known = {*members, *(name_key(player.name) for player in before.players)}
    if layout.by_round or layout.columns or any(name_key(name) in known for name in names):
        return False
    lacks_capitals = any(map(str.islower, names)) and not all(player.name.islower() for player in before.players)
    return bool(before.columns) or lacks_capitals
