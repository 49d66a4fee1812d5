"""The live game at one moment."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from time import monotonic

from msgspec.structs import replace

from zv.controller.board.coaching import Hints
from zv.controller.board.overlays import overlay_actions
from zv.controller.board.question import with_question
from zv.controller.client.feed import Frame
from zv.controller.client.host_session import HostSession
from zv.controller.display.display import Action, Display
from zv.controller.display.scene import scene_of
from zv.controller.table.chat import chat_actions
from zv.controller.table.table_menu import menu_action, pending_question, request, standings_actions
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.trick import Trick
from zv.game.view import View
from zv.net import messages as m
from zv.words.language import _


def play_display(session: HostSession, frame: Frame, taken: Trick | None, hints: Hints) -> Display:
    user, update, me = session.user, frame.update, session.seat
    assert update is not None
    view, seats, ask = update.view, frame.table.seats, session.open_ask(update)
    names, allowed = [seat.name for seat in seats], bool(me and me.hints)
    scene = scene_of(
        view,
        seats,
        user.settings.hand_order,
        taken=taken,
        happened=update.events if frame.fresh else (),
        playable=ask.options if ask and ask.kind == "play" else None,
    )
    asked, actions = pending_question(session)
    prompt = [Line(narration.trick_taken(taken, view, names), "strong")] if taken else []
    if ask and allowed and ask.kind in ("bid", "play"):
        actions.append(Action("hint", _("hint"), partial(hints.ask, view), "tool"))
    elif not ask and taken and frame.table.pace:
        actions.append(Action("next", _("go on"), session.feed.skip_pause, "tool", guarded=True))
    elif not ask:
        prompt.append(Line(_waiting(view, seats), "quiet"))
    actions += [*_tools(session, view), *overlay_actions(user, view, seats, frame.sheet, hints=allowed)]
    actions += [*chat_actions(session), menu_action(session)]
    shown = Display(
        where="game",
        title=scene.progress,
        scene=scene,
        prompt=(*prompt, *_asides(session, asked=ask is not None)),
        log=session.log.lines()[-50:],
        actions=tuple(actions),
        moment=f"{update.game}/{view.round}/{len(view.tricks) if taken and not ask else ''}",
    )
    if ask:
        shown = with_question(
            shown, ask, view, partial(session.answer, update), hints.advice(view) if allowed else None
        )
    trouble = [Line(session.link_trouble, "warning")] * bool(session.link_trouble)
    if urgent := (*trouble, *asked, *(hints.thinking(view) if ask else ())):
        shown = replace(shown, prompt=(*urgent, *shown.prompt))
    return shown


def _tools(session: HostSession, view: View) -> Iterator[Action]:
    may, ask = session.may, partial(request, session, place="tool")
    for wake in may(m.Wake):
        yield ask("wake", _("play again"), wake)
    for stand_in in [one for one in may(m.StandIn) if one.on and one.seat in view.turn][:1]:
        yield ask("stand_in", _("let a bot play"), stand_in)
    for take_back in may(m.TakeBack):
        yield ask("take_back", _("take back"), take_back, guarded=True)
    if may(m.Nudge):
        yield Action("nudge", _("nudge"), partial(_nudge, session), "tool")
    if session.tournament:
        yield from standings_actions(session)


def _waiting(view: View, seats: tuple[m.SeatInfo, ...]) -> str:
    for seat in view.turn:
        if seats[seat].presence != "here" and not seats[seat].stand_in:
            return _("{name} is away. The game waits.").format(name=seats[seat].name)
    return narration.waiting_for(view, [seat.name for seat in seats])


def _asides(session: HostSession, *, asked: bool) -> Iterator[Line]:
    table, me = session.table, session.seat
    if table is None:
        return
    if me and me.stand_in:
        yield Line(_("Your time ran out, so a bot plays for you until you play again."), "warning")
    elif table.vote and not session.may(m.AnswerTakeBack):
        names = narration.listed([table.seats[seat].name for seat in table.vote.waiting])
        words = _("{name} asks to take a move back. That waits for {names}.")
        yield Line(words.format(name=table.seats[table.vote.seat].name, names=names), "chat")
    elif any(watcher.name == table.name and watcher.claims is not None for watcher in table.watchers):
        yield Line(_("You have asked for the seat. Someone has to agree."), "chat")
    elif me is None:
        yield Line(_("You are watching. The menu lets you ask for a seat."), "quiet")
    elif asked and session.deadline is not None and table.you in session.client.rights.timed:
        left = max(0, ceil(session.deadline - monotonic()))
        yield Line(_("In {seconds} s a bot plays for you.").format(seconds=left), "quiet" if left > 10 else "warning")


async def _nudge(session: HostSession) -> None:
    await session.client.request(m.Nudge())
    session.user.say(_("Nudged."), "quiet")
