"""How others get to this table."""

import sys

from zv.controller.client.host_session import HostSession
from zv.controller.core.user import Page
from zv.controller.display.display import Action, Block, Display, Fact, FactList, QrCode, text
from zv.net.link import short_fingerprint
from zv.words.language import _


def join_instructions(session: HostSession, most: int = 1) -> tuple[FactList, ...]:
    """With the likeliest addresses."""
    entrances, place = session.own_host and session.own_host.entrances, session.place
    addresses = entrances.addresses if entrances else tuple(filter(None, [session.address]))
    # An older host says nothing of tables that open after we sat down.
    alone = session.client.can("seats") and sum(not one.deserted for one in session.client.tables) < 2
    table = f" --table {place.id}" if place and not alone else ""
    facts = [
        Fact(_("or") if index else _("Others type"), f"zv join {address}{table}", "news")
        for index, address in enumerate(addresses[:most])
    ]
    facts += [Fact(_("On a phone"), link, "news") for link in (entrances.links if entrances else ())[:most]]
    return (FactList(tuple(facts), stands_out=True),) if facts else ()


def qr_code(session: HostSession) -> tuple[QrCode, ...]:
    entrances = session.own_host and session.own_host.entrances
    return (QrCode(entrances.links[0]),) if entrances and entrances.links else ()


def fingerprint(session: HostSession) -> str:
    if session.role == "alone" or session.user.remote:
        return ""
    return _("The host's fingerprint is {code}.").format(code=short_fingerprint(session.client.fingerprint))


def phone_actions(session: HostSession) -> list[Action]:
    entrances = session.own_host and session.own_host.entrances
    if not entrances:
        return []

    async def toggle() -> None:
        await entrances.let_phones_in(on := not entrances.links)
        session.user.remember(phones=on)

    return [Action("phones", _("no phones") if entrances.links else _("let phones in"), toggle, "tool")]


class Invitation(Page[None]):
    def __init__(self, session: HostSession) -> None:
        super().__init__(session.user)
        self.session = session

    def show(self) -> Display:
        session, own_host = self.session, self.session.own_host
        actions = [Action("close", _("Back"), self.close), *phone_actions(session)]
        getting_it = _("Copy the zv folder over, then: pipx install ./zv")
        if getattr(sys, "frozen", False):
            getting_it = _("Give them the zip file that this zv came in.")
        body: list[Block] = [text(getting_it, heading=_("No zv yet?"))]
        if own_host and own_host.entrances and (links := own_host.entrances.links):
            address, _mark, key = links[0].partition("?")
            body.append(text(f"{address}tv{_mark}{key}", heading=_("For the room's big screen")))
            if own_host.closed:
                warning = _("Phones that are not here now will need the new link.")
                actions.append(Action("renew", _("Make a new link"), own_host.entrances.renew_key, warning=warning))
        return Display(
            where="page",
            title=_("Invite others"),
            head=join_instructions(session, most=2),
            body=(*body, text(fingerprint(session), kind="quiet")),
            aside=qr_code(session),
            actions=tuple(actions),
        )
