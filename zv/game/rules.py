"""The variations that a table can choose, and the limits that follow from them.

Each rule is described once, on its field of `Rules`. The checks, the form and a game's summary all read it there.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict, replace

from zv.game.refusal import Refusal
from zv.game.translatable import N_, Nn_

PLAYERS = range(3, 7)
FEWEST_CARDS = 4
MOST_ROUNDS = 100


class Word(NamedTuple):
    """A rule's value that is not a number: its label in the form, and what a game's summary says of it."""

    label: str
    summary: str = ""


class Rule(Struct, frozen=True):
    """The values that one rule accepts, and what players read about it. With None for a default, it accepts None."""

    label: str
    note: str
    words: dict[str, Word] = {}
    numbers: range = range(0)
    summary: str | tuple[str, str] = ""
    """What a game's summary says of a number other than the default: one text, or a singular and a plural."""


class Rules(Struct, frozen=True, kw_only=True):
    """The rules of one table. `Rules()` is the standard game; a value out of bounds is refused.

    >>> Rules(joker="each").hand_sizes(players=4)
    range(4, 14)
    """

    # fmt: off
    joker: Annotated[Literal["dealt", "deck", "each", "none"], Rule(
        N_("Joker"), N_("A joker may always be played, and curses its trick."),
        words={
            "dealt": Word(N_("one, always dealt")),
            "deck": Word(N_("one, in the deck"), N_("the joker may stay undealt")),
            "each": Word(N_("one for everyone"), N_("everyone holds a joker")),
            "none": Word(N_("no joker"), N_("no joker")),
        },
    )] = "dealt"
    joker_lead: Annotated[Literal["curse", "free"], Rule(
        N_("A led joker"), N_("It asks for the curse suit, or leaves the suit to the next card."),
        words={
            "curse": Word(N_("asks the curse suit")),
            "free": Word(N_("asks no suit"), N_("a led joker asks no suit")),
        },
    )] = "curse"
    omens: Annotated[Literal["suits", "cards"], Rule(
        N_("Blessing and curse"), N_("Two whole suits, or just two cards that someone holds."),
        words={"suits": Word(N_("two suits")), "cards": Word(N_("two cards"), N_("one blessing card, one curse card"))},
    )] = "suits"
    same_suit: Annotated[Literal["redraw", "curse"], Rule(
        N_("Open cards of one suit"), N_("Draw another, or play a round in which nothing is blessed."),
        words={
            "redraw": Word(N_("draw another")),
            "curse": Word(N_("that suit is cursed"), N_("both open cards may share a suit")),
        },
    )] = "redraw"
    blessing_points: Annotated[int, Rule(
        N_("Blessed trick"), N_("The points for a blessed trick."),
        numbers=range(1, 11), summary=N_("a blessed trick counts {value}"),
    )] = 2
    curse_points: Annotated[int, Rule(
        N_("Cursed trick"), N_("The points for a cursed trick. Below 0, bids can be negative too."),
        numbers=range(-10, 1), summary=N_("a cursed trick counts {value}"),
    )] = 0
    exact_bonus: Annotated[int, Rule(
        N_("Exact bid"), N_("The bonus for taking exactly the points that you bid."),
        numbers=range(51), summary=N_("an exact bid adds {value}"),
    )] = 5
    cards: Annotated[Literal["dealer", "random"] | int, Rule(
        N_("Cards each"), N_("Who decides the size of a hand."),
        words={
            "dealer": Word(N_("the dealer chooses")),
            "random": Word(N_("drawn each round"), N_("a random number of cards")),
        },
        numbers=range(FEWEST_CARDS, 19), summary=N_("{value} cards each"),
    )] = "dealer"
    bidding: Annotated[Literal["open", "secret"], Rule(
        N_("Bidding"), N_("In turn and aloud, or all at once and shown when the last bid is in."),
        words={"open": Word(N_("in turn")), "secret": Word(N_("in secret"), N_("secret bids"))},
    )] = "open"
    rounds: Annotated[int | None, Rule(
        N_("Rounds"), N_("The game ends after this many."),
        numbers=range(1, MOST_ROUNDS + 1), summary=Nn_("{value} round", "{value} rounds"),
    )] = None
    target: Annotated[int | None, Rule(
        N_("Target"), N_("The game ends after the round in which someone reaches this."),
        numbers=range(1, 1001), summary=N_("until someone has {value}"),
    )] = None
    # fmt: on

    def __post_init__(self) -> None:
        for key in RULES:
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


RULES: dict[str, Rule] = {key: hint.__metadata__[0] for key, hint in get_type_hints(Rules, include_extras=True).items()}
DEFAULTS: dict[str, Any] = dict(zip(RULES, Rules.__struct_defaults__, strict=True))
_FIRST_RELEASE = list(RULES)[: list(RULES).index("target") + 1]
"""The rules that every release knows. Later ones follow `target`, and their defaults must never change."""


def read_rules(values: Mapping[str, Any]) -> Rules:
    """Read rules from the keys of a record or a message. A missing rule has its default; an unknown one is refused."""
    for key in values:
        if key not in RULES:
            raise Refusal("unknown_rule", rule=str(key)[:40], known=", ".join(RULES))
    return Rules(**values)


def write_rules(rules: Rules) -> dict[str, Any]:
    """Write the rules by key, for a record, a message or the settings.

    The first release's rules are all written. A later one is left out while it has its default, because an earlier
    release refuses a key that it does not know.
    """
    return {key: value for key, value in asdict(rules).items() if key in _FIRST_RELEASE or value != DEFAULTS[key]}


def parse_rule(text: str) -> tuple[str, str | int | None]:
    """Read one `KEY=VALUE` as people type it."""
    key, equals, typed = (part.strip().lower() for part in text.partition("="))
    if not equals:
        raise Refusal("rule_needs_value", text=text[:40])
    key = key.replace("-", "_")
    value: str | int | None
    try:
        value = int(typed.replace("−", "-"))
    except ValueError:
        value = None if typed == "none" and DEFAULTS.get(key) is None else typed
    read_rules({key: value})
    return key, value


def check_fit(rules: Rules, players: int) -> None:
    """Refuse a fixed hand size that this many players cannot be dealt."""
    most = rules.hand_sizes(players)[-1]
    if isinstance(rules.cards, int) and rules.cards > most:
        raise Refusal("too_many_cards", cards=rules.cards, players=players, most=most)


def starting_rules(rules: Rules, players: int) -> Rules:
    """Check that the rules fit this many players, and fill in the length of the game."""
    if players not in PLAYERS:
        raise Refusal("player_count", players=players)
    check_fit(rules, players)
    return replace(rules, rounds=players) if rules.rounds is None and rules.target is None else rules


def _check_value(key: str, value: object) -> None:
    words, numbers = RULES[key].words, RULES[key].numbers
    if (type(value) is int and value in numbers) or (isinstance(value, str) and value in words):
        return
    if value is None and DEFAULTS[key] is None:
        return
    allowed = [*words, f"{numbers[0]}..{numbers[-1]}"] if numbers else words
    raise Refusal("bad_rule", rule=key, value="null" if value is None else repr(value)[:40], allowed=", ".join(allowed))
