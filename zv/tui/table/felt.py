"""The felt: the seats, the trick, the picker, and all that moves there."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from textual.geometry import Offset, Region

from zv.controller.display.display import Option, Value
from zv.controller.display.scene import Scene
from zv.tui.canvas import Canvas
from zv.tui.canvas_widgets import Board, Motion, Part
from zv.tui.drawing.sparks import draw_sparks
from zv.tui.table.layout import TableLayout
from zv.tui.table.picker import draw_picker
from zv.tui.table.ring import draw_ring
from zv.tui.table.seats import draw_played_cards, draw_row, last_to_play


class Felt(Part):
    def __init__(self, board: Board, click: Callable[[Value], object]) -> None:
        super().__init__(board, self._draw, "felt")
        self._choose = click
        self._playing, self._taking, self._sparkling = (Motion(self) for _motion in range(3))
        self._scene: Scene | None = None
        self._swept: Scene | None = None
        """While `_taking` runs: the scene whose trick slides to its winner."""
        self._layout = TableLayout(0)

    def follow(self, scene: Scene, layout: TableLayout, *, moves: bool) -> None:
        before, self._scene = self._scene, replace(scene, hand=())
        self._layout = layout
        if before is None or not moves:
            return
        if scene.step != before.step:
            self._taking.stop()
            if scene.happened == "card":
                self._playing.start(0.15)
                if scene.trick_mark and (scene.trick_mark != before.trick_mark or before.taken):
                    self._sparkling.start(0.7)
        elif before.taken and not scene.taken:
            self._swept = before
            self._taking.start(0.25)

    def pick(self, question: str, options: Sequence[Option], chosen: Value | None) -> None:
        self.show(self._scene, self._layout, question, options, chosen)

    def _draw(
        self, canvas: Canvas, scene: Scene, layout: TableLayout, question: str, options: Sequence[Option], chosen: Value
    ) -> None:
        if options:
            whole = Region(0, 0, canvas.width, canvas.height)
            area = draw_ring(canvas, scene, picking=True).middle if layout.ring else whole
            draw_picker(canvas, area, question, options, chosen, self._choose)
            return
        scene = self._swept if self._swept and self._taking.progress < 1 else scene
        places = (draw_ring if layout.ring else draw_row)(canvas, scene, replay=layout.replay)
        draw_played_cards(
            canvas, scene, places, self._playing.progress, self._taking.progress if scene is self._swept else 0
        )
        if scene.trick_mark and (last := last_to_play(scene)) is not None:
            middle = Offset(*map(int, places.slots[last].center))
            draw_sparks(canvas, middle, self._sparkling.progress, mark=scene.trick_mark)
