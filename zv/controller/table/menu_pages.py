"""The pages that a table's menu leads to: its players, one of them, the draw, and the standings."""

from functools import partial

from zv.controller.client.host_session import HostSession, SessionPage, request
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Display, switch
from zv.controller.display.seating import seating_of
from zv.controller.text import narration
from zv.net import messages as m
from zv.words.language import _


class PlayersPage(SessionPage[None]):
    def show(self) -> Display:
        room, table = self.session.room, self.session.table
        people = [(one.name, narration.seat_tags(room.seats, at, room.own_seat)) for at, one in enumerate(room.seats)]
        watchers = [one.name for one in table.watchers] if table else []  # one may ask for a namesake's seat
        people += [(name, [_("watching")]) for name in watchers if name not in dict(people)]
        actions = (
            Action(f"player:{name}", name, partial(self._choose, name), value=", ".join(tags)) for name, tags in people
        )
        return Display(where="dialog", title=_("Players"), actions=tuple(actions))

    async def _choose(self, name: str) -> None:
        await self.user.open(OnePlayerPage(self.session, name))


class OnePlayerPage(SessionPage[None]):
    """What the owner can do about one player, bot or watcher."""

    def __init__(self, session: HostSession, name: str) -> None:
        super().__init__(session)
        self.name = name

    def show(self) -> Display:
        session, name = self.session, self.name
        seats = session.table.seats if session.table else ()
        seat = next((at for at, one in enumerate(seats) if one.name == name), -1)
        actions = [self.close_action(_("Back"))]
        if any(one.seat == seat for one in session.may(m.AllowHints)):
            send = session.client.send
            actions.append(switch("hints", _("Hints"), seats[seat].hints, lambda on: send(m.AllowHints(on, seat))))
        stand_ins: list[m.StandIn | m.BotFor] = [one for one in session.may(m.StandIn) if one.seat == seat]
        for one in stand_ins or [one for one in session.may(m.BotFor) if one.name == name]:
            label = _("Let a bot play until they are back") if one.on else _("Wait for them again")
            actions.append(request(session, "bot", label, one))
        if m.Remove(name) in session.may(m.Remove):
            label = _("Remove from the table")
            warning = _("{name} has to leave the table. In a game, a bot takes the seat.").format(name=name)
            actions.append(request(session, "remove", label, m.Remove(name), warning=warning, closes_menu=True))
        return Display(where="dialog", title=name, actions=tuple(actions))


def draw_actions(session: HostSession) -> list[Action]:
    action = Action("draw", _("The draw"), lambda: session.user.open(DrawPage(session)), note=_("Who sits where."))
    return [action] if session.tournament and session.tournament.stage == "playing" else []


class DrawPage(SessionPage[None]):
    def show(self) -> Display:
        info = self.session.tournament
        return Display(where="page", title=_("The draw"), body=(seating_of(info),) if info else ())


def standings_actions(session: HostSession) -> list[Action]:
    def show() -> object:
        return session.user.open(StandingsPage(session))

    action = Action("standings", _("standings"), show, "tool", keys="e", icon="standings", rank=1)
    return [action] if session.room.standings.games else []


class StandingsPage(SessionPage[None]):
    def show(self) -> Display:
        session, standings = self.session, self.session.room.standings
        warning = _("The standings start afresh with the next game.")
        start_over = partial(request, session, group="tool", keys="n", warning=warning, closes_menu=True)
        leaders = score_grids.standings_headline(standings, final=False)
        return Display(
            where="page",
            title=_(session.room.standings_title),
            body=(leaders, score_grids.standings_grid(standings, session.name)),
            proposed=session.name,
            prompt=(score_grids.lead_explained(),),
            actions=tuple(start_over("new", _("new evening"), one) for one in session.may(m.NewEvening)),
        )
