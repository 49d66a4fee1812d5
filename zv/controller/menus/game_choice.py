"""Choosing the game: the standard one, a preset, or the player's own house rules."""

from functools import partial

from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, row_actions
from zv.controller.menus.rules_form import RulesForm, RulesTarget, closed_notice
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.game.presets import PRESETS
from zv.game.rules import Rules
from zv.words.language import _


class GameChoice(Page[Rules]):
    """Applies the rules that were chosen, and then closes with them."""

    def __init__(self, user: User, current: Rules, target: RulesTarget) -> None:
        super().__init__(user)
        self._current = current
        self._target = target

    def show(self) -> Display:
        if not self._target.is_open:
            return Display(where="page", title=_("Choose the game"), prompt=closed_notice(self._target))
        named = [(f"preset:{key}", _(rulebook.PRESET_NAMES[key]), rules) for key, rules in PRESETS.items()]
        named += [(f"house:{name}", name, rules) for name, rules in self.user.settings.house_rules.items()]
        games = [(id, name, fitted) for id, name, rules in named if (fitted := self._target.version_of(rules))]
        actions = [self._game(*game) for game in games]
        note = _("Set every rule, and save them under a name.")
        actions.append(Action("own", _("Own rules…"), self._make_own, note=note))
        rows = [id for id, _name, _rules in games if id.startswith("house:")]
        warning = _("These house rules are forgotten.")
        actions += row_actions("delete", _("delete"), self._forget, rows, "row", keys="d delete", warning=warning)
        current = next((id for id, _name, rules in games if rules == self._current), "")
        unfit = [name for id, name, _rules in named if id.startswith("house:") and id not in rows]
        prompt = (Line(_("Not possible here: {names}.").format(names=", ".join(unfit)), "quiet"),) if unfit else ()
        return Display(
            where="page", title=_("Choose the game"), actions=tuple(actions), proposed=current, prompt=prompt
        )

    def _game(self, id: str, name: str, rules: Rules) -> Action:
        players = self._target.players
        value = f"{rulebook.duration(rules, players)} · {rulebook.differences(rules)}"
        return Action(id, name, partial(self._choose, rules), value=value, note=rulebook.summary(rules, players))

    async def _choose(self, rules: Rules) -> None:
        await self._target.apply(rules)
        self.close(rules)

    async def _make_own(self) -> None:
        if rules := await self.user.open(RulesForm(self.user, self._current, self._target)):
            self.close(rules)

    def _forget(self, id: str) -> None:
        saved = self.user.settings.house_rules
        self.user.remember(house_rules={name: rules for name, rules in saved.items() if f"house:{name}" != id})
