"""Choosing the game: the standard one, a preset, or the player's own house rules."""

from functools import partial

from zv.controller.core.user import Page, User
from zv.controller.display.display import Action, Display, Option
from zv.controller.menus.rules_form import RulesForm
from zv.controller.text import rulebook
from zv.game.presets import PRESETS
from zv.game.rules import Rules
from zv.words.language import _


class GameChoice(Page[Rules]):
    def __init__(self, user: User, current: Rules, players: int) -> None:
        super().__init__(user)
        self.current, self.players = current, players

    def show(self) -> Display:
        own = self.user.settings.house_rules
        games = [(f"preset:{key}", _(rulebook.PRESET_NAMES[key]), rules) for key, rules in PRESETS.items()]
        games += [(f"house:{name}", name, rules) for name, rules in own.items()]
        actions = [
            Action(
                id,
                name,
                partial(self.close, rules),
                value=f"{rulebook.duration(rules, self.players)} · {rulebook.differences(rules)}",
                note=rulebook.summary(rules, self.players),
            )
            for id, name, rules in games
        ]
        actions.append(
            Action("own", _("Own rules…"), self._make_own, note=_("Set every rule, and save them under a name."))
        )
        if own:
            rows, warning = tuple(Option(f"house:{name}", name) for name in own), _("These house rules are forgotten.")
            actions.append(Action("delete", _("delete"), self._forget, "row", options=rows, warning=warning))
        current = next((id for id, _name, rules in games if rules == self.current), "")
        return Display(where="page", title=_("Choose the game"), actions=tuple(actions), proposed=current)

    async def _make_own(self) -> None:
        self.close(await self.user.open(RulesForm(self.user, self.current, self.players)))

    def _forget(self, id: str) -> None:
        saved = self.user.settings.house_rules
        self.user.remember(house_rules={name: rules for name, rules in saved.items() if f"house:{name}" != id})
