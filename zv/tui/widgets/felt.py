"""The trick on the table: in a row on a small screen, and with the players seated around it on a large one."""

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from zv.game.trick import asked_suit, trick_value, trick_winner
from zv.tui import narration
from zv.tui.canvas import Canvas, wrap_name
from zv.tui.scene import Scene
from zv.tui.widgets.cards import draw_card, largest_size, mark_of
from zv.tui.widgets.drawn import Drawn, Motion
from zv.words.cards import SIGNS, card_name
from zv.words.language import _

PLATE = Size(24, 4)
# Where each seat sits, clockwise from the viewer's: across (-1, 0, 1) and down (-1 to 1).
_RING = {
    3: ((0, 1), (-1, -0.6), (1, -0.6)),
    4: ((0, 1), (-1, 0), (0, -1), (1, 0)),
    5: ((0, 1), (-1, 0.8), (-1, -0.8), (1, -0.8), (1, 0.8)),
    6: ((0, 1), (-1, 0.8), (-1, -0.8), (0, -1), (1, -0.8), (1, 0.8)),
}


class Felt(Drawn):
    def __init__(self, scene: Scene) -> None:
        super().__init__(ground="felt")
        self.scene = scene
        self.ring = False
        self.playing, self.taking = Motion(self), Motion(self)
        self.swept: Scene | None = None
        """While `taking` runs: the scene whose trick slides to its winner."""

    def draw(self, canvas: Canvas) -> None:
        scene = self.swept if self.swept and self.taking.progress < 1 else self.scene
        slots, homes = self._draw_ring(canvas, scene) if self.ring else self._draw_row(canvas, scene)
        lying, view = scene.lying, scene.view
        if view.phase == "playing" and not scene.taken:
            for seat in view.turn:
                canvas.frame(slots[seat], "accent")
                canvas.line(
                    slots[seat].x,
                    slots[seat].y + (slots[seat].height - 1) // 2,
                    slots[seat].width,
                    "?",
                    "accent",
                    "centre",
                )
        winner = _winning_seat(scene)
        for index, (seat, card) in enumerate(lying.items(), 1):
            at = slots[seat].offset
            if scene is self.swept and winner is not None:
                at = at.blend(homes[winner] if self.ring else slots[winner].offset, self.taking.progress)
            elif index == len(lying):
                at = homes[seat].blend(at, self.playing.progress)
            draw_card(canvas, Region(*at, *slots[seat].size), card, mark_of(card, view), lit=seat == winner)

    def _draw_row(self, canvas: Canvas, scene: Scene) -> tuple[dict[int, Region], dict[int, Offset]]:
        """Seats stand in the order of play, so the trick reads from left to right."""
        view = scene.view
        pitch = next((odd for odd in (17, 15) if odd * view.players <= canvas.width), canvas.width // view.players)
        names = [wrap_name(name, pitch - 1)[: 2 if canvas.height > 6 else 1] for name in scene.names]
        name_rows = max(map(len, names))
        size = largest_size(min(7, canvas.height - name_rows - 1 - (canvas.height > 8)))
        spare = canvas.height - name_rows - size.height - 1
        top, left = spare // 2 + name_rows, (canvas.width - pitch * view.players) // 2
        leader = scene.taken.leader if scene.taken else view.leader
        slots, homes = {}, {}
        for seat in range(view.players):
            x = left + (seat - leader) % view.players * pitch
            ink = "accent" if seat in view.turn and not scene.taken else "strong" if seat == view.seat else ""
            for y, line in enumerate(names[seat], top - len(names[seat])):
                canvas.line(x, y, pitch, line, ink, "centre")
            slot = slots[seat] = Region(x + (pitch - size.width) // 2, top, *size)
            homes[seat] = Offset((canvas.width - size.width) // 2, canvas.height - size.height)
            if seat != view.seat:
                homes[seat] = Offset(slot.x, 0)
            canvas.frame(slot, "faint")
            if view.phase == "bidding":
                canvas.line(
                    slot.x,
                    top + (size.height - 1) // 2,
                    size.width,
                    narration.shown_bid(view, seat),
                    "strong",
                    "centre",
                )
        y = top + size.height + (spare > 2)
        canvas.line(0, y, canvas.width, "  ·  ".join(_facts(scene, room=canvas.width - 52)), "", "centre")
        return slots, homes

    def _draw_ring(self, canvas: Canvas, scene: Scene) -> tuple[dict[int, Region], dict[int, Offset]]:
        view = scene.view
        _draw_oval(canvas)
        size = largest_size(min((canvas.height - 2 * PLATE.height - 5) // 2, 9 if canvas.width >= 120 else 7))
        middle = Offset(canvas.width // 2, canvas.height // 2)
        reach = Offset(
            min(canvas.width // 2 - PLATE.width - 4 - size.width // 2, 2 * size.width + 6), size.height // 2 + 2
        )
        slots, homes = {}, {}
        for place, (across, down) in enumerate(_RING[view.players]):
            seat = ((view.seat or 0) + place) % view.players
            centre = middle + Offset(across * reach.x, round(down * reach.y + 0.3 * down))
            slot = slots[seat] = Region(centre.x - size.width // 2, centre.y - size.height // 2, *size)
            if across:
                far = (canvas.width // 2 - reach.x - size.width // 2 - PLATE.width) // 2
                x = slot.right + far - 1 if across > 0 else slot.x - far - PLATE.width + 1
                plate = Region(x, centre.y - PLATE.height // 2, *PLATE)
            else:
                y = canvas.height - PLATE.height if down > 0 else 0
                plate = Region(middle.x - PLATE.width // 2, y, *PLATE)
            _draw_plate(canvas, plate, scene, seat)
            home = Region(plate.x + (plate.width - size.width) // 2, plate.y, *size)
            homes[seat] = home.translate_inside(Region(0, 0, canvas.width, canvas.height)).offset
            if view.phase == "playing":
                canvas.frame(slot, "faint")
        for y, fact in enumerate(_facts(scene, room=2 * reach.x - size.width - 14), middle.y - 1):
            canvas.line(middle.x - cell_len(fact) // 2, y, cell_len(fact), fact)
        return slots, homes


def _winning_seat(scene: Scene) -> int | None:
    lying, view = scene.lying, scene.view
    if not lying or view.omens is None:
        return None
    return list(lying)[trick_winner(list(lying.values()), view.omens, view.rules)]


def _facts(scene: Scene, *, room: int) -> list[str]:
    """The asked suit, who is winning (their card, if the name needs more than `room`), and the trick's value."""
    view, winner = scene.view, _winning_seat(scene)
    if winner is None or view.omens is None:
        return []
    cards = list(scene.lying.values())
    asked, deciding = asked_suit(cards, view.omens, view.rules), narration.deciding_card(cards, view)
    who = scene.names[winner] if cell_len(scene.names[winner]) <= room else card_name(scene.lying[winner])
    worth = _("worth {value}").format(value=trick_value(cards, view.omens, view.rules))
    return [
        _("{suit} is asked").format(suit=SIGNS[asked]) if asked else _("no suit asked"),
        (_("{who} takes it") if scene.taken else _("{who} is winning")).format(who=who),
        f"{worth} {deciding[1]}" if deciding else worth,
    ]


def _draw_oval(canvas: Canvas) -> None:
    canvas.fill(0, 0, canvas.width, canvas.height, "page")
    rows = canvas.height - 2
    from_middle = (abs(2 * (row + 0.5) / rows - 1) for row in range(rows))
    insets = [1 + round(rows * 0.8 * (1 - (1 - distance**3) ** 0.5)) for distance in from_middle]
    for row, inset in enumerate(insets):
        canvas.fill(inset, 1 + row, canvas.width - 2 * inset, 1, "rim")
        if 0 < row < rows - 1:
            inner = max(insets[row - 1 : row + 2]) + 2
            canvas.fill(inner, 1 + row, canvas.width - 2 * inner, 1, "felt")


def _draw_plate(canvas: Canvas, plate: Region, scene: Scene, seat: int) -> None:
    view = scene.view
    x, y, width = plate.x + 1, plate.y, plate.width - 2
    to_move = seat in view.turn and not scene.taken
    canvas.fill(*plate, "plate")
    canvas.fill(plate.x, y, plate.width, 1, "cursor" if to_move else "nameplate")
    name = f"► {scene.names[seat]}" if to_move else scene.names[seat]
    canvas.line(x, y, width, name, "cursor" if to_move else "strong", "centre")
    tags = narration.seat_tags(scene.seats, seat, view.seat) + [_("dealer")] * (seat == view.dealer)
    canvas.line(x, y + 1, width, _("bid {bid}").format(bid=narration.shown_bid(view, seat)))
    has = _("has {points}").format(points=view.points[seat])
    canvas.put(x + width - cell_len(has), y + 1, has)
    canvas.put(x, y + 2, *narration.standing(view, seat))
    total = _("total {total}").format(total=view.totals[seat])
    canvas.put(x + width - cell_len(total), y + 2, total, "soft")
    canvas.line(x, y + 3, width, ", ".join(tags), "soft" if scene.seats[seat].presence == "here" else "bad", "centre")
