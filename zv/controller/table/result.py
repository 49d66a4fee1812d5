"""After a round: what everyone scored and why. After the last: who won, and what next."""

from collections.abc import Callable, Iterator
from functools import partial

from zv.controller.board.overlays import looking
from zv.controller.client.feed import Frame
from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Choice
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Display
from zv.controller.menus import links
from zv.controller.records.account import Account
from zv.controller.table.chat import chat_actions
from zv.controller.table.table_menu import menu_action, question_for_you, standings_actions
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.rules import PLAYERS
from zv.net import messages as m
from zv.words.language import _, with_own_decimals


def result_display(
    connection: HostSession, frame: Frame, *, final: bool, may_go_on: bool, go_on: Callable[[], None]
) -> Display:
    """The table may be at its next game already, so all about this one comes from the frame."""
    assert frame.update is not None
    view, sheet, names = frame.update.view, frame.sheet, [seat.name for seat in frame.table.seats]
    prompt, actions = question_for_you(connection)
    if may_go_on:
        actions.append(Action("next", _("go on"), go_on, "tool", guarded=True))
    if final:
        title = _("The final score") if view.winners else _("The game was abandoned")
        body = score_grids.final_blocks(view, sheet, names, list(_news(connection, frame.update.game, names)))
        actions += [*links.review(connection), *standings_actions(connection)]
        if not may_go_on:
            actions += _rematch_actions(connection, go_on)
            prompt += _waiting(connection, actions)
    else:
        title, body = _("After round {round}").format(round=len(sheet)), score_grids.round_blocks(view, sheet, names)
    actions += [
        *looking(connection.user, view, frame.table.seats, sheet),
        *chat_actions(connection),
        menu_action(connection),
    ]
    return Display(
        where="final" if final else "round",
        title=title,
        body=body,
        prompt=(Line(connection.link_trouble, "warning"),) if connection.link_trouble else tuple(prompt),
        actions=tuple(actions),
        moment=f"{frame.update.game}={len(sheet)}",
    )


def _news(connection: HostSession, game: str, names: list[str]) -> Iterator[str]:
    if connection.ratings and connection.ratings.game == game:
        changes = (
            f"{names[one.seat]} {with_own_decimals(f'{one.after:.1f}')} ({score_grids.signed(one.after - one.before)})"
            for one in connection.ratings.changes
            if 0 <= one.seat < len(names)
        )
        yield _("Ratings: {changes}.").format(changes=", ".join(changes))
    if connection.evening.games > 1 and not connection.tournament:
        yield _("The evening: {leaders}").format(leaders=score_grids.leaders(connection.evening, final=False))


def _rematch_actions(connection: HostSession, seen: Callable[[], None]) -> Iterator[Action]:
    rematches = connection.may(m.Rematch)
    if m.Rematch() in rematches:
        yield Action("next", _("rematch"), partial(_rematch, connection, m.Rematch(), seen), "tool", guarded=True)
    if (to_lobby := m.Rematch(lobby=True)) in rematches and connection.role != "alone":
        yield Action("to_lobby", _("lobby"), partial(_rematch, connection, to_lobby, seen), "tool", guarded=True)
    seat, table = connection.seat, connection.table
    among_people = table and sum(not one.bot for one in table.seats) > 1 and not table.abandoned
    if seat and among_people and not connection.client.account and connection.client.can("profiles"):
        yield Action("account", _("account"), lambda: connection.user.open(Account(connection)), "tool")


def _waiting(connection: HostSession, actions: list[Action]) -> Iterator[Line]:
    table, notes = connection.table, []
    if table and table.owner is not None and table.owner != table.you:
        notes.append(_("{name} can start a rematch.").format(name=table.seats[table.owner].name))
    if any(action.id == "account" for action in actions):
        notes.append(_("Make a new account now, and this game counts for you."))
    if notes:
        yield Line(" ".join(notes), "quiet")


async def _rematch(connection: HostSession, request: m.Rematch, seen: Callable[[], None]) -> None:
    keep, table = m.Rematch(keep_bots=True), connection.table
    if table and not request.lobby and keep in connection.may(m.Rematch):
        gone = [seat.name for seat in table.seats if seat.presence == "quit"]
        left = len(table.seats) - len(gone) + sum(watcher.booked for watcher in table.watchers)
        without = _("Play with {count}").format(count=left) if left >= PLAYERS[0] else _("Back to the lobby")
        question = _("No longer here: {names}.").format(names=narration.listed(gone))
        choice = Choice(
            connection.user, _("Rematch"), question, [(_("Keep a bot in that seat"), keep), (without, request)]
        )
        choice.guarded = True
        if (chosen := await connection.user.open(choice)) is None:
            return
        request = chosen
    await connection.client.request(request)
    seen()
