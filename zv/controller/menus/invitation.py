"""How others get to this table: the command to type, the link for phones, and the host's fingerprint."""

import sys

from zv.controller.client.host_port import Entrances
from zv.controller.client.host_session import HostSession, SessionPage
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, Fact, FactList, Panel, QrCode, section, switch, text
from zv.controller.display.figures import EmptyState
from zv.net.link import short_fingerprint
from zv.words.language import _


def join_instructions(session: HostSession, most: int = 1) -> tuple[FactList, ...]:
    """What others should type or open, for the `most` likeliest addresses."""
    addresses = session.entrances.addresses if session.entrances else tuple(filter(None, [session.address]))
    # An older host says nothing of tables that open after we sat down.
    alone = session.client.can("seats") and sum(not one.deserted for one in session.client.tables) < 2
    table = f" --table {session.room_id}" if session.room_id and not alone else ""
    facts = [
        Fact(_("or") if index else _("Others type"), f"zv join {address}{table}", "news")
        for index, address in enumerate(addresses[:most])
    ]
    facts += [Fact(_("On a phone"), link, "news") for link in _phone_links(session)[:most] if session.entrances]
    return (FactList(tuple(facts), stands_out=True),) if facts else ()


def qr_panels(session: HostSession) -> tuple[Panel, ...]:
    return tuple(Panel(_("Scan to join"), (QrCode(link),)) for link in _phone_links(session)[:1])


def invite_actions(session: HostSession) -> list[Action]:
    note = _("The address, the code for phones, and the host's fingerprint.") if not session.user.remote else ""
    action = Action("invite", _("Invite others"), lambda: session.user.open(Invitation(session)), keys="i", note=note)
    return [action] if session.entrances or session.address or _phone_links(session) else []


def phone_actions(session: HostSession) -> list[Action]:
    if not (entrances := session.entrances):
        return []

    async def toggle() -> None:
        await entrances.let_phones_in(on := not entrances.links)
        session.user.remember(phones=on)

    return [Action("phones", _("no phones") if entrances.links else _("let phones in"), toggle, "tool", keys="p")]


def _phone_links(session: HostSession) -> tuple[str, ...]:
    return session.entrances.links if session.entrances else tuple(filter(None, [session.user.page_link()]))


def _ranking_switch(user: User, entrances: Entrances) -> Action:
    def change(on: bool) -> None:
        entrances.show_ranking(on)
        user.remember(tv_ranking=on)

    note = _("Anyone who opens that address then sees it, also without an account.")
    return switch("tv_ranking", _("The ranking between games"), user.settings.tv_ranking, change, note, keys="r")


class Invitation(SessionPage[None]):
    def show(self) -> Display:
        session, entrances = self.session, self.session.entrances
        title = _("Invite others")
        if self.user.remote:
            return Display(where="page", title=title, body=qr_panels(session))
        actions = phone_actions(session)
        getting_it = _("Copy the zv folder over, then: pipx install ./zv")
        if getattr(sys, "frozen", False):
            getting_it = _("Give them the zip file that this zv came in.")
        check = _("Before someone types a password, they check that their screen shows the same.")
        fingerprint = text(short_fingerprint(session.client.fingerprint), kind="strong"), text(check, kind="quiet")
        body = [Panel(_("The host's fingerprint"), fingerprint), Panel(_("No zv yet?"), (text(getting_it),))]
        aside = qr_panels(session)
        if entrances and entrances.links:
            address, mark, key = entrances.links[0].partition("?")
            awake = text(_("Set that screen to stay on: the page cannot keep it awake."), kind="quiet")
            body.append(Panel(big_screen := _("For the room's big screen"), (text(f"{address}tv{mark}{key}"), awake)))
            actions += section(big_screen, _ranking_switch(self.user, entrances))
            if session.own_host and session.own_host.closed:
                warning = _("Phones that are not here now will need the new link.")
                label = _("make a new link")
                actions.append(Action("renew", label, entrances.renew_key, "tool", keys="n", warning=warning))
        elif entrances:
            words = _("Let phones in, and a code to scan shows here. A phone needs no app and no internet.")
            aside = (Panel(_("Phones"), (EmptyState(_("No phones yet"), words),), "phones"),)
        return Display(
            where="page",
            title=title,
            head=join_instructions(session, most=2),
            body=tuple(body),
            aside=aside,
            actions=tuple(actions),
        )
