"""Each player's bid against their points so far, and their total."""

from rich.cells import cell_len

from zv.tui import narration
from zv.tui.canvas import Canvas, shorten
from zv.tui.scene import Scene
from zv.words.language import _


def _columns(scene: Scene) -> tuple[int, int, int, int]:
    """The widths of bid, has, standing and total."""
    usual = (_("needs {count}").format(count=1), _("{count} over").format(count=1), _("on bid"))
    standings = (narration.standing(scene.view, seat).text for seat in range(scene.view.players))
    return 5, max(cell_len(_("has")), 4) + 1, max(map(cell_len, (*usual, *standings))) + 2, cell_len(_("total")) + 1


def _tags(scene: Scene, seat: int, *, dealer: bool) -> str:
    return narration.bracketed(narration.seat_tags(scene.seats, seat, scene.view.seat) + [_("dealer")] * dealer)


def scoreboard_width(scene: Scene) -> int:
    """Counted as if everyone dealt, so that the board keeps its width from round to round."""
    names = (cell_len(f"{name} {_tags(scene, seat, dealer=True)}") for seat, name in enumerate(scene.names))
    return 3 + max(cell_len(_("bids add up to {sum}").format(sum=100)), *names) + sum(_columns(scene))


def draw_scoreboard(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    bid, has, standing, total = _columns(scene)
    end = canvas.width - bid - has - standing - total - 1
    top = (canvas.height - view.players - 1) // 2

    def figures(y: int, texts: tuple[str, str, str], ink: str) -> None:
        canvas.line(end, y, bid, texts[0], ink, "right")
        canvas.line(end + bid, y, has, texts[1], ink, "right")
        canvas.line(end + bid + has + standing, y, total, texts[2], ink, "right")

    canvas.line(2, top, end - 2, narration.bid_sum(view), "soft")
    figures(top, (_("bid"), _("has"), _("total")), "soft")
    for seat, name in enumerate(scene.names):
        y, to_move = top + 1 + seat, seat in view.turn and not scene.taken
        ink = "strong" if seat == view.seat else ""
        if seat == view.seat:
            canvas.fill(0, y, canvas.width, 1, "bar")
        if to_move:
            canvas.put(0, y, "►", "accent")
        tags = _tags(scene, seat, dealer=seat == view.dealer)
        room = end - 2 - min(cell_len(tags) + bool(tags), (end - 2) // 2 + 1)
        x = canvas.line(2, y, room, name, "accent" if to_move else ink) + 1
        canvas.put(x, y, shorten(tags, end - x + 1), "soft" if scene.seats[seat].presence == "here" else "bad")
        figures(y, (narration.shown_bid(view, seat), str(view.points[seat]), str(view.totals[seat])), ink)
        canvas.put(end + bid + has + 2, y, *narration.standing(view, seat))
