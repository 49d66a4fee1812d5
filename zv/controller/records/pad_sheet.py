"""What a score pad and the correction of a game on paper share: the sheet, and writing a number on it."""

from collections.abc import Callable
from itertools import accumulate

from zv.controller.core.dialogs import Confirm
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import ScoreSheet, SheetCell, SheetEntry, SheetRound
from zv.controller.display.score_grids import running_chart
from zv.game.refusal import Refusal
from zv.store.profile.pad import Pad
from zv.store.spreadsheets.parse import MOST_POINTS
from zv.words.language import _

_MOST_DIGITS = 6


def typed_number(typed: str) -> int | None:
    try:
        return int(typed.replace("−", "-")) if typed.strip() else None
    except ValueError:
        raise Refusal("pad_bad_number", most=MOST_POINTS) from None


def number_field(label: str, number: int | None = None) -> d.Field:
    return d.Field(label, "" if number is None else str(number), "number", _MOST_DIGITS)


def pad_sheet(pad: Pad, rounds: int, action: str = "", *, dealers: bool = False) -> ScoreSheet:
    """Show so many rounds of a pad. With `dealers`, the first name deals first and the deal goes round."""
    running = _running_totals(pad)
    lines = []
    for at in range(rounds):
        entries = (SheetEntry(),) * len(pad.players)
        if at < len(pad.rounds):
            scores = pad.scores(at)
            totals = (None if score is None else own[at] for score, own in zip(scores, running, strict=True))
            entries = tuple(map(SheetEntry, pad.rounds[at].bids, pad.rounds[at].points, scores, totals))
        lines.append(SheetRound(entries, at % len(pad.players) if dealers else None))
    return ScoreSheet(pad.players, tuple(lines), pad.totals, action=action)


def pad_chart(pad: Pad) -> tuple[d.Panel, ...]:
    """Chart the rounds up to the last that is complete."""
    rounds = max((at for at, line in enumerate(pad.rounds, 1) if line.complete), default=0)
    return running_chart([own[:rounds] for own in _running_totals(pad)], pad.players, optional=True)


def cell_at(sheet: ScoreSheet, key: str) -> SheetCell | None:
    return next((cell for cell in sheet.cells() if cell.key == key), None)


def write_action(pad: Pad, cell: SheetCell, write: Callable[[str], object]) -> d.Action:
    words = (
        _("Round {round}: what does {name} bid?") if cell.part == "bid" else _("Round {round}: what did {name} take?")
    )
    field = number_field(words.format(round=cell.round + 1, name=pad.players[cell.seat]))
    return d.Action("write", _("write"), write, "part", fields=(field,))


def number_in(pad: Pad, cell: SheetCell) -> int | None:
    if cell.round >= len(pad.rounds):
        return None
    line = pad.rounds[cell.round]
    return (line.bids if cell.part == "bid" else line.points)[cell.seat]


def with_number(pad: Pad, cell: SheetCell, number: int | None) -> Pad:
    return (pad.with_bid if cell.part == "bid" else pad.with_points)(cell.round, cell.seat, number)


def is_usual(pad: Pad, cell: SheetCell, number: int | None) -> bool:
    return number is None or number in pad.likely_numbers or number == number_in(pad, cell)


async def is_meant(user: User, cell: SheetCell, question: str) -> bool:
    """Ask before a number is written. It comes up while someone types on, so it takes a real yes or no."""
    title = _("Round {round}").format(round=cell.round + 1)
    return bool(await user.open(Confirm(user, title, question, _("Yes, write it"), insists=True)))


def _running_totals(pad: Pad) -> list[list[int]]:
    scores = [pad.scores(at) for at in range(len(pad.rounds))]
    return [list(accumulate(line[seat] or 0 for line in scores)) for seat in range(len(pad.players))]
