"""The game's name, above the start menu."""

from textual.geometry import Region

from zv.controller.display.faces import Face
from zv.game.cards import Card
from zv.tui.canvas import Canvas
from zv.tui.drawing.cards import draw_card, largest_size
from zv.words.cards import BLESSING, CURSE, card_label
from zv.words.language import _

_TITLE = (
    "▀▀█ █▀▀ █▀▀ █▀▀ █▄ █       █ █ █   █▀█ █▀▀ █ █",
    "▄▀  █▀▀ █ █ █▀▀ █ ▀█   &   █ █ █   █ █ █▀▀ █▀▄",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀ ▀  ▀        ▀  ▀▀▀ ▀▀▀ ▀▀▀ ▀ ▀",
)


def logo_rows(height: int) -> int:
    return 11 if height >= 44 else 7 if height >= 30 else 5 if height >= 24 else 3


def draw_logo(canvas: Canvas, ascii_only: bool) -> None:
    canvas.fill(0, 0, canvas.width, canvas.height, "felt")
    top, left = max(0, (canvas.height - (4 if canvas.height > 5 else 3)) // 2), (canvas.width - len(_TITLE[0])) // 2
    if ascii_only:
        canvas.line(0, top + 1, canvas.width, "Z E G E N   &   V L O E K", "news", "centre")
    else:
        for y, line in enumerate(_TITLE, top):
            canvas.put(canvas.put(canvas.put(left, y, line[:21], "blessing"), y, line[21:26]), y, line[26:], "curse")
    motto = _("Bid your points. Bless your tricks, curse theirs.")
    if canvas.height > 3:
        canvas.line(0, top + (4 if canvas.height > 5 else 3), canvas.width, motto, "", "centre")
    size = largest_size(min(max(canvas.height - 2, 5), canvas.height, (left - 7) * 3 // 4))
    if size.height >= 5:
        for x, code, mark in ((left - 5 - size.width, "KH", BLESSING), (left + len(_TITLE[0]) + 5, "QS", CURSE)):
            face = Face(Card(code), card_label(Card(code)), "", mark)
            draw_card(canvas, Region(x, (canvas.height - size.height) // 2, *size), face)
