"""A form for every rule. It offers only the values that the table or tournament accepts."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from zv.controller.core.dialogs import Confirm, Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, back_action, name_field, selector
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.game.rule_limits import RuleLimits
from zv.game.rules import RULES, Rules
from zv.words.language import N_, _
from zv.words.plain import clean_name

_ON_TOP = ("cards", "bidding", "omens", "same_suit")
"""The other rules follow these, in the order of `Rules`."""
_LENGTHS: dict[str, tuple[str, dict[str, int | None]]] = {
    "deals": (N_("everyone deals once"), {"rounds": None, "target": None}),
    "rounds": (N_("a number of rounds"), {"rounds": 8, "target": None}),
    "target": (N_("up to a score"), {"rounds": None, "target": 50}),
}
"""Each way to end a game: its label, and the rules that choosing it sets."""


class RulesTarget:
    """What rules are being chosen for. This base class is for the player's own settings, which take any."""

    def __init__(self, players: int) -> None:
        self.players = players
        """The number of players to describe the rules for."""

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
        return game

    async def apply(self, rules: Rules) -> None:
        """Put the rules into effect, or refuse them."""


class RulesForm(Page[Rules]):
    """Applies the rules as they were set, also when the person goes back, and then closes with them.

    If that is refused, the form stays as it is. Going back then gives the changes up, unless a new try may succeed.
    """

    def __init__(self, user: User, rules: Rules, target: RulesTarget) -> None:
        super().__init__(user)
        self._target = target
        self._before = self._wanted = rules
        self._refused: tuple[Rules, bool] | None = None

    def rules(self) -> Rules:
        """The rules as they were set, with fewer cards if a newcomer or another rule calls for that."""
        return self._target.limits.nearest(self._wanted) or self._wanted

    def show(self) -> Display:
        rules, is_open = self.rules(), self._target.is_open
        length = "rounds" if rules.rounds else "target" if rules.target else "deals"
        lengths = {key: _(name) for key, (name, values) in _LENGTHS.items() if self._allows(**values)}
        keys = [length] if length in RULES else []
        keys += [*_ON_TOP, *(key for key in RULES if key not in (*_ON_TOP, *_LENGTHS))]
        actions = [selector("length", _("Length"), self._set_length, lengths, length)] if len(lengths) > 1 else []
        actions += [*map(self._rule, keys), Action("save", _("Save as house rules…"), self._save)]
        if is_open:
            actions.append(Action("close", _("Done"), self._done, role="close"))
        if is_open and self._refused != (rules, self._target.is_reachable):
            actions.append(back_action(_("done"), self._done))
        else:
            actions.append(back_action(_("drop the changes"), self.close))
        title = f"{_('Rules')} · {rulebook.duration(rules, self._target.players)}"
        return Display(where="page", title=title, actions=tuple(actions), prompt=closed_notice(self._target))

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
        return selector(f"rule:{key}", _(rule.label), change, values, getattr(self.rules(), key), note=_(rule.note))

    def _allows(self, **values: object) -> bool:
        fitted = self._target.limits.nearest(replace(self.rules(), **values))
        return fitted is not None and all(getattr(fitted, key) == value for key, value in values.items())

    def _set(self, key: str, value: str | int) -> None:
        self._wanted = replace(self._wanted, **{key: value})

    def _set_length(self, length: str) -> None:
        self._wanted = replace(self._wanted, **_LENGTHS[length][1])

    async def _done(self) -> None:
        rules = self.rules()
        try:
            if rules != self._before:
                await self._target.apply(rules)
        except Refusal:
            self._refused = rules, self._target.is_reachable
            raise
        self.close(rules)

    async def _save(self) -> None:
        user = self.user

        async def save(typed: str) -> None:
            name = clean_name(typed)
            saved = user.settings.house_rules
            question = _("Replace the house rules '{name}'?").format(name=name)
            if name in saved and not await user.open(Confirm(user, _("Replace?"), question, _("Yes"))):
                raise Refusal("choose_another_name")
            user.remember(house_rules=saved | {name: self.rules()})

        if await user.open(Form(user, _("House rules"), "", [name_field()], save)) and self._target.is_open:
            await self._done()


def closed_notice(target: RulesTarget) -> tuple[Line, ...]:
    return () if target.is_open else (Line(_("You can no longer change the rules here."), "warning"),)
