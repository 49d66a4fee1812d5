"""The page Game: the named games, every rule, and a table's switches."""

from collections.abc import Iterator
from functools import partial

from zv.controller.core.dialogs import Confirm, Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.menus.rules_form import RulesForm, RulesTarget, rule_panels
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.controller.text.narration import points
from zv.game.presets import PRESETS
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.words.cards import BLESSING, CURSE
from zv.words.language import _
from zv.words.plain import clean_name


def game_action(user: User, target: RulesTarget) -> d.Action:
    name = target.name_of(target.rules)
    note = rulebook.summary(target.rules, target.players)
    return d.Action("game", _("Game"), lambda: user.open(GamePage(user, target)), keys="g", value=name, note=note)


def game_summary(rules: Rules, players: int) -> d.Panel:
    """The rules in short, as a page shows them beside its menu."""
    facts = (
        d.Fact(f"{BLESSING} {_('Blessed trick')}", points(rules.blessing_points)),
        d.Fact(f"{CURSE} {_('Cursed trick')}", points(rules.curse_points)),
        d.Fact(f"· {_('Other trick')}", points(1)),
        d.Fact(f"+ {_('Exact bid')}", points(rules.exact_bonus)),
    )
    return d.Panel(_("The rules in short"), (d.text(rulebook.summary(rules, players)), d.FactList(facts)))


class GamePage(Page[None]):
    """A named game and a switch take effect at once. Single rules do so together, when the person goes back.

    If that is refused, the page stays as it is. Going back then gives the changes up, unless a new try may succeed.
    """

    is_passing = False

    def __init__(self, user: User, target: RulesTarget) -> None:
        super().__init__(user)
        self._target = target
        self._form = RulesForm(target)
        self._refused: tuple[Rules, bool] | None = None
        self._proposed = next((id for id, _name, rules in self._games() if rules == target.rules), "")

    def rules(self) -> Rules:
        return self._form.rules if self._target.is_open else self._target.rules

    def show(self) -> d.Display:
        target, rules = self._target, self.rules()
        name = target.name_of(rules)
        title = f"{_('Game')} · {name} · {rulebook.duration(rules, target.players)}"
        switches = d.section(_("The table"), *target.switches())
        if not target.is_open:
            return self._show_without_form(title, switches)
        actions = [*self._game_actions(), *switches, *self._form.actions()]
        actions.append(d.Action("save", _("save as house rules"), self._save, "tool", keys="s"))
        actions.append(d.main_action(_("done"), self._done))
        if self._refused == (rules, target.is_reachable):
            actions.append(d.back_action(_("drop the changes"), self.close))
        else:
            actions.append(d.back_action(_("done"), self._done))
        fitting = {id for id, _name, _rules in self._games()}
        unfit = ", ".join(name for name in self.user.settings.house_rules if f"house:{name}" not in fitting)
        prompt = (Line(_("Not possible here: {names}.").format(names=unfit), "quiet"),) if unfit else ()
        worth = d.Panel(_("What a trick is worth"), (d.text(*rulebook.trick_values(rules)),), optional=True)
        aside = (*map(d.Panel, self._form.sections()), worth)
        return d.Display(
            where="page", title=title, aside=aside, actions=tuple(actions), proposed=self._proposed, prompt=prompt
        )

    def _show_without_form(self, title: str, switches: list[d.Action]) -> d.Display:
        """For someone who cannot change the rules: a guest, or anyone once the game has begun."""
        target = self._target
        table = d.Panel(_("The table"), () if switches else (d.FactList(target.switch_states()),))
        summary = game_summary(target.rules, target.players)
        too_late = (Line(_("You can no longer change the rules here."), "warning"),) if self._form.is_changed else ()
        return d.Display(
            where="page",
            title=title,
            body=(table, summary),
            aside=rule_panels(target.rules),
            actions=tuple(switches),
            prompt=too_late,
        )

    def _games(self) -> list[tuple[str, str, Rules]]:
        """The id, name and rules of each named game that can be played here."""
        named = [(f"preset:{key}", _(rulebook.PRESET_NAMES[key]), rules) for key, rules in PRESETS.items()]
        named += [(f"house:{name}", name, rules) for name, rules in self.user.settings.house_rules.items()]
        return [(id, name, fitted) for id, name, rules in named if (fitted := self._target.version_of(rules))]

    def _game_actions(self) -> Iterator[d.Action]:
        games, players = self._games(), self._target.players
        for id, name, rules in games:
            title = _("House rules") if id.startswith("house:") else _("Named games")
            yield d.Action(
                id,
                name,
                partial(self._choose, rules),
                section=title,
                marked=rules == self.rules(),
                note=rulebook.summary(rules, players),
            )
        own = [id for id, _name, _rules in games if id.startswith("house:")]
        warning = _("These house rules are forgotten.")
        yield from d.row_actions("delete", _("delete"), self._forget, own, "row", keys="d delete", warning=warning)

    async def _choose(self, rules: Rules) -> None:
        await self._target.apply(rules)
        self._form = RulesForm(self._target)

    async def _done(self) -> None:
        rules = self.rules()
        try:
            if self._form.is_changed:
                await self._target.apply(rules)
        except Refusal:
            self._refused = rules, self._target.is_reachable
            raise
        self.close()

    async def _save(self) -> None:
        user = self.user

        async def save(typed: str) -> None:
            name = clean_name(typed)
            saved = user.settings.house_rules
            question = _("Replace the house rules '{name}'?").format(name=name)
            if name in saved and not await user.open(Confirm(user, _("Replace?"), question, _("Yes"))):
                raise Refusal("choose_another_name")
            user.remember(house_rules=saved | {name: self._form.rules})

        await user.open(Form(user, _("House rules"), "", [d.name_field()], save))

    def _forget(self, id: str) -> None:
        saved = self.user.settings.house_rules
        self.user.remember(house_rules={name: rules for name, rules in saved.items() if f"house:{name}" != id})
