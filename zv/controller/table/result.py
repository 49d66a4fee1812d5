"""The result of a round, and the final score with what can come next."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from zv.controller.board.overlays import overlay_actions
from zv.controller.client.feed import Frame
from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Choice
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Display, Fact, FactList, Panel, main_action, text
from zv.controller.display.standings import leaders
from zv.controller.menus import links
from zv.controller.menus.table_list import account_action
from zv.controller.table.chat import chat_actions
from zv.controller.table.menu_pages import standings_actions
from zv.controller.table.table_menu import menu_action
from zv.controller.text.lines import Line
from zv.game.ranking import RatingChange
from zv.game.rules import PLAYERS
from zv.net import messages as m
from zv.words.language import _, listed, with_own_decimals


def result_display(
    session: HostSession, frame: Frame, *, final: bool, may_go_on: bool, go_on: Callable[[], None]
) -> Display:
    """All about this game comes from the frame, since the table may be at its next game already."""
    assert frame.update is not None
    view, sheet = frame.update.view, frame.sheet
    names = [seat.name for seat in frame.table.seats]
    prompt: list[Line] = []
    actions = [main_action(_("go on"), go_on, guarded=True)] if may_go_on else []
    if final:
        news = [*_ratings(session, frame.update.game, names), *_evening(session)]
        shown = score_grids.final_display(view, sheet, names, news)
        actions += [*links.review(session), *standings_actions(session)]
        if not may_go_on:
            actions += _rematch_actions(session, go_on)
            prompt += _rematch_prompt(session)
    else:
        shown = score_grids.round_display(view, sheet, names)
    actions += overlay_actions(session.user, view, frame.table.seats, sheet)
    actions += [*chat_actions(session), menu_action(session)]
    return replace(shown, prompt=tuple(prompt), actions=tuple(actions), moment=f"{frame.update.game}={len(sheet)}")


def _ratings(session: HostSession, game: str, names: list[str]) -> Iterator[Panel]:
    def fact(change: RatingChange) -> Fact:
        rating = with_own_decimals(f"{change.after:.1f}")
        if change.provisional:
            return Fact(names[change.seat], _("provisional"), "quiet")
        difference = change.after - change.before
        return Fact(
            names[change.seat], f"{rating} ({score_grids.signed(difference)})", "good" if difference > 0 else "plain"
        )

    if session.ratings and session.ratings.game == game:
        changes = sorted(session.ratings.changes, key=lambda one: (one.provisional, -one.after))
        yield Panel(_("Ratings"), (FactList(tuple(fact(one) for one in changes if 0 <= one.seat < len(names))),))


def _evening(session: HostSession) -> Iterator[Panel]:
    if (room := session.room).standings.games > 1 and room.has_rematch:
        yield Panel(_("The evening"), (text(leaders(room.standings, final=False)),), "standings")


def _rematch_actions(session: HostSession, seen: Callable[[], None]) -> Iterator[Action]:
    rematches = session.may(m.Rematch)
    if m.Rematch() in rematches:
        yield main_action(_("rematch"), partial(_rematch, session, m.Rematch(), seen), guarded=True)
    if m.Rematch(lobby=True) in rematches and session.role != "alone":
        to_lobby = partial(_rematch, session, m.Rematch(lobby=True), seen)
        yield Action("to_lobby", _("lobby"), to_lobby, "tool", keys="b", icon="to_lobby", guarded=True)
    if _account_would_count(session):
        yield Action("account", _("account"), account_action(session).run, "tool", keys="a", icon="account", rank=1)


def _account_would_count(session: HostSession) -> bool:
    table = session.table
    among_people = table and sum(not one.bot for one in table.seats) > 1 and not table.abandoned
    identity = session.identity
    return bool(among_people and identity.has_guest_game and not identity.account and session.client.can("profiles"))


def _rematch_prompt(session: HostSession) -> Iterator[Line]:
    notes = []
    if (table := session.table) and table.owner is not None and table.owner != table.you:
        notes.append(_("{name} can start a rematch.").format(name=table.seats[table.owner].name))
    if _account_would_count(session):
        notes.append(_("Make a new account now, and this game counts for you."))
    if notes:
        yield Line(" ".join(notes), "quiet")


async def _rematch(session: HostSession, request: m.Rematch, seen: Callable[[], None]) -> None:
    keep = m.Rematch(keep_bots=True)
    if (table := session.table) and not request.lobby and keep in session.may(m.Rematch):
        gone = [seat.name for seat in table.seats if seat.presence == "quit"]
        left = len(table.seats) - len(gone) + sum(watcher.booked for watcher in table.watchers)
        without = _("Play with {count}").format(count=left) if left >= PLAYERS[0] else _("Back to the lobby")
        question = _("No longer here: {names}.").format(names=listed(gone))
        answers = [(_("Keep a bot in that seat"), keep), (without, request)]
        chosen = await session.user.open(Choice(session.user, _("Rematch"), question, answers, guarded=True))
        if chosen is None:
            return
        request = chosen
    await session.client.request(request)
    seen()
