"""What every page of a table shares: the question that waits for a yes or no, and the warning before leaving."""

from collections.abc import Iterator
from functools import partial

from zv.controller.client.host_session import HostSession, request
from zv.controller.display.display import Action
from zv.controller.text.lines import Line
from zv.net import messages as m
from zv.words.language import _


def leave_warning(session: HostSession) -> str:
    """What the person should know before leaving; nothing if it harms nobody."""
    tables_in_use = sum(not one.deserted for one in session.client.tables)
    if session.role == "host" and (session.room.is_shared or tables_in_use > 1):
        return _("You are the host, so this stops the table for everyone. It is saved: host again to go on.")
    if session.room.leave_warning:
        return _(session.room.leave_warning)
    if not session.is_playing:
        return ""
    if session.role == "joiner":
        return _("The game is not over. Your seat is kept: join again to go on.")
    return _("The game is not over. It is saved, and the start menu offers to go on.")


def claims(session: HostSession) -> Iterator[tuple[str, m.AnswerClaim, m.AnswerClaim]]:
    """Each claim on a seat that this person may answer: its question, the yes and the no."""
    table = session.table
    for yes in session.may(m.AnswerClaim):
        if not yes.allow:
            continue
        wanted = next((one.claims for one in table.watchers if one.name == yes.name), None) if table else None
        if table and wanted is not None:
            question = _("{name} asks for the seat of {seat}.").format(name=yes.name, seat=table.seats[wanted].name)
        else:
            question = _("{name} asks to take part.").format(name=yes.name)
        yield question, yes, m.AnswerClaim(yes.name, False, yes.table)
    for claim in session.status.claims:
        words = _("At table {table}, {name} asks for the seat of {seat}.")
        question = words.format(table=claim.table, name=claim.name, seat=claim.holder)
        yield question, m.AnswerClaim(claim.name, True, claim.table), m.AnswerClaim(claim.name, False, claim.table)


def pending_question(session: HostSession) -> tuple[list[Line], list[Action]]:
    """The prompt and the two actions for whatever waits for this person's yes or no; the first, if several do."""
    table = session.table
    claim = next(claims(session), None)
    if session.may(m.AnswerTakeBack) and table and table.vote:
        question = _("{name} asks to take a move back. Do you agree?").format(name=table.seats[table.vote.seat].name)
        return _yes_or_no(session, question, m.AnswerTakeBack(True), m.AnswerTakeBack(False))
    return _yes_or_no(session, *claim) if claim else ([], [])


def _yes_or_no(session: HostSession, question: str, yes: m.Message, no: m.Message) -> tuple[list[Line], list[Action]]:
    tool = partial(request, session, group="tool", rank=-2, guarded=True)
    answers = [tool("agree", _("agree"), yes, keys="y j"), tool("disagree", _("refuse"), no, keys="x")]
    return [Line(question, "chat")], answers
