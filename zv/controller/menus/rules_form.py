"""A row for every rule. It offers only the values that the table or tournament accepts."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from zv.controller.core.user import User
from zv.controller.display.display import Action, Fact, FactList, Panel, section, selector
from zv.controller.text import rulebook
from zv.game.presets import PRESETS
from zv.game.rule_limits import RuleLimits
from zv.game.rules import RULES, Rules
from zv.words.language import N_, _

_LENGTHS: dict[str, tuple[str, dict[str, int | None]]] = {
    "deals": (N_("everyone deals once"), {"rounds": None, "target": None}),
    "rounds": (N_("a number of rounds"), {"rounds": 8, "target": None}),
    "target": (N_("up to a score"), {"rounds": None, "target": 50}),
}
"""Each way to end a game: its label, and the rules that choosing it sets."""

_DEALING = ("cards", "bidding")
_POINTS = ("omens", "same_suit", "blessing_points", "curse_points", "exact_bonus")
_JOKER = ("joker", "joker_lead")


class RulesTarget:
    """What rules are being chosen for. This base class is for the player's own game against bots."""

    def __init__(self, user: User) -> None:
        self._user = user

    @property
    def players(self) -> int:
        """The number of players to describe the rules for."""
        return self._user.settings.bots + 1

    @property
    def rules(self) -> Rules:
        """The rules in effect: here the chosen game, with fewer cards if the deck cannot serve so many bots."""
        return self.limits.nearest(self._user.settings.rules) or Rules()

    @property
    def limits(self) -> RuleLimits:
        return RuleLimits(self.players)

    @property
    def is_open(self) -> bool:
        """Whether this person can change the rules now."""
        return True

    @property
    def is_reachable(self) -> bool:
        return True

    def version_of(self, game: Rules) -> Rules | None:
        """A named game as it would be played here; None if it cannot be."""
        return self.limits.nearest(game)

    def name_of(self, rules: Rules) -> str:
        """Rules that are a named game as it would be played here go by that name."""
        house_rules = self._user.settings.house_rules
        games = (*PRESETS.values(), *house_rules.values())
        named = rules if rules in games else next((game for game in games if self.version_of(game) == rules), rules)
        return rulebook.game_name(named, self.players, house_rules)

    async def apply(self, rules: Rules) -> None:
        """Put the rules into effect, or refuse them."""
        self._user.remember(rules=rules)

    def switches(self) -> list[Action]:
        """The table's switches that this person may turn."""
        return []

    def switch_states(self) -> tuple[Fact, ...]:
        return ()


class RulesForm:
    """The changes that a person makes to the rules in effect, until those are applied."""

    def __init__(self, target: RulesTarget) -> None:
        self._target = target
        self._wanted: Rules | None = None

    @property
    def rules(self) -> Rules:
        """The rules as they were set, with fewer cards if a newcomer or another rule calls for that."""
        wanted = self._wanted or self._target.rules
        return self._target.limits.nearest(wanted) or wanted

    @property
    def is_changed(self) -> bool:
        return self._wanted is not None and self.rules != self._target.rules

    def sections(self) -> list[str]:
        return list(_sections(self.rules))

    def actions(self) -> Iterator[Action]:
        lengths = {key: _(name) for key, (name, values) in _LENGTHS.items() if self._allows(**values)}
        length = selector("length", _("Length"), self._set_length, lengths, _length_of(self.rules))
        for at, (title, keys) in enumerate(_sections(self.rules).items()):
            yield from section(title, *([length] if len(lengths) > 1 and not at else []), *map(self._rule, keys))

    def _rule(self, key: str) -> Action:
        rule = RULES[key]
        numbers: Sequence[int] = rule.numbers
        if numbers and not all(self._allows(**{key: end}) for end in (numbers[0], numbers[-1])):  # a range can be long
            numbers = [number for number in numbers if self._allows(**{key: number})]
        values: dict[str | int, str] = {
            value: _(word.label) for value, word in rule.words.items() if self._allows(**{key: value})
        }
        values |= {number: str(number) for number in numbers}
        change = partial(self._set, key)
        return selector(f"rule:{key}", _(rule.label), change, values, getattr(self.rules, key), note=_(rule.note))

    def _allows(self, **values: object) -> bool:
        fitted = self._target.limits.nearest(replace(self.rules, **values))
        return fitted is not None and all(getattr(fitted, key) == value for key, value in values.items())

    def _set(self, key: str, value: str | int) -> None:
        self._wanted = replace(self._wanted or self._target.rules, **{key: value})

    def _set_length(self, length: str) -> None:
        self._wanted = replace(self._wanted or self._target.rules, **_LENGTHS[length][1])


def rule_panels(rules: Rules) -> tuple[Panel, ...]:
    """The same rows, to read only."""

    def fact(key: str) -> Fact:
        rule, value = RULES[key], getattr(rules, key)
        return Fact(_(rule.label), _(rule.words[value].label) if value in rule.words else str(value))

    length = Fact(_("Length"), _(_LENGTHS[_length_of(rules)][0]))
    return tuple(
        Panel(title, (FactList((*([] if at else [length]), *map(fact, keys))),))
        for at, (title, keys) in enumerate(_sections(rules).items())
    )


def _length_of(rules: Rules) -> str:
    return "rounds" if rules.rounds else "target" if rules.target else "deals"


def _sections(rules: Rules) -> dict[str, Sequence[str]]:
    """The keys of the rules under each title. A rule that is not placed here comes last, so a new one needs no line."""
    length = [key for key in [_length_of(rules)] if key in RULES]
    others = [key for key in RULES if key not in (*_LENGTHS, *_DEALING, *_POINTS, *_JOKER)]
    sections = {_("Length and dealing"): (*length, *_DEALING), _("Points"): _POINTS, _("The joker"): _JOKER}
    return {**sections, _("Other rules"): others} if others else dict(sections)
