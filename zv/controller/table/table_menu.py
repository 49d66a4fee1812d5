"""What can be done at a table or in a tournament besides playing. The host says which of it this person may do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from zv.controller.client.host_session import HostSession
from zv.controller.core.user import Page
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Display, Headline, options, switch
from zv.controller.menus import invitation, links
from zv.controller.menus.settings import settings_action
from zv.controller.menus.table_list import TableList, account_action, phone_extras
from zv.controller.table.chat import Chat
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.net import messages as m
from zv.words.language import _

_CLOCKS = (0, 20, 30, 60, 120, 300)


def request(session: HostSession, id: str, label: str, message: m.Message, **details: Any) -> Action:
    return Action(id, label, partial(session.client.request, message), **details)


def leave_warning(session: HostSession) -> str:
    """What the person should know before leaving; nothing if it harms nobody."""
    table, me = session.table, session.seat
    others = table and (
        table.watchers or any(not one.level and one.presence == "here" and one != me for one in table.seats)
    )
    in_use = sum(not one.deserted for one in session.client.tables)
    if session.role == "host" and (others or session.tournament or in_use > 1):
        return _("You are the host, so this stops the table for everyone. It is saved: host again to go on.")
    if session.tournament and session.tournament.entered and session.tournament.stage == "playing":
        return _("The tournament is not over. Your place is kept: join again to go on.")
    if table is None or table.stage != "playing" or me is None:
        return ""
    if session.role == "joiner":
        return _("The game is not over. Your seat is kept: join again to go on.")
    return _("The game is not over. It is saved, and the start menu offers to go on.")


def claims(session: HostSession) -> list[tuple[m.AnswerClaim, str]]:
    """Each yes that this person may give, with the question that it answers."""
    found, table = [], session.table
    for answer in session.may(m.AnswerClaim):
        wanted = [one.claims for one in (table.watchers if table else ()) if one.name == answer.name]
        if answer.allow and table and wanted and wanted[0] is not None:
            words = _("{name} asks for the seat of {seat}.")
            found.append((answer, words.format(name=answer.name, seat=table.seats[wanted[0]].name)))
        elif answer.allow:
            found.append((answer, _("{name} asks to take part.").format(name=answer.name)))
    for claim in session.status.claims:
        words = _("At table {table}, {name} asks for the seat of {seat}.")
        question = words.format(table=claim.table, name=claim.name, seat=claim.holder)
        found.append((m.AnswerClaim(claim.name, True, claim.table), question))
    return found


def pending_question(session: HostSession) -> tuple[list[Line], list[Action]]:
    """Whatever waits for this person's yes or no; the first, if there are several."""
    table = session.table
    if session.may(m.AnswerTakeBack) and table and table.vote:
        question = _("{name} asks to take a move back. Do you agree?").format(name=table.seats[table.vote.seat].name)
        answers: tuple[m.Message, m.Message] = m.AnswerTakeBack(True), m.AnswerTakeBack(False)
    elif waiting := claims(session):
        yes, question = waiting[0]
        answers = yes, m.AnswerClaim(yes.name, False, yes.table)
    else:
        return [], []
    return [Line(question, "chat")], [
        request(session, "agree", _("agree"), answers[0], place="tool", guarded=True),
        request(session, "disagree", _("refuse"), answers[1], place="tool", guarded=True),
    ]


def menu_action(session: HostSession) -> Action:
    return Action("menu", _("menu"), lambda: session.user.open(TableMenu(session)), "tool")


def standings_actions(session: HostSession) -> list[Action]:
    standings = session.tournament.standings if session.tournament else session.evening
    show = Action("standings", _("standings"), lambda: session.user.open(StandingsPage(session)), "tool")
    return [show] if standings.games else []


def table_actions(session: HostSession) -> Iterator[Action]:
    """All that the menu offers."""
    user, may, ask = session.user, session.may, partial(request, session)
    for yes, question in claims(session):
        no = m.AnswerClaim(yes.name, False, yes.table)
        yield ask(f"give:{yes.name}", _("Give {name} the seat").format(name=yes.name), yes, note=question, kind="chat")
        yield ask(f"deny:{yes.name}", _("Refuse {name} the seat").format(name=yes.name), no, note=question, kind="chat")
    yield from _seat_actions(session)
    for kind, id, label, warning in (
        (m.LastRound, "last_round", _("Call the last round"), _("The game ends after this round, with a winner.")),
        (
            m.Abandon,
            "abandon",
            _("Abandon the game"),
            _("The game stops now. Nobody wins it, and it cannot be resumed."),
        ),
        (
            m.EndTournament,
            "end",
            _("End the tournament"),
            _("It ends now. A game that is under way counts for nobody."),
        ),
    ):
        for message in may(kind):
            yield ask(id, label, message, note=warning, warning=warning)
    for show in standings_actions(session):
        yield Action("evening", _("Standings"), show.run)
    if session.role != "alone":
        yield from _owner_actions(session)
    yield settings_action(user, session)
    if session.role != "alone":
        if may(m.Say):
            yield Action("talk", _("Chat"), lambda: user.open(Chat(session)))
        if not user.remote:
            yield Action("invite", _("Invite others"), lambda: user.open(invitation.Invitation(session)))
        yield from (links.ranking(session), account_action(session), *phone_extras(session))
        if session.seat and may(m.Stand):
            playing = session.table and session.table.stage == "playing"
            warning = _("A bot plays the rest of your game.") if playing else ""
            yield ask("stand", _("Give up your seat and watch"), m.Stand(), warning=warning)
        if not (session.seat and session.table and session.table.stage == "playing"):
            yield Action("tables", _("Other tables"), partial(_look_around, session))
    yield Action("leave", _("Leave the table"), session.end, warning=leave_warning(session))


def _seat_actions(session: HostSession) -> Iterator[Action]:
    table, ask = session.table, partial(request, session)
    if session.seat is None and session.may(m.Stand):
        yield ask("just_watch", _("Just watch after all"), m.Stand())
    for claim in session.may(m.Claim) if table else ():
        label = _("Ask for the seat of {name}").format(name=table.seats[claim.seat].name if table else "")
        yield ask(f"claim:{claim.seat}", label, claim, note=_("The table's owner has to agree."))
    for sit in session.may(m.Sit):
        later = table and table.stage != "lobby" and not session.tournament
        yield ask("sit", _("Take a seat in the next game") if later else _("Take a seat"), sit)


def _owner_actions(session: HostSession) -> Iterator[Action]:
    may, send, place = session.may, session.client.send, session.place
    if place is None:
        return
    if any(isinstance(one, m.Remove | m.StandIn | m.BotFor | m.AllowHints) for one in session.client.rights.may):
        note = _("Hints, a bot for someone who is away, or removing someone.")
        yield Action("players", _("Players…"), lambda: session.user.open(Players(session)), note=note)
    if may(m.AllowHints) and (table := session.table):
        on = all(seat.hints for seat in table.seats if not seat.bot)
        yield switch("hints", _("Hints for everyone"), on, lambda on: send(m.AllowHints(on)))
    if may(m.AllowTakeBack) and (table := session.table):
        note = _("Every other person at the table has to agree.")
        yield switch("allow_take_back", _("Taking back"), table.take_back, lambda on: send(m.AllowTakeBack(on)), note)
    if may(m.SetClock):
        clocks = {
            one: _("{seconds} seconds").format(seconds=one) if one else _("off")
            for one in sorted({*_CLOCKS, place.clock})
        }
        note = _("A bot plays for someone who takes longer than this.")
        yield Action(
            "clock",
            _("Turn clock"),
            lambda one: send(m.SetClock(one)),
            note=note,
            options=options(clocks),
            chosen=place.clock,
        )
    if may(m.Lock):
        yield switch(
            "lock", _("Lock the table"), place.locked, lambda on: send(m.Lock(on)), _("Nobody new can sit or watch.")
        )


async def _look_around(session: HostSession) -> None:
    if destination := await session.user.open(TableList(session, seated=True)):
        session.end(destination)


class _Menu(Page[None]):
    def __init__(self, session: HostSession) -> None:
        super().__init__(session.user)
        self.session = session

    def closing(self, action: Action) -> Action:
        """A request closes the menu once it is granted."""

        async def run() -> None:
            await action.run()
            self.close()

        is_request = isinstance(action.run, partial) and action.run.func == self.session.client.request
        return replace(action, run=run) if is_request or action.id == "talk" else action


class TableMenu(_Menu):
    def show(self) -> Display:
        back = Action("close", _("Back to the table"), self.close, note=invitation.fingerprint(self.session))
        actions = [back, *map(self.closing, table_actions(self.session))]
        if not self.user.remote:
            actions.append(Action("exit", _("Quit"), self.user.quit))
        return Display(where="dialog", title=_("Menu"), actions=tuple(actions))


class Players(_Menu):
    def show(self) -> Display:
        table, tournament = self.session.table, self.session.tournament
        seats, you = (tournament.entrants, None) if tournament else (table.seats, table.you) if table else ((), None)
        people = [(seat.name, ", ".join(narration.seat_tags(seats, at, you))) for at, seat in enumerate(seats)]
        people += [(watcher.name, _("watching")) for watcher in (table.watchers if table else ())]
        actions = (Action(f"player:{name}", name, partial(self._choose, name), value=tags) for name, tags in people)
        return Display(where="dialog", title=_("Players"), actions=tuple(actions))

    async def _choose(self, name: str) -> None:
        await self.user.open(OnePlayer(self.session, name))


class OnePlayer(_Menu):
    """What the owner can do about one player, bot or watcher."""

    def __init__(self, session: HostSession, name: str) -> None:
        super().__init__(session)
        self.name = name

    def show(self) -> Display:
        session, name, ask = self.session, self.name, partial(request, self.session)
        seats = session.table.seats if session.table else ()
        number = next((at for at, seat in enumerate(seats) if seat.name == name), -1)
        actions = [Action("close", _("Back"), self.close)]
        if any(one.seat == number for one in session.may(m.AllowHints)):
            actions.append(
                switch(
                    "hints",
                    _("Hints"),
                    seats[number].hints,
                    lambda on: session.client.send(m.AllowHints(on, number)),
                )
            )
        stand_ins: list[m.StandIn | m.BotFor] = [one for one in session.may(m.StandIn) if one.seat == number]
        for one in stand_ins or [one for one in session.may(m.BotFor) if one.name == name]:
            actions.append(
                ask("bot", _("Let a bot play until they are back") if one.on else _("Wait for them again"), one)
            )
        if m.Remove(name) in session.may(m.Remove):
            warning = _("{name} has to leave the table. In a game, a bot takes the seat.").format(name=name)
            actions.append(self.closing(ask("remove", _("Remove from the table"), m.Remove(name), warning=warning)))
        return Display(where="dialog", title=name, actions=tuple(actions))


class StandingsPage(_Menu):
    def show(self) -> Display:
        session = self.session
        standings = session.tournament.standings if session.tournament else session.evening
        warning = _("The standings start afresh with the next game.")
        actions = [
            self.closing(request(session, "new", _("new evening"), one, place="tool", warning=warning))
            for one in session.may(m.NewEvening)
        ]
        return Display(
            where="page",
            title=_("Standings") if session.tournament else _("The evening"),
            body=(
                Headline((Line(score_grids.leaders(standings, final=False), "news"),)),
                score_grids.standings_grid(standings, session.name),
            ),
            proposed=session.name,
            prompt=(score_grids.lead_explained(),),
            actions=tuple(actions),
        )
