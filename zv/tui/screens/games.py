"""Choosing the game: the standard one, a preset, or the player's own house rules."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len

from zv.game.presets import PRESETS
from zv.game.rules import Rules
from zv.tui import rulebook
from zv.tui.canvas import shorten
from zv.tui.keys import Key
from zv.tui.screens.dialog import Confirm
from zv.tui.screens.menu_page import MenuPage
from zv.tui.screens.rules_form import RulesForm
from zv.tui.widgets.menu import Row
from zv.words.language import _


class GameChoice(MenuPage[Rules]):
    menu_width = 84

    def __init__(self, current: Rules, players: int) -> None:
        super().__init__()
        self.current, self.players = current, players
        self.menu.cursor = next((index for index, game in enumerate(self._games()) if game[1] == current), 0)

    def heading(self) -> str:
        return _("Choose the game")

    def rows(self) -> Sequence[Row]:
        games = self._games()
        room = min(self.menu_width, self.app.size.width - 2) - max(cell_len(name) for name, _rules in games) - 5
        rows = []
        for name, rules in games:
            time = rulebook.duration(rules, self.players)
            how = shorten(rulebook.differences(rules), room - cell_len(time) - 2)
            value = how + " " * (room - cell_len(how) - cell_len(time)) + time
            rows.append(Row(name, partial(self.close, rules), value, note=rulebook.summary(rules, self.players)))
        return [*rows, Row(_("Own rules…"), self._make_own, note=_("Set every rule, and save them under a name."))]

    def keys(self) -> list[Key]:
        own = list(self.app.settings.house_rules)
        index = self.menu.cursor - len(PRESETS)
        forget = [Key("delete d", partial(self._forget, own[index]), "D", _("delete"))] if 0 <= index < len(own) else []
        return [*super().keys(), *forget]

    def _games(self) -> list[tuple[str, Rules]]:
        presets = [(_(rulebook.PRESET_NAMES[name]), rules) for name, rules in PRESETS.items()]
        return [*presets, *self.app.settings.house_rules.items()]

    async def _make_own(self) -> None:
        self.close(await self.app.open(RulesForm(self.current, self.players)))

    async def _forget(self, name: str) -> None:
        question = _("Delete the house rules '{name}'?").format(name=name)
        if await self.app.open(Confirm(_("Delete?"), question, _("Yes, delete"))):
            saved = self.app.settings.house_rules
            self.app.remember(house_rules={other: rules for other, rules in saved.items() if other != name})
