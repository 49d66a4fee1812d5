"""The players seated around a table, as a large window has them."""

from rich.cells import cell_len
from textual.geometry import Offset, Region

from zv.controller.display.scene import Scene, SceneSeat
from zv.tui.canvas import Canvas, shorten
from zv.tui.drawing.cards import draw_small_cards, largest_size, small_rows
from zv.tui.drawing.table_top import table_top
from zv.tui.table.seats import TablePositions, bid_and_points, cards_left, hand_of, tags_of, tricks_taken
from zv.words.language import _

_PLATE_ROWS = 4
# Where each seat sits, clockwise from the viewer's: across (-1, 0, 1) and down (-1 to 1).
_RING = {
    3: ((0, 1), (-1, -0.7), (1, -0.7)),
    4: ((0, 1), (-1, 0), (0, -1), (1, 0)),
    5: ((0, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)),
    6: ((0, 1), (-1, 1), (-1, -1), (0, -1), (1, -1), (1, 1)),
}


def draw_ring(canvas: Canvas, scene: Scene, *, replay: bool = False, picking: bool = False) -> TablePositions:
    width, height = canvas.width, canvas.height
    canvas.paste(0, 0, table_top(width, height, canvas.shaded))
    plate_width = 21 if width < 88 else 24 if width < 120 else 28
    below = small_rows(scene.dealt, plate_width) if replay else 0
    end_rows = _PLATE_ROWS + (2 if replay else 0)
    size = largest_size(min((height - 2 * end_rows - 1) // 2, 5 if width < 88 else 7 if width < 120 else 9))
    middle = Offset(width // 2, height // 2)
    inset = max(0, (width - 120) // 5) + (2 if width >= 88 else 0)
    gap = min(5, height - 2 * end_rows - 2 * size.height)
    reach_x = min(middle.x - inset - plate_width - 2 - size.width // 2, 2 * size.width + 6)
    reach = Offset(reach_x, (size.height + gap) // 2)  # from the middle to the cards
    edge = inset + plate_width + 1
    places = TablePositions({}, {}, Region(edge, _PLATE_ROWS, width - 2 * edge, height - 2 * _PLATE_ROWS))
    for place, (across, down) in enumerate(_RING[len(scene.seats)]):
        number = (scene.bottom + place) % len(scene.seats)
        centre = middle + Offset(across * reach.x, round(down * reach.y))
        slot = places.slots[number] = Region(centre.x - size.width // 2, centre.y - size.height // 2, *size)
        if across:
            y = middle.y + round(down * max(reach.y, (_PLATE_ROWS + below + 1) / 2)) - (_PLATE_ROWS + below) // 2
            plate = Region(inset if across < 0 else width - inset - plate_width, y, plate_width, _PLATE_ROWS)
            hand = Region(plate.x, plate.bottom, plate_width, below)
        else:
            y = height - _PLATE_ROWS if down > 0 else 0
            plate = Region(middle.x - plate_width // 2, y, plate_width, _PLATE_ROWS)
            hand = Region(0, plate.y - 2 if down > 0 else plate.bottom, width, 2)
        _draw_plate(canvas, plate, scene.seats[number])
        if replay:
            draw_small_cards(canvas, hand, hand_of(scene.seats[number]))
        home = Region(plate.x + (plate.width - size.width) // 2, plate.y, *size)
        places.homes[number] = home.translate_inside(Region(0, 0, width, height)).offset
        if scene.phase == "playing" and not picking:
            canvas.frame(slot, "faint")
    room = 2 * reach.x - size.width - 1
    if gap >= 3 or len(scene.seats) % 2:
        facts = Region(middle.x - room // 2, middle.y - (2 if gap < 3 else 1), room, 3)
    else:  # the cards leave no room between them
        facts = Region(middle.x + plate_width // 2 + 2, height - 5, middle.x - plate_width // 2 - 8, 3)
    for y, fact in enumerate(scene.facts, facts.y):
        canvas.line(facts.x, y, facts.width, fact if cell_len(fact) <= facts.width else "", "", "centre")
    return places


def _draw_plate(canvas: Canvas, plate: Region, seat: SceneSeat) -> None:
    x, y, width = plate.x + 1, plate.y, plate.width - 2
    canvas.fill(*plate, "plate")
    canvas.fill(plate.x, y, plate.width, 1, "cursor" if seat.to_move else "alarm" if seat.away else "nameplate")

    def both(y: int, left: str, right: str, ink: str = "", right_ink: str = "quiet") -> None:
        canvas.put(x, y, shorten(left, width), ink)
        if cell_len(left) + cell_len(right) < width:
            canvas.put(x + width - cell_len(right), y, right, right_ink)

    name = f"► {seat.name}" if seat.to_move else seat.name
    tags = tags_of(seat, dealer=seat.dealer)
    while len(tags) > 1 and cell_len(f"{name} {', '.join(tags)}") > width:
        del tags[-1 if seat.away else 0]
    both(y, name, ", ".join(tags), "" if seat.to_move else "strong", "")
    bid, has = bid_and_points(seat)
    both(y + 1, bid, has, "strong", "strong")
    total = _("total {total}").format(total=seat.total)
    both(y + 2, seat.standing.text, total, seat.standing.kind)
    if seat.short is not None:
        wanted = seat.points + seat.short
        gauge = "●" * min(seat.points, wanted) + "○" * seat.short + "+" * -seat.short
        if min(wanted, seat.points) >= 0 and cell_len(f"{bid} {gauge} {has}") <= width:
            canvas.put(x + cell_len(bid) + 1, y + 1, gauge, seat.standing.kind if seat.short <= 0 else "news")
    if seat.cards or seat.tricks:
        both(y + 3, tricks_taken(seat), cards_left(seat), "quiet")
