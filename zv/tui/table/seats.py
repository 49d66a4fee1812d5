"""The seats in a row, as a small window has them, and the cards that lie before them."""

from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region

from zv.controller.display.faces import Face
from zv.controller.display.scene import Scene, SceneSeat
from zv.tui.canvas import Canvas, shorten, wrap_name
from zv.tui.drawing.cards import draw_card, draw_fan, draw_small_cards, largest_size, small_rows
from zv.words.language import _, ngettext


class TablePositions(NamedTuple):
    slots: dict[int, Region]
    """Where each seat's card lies."""
    homes: dict[int, Offset]
    """Where each seat's card comes from, and where its tricks go."""
    middle: Region
    """The area that covers no seat."""


def draw_trick(canvas: Canvas, scene: Scene) -> None:
    draw_played_cards(canvas, scene, draw_row(canvas, scene, alone=True))


def draw_row(canvas: Canvas, scene: Scene, *, replay: bool = False, alone: bool = False) -> TablePositions:
    """Draw the seats so that the trick reads from left to right. In a replay they stay still, each above its hand."""
    players = len(scene.seats)
    pitch = min(canvas.width // players, 40 if replay else 22)
    hands = small_rows(scene.dealt, pitch - 2) if replay else 0
    one_hand = hands > 2 and any(seat.cards > len(seat.hand) for seat in scene.seats)
    room = canvas.height - hands
    names = [wrap_name(seat.name, pitch - 1)[: 2 if room > 8 else 1] for seat in scene.seats]
    name_rows = max(map(len, names))
    size = largest_size(min(7, room - name_rows - (2 if room > 8 else 1)))
    spare = room - name_rows - size.height - 1
    gap = 1 if spare > 0 else 0
    top, left = max(0, spare) // 2 + name_rows, (canvas.width - pitch * players) // 2
    places = TablePositions({}, {}, Region(0, 0, canvas.width, canvas.height))
    piles = 0 if alone else 10 if pitch >= size.width + 12 and not replay else min(6, pitch - size.width)
    for number, seat in enumerate(scene.seats):
        x = left + (number - (scene.bottom if replay else scene.leader)) % players * pitch
        for y, line in enumerate(names[number], top - len(names[number])):
            indent = max(0, min((pitch - piles - cell_len(line)) // 2, pitch - 1 - cell_len(line)))
            ink = "news" if seat.to_move else "strong" if seat.you else ""
            canvas.put(x + indent, y, shorten(line, pitch - 1), ink)
        slot = places.slots[number] = Region(x + (pitch - size.width - piles) // 2, top, *size)
        places.homes[number] = Offset(slot.x, canvas.height - size.height if seat.you else 0)
        canvas.frame(slot, "faint")
        if scene.phase == "bidding":
            canvas.line(slot.x, top + (size.height - 1) // 2, size.width, seat.bid, "strong", "centre")
        elif scene.omens and piles > 4:
            _draw_figures(canvas, Region(slot.right + 1, slot.y, piles - 1, slot.height), seat)
        if replay and one_hand:
            width = min(canvas.width - 2, 7 * len(seat.hand))
            area = Region(int(slot.center[0]) - width // 2, slot.bottom + gap, width, hands)
            draw_fan(canvas, area.translate_inside(places.middle.shrink((0, 1, 0, 1))), seat.hand)
        elif replay:
            across = 3 * ceil(seat.cards * 2 / small_rows(seat.cards or 1, pitch - 2)) - 1  # rows of equal length
            area = Region(max(x, slot.x + (size.width - across) // 2), slot.bottom + gap, across, hands)
            draw_small_cards(canvas, area, hand_of(seat))
    if spare >= 0:
        y = top + size.height + hands + (gap if replay else 0) + (1 if spare > 2 else 0)
        canvas.line(0, min(y, canvas.height - 1), canvas.width, _facts(scene, canvas.width), "", "centre")
    return places


def draw_played_cards(
    canvas: Canvas, scene: Scene, places: TablePositions, arrived: float = 1, swept: float = 0
) -> None:
    """From 0 to 1, `arrived` moves the last card to its place, and `swept` moves all of them to the winner."""
    winner = next((at for at, seat in enumerate(scene.seats) if seat.winning), 0)
    last = last_to_play(scene)
    for number, seat in enumerate(scene.seats):
        slot = places.slots[number]
        if seat.to_move and scene.phase == "playing":
            canvas.frame(slot, "news")
            canvas.line(slot.x, slot.y + (slot.height - 1) // 2, slot.width, "?", "news", "centre")
    for number in sorted(places.slots, key=lambda number: number == (winner if swept else last)):
        if face := scene.seats[number].played:
            at = places.slots[number].offset
            if swept or number != last:
                at = at.blend(places.homes[winner], swept)
            else:
                at = places.homes[number].blend(at, arrived)
            draw_card(canvas, Region(*at, *places.slots[number].size), face, lit=number == winner)


def last_to_play(scene: Scene) -> int | None:
    count = sum(seat.played is not None for seat in scene.seats)
    return (scene.leader + count - 1) % len(scene.seats) if count else None


def hand_of(seat: SceneSeat) -> list[Face | None]:
    return [*seat.hand] or [None] * seat.cards


def tags_of(seat: SceneSeat, *, dealer: bool) -> list[str]:
    return [*seat.tags, _("dealer")] if dealer else [*seat.tags]


def cards_left(seat: SceneSeat) -> str:
    return ngettext("{count} card", "{count} cards", seat.cards).format(count=seat.cards)


def tricks_taken(seat: SceneSeat) -> str:
    return ngettext("{count} trick", "{count} tricks", seat.tricks).format(count=seat.tricks)


def bid_and_points(seat: SceneSeat) -> tuple[str, str]:
    """The points are left out while the bidding goes on."""
    has = "" if seat.short is None else _("has {points}").format(points=seat.points)
    return _("bid {bid}").format(bid=seat.bid), has


def _draw_figures(canvas: Canvas, area: Region, seat: SceneSeat) -> None:
    """Draw the bid and the points beside a seat's card, and its tricks and cards if there is room for those too."""
    ink = seat.standing.kind if seat.short is not None and seat.short <= 0 else "strong"
    bid, has = bid_and_points(seat)
    lines = [(bid, "strong"), (has, ink)]
    if max(cell_len(bid), cell_len(has)) > area.width:
        lines = [(word, ink) for text, ink in lines for word in text.split()]
    elif max(map(cell_len, piles := (tricks_taken(seat), cards_left(seat)))) <= area.width and area.height > 3:
        lines += [(text, "quiet") for text in piles]
    if len(lines) <= area.height and all(cell_len(text) <= area.width for text, _ink in lines):
        for y, (text, ink) in enumerate(lines, area.y + (area.height - len(lines)) // 2):
            canvas.put(area.x, y, text, ink)


def _facts(scene: Scene, width: int) -> str:
    """The facts of the trick on one line. If they do not fit, who is winning goes: that card is lit too."""
    whole = "  ·  ".join(scene.facts)
    return whole if cell_len(whole) <= width else shorten("  ·  ".join(scene.facts[::2]), width)
