"""What a table needs from a person, or has to tell them, whichever page they have in front."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil
from time import monotonic
from typing import NamedTuple

from zv.controller.client.host_session import HostSession, request
from zv.controller.display.display import Action, Call
from zv.controller.text.lines import Line
from zv.game.cards import Card
from zv.net import messages as m
from zv.words.cards import card_name
from zv.words.language import N_, _
from zv.words.plain import same_name

_WAITS = {
    "play": N_("Your turn: the table waits for your card."),
    "bid": N_("Your turn: the table waits for your bid."),
    "cards": N_("Your turn: the table waits for you to deal."),
}


class YesOrNo(NamedTuple):
    """A question that waits for this person's consent."""

    about: str
    """It tells this question from any other."""
    text: str
    yes: m.Message
    no: m.Message


class Unseen(NamedTuple):
    """What someone on another page has not seen."""

    event: Line | None
    said: Line | None
    number: int
    """It grows with each event and line, and stays when one goes."""


def call_at_table(session: HostSession) -> Call | None:
    """The table shows all else by itself, so it only calls with a question."""
    question = _first_question(session)
    return _ask(session, question, "y j ctrl+y", "n x ctrl+n") if question else None


def call_elsewhere(
    session: HostSession, news: Unseen, to_table: Callable[[], object], *, in_lesson: bool
) -> Call | None:
    """Call someone who is on another page."""
    if session.link_trouble:
        return Call("link", (Line(_("No connection to the host."), "warning"),))
    needs = list(turn_lines(session))
    question = _first_question(session)
    stand_in = [stand_in_line()] if session.seat and session.seat.stand_in else []
    if question and not needs:
        confirmed = [news.said] if news.said and news.said.kind == "good" else []  # of the question before this one
        return _ask(session, question, "ctrl+y", "ctrl+n", *stand_in, *confirmed)
    waits_for = str(session.user.game.asked) if needs else ""
    if stand_in:
        needs += stand_in
        waits_for = waits_for or "stand-in"
    elif in_lesson and session.room.is_shared and session.may(m.Start):
        needs.append(Line(_("The others wait for you to start the game."), "strong"))
        waits_for = "start"
    go = Action("to_table", _("to the table"), to_table, "call", keys="ctrl+t", listed=False, guarded=True)
    lines = tuple(filter(None, (news.event, *needs, news.said)))
    return Call(f"{waits_for} {news.number}", lines, (go,), waits_for) if lines else None


def turn_lines(session: HostSession) -> Iterator[Line]:
    """Say that the table waits for this person's move, and for how long. During a vote it waits for the voters."""
    latest = session.feed.latest
    if latest and not latest.table.vote and (ask := session.open_ask(latest.update)):
        yield Line(_(_WAITS[ask.kind]) if ask.kind in _WAITS else _("Your turn"), "news")
        yield from clock_lines(session)


def clock_lines(session: HostSession) -> Iterator[Line]:
    if session.table and session.deadline is not None and session.table.you in session.client.rights.timed:
        left = max(0, ceil(session.deadline - monotonic()))
        yield Line(_("In {seconds} s a bot plays for you.").format(seconds=left), "quiet" if left > 10 else "warning")


def stand_in_line() -> Line:
    return Line(_("Your time ran out, so a bot plays for you until you play again."), "warning")


def take_back_request(table: m.TableInfo, vote: m.Vote) -> str:
    """Name who asks to take back, and which move. A secret bid has no name, and neither has a move at an older host."""
    name = table.seats[vote.seat].name
    if isinstance(vote.move, int):
        return _("{name} asks to take back their bid of {bid}.").format(name=name, bid=vote.move)
    if vote.move:
        return _("{name} asks to take back {card}.").format(name=name, card=card_name(Card(vote.move)))
    return _("{name} asks to take back their last move.").format(name=name)


def claims(session: HostSession) -> Iterator[tuple[str, m.AnswerClaim, m.AnswerClaim]]:
    """Each claim on a seat that this person may answer: its question, the yes and the no."""
    table = session.table
    for yes in session.may(m.AnswerClaim):
        if not yes.allow:
            continue
        wanted = next((one.claims for one in table.watchers if one.name == yes.name), None) if table else None
        if table and wanted is not None:
            question = _claim_text(yes.name, table.seats[wanted].name)
        else:
            question = _("{name} asks to take part.").format(name=yes.name)
        yield question, yes, m.AnswerClaim(yes.name, False, yes.table)
    for claim in session.status.claims:
        question = _("At another table: {question}").format(question=_claim_text(claim.name, claim.holder))
        yield question, m.AnswerClaim(claim.name, True, claim.table), m.AnswerClaim(claim.name, False, claim.table)


def _claim_text(name: str, holder: str) -> str:
    if same_name(name, holder):
        return _("{name} is on another device now, and asks to go on there.").format(name=name)
    return _("{name} asks for the seat of {seat}.").format(name=name, seat=holder)


def _first_question(session: HostSession) -> YesOrNo | None:
    table, latest = session.table, session.feed.latest
    if session.link_trouble:
        return None
    if session.may(m.AnswerTakeBack) and table and table.vote and latest and latest.update:
        about = f"take back {latest.update.game} {latest.update.step} {table.vote.seat}"
        return YesOrNo(about, take_back_request(table, table.vote), m.AnswerTakeBack(True), m.AnswerTakeBack(False))
    return next((YesOrNo(f"claim {yes.table} {text}", text, yes, no) for text, yes, no in claims(session)), None)


def _ask(session: HostSession, question: YesOrNo, yes_keys: str, no_keys: str, *more: Line) -> Call:
    answer = partial(request, session, group="call", listed=False, guarded=True, moment=question.about)
    yes = answer("agree", _("agree"), question.yes, keys=yes_keys)
    no = answer("disagree", _("refuse"), question.no, keys=no_keys)
    return Call(question.about, (Line(question.text, "strong"), *more), (yes, no), question.about)
