"""The people in a room: what the owner can do about each, who asks for a seat, and the reader's own seat."""

from collections.abc import Iterator
from functools import partial

from zv.controller.client.host_session import HostSession, SessionPage, menu_request, request
from zv.controller.core.page import Page
from zv.controller.display.display import Action, Display, do_nothing, section, switch
from zv.controller.table.calls import claims
from zv.controller.text import narration
from zv.net import messages as m
from zv.words.language import _


def players_action(session: HostSession, menu: Page[bool] | None) -> Action:
    """Once something is settled there, the `menu` that led to it closes too."""

    async def show() -> None:
        if await session.user.open(PlayersPage(session)) and menu:
            menu.close()

    waiting = len(list(claims(session))) + len(session.status.accounts)
    value = _("{count} waiting").format(count=waiting) if waiting else ""
    note = _("Who is here, your own seat, and a bot for someone who is away.")
    return Action("players", _("Players"), show, keys="p", value=value, note=note, kind="chat" if value else "plain")


def request_actions(session: HostSession) -> Iterator[Action]:
    """The answers to those who ask for a seat or an account."""
    for question, yes, no in claims(session):
        for id, label, answer in (("give", _("Give {name} the seat"), yes), ("deny", _("Refuse {name} the seat"), no)):
            label = label.format(name=yes.name)
            yield menu_request(session, f"{id}:{yes.name}", label, answer, note=question, kind="chat")
    for name in session.status.accounts:
        label = _("Give the account {name} to the guest who asks").format(name=name)
        note = _("It has games from an import, and nobody has signed in to it yet.")
        yield menu_request(session, f"hand_over:{name}", label, m.HandOver(name), note=note, kind="chat")


def seat_actions(session: HostSession) -> Iterator[Action]:
    if table := session.table:
        for claim in session.may(m.Claim):
            label = _("Ask for the seat of {name}").format(name=table.seats[claim.seat].name)
            yield menu_request(session, f"claim:{claim.seat}", label, claim, note=_("The table's owner has to agree."))
    if session.role != "alone" and session.seat and session.may(m.Stand):
        warning = _("A bot plays the rest of your game.") if session.is_playing else ""
        yield menu_request(session, "stand", _("Give up your seat and watch"), m.Stand(), warning=warning)


class PlayersPage(SessionPage[bool]):
    def show(self) -> Display:
        session = self.session
        room, table = session.room, session.table
        people = [(one.name, narration.seat_tags(room.seats, at, room.own_seat)) for at, one in enumerate(room.seats)]
        watchers = [one.name for one in table.watchers] if table else []  # one may ask for a namesake's seat
        people += [(name, [_("watching")]) for name in watchers if name not in dict(people)]
        actions = (
            *section(_("Waiting for you"), *request_actions(session)),
            *section(_("Who is here"), *(self._row(name, ", ".join(tags)) for name, tags in people)),
            *section(_("Your seat"), *seat_actions(session)),
        )
        return Display(where="dialog", title=_("Players"), actions=actions)

    def _row(self, name: str, tags: str) -> Action:
        can_act = any(actions_about(self.session, name))
        run = partial(show_player, self.session, name) if can_act else do_nothing
        return Action(f"player:{name}", name, run, role="" if can_act else "idle", value=tags)


async def show_player(session: HostSession, name: str) -> None:
    await session.user.open(OnePlayerPage(session, name))


class OnePlayerPage(SessionPage[bool]):
    def __init__(self, session: HostSession, name: str) -> None:
        super().__init__(session)
        self.name = name

    def show(self) -> Display:
        return Display(where="dialog", title=self.name, actions=tuple(actions_about(self.session, self.name)))


def actions_about(session: HostSession, name: str) -> Iterator[Action]:
    """What the owner can do about one player, bot or watcher."""
    seats = session.table.seats if session.table else ()
    seat = next((at for at, one in enumerate(seats) if one.name == name), -1)
    if any(one.seat == seat for one in session.may(m.AllowHints)):
        send = session.client.send
        yield switch("hints", _("Hints"), seats[seat].hints, lambda on: send(m.AllowHints(on, seat)), keys="h")
    stand_ins: list[m.StandIn | m.BotFor] = [one for one in session.may(m.StandIn) if one.seat == seat]
    for one in stand_ins or [one for one in session.may(m.BotFor) if one.name == name]:
        label = _("Let a bot play until they are back") if one.on else _("Wait for them again")
        yield request(session, "bot", label, one, keys="b")
    if m.Remove(name) in session.may(m.Remove):
        warning = _("{name} has to leave the table. In a game, a bot takes the seat.").format(name=name)
        yield menu_request(session, "remove", _("Remove from the table"), m.Remove(name), warning=warning, keys="r")
