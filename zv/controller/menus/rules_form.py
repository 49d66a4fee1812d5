"""A form for every rule."""

from functools import partial

from msgspec.structs import replace

from zv.controller.core.dialogs import Confirm, Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, Field, back_action, selector
from zv.controller.text import rulebook
from zv.game.refusal import Refusal
from zv.game.rules import RULES, Rules, check_fit
from zv.words.language import N_, _
from zv.words.plain import clean_name

_ON_TOP = ("cards", "bidding", "omens", "same_suit")
"""The other rules follow these, in the order of `Rules`."""
_LENGTHS = {"deals": N_("everyone deals once"), "rounds": N_("a number of rounds"), "target": N_("up to a score")}


class RulesForm(Page[Rules]):
    """Closes with the rules as they were set, also when the person goes back."""

    def __init__(self, user: User, rules: Rules, players: int) -> None:
        super().__init__(user)
        self._rules = rules
        self.players = players

    def rules(self) -> Rules:
        return self._rules

    def show(self) -> Display:
        length = "rounds" if self._rules.rounds else "target" if self._rules.target else "deals"
        lengths = {key: _(name) for key, name in _LENGTHS.items()}
        keys = [length] if length in RULES else []
        keys += [*_ON_TOP, *(key for key in RULES if key not in (*_ON_TOP, *_LENGTHS))]
        actions = (
            selector("length", _("Length"), self._set_length, lengths, length),
            *map(self._rule, keys),
            Action("save", _("Save as house rules…"), self._save),
            Action("close", _("Done"), self._done, role="close"),
            back_action(_("done"), self._done),
        )
        title = f"{_('Rules')} · {rulebook.duration(self._rules, self.players)}"
        return Display(where="page", title=title, actions=actions)

    def _rule(self, key: str) -> Action:
        rule = RULES[key]
        numbers = self._rules.hand_sizes(self.players) if key == "cards" else rule.numbers
        values = {value: _(word.label) for value, word in rule.words.items()} | {one: str(one) for one in numbers}
        change = partial(self._set, key)
        return selector(f"rule:{key}", _(rule.label), change, values, getattr(self._rules, key), note=_(rule.note))

    def _set(self, key: str, value: str | int) -> None:
        self._rules = replace(self._rules, **{key: value})

    def _set_length(self, length: str) -> None:
        rounds = 8 if length == "rounds" else None
        self._rules = replace(self._rules, rounds=rounds, target=50 if length == "target" else None)

    def _done(self) -> None:
        check_fit(self._rules, self.players)
        self.close(self._rules)

    async def _save(self) -> None:
        user = self.user

        async def save(typed: str) -> None:
            name = clean_name(typed)
            saved = user.settings.house_rules
            question = _("Replace the house rules '{name}'?").format(name=name)
            if name in saved and not await user.open(Confirm(user, _("Replace?"), question, _("Yes"))):
                raise Refusal("choose_another_name")
            user.remember(house_rules=saved | {name: self._rules})

        if await user.open(Form(user, _("House rules"), "", [Field(_("Name"))], save)):
            self._done()
