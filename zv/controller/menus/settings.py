"""The settings. Every change shows at once, and is remembered."""

from functools import partial

from zv.bots.rivals import names_with
from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form
from zv.controller.core.page import Page
from zv.controller.core.setting_actions import language_action, look_actions, play_actions
from zv.controller.core.user import User
from zv.controller.display.display import Action, Cards, Display, LoneTrick, Panel, name_field, section
from zv.controller.display.scene import scene_of
from zv.controller.records.account import AccountPage
from zv.controller.text import identity_news
from zv.game.cards import Card
from zv.game.play import apply
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.steps import BeginRound, Bid, Deal, Play
from zv.game.trick import Omens
from zv.game.view import View, view_of
from zv.net import messages as m
from zv.words.language import _
from zv.words.plain import clean_name

_SAMPLE_HANDS = ("KC JC 4D 10D QS AH JOKER", "9C 4H KD QD 10C 8S 3C", "KH 9H 8D JD 2H 2S 3S")


def settings_action(user: User, session: HostSession | None = None) -> Action:
    def show() -> object:
        return user.open(SettingsPage(user, session))

    return Action("settings", _("Settings"), show, keys="s", note="Language · Taal")


class SettingsPage(Page[None]):
    def __init__(self, user: User, session: HostSession | None) -> None:
        super().__init__(user)
        self.session = session

    def show(self) -> Display:
        user = self.user
        own = section(_("You"), language_action(user), name_action(user, self.session))
        view = _sample()
        seats = [m.SeatInfo(name=name) for name in names_with(user.name or _("Player"), view.players)]
        scene = scene_of(view, seats, user.settings.hand_order, taken=view.tricks[-1])
        aside = Panel(_("Your cards"), (Cards(scene.hand),)), Panel(_("A trick"), (LoneTrick(scene),), optional=True)
        actions = (*own, *look_actions(user), *play_actions(user))
        return Display(where="page", title=_("Settings"), aside=aside, actions=actions)


def name_action(user: User, session: HostSession | None = None) -> Action:
    """An account's name cannot be changed here, so its row leads to the account."""
    if session and session.identity.account:
        note = " ".join(identity_news.conflicts(session.identity)) or _("You play under your account's name.")
        return Action("name", _("Name"), lambda: user.open(AccountPage(session)), value=session.name, note=note)
    return Action("name", _("Name"), partial(_ask_name, user, session), value=user.name)


async def _ask_name(user: User, session: HostSession | None) -> None:
    asking = user.pages[-1]

    async def rename(typed: str) -> None:
        name = clean_name(typed)
        if session:
            if session.room_id and name != session.name:
                if session.client.can("seats"):
                    await session.client.request(m.Rename(name))
                else:
                    asking.say(_("This host takes your new name at your next table."), "news")
            session.client.wanted_name = name
        user.remember(name=name)

    await user.open(Form(user, _("Your name"), "", [name_field(user.name)], rename))


def _sample() -> View:
    """A round after its first trick, to show what the settings do."""
    deal = Deal(Omens(Card("7H"), Card("5S")), tuple(tuple(map(Card, hand.split())) for hand in _SAMPLE_HANDS))
    bids = Bid(1, 2), Bid(2, 1), Bid(0, 3)
    state = new_game(Rules(cards=7), 3)
    for step in (BeginRound(dealer=0), deal, *bids, Play(1, Card("9C")), Play(2, Card("KH")), Play(0, Card("KC"))):
        state, _events = apply(state, step)
    return view_of(state, 0)
