"""The live game at one moment."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from zv.controller.board.coaching import Hints
from zv.controller.board.overlays import overlay_actions
from zv.controller.board.question import with_question
from zv.controller.board.tracker import tracker_actions, tracker_of
from zv.controller.client.feed import Frame
from zv.controller.client.host_session import HostSession, request
from zv.controller.display.display import Action, Display, main_action
from zv.controller.display.scene import scene_of
from zv.controller.table import calls
from zv.controller.table.chat import chat_actions
from zv.controller.table.menu_pages import standings_actions
from zv.controller.table.table_menu import menu_action
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.trick import Trick
from zv.game.view import View
from zv.net import messages as m
from zv.words.language import _, listed


def play_display(session: HostSession, frame: Frame, taken: Trick | None, hints: Hints) -> Display:
    user, update = session.user, frame.update
    assert update is not None
    view, seats = update.view, frame.table.seats
    names = [seat.name for seat in seats]
    ask = session.open_ask(update)
    sent = session.client.sent_answer(update.game, update.ask.id) if update.ask else None
    choosing = update.ask if ask or sent is not None else None  # the hand stays as it is until the host has the card
    may_hint = bool(session.seat and session.seat.hints)
    scene = scene_of(
        view,
        seats,
        user.settings.hand_order,
        taken=taken,
        happened=update.events if frame.fresh else (),
        playable=choosing.options if choosing and choosing.kind == "play" else None,
        said=session.chatter.bubbles(),
    )
    actions = []
    prompt = [Line(narration.trick_taken(taken, view, names), "strong")] if taken else []
    if ask and may_hint and ask.kind in ("bid", "play"):
        actions.append(hints.action(view))
    elif not ask and taken and frame.table.pace:
        actions.append(main_action(_("go on"), session.feed.skip_pause, guarded=True))
    elif not ask:
        prompt.append(Line(_waiting(view, seats), "quiet"))
    actions += [*_tools(session, view), *overlay_actions(user, view, seats, frame.sheet)]
    actions += tracker_actions(user, view) if may_hint else []
    actions += [*chat_actions(session), menu_action(session)]
    shown = Display(
        where="game",
        title=scene.progress,
        scene=scene,
        tracker=tracker_of(user, view, names) if may_hint else None,
        prompt=(*prompt, *_own_situation(session, asked=ask is not None)),
        log=session.log.lines()[-50:],
        actions=tuple(actions),
        sent=sent,
        moment=f"{update.game}/{view.round}/{len(view.tricks) if taken and not ask else ''}",
    )
    if ask:
        advice = hints.advice(view) if may_hint else None
        shown = with_question(shown, ask, view, partial(session.answer, update), advice)
    if urgent := (*session.link_trouble, *(hints.thinking(view) if ask else ())):
        shown = replace(shown, prompt=(*urgent, *shown.prompt))
    return shown


def _tools(session: HostSession, view: View) -> Iterator[Action]:
    tool = partial(request, session, group="tool")
    for wake in session.may(m.Wake):
        yield tool("wake", _("play again"), wake, keys="w", rank=-2)
    if stand_in := next((one for one in session.may(m.StandIn) if one.on and one.seat in view.turn), None):
        yield tool("stand_in", _("let a bot play"), stand_in, keys="b")
    for take_back in session.may(m.TakeBack):
        yield tool("take_back", _("take back"), take_back, keys="u", icon="take_back", guarded=True)
    if session.may(m.Nudge) and not calls.call_at_table(session):  # N answers a question with no
        yield Action("nudge", _("nudge"), partial(_nudge, session), "tool", keys="n", icon="nudge", rank=5)
    if not session.room.has_rematch:
        yield from standings_actions(session)


def _waiting(view: View, seats: tuple[m.SeatInfo, ...]) -> str:
    for seat in view.turn:
        if seats[seat].presence != "here" and not seats[seat].stand_in:
            return _("{name} is away. The game waits.").format(name=seats[seat].name)
        if seats[seat].in_lesson and seat != view.seat and not seats[seat].stand_in:
            return _("{name} is in a lesson, and has been called back.").format(name=seats[seat].name)
    return narration.waiting_for(view, [seat.name for seat in seats])


def _own_situation(session: HostSession, *, asked: bool) -> Iterator[Line]:
    table, me = session.table, session.seat
    if table is None:
        return
    if me and me.stand_in:
        yield calls.stand_in_line()
    elif table.vote and not session.may(m.AnswerTakeBack):
        names = listed([table.seats[seat].name for seat in table.vote.waiting])
        waits = _("That waits for {names}.").format(names=names)
        yield Line(f"{calls.take_back_request(table, table.vote)} {waits}", "chat")
        if asked:
            yield Line(_("If you play now, the move stands."), "warning")
    elif any(watcher.name == table.name and watcher.claims is not None for watcher in table.watchers):
        yield Line(_("You have asked for the seat. Someone has to agree."), "chat")
    elif me is None:
        yield Line(_("You are watching. Ask for a seat in the menu, under Players."), "quiet")
    elif asked:
        yield from calls.clock_lines(session)


async def _nudge(session: HostSession) -> None:
    await session.client.request(m.Nudge())
    session.user.pages.say(_("Nudged."), "quiet")
