"""The menu of a table or tournament: all that can be done besides playing. The host says who may do what."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession, SessionPage, menu_request
from zv.controller.display.display import Action, Display, section
from zv.controller.menus import links
from zv.controller.menus.game_page import game_action
from zv.controller.menus.invitation import invite_actions
from zv.controller.menus.settings import name_action, settings_action
from zv.controller.menus.table_list import TableList, account_action
from zv.controller.table.leaving import leave_warning
from zv.controller.table.menu_pages import draw_actions, standings_actions
from zv.controller.table.players import players_action, request_actions, seat_actions
from zv.controller.table.switches import RoomRules
from zv.controller.text import tournament_news
from zv.net import messages as m
from zv.words.language import N_, _

_ENDINGS = (
    (m.LastRound, "last_round", N_("Call the last round"), N_("The game ends after this round, with a winner.")),
    (m.Abandon, "abandon", N_("Abandon the game"), N_("The game stops now. Nobody wins it, and it cannot be resumed.")),
    (m.EndTournament, "end", N_("End the tournament"), N_("It ends now. A game that is under way counts for nobody.")),
)


def menu_action(session: HostSession) -> Action:
    def show() -> object:
        return session.user.open(TableMenu(session))

    return Action("menu", _("menu"), show, "top", keys="escape", icon="menu", rank=9)


def table_actions(session: HostSession) -> Iterator[Action]:
    """All that the menu and the pages behind it offer. The table itself offers these by name."""
    yield from (*_own_table(session), *RoomRules(session).switches(), *_endings(session), *seat_actions(session))
    yield from (*request_actions(session), *standings_actions(session), *draw_actions(session))
    yield from (*_ranking(session), *_elsewhere(session), settings_action(session.user, session), _leave(session))
    yield name_action(session.user, session)


class TableMenu(SessionPage[bool]):
    def show(self) -> Display:
        session = self.session
        own = _own_table(session, self)
        if endings := list(_endings(session)):
            label = N_("Break or end…") if session.tournament else N_("End the game…")
            note = ", ".join(one.label for one in endings) + "."
            own.append(Action("stop", _(label), partial(self._open, _endings, label), keys="x", note=note))
        more = Action("more", _("More…"), partial(self._open, _elsewhere, N_("More")), keys="m")
        more = replace(more, note=", ".join(one.label for one in _elsewhere(session)) + ".")
        if session.role == "host" and session.status.pads:
            more = replace(more, value=links.pads_waiting(session), kind="chat")
        rest = (*_ranking(session), more, settings_action(self.user, session), _leave(session))
        actions = (*section(_("This table"), *own), *section(_("You"), *rest))
        return Display(
            where="dialog", title=_("Menu"), actions=(*actions, *standings_actions(session), *draw_actions(session))
        )

    async def _open(self, rows: Callable[[HostSession], Iterator[Action]], title: str) -> None:
        if await self.user.open(Submenu(self.session, title, rows)):
            self.close()


class Submenu(SessionPage[bool]):
    def __init__(self, session: HostSession, title: str, rows: Callable[[HostSession], Iterator[Action]]) -> None:
        """The `title` is translated when it is shown."""
        super().__init__(session)
        self._title = title
        self._rows = rows

    def show(self) -> Display:
        return Display(where="dialog", title=_(self._title).rstrip("…"), actions=tuple(self._rows(self.session)))


def _own_table(session: HostSession, menu: TableMenu | None = None) -> list[Action]:
    """Someone without a seat gets the way to one first, in place of the invitation."""
    seats = [menu_request(session, "sit", _(session.room.sit_label), sit) for sit in session.may(m.Sit)]
    if session.seat is None and session.may(m.Stand):
        seats.append(menu_request(session, "just_watch", _("Just watch after all"), m.Stand()))
    game = game_action(session.user, RoomRules(session))
    if session.role == "alone":
        return [game]
    return [*seats, game, players_action(session, menu), *([] if seats else invite_actions(session))]


def _endings(session: HostSession) -> Iterator[Action]:
    if (holds := session.may(m.HoldBreak)) and session.tournament:
        label, note = tournament_news.break_label(session.tournament)
        yield menu_request(session, "break", label, holds[0], note=note, keys="b")
    for kind, id, label, warning in _ENDINGS:
        for message in session.may(kind):
            yield menu_request(session, id, _(label), message, note=_(warning), warning=_(warning))


def _ranking(session: HostSession) -> list[Action]:
    return [] if session.role == "alone" else [links.ranking(session)]


def _elsewhere(session: HostSession) -> Iterator[Action]:
    """A phone has no start menu, so it gets here what a terminal has there."""
    user = session.user
    if session.role != "alone":
        at_host = [account_action(session), *links.past_evenings(session)]
        if user.remote:
            at_host.append(links.games_at_host(session))
        if session.role == "host":
            at_host.append(links.club(user, session))
        if not session.is_playing:
            at_host.append(Action("tables", _("Other tables"), partial(_choose_other_table, session), keys="o"))
        yield from section(_("At this host"), *at_host)
    pad = [] if session.role == "alone" else [links.score_pad(user, session)]
    yield from section(_("On your own"), links.tutorial(user), links.training(user), *pad)


def _leave(session: HostSession) -> Action:
    return Action("leave", _("Leave the table"), session.end, keys="l", warning=leave_warning(session))


async def _choose_other_table(session: HostSession) -> None:
    if destination := await session.user.open(TableList(session, seated=True)):
        session.end(destination)
