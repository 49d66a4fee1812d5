"""A form for every rule."""

from functools import partial

from msgspec.structs import replace

from zv.controller.core.dialogs import Confirm, Form
from zv.controller.core.user import Page, User
from zv.controller.display.display import Action, Display, Field, options
from zv.controller.text import rulebook
from zv.game.refusal import Refusal
from zv.game.rules import RULES, Rules, check_fit
from zv.words.language import N_, _
from zv.words.plain import clean_name

_ON_TOP = ("cards", "bidding", "omens", "same_suit")
"""The other rules follow these, in the order of `Rules`."""
_LENGTHS = {"deals": N_("everyone deals once"), "rounds": N_("a number of rounds"), "target": N_("up to a score")}


class RulesForm(Page[Rules]):
    """Going back keeps the changes too: nothing that was set is lost."""

    def __init__(self, user: User, rules: Rules, players: int) -> None:
        super().__init__(user)
        self._rules, self.players = rules, players

    def rules(self) -> Rules:
        return self._rules

    def show(self) -> Display:
        length = "rounds" if self._rules.rounds else "target" if self._rules.target else "deals"
        lengths = options({key: _(name) for key, name in _LENGTHS.items()})
        keys = dict.fromkeys([length, *_ON_TOP, *(key for key in RULES if key not in _LENGTHS)])
        actions = (
            Action("length", _("Length"), self._set_length, options=lengths, chosen=length),
            *(self._rule(key) for key in keys if key in RULES),
            Action("save", _("Save as house rules…"), self._save),
            Action("close", _("Done"), self._done),
            Action("back", _("done"), self._done, "tool"),
        )
        title = f"{_('Rules')} · {rulebook.duration(self._rules, self.players)}"
        return Display(where="page", title=title, actions=actions)

    def _rule(self, key: str) -> Action:
        rule, chosen = RULES[key], getattr(self._rules, key)
        numbers = self._rules.hand_sizes(self.players) if key == "cards" else rule.numbers
        values = options({value: _(word.label) for value, word in rule.words.items()}) + options(numbers)
        change = partial(self._set, key)
        return Action(f"rule:{key}", _(rule.label), change, note=_(rule.note), options=values, chosen=chosen)

    def _set(self, key: str, value: str | int) -> None:
        self._rules = replace(self._rules, **{key: value})

    def _set_length(self, length: str) -> None:
        rounds, target = 8 if length == "rounds" else None, 50 if length == "target" else None
        self._rules = replace(self._rules, rounds=rounds, target=target)

    def _done(self) -> None:
        check_fit(self._rules, self.players)
        self.close(self._rules)

    async def _save(self) -> None:
        user = self.user

        async def save(typed: str) -> None:
            name, saved = clean_name(typed), user.settings.house_rules
            question = _("Replace the house rules '{name}'?").format(name=name)
            if name in saved and not await user.open(Confirm(user, _("Replace?"), question, _("Yes"))):
                raise Refusal("choose_another_name")
            user.remember(house_rules=saved | {name: self._rules})

        if await user.open(Form(user, _("House rules"), "", [Field(_("Name"))], save)):
            self._done()
