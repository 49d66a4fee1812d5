"""Drawing cards, at any size."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from textual.geometry import Region, Size

from zv.controller.display.faces import Face
from zv.game.cards import Card
from zv.tui.canvas import Canvas
from zv.tui.drawing.card_art import HEADS, PAINTS, PIPS, PORTRAITS
from zv.words.cards import BLESSING, CURSE, SIGNS

SIZES = (Size(13, 9), Size(9, 7), Size(7, 5), Size(6, 4), Size(6, 3))
MARK_INKS = {BLESSING: "blessed", CURSE: "cursed"}


def largest_size(rows: int) -> Size:
    return next((size for size in SIZES if size.height <= rows), SIZES[-1])


def draw_card(
    canvas: Canvas, area: Region, face: Face, *, lit: bool = False, off: bool = False, covered: bool = False
) -> None:
    canvas.paste(area.x, area.y, _front(face.card, face.label, face.mark, area.size, lit, off, covered, canvas.shaded))


def draw_back(canvas: Canvas, area: Region) -> None:
    canvas.fill(*area, "back")
    canvas.frame(area, "")
    for y in area.shrink((1, 0, 1, 0)).line_range:
        canvas.put(area.x + 1, y, "░" * (area.width - 2))


def fan(area: Region, count: int) -> list[Region]:
    """Where the cards of a hand lie: side by side if there is room, and else overlapping."""
    width, height = largest_size(area.height)
    pitch = min(width + 1, (area.width - width) // max(count - 1, 1))
    left = area.x + (area.width - width - pitch * (count - 1)) // 2
    return [Region(left + index * pitch, area.y, width, height) for index in range(count)]


def overlap(places: Sequence[Region]) -> bool:
    """Whether the cards of a fan cover each other."""
    return len(places) > 1 and places[0].overlaps(places[1])


def draw_fan(canvas: Canvas, area: Region, faces: Sequence[Face]) -> None:
    places = fan(area, len(faces))
    for place, face in zip(places, faces, strict=True):
        draw_card(canvas, place, face, covered=overlap(places))


def draw_chip(canvas: Canvas, x: int, y: int, text: str, card: Card) -> int:
    """Draw a card, or its suit, on one line, and return the column after it."""
    canvas.fill(x, y, len(text), 1, "face")
    return canvas.put(x, y, text, ink_of(card))


def small_rows(cards: int, width: int) -> int:
    return 2 * ceil(cards / max(1, (width + 1) // 3))


def draw_small_cards(canvas: Canvas, area: Region, faces: Sequence[Face | None]) -> None:
    """Draw cards of two cells by two, the rank above the suit and its mark. Rows lie like bricks; None is face down."""
    across = max(1, (area.width + 1) // 3)
    left = area.x + (area.width + 1 - 3 * min(across, len(faces))) // 2
    for index, face in enumerate(faces):
        row, column = divmod(index, across)
        x, y = left + column * 3 + row % 2, area.y + row * 2
        canvas.fill(x, y, 2, 2, "face" if face else "back")
        if face:
            suit = face.card.suit
            canvas.put(x, y, face.label[:-1] if suit else face.label, ink_of(face.card))
            canvas.put(x, y + 1, SIGNS[suit] if suit else "", ink_of(face.card))
            canvas.put(x + 1, y + 1, face.mark, MARK_INKS.get(face.mark, ""))
        else:
            canvas.put(x, y, "░░")
            canvas.put(x, y + 1, "░░")


def ink_of(card: Card) -> str:
    return f"face-{card.suit or 'joker'}"


@lru_cache(maxsize=128)
def _front(card: Card, label: str, mark: str, size: Size, lit: bool, off: bool, covered: bool, shaded: bool) -> Canvas:
    """Rank, suit and mark stand in the edge, and in the first four columns, which a fan leaves in sight."""
    width, height = size
    ground, ink = ("face-off", "") if off else ("face", ink_of(card))
    front = Canvas(width, height, ground)
    front.frame(size.region, "" if off else "face-lit" if lit else "face-edge", "double" if lit else "round")
    if height < 5:
        front.put(1, 1, label, ink)
    else:
        front.put(1, 0, label if card.suit else "JOKER", ink)
        if width >= 9 and card.suit and not covered:  # half of a 10 would read as a 1
            front.put(width - 1 - len(label), height - 1, label, ink)
        _draw_middle(front, card, ground, ink, shaded=shaded)
    if mark:
        front.put(1, height - 1, f" {mark} ", "" if off else MARK_INKS[mark])
    return front


def _draw_middle(front: Canvas, card: Card, ground: str, ink: str, *, shaded: bool) -> None:
    rows = front.height - 2
    if card.rank in PORTRAITS[rows] and shaded:
        portrait = PORTRAITS[rows][card.rank].split()
        paints = PAINTS | {"r": ink_of(card)}
        colours = {key: name if ink else f"{ground}~{name}~2" for key, name in paints.items()} | {".": ground}
        left = (front.width - len(portrait[0])) // 2
        for y, pair in enumerate(zip(portrait[::2], portrait[1::2], strict=True), 1):
            for x, (upper, lower) in enumerate(zip(*pair, strict=True), left):
                front.pixels(x, y, colours[upper], colours[lower])
        return
    sign = SIGNS[card.suit] if card.suit else ""
    pips = PIPS[min(rows, 5)].get(card.rank, "").split()
    lines = HEADS.get(card.rank) or [row.replace("x", sign).replace(".", " ") for row in pips]
    for y, line in enumerate(lines, 1 + (rows - len(lines)) // 2):
        front.put((front.width - len(line)) // 2, y, line, ink)
