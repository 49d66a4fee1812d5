"""The variations that a table can choose, and the limits that follow from them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from zv.game.refusal import Refusal

PLAYERS = range(3, 7)
FEWEST_CARDS = 4
MOST_ROUNDS = 100

WORDS: dict[str, tuple[str, ...]] = {
    "joker": ("dealt", "deck", "each", "none"),
    "joker_lead": ("curse", "free"),
    "omens": ("suits", "cards"),
    "same_suit": ("redraw", "curse"),
    "cards": ("dealer", "random"),
    "bidding": ("open", "secret"),
}
"""The words that each rule accepts."""

NUMBERS: dict[str, range] = {
    "blessing_points": range(1, 11),
    "curse_points": range(-10, 1),
    "exact_bonus": range(51),
    "cards": range(FEWEST_CARDS, 19),
    "rounds": range(1, MOST_ROUNDS + 1),
    "target": range(1, 1001),
}
"""The numbers that each rule accepts."""


class Rules(Struct, frozen=True, kw_only=True):
    """The rules of one table. `Rules()` is the standard game; a value out of bounds is refused.

    >>> Rules(joker="each").hand_sizes(players=4)
    range(4, 14)
    """

    joker: Literal["dealt", "deck", "each", "none"] = "dealt"
    joker_lead: Literal["curse", "free"] = "curse"
    omens: Literal["suits", "cards"] = "suits"
    same_suit: Literal["redraw", "curse"] = "redraw"
    blessing_points: int = 2
    curse_points: int = 0
    exact_bonus: int = 5
    cards: Literal["dealer", "random"] | int = "dealer"
    bidding: Literal["open", "secret"] = "open"
    rounds: int | None = None
    target: int | None = None

    def __post_init__(self) -> None:
        for key in self.__struct_fields__:
            _check_value(key, getattr(self, key))
        if self.rounds is not None and self.target is not None:
            raise Refusal("rounds_and_target")

    def hand_sizes(self, players: int) -> range:
        """The numbers of cards per player that the deck allows."""
        return range(FEWEST_CARDS, self.stock(players) // players + 1)

    def stock(self, players: int) -> int:
        """How many cards there are to deal from."""
        return (50 if self.omens == "suits" else 52) + self.jokers(players)

    def bids(self, cards: int, players: int) -> range:
        """The allowed bids in a round of `cards` cards each."""
        if self.omens == "suits":
            return range(cards * self.curse_points, cards * self.blessing_points + 1)
        cursed_tricks = min(cards, 1 + self.jokers(players))
        return range(cursed_tricks * self.curse_points, cards + self.blessing_points)

    def score(self, bid: int, points: int) -> int:
        """What a round pays: the points taken, and the bonus if they equal the bid."""
        return points + (self.exact_bonus if points == bid else 0)

    def jokers(self, players: int) -> int:
        """How many jokers the deck holds."""
        return {"none": 0, "each": players}.get(self.joker, 1)


def read_rules(values: Mapping[str, Any]) -> Rules:
    """Rules from the keys of a record or a message. A missing rule has its default; an unknown one is refused."""
    for key in values:
        if key not in Rules.__struct_fields__:
            raise Refusal("unknown_rule", rule=str(key)[:40], known=", ".join(Rules.__struct_fields__))
    return Rules(**values)


def write_rules(rules: Rules) -> dict[str, Any]:
    """Every rule by its key, so that a later change of a default alters nothing that was stored."""
    return asdict(rules)


def parse_rule(text: str) -> tuple[str, str | int | None]:
    """One `KEY=VALUE` as people type it."""
    key, equals, typed = (part.strip().lower() for part in text.partition("="))
    if not equals:
        raise Refusal("rule_needs_value", text=text[:40])
    key = key.replace("-", "_")
    value: str | int | None
    try:
        value = int(typed.replace("−", "-"))
    except ValueError:
        value = None if typed == "none" and key in ("rounds", "target") else typed
    read_rules({key: value})
    return key, value


def check_fit(rules: Rules, players: int) -> None:
    """Refuse a fixed hand size that this many players cannot be dealt."""
    most = rules.hand_sizes(players)[-1]
    if isinstance(rules.cards, int) and rules.cards > most:
        raise Refusal("too_many_cards", cards=rules.cards, players=players, most=most)


def starting_rules(rules: Rules, players: int) -> Rules:
    """The rules as they hold once a game starts: they fit the table, and the length is filled in."""
    if players not in PLAYERS:
        raise Refusal("player_count", players=players)
    check_fit(rules, players)
    return replace(rules, rounds=players) if rules.rounds is None and rules.target is None else rules


def _check_value(key: str, value: object) -> None:
    words, numbers = WORDS.get(key, ()), NUMBERS.get(key, range(0))
    if (type(value) is int and value in numbers) or value in words or (value is None and key in ("rounds", "target")):
        return
    allowed = [*words, f"{numbers[0]}..{numbers[-1]}"] if numbers else words
    raise Refusal("bad_rule", rule=key, value="null" if value is None else repr(value)[:40], allowed=", ".join(allowed))
