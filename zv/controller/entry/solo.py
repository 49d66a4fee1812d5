"""The choices before a game against bots."""

from functools import partial

from zv.controller.core.page import Page
from zv.controller.core.setting_actions import speed_action
from zv.controller.display.display import Action, Chair, Chairs, Display, Panel, section, selector
from zv.controller.menus.game_page import game_action, game_summary
from zv.controller.menus.rules_form import RulesTarget
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.controller.text.table_messages import level_name
from zv.game.levels import LEVELS
from zv.game.rules import PLAYERS
from zv.game.table_options import TableOptions
from zv.words.language import _


class SoloSetup(Page[TableOptions]):
    """Closes with the table to start."""

    def show(self) -> Display:
        user, target = self.user, RulesTarget(self.user)
        settings, remember = user.settings, user.remember
        notes = {
            "easy": _("They make the mistakes that people make."),
            "normal": _("They play by sound rules of thumb."),
            "expert": _("They think ahead, and will spoil your bid."),
        }
        table = TableOptions(target.rules, starts_at=target.players, bots=settings.bots, level=settings.level)
        counts = [players - 1 for players in PLAYERS]
        levels = {one: level_name(one) for one in LEVELS}
        note = notes[settings.level]
        bots = section(
            _("The bots"),
            selector("count", _("Bots"), lambda bots: remember(bots=bots), counts, settings.bots, keys="b"),
            selector("level", _("Level"), lambda one: remember(level=one), levels, settings.level, keys="l", note=note),
            speed_action(user),
        )
        start = Action("start", _("Start the game"), partial(self.close, table), kind="news")
        actions = (*section(_("Play"), start, game_action(user, target)), *bots)
        aside = Panel(_("The table"), (self._chairs(target),)), game_summary(target.rules, target.players)
        return Display(where="page", title=_("Play against bots"), actions=actions, aside=aside)

    def _chairs(self, target: RulesTarget) -> Chairs:
        settings = self.user.settings
        own = Chair(settings.name or _("Player"), _("you"), own=True)
        bots = [Chair(_("Bot"), level_name(settings.level))] * settings.bots
        free = [Chair("", _("free"))] * (PLAYERS[-1] - target.players)
        name = target.name_of(target.rules)
        return Chairs((own, *bots, *free), (Line(name, "news"), Line(rulebook.duration(target.rules, target.players))))
