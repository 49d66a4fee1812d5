"""The settings. Every change shows at once, and is remembered."""

from collections.abc import Mapping

from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Cards, Display, name_field, selector, switch
from zv.controller.display.scene import Face
from zv.controller.records.account import AccountPage
from zv.controller.text import identity_news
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
        settings, remote = self.user.settings, self.user.remote
        themes = {"dark": _("dark"), "light": _("light"), "basic": _("as the device") if remote else _("16 colours")}
        orders = {
            "suit": _("by suit, low to high"),
            "suit-high": _("by suit, high to low"),
            "omens": _("blessing first, curse last"),
            "rank": _("by rank"),
        }
        actions = [
            self._choice("language", _("Language"), self.user.preferences.language, LANGUAGES),
            self._name_action(),
            self._choice("theme", _("Theme"), settings.theme, themes),
            self._switch("four_colours", _("Four-colour deck"), _("Blue diamonds and green clubs.")),
        ]
        if not remote:
            actions.append(self._switch("ascii", _("ASCII only"), _("For a terminal that cannot draw suits or lines.")))
        auto_play = _("When just one card is allowed, it plays itself after a pause.")
        actions += [
            self._choice("hand_order", _("Order of your cards"), settings.hand_order, orders),
            self._switch("animations", _("Animations")),
            self._switch("bell", _("Bell"), _("Rings when it is your turn and you are not looking.")),
            self._switch("auto_play", _("Play an only card"), auto_play),
        ]
        faces = (Face(Card(code), card_label(Card(code)), spoken_name(Card(code)), mark) for code, mark in _SAMPLE)
        return Display(where="page", title=_("Settings"), body=(Cards(tuple(faces)),), actions=tuple(actions))

    def _choice(self, key: str, label: str, current: str, names: Mapping[str, str]) -> Action:
        return selector(key, label, lambda value: self.user.remember(**{key: value}), names, current)

    def _switch(self, key: str, label: str, note: str = "") -> Action:
        return switch(key, label, getattr(self.user.settings, key), lambda on: self.user.remember(**{key: on}), note)

    def _name_action(self) -> Action:
        """An account's name cannot be changed here, so its row leads to the account."""
        if (session := self.session) and session.identity.account:
            note = " ".join(identity_news.conflicts(session.identity)) or _("You play under your account's name.")
            return Action(
                "name", _("Name"), lambda: self.user.open(AccountPage(session)), value=session.name, note=note
            )
        return Action("name", _("Name"), self._ask_name, value=self.user.name)

    async def _ask_name(self) -> None:
        await self.user.open(Form(self.user, _("Your name"), "", [name_field(self.user.name)], self._rename))

    async def _rename(self, typed: str) -> None:
        name = clean_name(typed)
        if session := self.session:
            if session.room_id and name != session.name:
                if session.client.can("seats"):
                    await session.client.request(m.Rename(name))
                else:
                    self.say(_("This host takes your new name at your next table."), "news")
            session.client.wanted_name = name
        self.user.remember(name=name)
