"""The draw and the standings, as pages that can be opened while a game goes on."""

from functools import partial

from zv.controller.client.host_session import HostSession, SessionPage, request
from zv.controller.display.display import Action, Display, Headline, Panel
from zv.controller.display.seating import seating_of
from zv.controller.display.standings import leaders, standings_grid, standings_preview
from zv.controller.text.lines import Line
from zv.net import messages as m
from zv.words.language import _


def draw_actions(session: HostSession) -> list[Action]:
    action = Action("draw", _("the draw"), lambda: session.user.open(DrawPage(session)), "tool", keys="d", rank=1)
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


class StandingsPage(SessionPage[bool]):
    def show(self) -> Display:
        session, standings = self.session, self.session.room.standings
        warning = _("The standings start afresh with the next game.")
        start_over = partial(request, session, group="tool", keys="n", warning=warning, closes_menu=True)
        return Display(
            where="page",
            title=_(session.room.standings_title),
            head=(Headline((Line(leaders(standings, final=False), "news"),)),) if standings.games else (),
            body=(standings_grid(standings, session.name),),
            proposed=session.name,
            actions=tuple(start_over("new", _("new evening"), one) for one in session.may(m.NewEvening)),
        )

    def preview(self, key: str) -> tuple[Panel, ...] | None:
        return standings_preview(self.session.room.standings, key)
