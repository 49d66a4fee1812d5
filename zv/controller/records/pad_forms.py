"""What a score pad and the correction of a game on paper share: the forms for numbers, and the grid of rounds."""

from collections.abc import Callable, Sequence

from zv.controller.core.dialogs import Confirm, Form
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.store.profile.pad import Cells, Pad
from zv.store.spreadsheets.parse import MOST_POINTS
from zv.words.language import _

WriteCell = Callable[[Pad, int, int, int | None], Pad]


def typed_number(typed: str) -> int | None:
    try:
        return int(typed.replace("−", "-")) if typed.strip() else None
    except ValueError:
        raise Refusal("pad_bad_number", most=MOST_POINTS) from None


def number_fields(names: Sequence[str], known: Cells) -> list[d.Field]:
    return [d.Field(name, "" if one is None else str(one), "number", 6) for name, one in zip(names, known, strict=True)]


async def ask_bids(user: User, pad: Pad, round: int) -> Pad | None:
    known = pad.rounds[round].bids if round < len(pad.rounds) else (None,) * len(pad.players)
    return await _ask(user, pad, round, _("Round {round}: the bids"), known, Pad.with_bid)


async def ask_points(user: User, pad: Pad, round: int) -> Pad | None:
    return await _ask(user, pad, round, _("Round {round}: the points taken"), pad.rounds[round].points, Pad.with_points)


def pad_grid(pad: Pad, rounds: int, action: str = "") -> d.Grid:
    """Show so many rounds of a pad. With an `action`, a round leads to its correction."""
    columns = (d.Column(_("round")), *(d.Column(name, seat=seat) for seat, name in enumerate(pad.players)))
    rows = []
    for at in range(rounds):
        if at < len(pad.rounds):
            shown = map(_cell, pad.rounds[at].bids, pad.rounds[at].points, pad.scores(at))
            rows.append(
                d.Row(d.cells(at + 1, *shown), str(at), note=_("Choose a round to correct it.") if action else "")
            )
        else:
            rows.append(d.Row(d.cells(at + 1, *["·"] * len(pad.players), kind="quiet"), str(at)))
    return d.Grid(columns, tuple(rows), d.cells("=", *pad.totals, kind="strong"), action=action)


def _cell(bid: int | None, points: int | None, score: int | None) -> Line:
    shown = ("·" if number is None else number for number in (points, bid, score))
    return Line("{}/{} {:>2}".format(*shown), "good" if score is not None and bid == points else "plain")


async def _ask(user: User, pad: Pad, round: int, title: str, known: Cells, write: WriteCell) -> Pad | None:
    """Ask for a number for each player, and return the pad with them. An unlikely number is questioned."""
    typed = list(known)
    filled = pad

    def submit(*values: str) -> None:
        nonlocal filled
        typed[:] = map(typed_number, values)
        filled = pad
        for seat, number in enumerate(typed):
            filled = write(filled, round, seat, number)

    title = title.format(round=round + 1)
    while await user.open(Form(user, title, "", number_fields(pad.players, tuple(typed)), submit)):
        new = (pair for pair in enumerate(typed) if pair[1] != known[pair[0]])
        unlikely = [(seat, one) for seat, one in new if one is not None and one not in pad.likely_numbers]
        words = _("{number} for {name} is more than a round can bring. Is it right?")
        for seat, number in unlikely:
            question = words.format(number=number, name=pad.players[seat])
            if not await user.open(Confirm(user, title, question, _("Yes, keep it"))):
                break
        else:
            return filled
    return None
