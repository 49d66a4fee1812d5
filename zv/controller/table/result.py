"""After a round: what everyone scored and why. After the last: who won, and what next."""

from collections.abc import Callable, Iterator
from functools import partial

from zv.controller.board.overlays import overlay_actions
from zv.controller.client.feed import Frame
from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Choice
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Display
from zv.controller.menus import links
from zv.controller.records.account import AccountPage
from zv.controller.table.chat import chat_actions
from zv.controller.table.table_menu import menu_action, pending_question, standings_actions
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.rules import PLAYERS
from zv.net import messages as m
from zv.words.language import _, with_own_decimals


def result_display(
    session: HostSession, frame: Frame, *, final: bool, may_go_on: bool, go_on: Callable[[], None]
) -> Display:
    """The table may be at its next game already, so all about this one comes from the frame."""
    assert frame.update is not None
    view, sheet, names = frame.update.view, frame.sheet, [seat.name for seat in frame.table.seats]
    prompt, actions = pending_question(session)
    if may_go_on:
        actions.append(Action("next", _("go on"), go_on, "tool", guarded=True))
    if final:
        title = _("The final score") if view.winners else _("The game was abandoned")
        body = score_grids.final_blocks(view, sheet, names, list(_news(session, frame.update.game, names)))
        actions += [*links.review(session), *standings_actions(session)]
        if not may_go_on:
            actions += _rematch_actions(session, go_on)
            prompt += _waiting(session, actions)
    else:
        title, body = _("After round {round}").format(round=len(sheet)), score_grids.round_blocks(view, sheet, names)
    actions += [
        *overlay_actions(session.user, view, frame.table.seats, sheet),
        *chat_actions(session),
        menu_action(session),
    ]
    return Display(
        where="final" if final else "round",
        title=title,
        body=body,
        prompt=(Line(session.link_trouble, "warning"),) if session.link_trouble else tuple(prompt),
        actions=tuple(actions),
        moment=f"{frame.update.game}={len(sheet)}",
    )


def _news(session: HostSession, game: str, names: list[str]) -> Iterator[str]:
    if session.ratings and session.ratings.game == game:
        changes = (
            f"{names[one.seat]} {with_own_decimals(f'{one.after:.1f}')} ({score_grids.signed(one.after - one.before)})"
            for one in session.ratings.changes
            if 0 <= one.seat < len(names)
        )
        yield _("Ratings: {changes}.").format(changes=", ".join(changes))
    if session.evening.games > 1 and not session.tournament:
        yield _("The evening: {leaders}").format(leaders=score_grids.leaders(session.evening, final=False))


def _rematch_actions(session: HostSession, seen: Callable[[], None]) -> Iterator[Action]:
    rematches = session.may(m.Rematch)
    if m.Rematch() in rematches:
        yield Action("next", _("rematch"), partial(_rematch, session, m.Rematch(), seen), "tool", guarded=True)
    if (to_lobby := m.Rematch(lobby=True)) in rematches and session.role != "alone":
        yield Action("to_lobby", _("lobby"), partial(_rematch, session, to_lobby, seen), "tool", guarded=True)
    seat, table = session.seat, session.table
    among_people = table and sum(not one.bot for one in table.seats) > 1 and not table.abandoned
    if seat and among_people and not session.client.account and session.client.can("profiles"):
        yield Action("account", _("account"), lambda: session.user.open(AccountPage(session)), "tool")


def _waiting(session: HostSession, actions: list[Action]) -> Iterator[Line]:
    table, notes = session.table, []
    if table and table.owner is not None and table.owner != table.you:
        notes.append(_("{name} can start a rematch.").format(name=table.seats[table.owner].name))
    if any(action.id == "account" for action in actions):
        notes.append(_("Make a new account now, and this game counts for you."))
    if notes:
        yield Line(" ".join(notes), "quiet")


async def _rematch(session: HostSession, request: m.Rematch, seen: Callable[[], None]) -> None:
    keep, table = m.Rematch(keep_bots=True), session.table
    if table and not request.lobby and keep in session.may(m.Rematch):
        gone = [seat.name for seat in table.seats if seat.presence == "quit"]
        left = len(table.seats) - len(gone) + sum(watcher.booked for watcher in table.watchers)
        without = _("Play with {count}").format(count=left) if left >= PLAYERS[0] else _("Back to the lobby")
        question = _("No longer here: {names}.").format(names=narration.listed(gone))
        choice = Choice(
            session.user, _("Rematch"), question, [(_("Keep a bot in that seat"), keep), (without, request)]
        )
        choice.guarded = True
        if (chosen := await session.user.open(choice)) is None:
            return
        request = chosen
    await session.client.request(request)
    seen()
