"""How others get to this table."""

import sys

from zv.controller.client.host_session import HostSession
from zv.controller.core.user import Page
from zv.controller.display.display import Action, Block, Display, Fact, Facts, Link, text
from zv.net.link import short_fingerprint
from zv.words.language import _


def ways_in(connection: HostSession, most: int = 1) -> tuple[Facts, ...]:
    """With the likeliest addresses."""
    entrances, place = connection.hosted and connection.hosted.entrances, connection.place
    addresses = entrances.addresses if entrances else tuple(filter(None, [connection.address]))
    # An older host says nothing of tables that open after we sat down.
    alone = connection.client.can("seats") and sum(not one.deserted for one in connection.client.tables) < 2
    table = f" --table {place.id}" if place and not alone else ""
    facts = [
        Fact(_("or") if index else _("Others type"), f"zv join {address}{table}", "news")
        for index, address in enumerate(addresses[:most])
    ]
    facts += [Fact(_("On a phone"), link, "news") for link in (entrances.links if entrances else ())[:most]]
    return (Facts(tuple(facts), stands_out=True),) if facts else ()


def qr_code(connection: HostSession) -> tuple[Link, ...]:
    entrances = connection.hosted and connection.hosted.entrances
    return (Link(entrances.links[0]),) if entrances and entrances.links else ()


def fingerprint(connection: HostSession) -> str:
    if connection.role == "alone" or connection.user.remote:
        return ""
    return _("The host's fingerprint is {code}.").format(code=short_fingerprint(connection.client.fingerprint))


def phone_actions(connection: HostSession) -> list[Action]:
    entrances = connection.hosted and connection.hosted.entrances
    if not entrances:
        return []

    async def toggle() -> None:
        await entrances.let_phones_in(on := not entrances.links)
        connection.user.remember(phones=on)

    return [Action("phones", _("no phones") if entrances.links else _("let phones in"), toggle, "tool")]


class Invitation(Page[None]):
    def __init__(self, connection: HostSession) -> None:
        super().__init__(connection.user)
        self.connection = connection

    def show(self) -> Display:
        connection, hosted = self.connection, self.connection.hosted
        actions = [Action("close", _("Back"), self.close), *phone_actions(connection)]
        getting_it = _("Copy the zv folder over, then: pipx install ./zv")
        if getattr(sys, "frozen", False):
            getting_it = _("Give them the zip file that this zv came in.")
        body: list[Block] = [text(getting_it, heading=_("No zv yet?"))]
        if hosted and hosted.entrances and (links := hosted.entrances.links):
            address, _mark, key = links[0].partition("?")
            body.append(text(f"{address}tv{_mark}{key}", heading=_("For the room's big screen")))
            if hosted.closed:
                warning = _("Phones that are not here now will need the new link.")
                actions.append(Action("renew", _("Make a new link"), hosted.entrances.renew_key, warning=warning))
        return Display(
            where="page",
            title=_("Invite others"),
            head=ways_in(connection, most=2),
            body=(*body, text(fingerprint(connection), kind="quiet")),
            aside=qr_code(connection),
            actions=tuple(actions),
        )
