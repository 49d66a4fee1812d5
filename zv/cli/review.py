"""`zv review`: the coach's review of one player's game, as text or as JSON."""

import argparse
import asyncio
import json
import sys
import textwrap
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.progress import Progress

from zv.bots.coach.advice import Decision, Review, Verdict, grade_name
from zv.bots.coach.reasons import BidOrCard, move_name, sentence
from zv.bots.pool.thinker import Thinker
from zv.cli import options
from zv.cli.columns import columns
from zv.cli.reader import Reader
from zv.cli.replay import add_game, chosen_game
from zv.controller.board import coaching
from zv.controller.display.faces import omens_in_brief
from zv.controller.display.scene import in_order
from zv.controller.learn.review import moment_of, review_facts
from zv.game.record import Record, replay
from zv.game.refusal import Refusal
from zv.game.view import View, view_of
from zv.store.games.outcome import seat_names
from zv.tui.terminal import is_terminal
from zv.words.cards import card_label
from zv.words.language import _
from zv.words.plain import MOST_NAME, plain, same_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--player", metavar="NAME", help="whose play to review (default: your own)")
    options.add_language(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def run(args: argparse.Namespace) -> int:
    record, own_seat = chosen_game(args)
    if not record.rounds:
        raise Refusal("nothing_to_replay")
    reader, names = Reader(args), seat_names(record)
    if args.player is not None:
        if (seat := _seat_of(args.player, record)) is None:
            raise Refusal("not_in_game", name=plain(args.player)[: 2 * MOST_NAME], players=", ".join(names))
    elif (seat := _seat_of(reader.settings.name or "", record) if own_seat is None else own_seat) is None:
        raise Refusal("whose_review", players=", ".join(names))
    review = asyncio.run(_review(record, seat))
    with reader.language():
        if args.json:
            print(json.dumps(_as_json(review, names, seat)))
        else:
            reader.print(_as_text(review, record, names, seat, reader.width))
    return 0


def _seat_of(name: str, record: Record) -> int | None:
    """Find a seat by the name of its player, or of someone who took it over."""
    people = [*enumerate(record.players), *((one.seat, one.name) for one in record.occupancies if one.by == "person")]
    exact = (seat for seat, known in people if known == name)
    return next(exact, next((seat for seat, known in people if same_name(known, name)), None))


async def _review(record: Record, seat: int) -> Review:
    thinker, console = Thinker(), Console(stderr=True, quiet=not is_terminal(sys.stderr))
    try:
        with Progress(console=console, transient=True) as progress:
            bar = progress.add_task("Reviewing")
            async for review in thinker.reviewing(record, seat):
                progress.update(bar, completed=review.done, total=review.total)
        return review
    finally:
        thinker.close()


def _as_json(review: Review, names: Sequence[str], seat: int) -> dict[str, object]:
    def entry(decision: Decision) -> dict[str, object]:
        verdict = decision.verdict
        return {
            "round": decision.round,
            "trick": decision.trick,
            "made": verdict.move,
            "best": verdict.best,
            "cost": round(verdict.cost, 3),
            "grade": verdict.grade,
            "fault": verdict.fault,
            "reasons": _reasons(verdict, names),
        }

    figures = {name: getattr(review, name) for name in ("bid_accuracy", "card_accuracy", "luck", "skill")}
    rounded = {name: figure and round(figure, 3) for name, figure in figures.items()}
    return {"player": names[seat], **rounded, "decisions": [entry(decision) for decision in review.decisions]}


def _reasons(verdict: Verdict, names: Sequence[str]) -> list[dict[str, object]]:
    """A best move is compared with a third move. That sentence goes with the one before it."""
    told: list[tuple[BidOrCard, list[str]]] = []
    for reason in verdict.reasons:
        if reason.move in (verdict.move, verdict.best):
            told.append((reason.move, []))
        if told:
            told[-1][1].append(sentence(reason, names))
    return [{"about": move, "text": " ".join(sentences)} for move, sentences in told]


def _as_text(review: Review, record: Record, names: Sequence[str], seat: int, width: int) -> str:
    states = [moment.state for moment in replay(record)]
    parts = [
        f"{_('Review')} · {names[seat]}",
        columns([(fact.label, fact.text) for fact in review_facts(review)], {0, 1}),
    ]
    for decision in review.lessons:
        heading, *lines = _lesson(decision, view_of(states[decision.step - 1], seat), names)
        wrapped = (textwrap.fill(line, width, initial_indent="  ", subsequent_indent="  ") for line in lines)
        parts.append("\n".join([heading, *wrapped]))
    right = sum(decision.verdict.right for decision in review.decisions)
    parts.append(_("Good or best moves: {right} of {count}.").format(right=right, count=len(review.decisions)))
    return "\n\n".join(parts)


def _lesson(decision: Decision, view: View, names: Sequence[str]) -> Iterator[str]:
    """A heading, the position as the seat saw it, and the verdict with all of its reasons."""
    verdict, seat = decision.verdict, view.seat
    assert seat is not None
    yield f"{moment_of(decision, view)} · {move_name(verdict.move)}: {grade_name(verdict.grade)}"
    hand = " ".join(map(card_label, in_order(view.hand, view, "suit")))
    yield f"{_('Your cards')}: {hand}   {omens_in_brief(view)}"
    rivals = [other for other in range(view.players) if other != seat and view.bids[other] is not None]
    words = _("{name} bid {bid}, has {points}") if decision.trick else _("{name} bid {bid}")
    if rivals:
        yield "; ".join(words.format(name=names[one], bid=view.bids[one], points=view.points[one]) for one in rivals)
    if view.trick:
        played = (
            f"{names[(view.leader + at) % view.players]} {card_label(card)}" for at, card in enumerate(view.trick)
        )
        yield f"{_('On the table')}: {', '.join(played)}"
    yield coaching.lesson(verdict, names, most=sys.maxsize)
