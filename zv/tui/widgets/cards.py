"""Drawing one card, at any size."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from zv.game.cards import Card, Suit
from zv.game.view import View
from zv.tui.canvas import Canvas
from zv.tui.look import BLESSING, CURSE
from zv.tui.narration import deciding_card
from zv.words.cards import SIGNS, rank_name

SIZES = (Size(13, 9), Size(9, 7), Size(7, 5), Size(6, 4), Size(6, 3))

# Where the pips of the largest cards go: five rows of left, middle and right.
_PIPS = {
    2: ".x. ... ... ... .x.",
    3: ".x. ... .x. ... .x.",
    4: "x.x ... ... ... x.x",
    5: "x.x ... .x. ... x.x",
    6: "x.x ... x.x ... x.x",
    7: "x.x .x. x.x ... x.x",
    8: "x.x .x. x.x .x. x.x",
    9: "x.x x.x .x. x.x x.x",
    10: "x.x x.x x.x x.x x.x",
    14: "... ... .x. ... ...",
}
_HEADS = {0: ("o o o", "\\\\|//", "(^.^)"), 11: (" __/ ", "/___\\", "(o.o)"), 12: (" . . ", "\\^^^/", "(o.o)")}
_HEADS[13] = ("  +  ", "|WWW|", "(o.o)")
_SUIT_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def largest_size(rows: int) -> Size:
    return next((size for size in SIZES if size.height <= rows), SIZES[-1])


def card_label(card: Card) -> str:
    return rank_name(card) + SIGNS[card.suit] if card.suit else "JK"


def mark_of(card: Card, view: View) -> str:
    deciding = deciding_card([card], view)
    return deciding[1] if deciding else ""


def draw_card(
    canvas: Canvas, area: Region, card: Card, mark: str = "", *, lit: bool = False, off: bool = False
) -> None:
    canvas.paste(area.x, area.y, _face(card, card_label(card), area.size, mark, lit, off))


@lru_cache(maxsize=128)
def _face(card: Card, label: str, size: Size, mark: str, lit: bool, off: bool) -> Canvas:
    """Rank, suit and mark keep to the first four columns, which a fan leaves in sight."""
    width, height = size
    ink = "" if off else _ink(card)
    face = Canvas(width, height, "face-off" if off else "face")
    face.frame(size.region, "" if off else "face-lit" if lit else "face-edge", "double" if lit else "round")
    if height >= 7:
        face.put(width - 1 - len(label), height - 2, label, ink)
    if height >= 9:
        _draw_picture(face, width // 2, 2, card, ink)
    elif height >= 7:
        middle = SIGNS[card.suit] if card.suit else "JOKER"
        face.put((width - len(middle)) // 2, height // 2, middle, ink)
    elif card.suit and height >= 4 + bool(mark):
        face.put(width - 2, height - 2, SIGNS[card.suit], ink)
    face.put(1, 1, "JOKER" if card.suit is None and width == 7 else label, ink)
    if mark:
        face.put(
            1, height - 2 if height >= 7 else 2, f" {mark} " if height > 3 else mark, "" if off else _MARK_INKS[mark]
        )
    return face


def draw_chip(canvas: Canvas, x: int, y: int, card: Card, padding: str = " ") -> int:
    """A card on one line. Gives the column after it."""
    label = f"{padding}{card_label(card)}{padding}"
    canvas.fill(x, y, len(label), 1, "face")
    return canvas.put(x, y, label, _ink(card))


def in_order(hand: Sequence[Card], view: View, order: str) -> list[Card]:
    """A hand as the player likes to hold it. Suits alternate in colour, and the joker goes last."""

    def place(card: Card) -> tuple[int, ...]:
        if card.suit is None:
            return (99,)
        suit = _SUIT_ORDER.index(card.suit)
        if order == "rank":
            return (card.rank, suit)
        if order == "omens":
            return ({BLESSING: 0, "": 1, CURSE: 2}[mark_of(card, view)], suit, card.rank)
        return (suit, -card.rank if order == "suit-high" else card.rank)

    return sorted(hand, key=place)


_MARK_INKS = {BLESSING: "blessed", CURSE: "cursed"}


def _ink(card: Card) -> str:
    return f"face-{card.suit or 'joker'}"


def _draw_picture(canvas: Canvas, middle: int, top: int, card: Card, ink: str) -> None:
    if card.rank in _HEADS:
        for y, line in enumerate((*_HEADS[card.rank], f"/ {SIGNS[card.suit]} \\" if card.suit else "JOKER"), top):
            canvas.put(middle - 2, y, line, ink)
    elif card.suit:
        for y, pips in enumerate(_PIPS[card.rank].split(), top):
            canvas.put(middle - 2, y, " ".join(pips).replace("x", SIGNS[card.suit]).replace(".", " "), ink)
