"""Choosing the game: the standard one, a preset, or the player's own house rules."""

from functools import partial

from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, row_actions
from zv.controller.menus.rules_form import RulesForm
from zv.controller.text import rulebook
from zv.game.presets import PRESETS
from zv.game.rules import Rules
from zv.words.language import _


class GameChoice(Page[Rules]):
    """Closes with the rules that were chosen."""

    def __init__(self, user: User, current: Rules, players: int) -> None:
        super().__init__(user)
        self.current = current
        self.players = players

    def show(self) -> Display:
        own = self.user.settings.house_rules
        games = [(f"preset:{key}", _(rulebook.PRESET_NAMES[key]), rules) for key, rules in PRESETS.items()]
        games += [(f"house:{name}", name, rules) for name, rules in own.items()]
        actions = [self._game(*game) for game in games]
        note = _("Set every rule, and save them under a name.")
        actions.append(Action("own", _("Own rules…"), self._make_own, note=note))
        rows = [f"house:{name}" for name in own]
        warning = _("These house rules are forgotten.")
        actions += row_actions("delete", _("delete"), self._forget, rows, "row", keys="d delete", warning=warning)
        current = next((id for id, _name, rules in games if rules == self.current), "")
        return Display(where="page", title=_("Choose the game"), actions=tuple(actions), proposed=current)

    def _game(self, id: str, name: str, rules: Rules) -> Action:
        value = f"{rulebook.duration(rules, self.players)} · {rulebook.differences(rules)}"
        return Action(id, name, partial(self.close, rules), value=value, note=rulebook.summary(rules, self.players))

    async def _make_own(self) -> None:
        self.close(await self.user.open(RulesForm(self.user, self.current, self.players)))

    def _forget(self, id: str) -> None:
        saved = self.user.settings.house_rules
        self.user.remember(house_rules={name: rules for name, rules in saved.items() if f"house:{name}" != id})
