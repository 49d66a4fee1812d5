"""How others get to this table: the command to type, the link for phones, and the host's fingerprint."""

import sys

from zv.controller.client.host_session import HostSession, SessionPage
from zv.controller.display.display import Action, Block, Display, Fact, FactList, QrCode, text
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
    facts += [Fact(_("On a phone"), link, "news") for link in _phone_links(session)[:most]]
    return (FactList(tuple(facts), stands_out=True),) if facts else ()


def qr_code(session: HostSession) -> tuple[QrCode, ...]:
    return tuple(map(QrCode, _phone_links(session)[:1]))


def fingerprint(session: HostSession) -> str:
    if session.role == "alone" or session.user.remote:
        return ""
    return _("The host's fingerprint is {code}.").format(code=short_fingerprint(session.client.fingerprint))


def phone_actions(session: HostSession) -> list[Action]:
    if not (entrances := session.entrances):
        return []

    async def toggle() -> None:
        await entrances.let_phones_in(on := not entrances.links)
        session.user.remember(phones=on)

    return [Action("phones", _("no phones") if entrances.links else _("let phones in"), toggle, "tool", keys="p")]


def _phone_links(session: HostSession) -> tuple[str, ...]:
    return session.entrances.links if session.entrances else ()


class Invitation(SessionPage[None]):
    def show(self) -> Display:
        session, entrances = self.session, self.session.entrances
        actions = [self.close_action(_("Back")), *phone_actions(session)]
        getting_it = _("Copy the zv folder over, then: pipx install ./zv")
        if getattr(sys, "frozen", False):
            getting_it = _("Give them the zip file that this zv came in.")
        body: list[Block] = [text(getting_it, heading=_("No zv yet?"))]
        if entrances and entrances.links:
            address, mark, key = entrances.links[0].partition("?")
            body.append(text(f"{address}tv{mark}{key}", heading=_("For the room's big screen")))
            if session.own_host and session.own_host.closed:
                warning = _("Phones that are not here now will need the new link.")
                actions.append(Action("renew", _("Make a new link"), entrances.renew_key, warning=warning))
        return Display(
            where="page",
            title=_("Invite others"),
            head=join_instructions(session, most=2),
            body=(*body, text(fingerprint(session), kind="quiet")),
            aside=qr_code(session),
            actions=tuple(actions),
        )
