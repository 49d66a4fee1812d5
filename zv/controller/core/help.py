"""The help page: the rules of the table that the person is at, or would open."""

from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Display, Panel, main_action, text
from zv.controller.text import rulebook
from zv.game.rules import Rules
from zv.words.language import _


class HelpPage(Page[None]):
    def __init__(self, user: User, rules: Rules | None) -> None:
        super().__init__(user)
        self._rules = rules

    def show(self) -> Display:
        chapters = rulebook.chapters(self._rules or self.user.settings.rules)
        panels = tuple(Panel(heading, (text(*words.split("\n")),)) for heading, words in chapters)
        return Display(
            where="help",
            title=_("The rules of this table") if self._rules else _("Rules"),
            body=panels[:2],
            aside=panels[2:],
            actions=(main_action(_("OK"), self.close),),
        )
