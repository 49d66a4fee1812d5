"""The player's cards, and the choice of one."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from zv.controller.display.display import Option, Value
from zv.controller.display.faces import Face
from zv.controller.display.scene import Scene
from zv.tui.canvas import Canvas
from zv.tui.canvas_widgets import Board, Motion, Part
from zv.tui.drawing.cards import draw_card, fan, ink_of, overlap
from zv.words.language import percent


class Hand(Part):
    """A fan of cards. While a card is asked for, one is raised and the legal ones are numbered."""

    def __init__(self, board: Board, click: Callable[[Value], object]) -> None:
        super().__init__(board, self._draw)
        self._choose = click
        self._dealing = Motion(self)
        self._faces: Sequence[Face] = ()
        self._step: object = None

    def follow(self, scene: Scene, *, moves: bool) -> None:
        if moves and scene.happened == "deal" and scene.step != self._step:
            self._dealing.start(0.5)
        self._faces = scene.hand
        self._step = scene.step if scene.hand else None

    def pick(self, options: Sequence[Option], chosen: Value | None) -> None:
        self.show(self._faces, options, chosen)

    def _draw(self, canvas: Canvas, faces: Sequence[Face], options: Sequence[Option], chosen: Value | None) -> None:
        places = fan(Region(0, 1, canvas.width, canvas.height - 2), len(faces))
        pitch = places[1].x - places[0].x if len(places) > 1 else 99
        numbered = {option.value: (number, option.chance) for number, option in enumerate(options, 1)}
        dealt = list(zip(faces, places, strict=True))[: round(len(faces) * self._dealing.progress)]
        for face, place in dealt:
            raised = face.card == chosen
            area = place.translate((0, -1)) if raised else place
            draw_card(canvas, area, face, lit=raised, off=bool(face.why_not), covered=overlap(places))
            canvas.spot(Region(place.x, 0, place.width, canvas.height), partial(self._choose, face.card))
            if face.card in numbered:
                number, chance = numbered[face.card]
                room = min(place.width, pitch + 1)
                if chance is not None and len(str(number)) + 5 <= room:
                    canvas.line(place.x, place.bottom, room, percent(chance), "good", "right")
                    room -= 4
                canvas.line(place.x, place.bottom, room, str(number), "news" if raised else "quiet", "centre")
        for face, place in dealt:
            if pitch < 4 and face.card.rank == 10:  # its suit shows only if it takes the place of the next card's edge
                y = place.y - (1 if face.card == chosen else 0) + (1 if place.height < 5 else 0)
                canvas.put(place.x, y, face.label, "" if face.why_not else ink_of(face.card))
