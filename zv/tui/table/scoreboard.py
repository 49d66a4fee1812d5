"""What stands beside the felt: each player's figures and the log, or in a large window the open cards and the log."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from zv.controller.display.faces import Omen
from zv.controller.display.figures import Tracker
from zv.controller.display.scene import SceneSeat
from zv.controller.text.lines import Line
from zv.tui.canvas import Canvas, shorten
from zv.tui.drawing.cards import draw_card, largest_size
from zv.tui.drawing.log import draw_log
from zv.tui.table.seats import tags_of
from zv.tui.table.tracker import draw_tracker
from zv.words.cards import BLESSING
from zv.words.language import _

_NARROWEST_LOG = 24


def draw_side(
    canvas: Canvas, omens: Sequence[Omen], bid_sum: str, log: Sequence[Line], whereabouts: str, tracker: Tracker | None
) -> None:
    canvas.line(0, 0, canvas.width, whereabouts, "news", "centre")
    size = largest_size(min(canvas.height // 4 - 1, canvas.width // 4))
    half = canvas.width // 2
    for x, omen in zip((0, half), omens, strict=False):
        canvas.line(x, 1, half, omen.title, "blessing" if omen.mark == BLESSING else "curse", "centre")
        draw_card(canvas, Region(x + (half - size.width) // 2, 2, *size), omen.face)
        canvas.line(x, size.height + 2, half, omen.reach, "strong", "centre")
        worth = _("worth {value}").format(value=omen.value) if omen.value else ""
        canvas.line(x, size.height + 3, half, worth, "quiet", "centre")
    canvas.line(0, size.height + 5 - bool(tracker), canvas.width, bid_sum, "quiet", "centre")
    if tracker:
        draw_tracker(canvas, Region(0, size.height + 6, canvas.width, canvas.height - size.height - 6), tracker)
    else:
        draw_log(canvas, Region(0, size.height + 7, canvas.width, canvas.height - size.height - 7), log)


def draw_scores(canvas: Canvas, seats: Sequence[SceneSeat], caption: str, log: Sequence[Line]) -> None:
    usual = (_("needs {count}").format(count=1), _("{count} over").format(count=1), _("on bid"))
    standing = max(map(cell_len, (*usual, *(seat.standing.text for seat in seats)))) + 2
    bid, has, total = 5, max(cell_len(_("has")), 4) + 1, cell_len(_("total")) + 1  # the widths of the columns
    # Counted as if everyone dealt, so that the board keeps its width from round to round.
    names = (cell_len(f"{seat.name} {_tags(seat, dealer=True)}") for seat in seats)
    width = (
        3
        + max(cell_len(_("bids add up to {sum}").format(sum=100)), cell_len(caption), *names)
        + bid
        + has
        + standing
        + total
    )
    if canvas.width - width >= _NARROWEST_LOG:
        canvas.fill(width, 0, canvas.width - width, canvas.height, "panel")
        draw_log(canvas, Region(width, 0, canvas.width - width, canvas.height), log)
    else:
        width = canvas.width
    end = width - bid - has - standing - total - 1
    top = (canvas.height - len(seats) - 1) // 2

    def figures(y: int, texts: tuple[str, str, str], ink: str) -> None:
        canvas.line(end, y, bid, texts[0], ink, "right")
        canvas.line(end + bid, y, has, texts[1], ink, "right")
        canvas.line(end + bid + has + standing, y, total, texts[2], ink, "right")

    canvas.line(2, top, end - 2, caption, "quiet")
    figures(top, (_("bid"), _("has"), _("total")), "quiet")
    for y, seat in enumerate(seats, top + 1):
        ink = "strong" if seat.you else ""
        if seat.you:
            canvas.fill(0, y, width, 1, "bar")
        if seat.to_move:
            canvas.put(0, y, "►", "news")
        tags = _tags(seat, dealer=seat.dealer)
        room = end - 2 - min(cell_len(tags) + 1 if tags else 0, (end - 2) // 2 + 1)
        x = canvas.line(2, y, room, seat.name, "news" if seat.to_move else ink) + 1
        canvas.put(x, y, shorten(tags, end - x + 1), "warning" if seat.away else "quiet")
        figures(y, (seat.bid, str(seat.points), str(seat.total)), ink)
        canvas.put(end + bid + has + 2, y, *seat.standing)


def _tags(seat: SceneSeat, *, dealer: bool) -> str:
    tags = tags_of(seat, dealer=dealer)
    return f"({', '.join(tags)})" if tags else ""
