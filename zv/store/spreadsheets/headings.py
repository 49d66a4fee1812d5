"""What the columns of a paper score sheet hold, going by its English or Dutch headings."""

import re
from typing import Literal

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.words.plain import name_key, plain

Kind = Literal["round", "game", "date", "bonus", "bid", "took", "sum", "other"]

_WORDS: dict[Kind, str] = {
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
"""Beside a column of points taken, it holds the score."""


class Player(Struct, frozen=True):
    name: str
    column: int
    """Of the points taken, or of the final total."""
    bid: int | None = None


class Layout(Struct, frozen=True):
    players: list[Player]
    columns: dict[Kind, int]
    """Where the round, the game, the date and the bonus stand, if anywhere."""
    headings: list[str]

    @property
    def by_round(self) -> bool:
        return self.players[0].bid is not None


def kind_of(text: str) -> Kind | None:
    word = name_key(text).strip(" .:")
    return next((kind for kind, words in _WORDS.items() if re.fullmatch(words, word)), None)


def read_layout(headings: list[str], above: list[str]) -> Layout | None:
    """None unless this row holds the headings. The names may stand in the row `above`, each over its columns."""
    columns: dict[Kind, int] = {}
    for column, text in enumerate(headings):
        if (kind := kind_of(text) or (None if text else kind_of(above[column]))) in ("round", "game", "date", "bonus"):
            columns.setdefault(kind, column)
    if players := _players_by_round(headings, above):
        return Layout(players, columns, headings)
    named = [Player(text, column) for column, text in enumerate(headings) if text and not kind_of(text)]
    if len(named) < 3 or any(_parts(player.name)[1] for player in named):
        return None
    if sum(map(_is_figure, (player.name for player in named))) * 2 >= len(named):
        return None
    if "round" in columns and "date" not in columns:
        raise Refusal("sheet_needs_bids")
    return Layout(named, columns, headings)


def _players_by_round(headings: list[str], above: list[str]) -> list[Player]:
    parts = [(column, *_parts(text)) for column, text in enumerate(headings)]
    found = [(column, name, kind) for column, name, kind in parts if kind]
    if {"bid"} == {kind for _, _, kind in found} or all(kind != "bid" for _, _, kind in found):
        return []
    if any(kind == "took" for _, _, kind in found):
        found = [entry for entry in found if entry[2] != "points"]
    # A name stands over the first of its columns, or over the last.
    step = -1 if above[found[0][0]] or not above[found[-1][0]] else 1
    players: dict[str, tuple[str, dict[bool, int]]] = {}
    for column, own_name, kind in found:
        name = own_name or next(filter(None, above[column::step]), "")
        places = players.setdefault(name_key(name), (name, {}))[1]
        if not name:
            raise Refusal("sheet_needs_names")
        if places.setdefault(kind == "bid", column) != column:
            raise Refusal("name_twice", name=name)
    for name, places in players.values():
        if len(places) < 2:
            raise Refusal("sheet_half_player", name=name)
    return [Player(name, places[False], places[True]) for name, places in players.values()]


def _parts(heading: str) -> tuple[str, str | None]:
    """The name and the kind in a heading such as `Anna bid`, `bod Anna` or `Anna (took)`."""
    for shape in (r"(?:{}): (.+)", r"(?:(.*?)[ _:(（-]+)?(?:{})[)）.:]?", r"(?:{})[ _:-]+(.*)"):
        for kind, words in (("bid", _WORDS["bid"]), ("took", _WORDS["took"]), ("points", _POINTS)):
            if found := re.fullmatch(shape.format(words), heading[:100], re.IGNORECASE):
                return plain(found[1] or ""), kind
    return "", None


def _is_figure(text: str) -> bool:
    return not any(map(str.isalpha, text))
