"""Working out what the columns of a spreadsheet hold, from its English or Dutch headings."""

import re
from typing import Literal

from msgspec import Struct

from zv.game.refusal import Refusal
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
_POINTS = "points|punten"
"""A column with such a heading holds the points taken or, beside a "took" column, the score."""


class PlayerColumns(Struct, frozen=True):
    name: str
    columns: tuple[int, ...]
    """Those of the bid and the points taken, or only that of the final total."""


class ColumnLayout(Struct, frozen=True):
    """What a row of headings says about the rows under it."""

    players: list[PlayerColumns]
    columns: dict[ColumnKind, int]
    """Where the round, the game, the date and the bonus stand, if anywhere."""
    headings: list[str]

    @property
    def by_round(self) -> bool:
        return len(self.players[0].columns) == 2


def kind_of(text: str) -> ColumnKind | None:
    word = name_key(text).strip(" .:")
    return next((kind for kind, words in _WORDS.items() if re.fullmatch(words, word)), None)


def read_layout(headings: list[str], above: list[str]) -> ColumnLayout | None:
    """Read a row as headings, or return None. The names may stand in the row `above`, each over its columns."""
    columns: dict[ColumnKind, int] = {}
    for column, text in enumerate(headings):
        if (kind := kind_of(text) or (None if text else kind_of(above[column]))) in ("round", "game", "date", "bonus"):
            columns.setdefault(kind, column)
    if players := _players_by_round(headings, above):
        return ColumnLayout(players, columns, headings)
    named = [PlayerColumns(text, (column,)) for column, text in enumerate(headings) if text and not kind_of(text)]
    if len(named) < 3 or any(_name_and_kind(player.name)[1] for player in named):
        return None
    if sum(not any(map(str.isalpha, player.name)) for player in named) * 2 >= len(named):  # Figures are no names.
        return None
    if "round" in columns and "date" not in columns:
        raise Refusal("sheet_needs_bids")
    return ColumnLayout(named, columns, headings)


def _players_by_round(headings: list[str], above: list[str]) -> list[PlayerColumns]:
    parts = [(column, *_name_and_kind(text)) for column, text in enumerate(headings)]
    found = [(column, name, kind) for column, name, kind in parts if kind]
    kinds = {kind for _, _, kind in found}
    if "bid" not in kinds or len(kinds) == 1:
        return []
    if "took" in kinds:
        found = [entry for entry in found if entry[2] != "points"]
    # A name stands over the first of its columns, or over the last.
    step = -1 if above[found[0][0]] or not above[found[-1][0]] else 1
    players: dict[str, tuple[str, dict[str, int]]] = {}
    for column, own_name, kind in found:
        name = own_name or next(filter(None, above[column::step]), "")
        places = players.setdefault(name_key(name), (name, {}))[1]
        if not name:
            raise Refusal("sheet_needs_names")
        if places.setdefault("bid" if kind == "bid" else "points", column) != column:
            raise Refusal("name_twice", name=name)
    for name, places in players.values():
        if len(places) < 2:
            raise Refusal("sheet_half_player", name=name)
    return [PlayerColumns(name, (places["bid"], places["points"])) for name, places in players.values()]


def _name_and_kind(heading: str) -> tuple[str, str | None]:
    """Split a heading such as `Anna bid`, `bod Anna` or `Anna (took)`."""
    for shape in (r"(?:{}): (.+)", r"(?:(.*?)[ _:(（-]+)?(?:{})[)）.:]?", r"(?:{})[ _:-]+(.*)"):
        for kind, words in (("bid", _WORDS["bid"]), ("took", _WORDS["took"]), ("points", _POINTS)):
            if found := re.fullmatch(shape.format(words), heading[:100], re.IGNORECASE):
                return plain(found[1] or ""), kind
    return "", None
