"""The settings. Every change shows at once, and is remembered."""

from collections.abc import Mapping

from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form
from zv.controller.core.user import Page, User
from zv.controller.display.display import Action, Cards, Display, Field, options, switch
from zv.controller.display.scene import Face
from zv.game.cards import Card
from zv.net import messages as m
from zv.words.cards import BLESSING, CURSE, card_label, spoken_name
from zv.words.language import LANGUAGES, _
from zv.words.plain import clean_name

_SAMPLE = (("JC", ""), ("10D", ""), ("QS", CURSE), ("AH", BLESSING), ("JOKER", CURSE))


def settings_action(user: User, session: HostSession | None = None) -> Action:
    return Action("settings", _("Settings"), lambda: user.open(SettingsPage(user, session)), note="Language · Taal")


class SettingsPage(Page[None]):
    def __init__(self, user: User, session: HostSession | None) -> None:
        super().__init__(user)
        self.session = session

    def show(self) -> Display:
        settings, terminal = self.user.settings, not self.user.remote
        themes = {"dark": _("dark"), "light": _("light"), "basic": _("16 colours") if terminal else _("as the device")}
        orders = {
            "suit": _("by suit, low to high"),
            "suit-high": _("by suit, high to low"),
            "omens": _("blessing first, curse last"),
            "rank": _("by rank"),
        }
        actions = (
            self._choice("language", _("Language"), self.user.language, LANGUAGES),
            Action("name", _("Name"), self._rename, value=settings.name or ""),
            self._choice("theme", _("Theme"), settings.theme, themes),
            self._switch("four_colours", _("Four-colour deck"), _("Blue diamonds and green clubs.")),
            *[self._switch("ascii", _("ASCII only"), _("For a terminal that cannot draw suits or lines."))] * terminal,
            self._choice("hand_order", _("Order of your cards"), settings.hand_order, orders),
            self._switch("animations", _("Animations")),
            self._switch("bell", _("Bell"), _("Rings when it is your turn and you are not looking.")),
            self._switch(
                "auto_play", _("Play an only card"), _("When just one card is allowed, it plays itself after a pause.")
            ),
        )
        faces = (Face(Card(code), card_label(Card(code)), spoken_name(Card(code)), mark) for code, mark in _SAMPLE)
        return Display(where="page", title=_("Settings"), body=(Cards(tuple(faces)),), actions=actions)

    def _choice(self, key: str, label: str, current: str, names: Mapping[str, str]) -> Action:
        return Action(
            key, label, lambda value: self.user.remember(**{key: value}), options=options(names), chosen=current
        )

    def _switch(self, key: str, label: str, note: str = "") -> Action:
        return switch(key, label, getattr(self.user.settings, key), lambda on: self.user.remember(**{key: on}), note)

    async def _rename(self) -> None:
        async def rename(typed: str) -> None:
            name, session = clean_name(typed), self.session
            if session and session.place and session.may(m.Rename) and name != session.name:
                await session.client.request(m.Rename(name))
            elif session and not session.place:
                session.name = name
            self.user.remember(name=name)

        fields = [Field(_("Name"), self.user.settings.name or "")]
        await self.user.open(Form(self.user, _("Your name"), "", fields, rename))
