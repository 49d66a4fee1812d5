"""The menu of a table or tournament: all that can be done besides playing. The host says who may do what."""

from collections.abc import Iterator
from functools import partial

from zv.controller.client.host_session import HostSession, SessionPage, menu_request
from zv.controller.display.display import Action, Display, selector, switch
from zv.controller.menus import invitation, links
from zv.controller.menus.settings import settings_action
from zv.controller.menus.table_list import TableList, account_action, phone_extras
from zv.controller.table.calls import claims
from zv.controller.table.chat import Chat
from zv.controller.table.leaving import leave_warning
from zv.controller.table.menu_pages import PlayersPage, draw_actions, standings_actions
from zv.controller.text import tournament_news
from zv.net import messages as m
from zv.words.language import N_, _

_CLOCKS = (0, 20, 30, 60, 120, 300)
_ENDINGS = (
    (m.LastRound, "last_round", N_("Call the last round"), N_("The game ends after this round, with a winner.")),
    (m.Abandon, "abandon", N_("Abandon the game"), N_("The game stops now. Nobody wins it, and it cannot be resumed.")),
    (m.EndTournament, "end", N_("End the tournament"), N_("It ends now. A game that is under way counts for nobody.")),
)


def menu_action(session: HostSession) -> Action:
    def show() -> object:
        return session.user.open(TableMenu(session))

    return Action("menu", _("menu"), show, "top", keys="escape", icon="menu", rank=9)


class TableMenu(SessionPage[None]):
    def show(self) -> Display:
        back = self.close_action(_("Back to the table"), invitation.fingerprint(self.session))
        actions = [back, *table_actions(self.session)]
        if not self.user.remote:
            actions.append(Action("exit", _("Quit"), self.user.quit))
        return Display(where="dialog", title=_("Menu"), actions=tuple(actions))


def table_actions(session: HostSession) -> Iterator[Action]:
    """The rows of the menu. The table itself offers them too, by name."""
    user = session.user
    for question, yes, no in claims(session):
        for id, label, answer in (("give", _("Give {name} the seat"), yes), ("deny", _("Refuse {name} the seat"), no)):
            label = label.format(name=yes.name)
            yield menu_request(session, f"{id}:{yes.name}", label, answer, note=question, kind="chat")
    for name in session.status.accounts:
        label = _("Give the account {name} to the guest who asks").format(name=name)
        note = _("It has games from an import, and nobody has signed in to it yet.")
        yield menu_request(session, f"hand_over:{name}", label, m.HandOver(name), note=note, kind="chat")
    if session.seat is None and session.may(m.Stand):
        yield menu_request(session, "just_watch", _("Just watch after all"), m.Stand())
    if table := session.table:
        for claim in session.may(m.Claim):
            label = _("Ask for the seat of {name}").format(name=table.seats[claim.seat].name)
            yield menu_request(session, f"claim:{claim.seat}", label, claim, note=_("The table's owner has to agree."))
    for sit in session.may(m.Sit):
        yield menu_request(session, "sit", _(session.room.sit_label), sit)
    if (holds := session.may(m.HoldBreak)) and session.tournament:
        label, note = tournament_news.break_label(session.tournament)
        yield menu_request(session, "break", label, holds[0], note=note)
    for kind, id, label, warning in _ENDINGS:
        for message in session.may(kind):
            yield menu_request(session, id, _(label), message, note=_(warning), warning=_(warning))
    for show in standings_actions(session):
        yield Action("evening", _("Standings"), show.run)
    yield from draw_actions(session)
    if session.role != "alone":
        yield from _owner_actions(session)
    yield from (links.tutorial(user), settings_action(user, session))
    if session.role != "alone":
        if session.may(m.Say):
            yield Action("talk", _("Chat"), lambda: user.open(Chat(session)), closes_menu=True)
        if not user.remote:
            yield Action("invite", _("Invite others"), lambda: user.open(invitation.Invitation(session)))
        yield from (
            links.ranking(session),
            *links.past_evenings(session),
            account_action(session),
            *phone_extras(session),
        )
        if not user.remote:
            yield links.club(user, session) if session.role == "host" else links.score_pad(user, session)
        if session.seat and session.may(m.Stand):
            warning = _("A bot plays the rest of your game.") if session.is_playing else ""
            yield menu_request(session, "stand", _("Give up your seat and watch"), m.Stand(), warning=warning)
        if not session.is_playing:
            yield Action("tables", _("Other tables"), partial(_choose_other_table, session))
    yield Action("leave", _("Leave the table"), session.end, warning=leave_warning(session))


def _owner_actions(session: HostSession) -> Iterator[Action]:
    may, send = session.may, session.client.send
    info = session.room.info
    if any(isinstance(one, m.Remove | m.StandIn | m.BotFor | m.AllowHints) for one in session.client.rights.may):
        note = _("Hints, a bot for someone who is away, or removing someone.")
        yield Action("players", _("Players…"), lambda: session.user.open(PlayersPage(session)), note=note)
    if may(m.AllowHints) and (table := session.table):
        on = all(seat.hints for seat in table.seats if not seat.bot)
        yield switch("hints", _("Hints for everyone"), on, lambda on: send(m.AllowHints(on)))
    if may(m.AllowTakeBack) and (table := session.table):
        note = _("Every other person at the table has to agree.")
        yield switch("allow_take_back", _("Taking back"), table.take_back, lambda on: send(m.AllowTakeBack(on)), note)
    if may(m.SetClock):
        seconds = sorted({*_CLOCKS, info.clock})
        clocks = {one: _("{seconds} seconds").format(seconds=one) if one else _("off") for one in seconds}
        note = _("A bot plays for someone who takes longer than this.")
        yield selector("clock", _("Turn clock"), lambda one: send(m.SetClock(one)), clocks, info.clock, note=note)
    if may(m.Lock):
        note = _("Nobody new can sit or watch.")
        yield switch("lock", _("Lock the table"), info.locked, lambda on: send(m.Lock(on)), note)


async def _choose_other_table(session: HostSession) -> None:
    if destination := await session.user.open(TableList(session, seated=True)):
        session.end(destination)
