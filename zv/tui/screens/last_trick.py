"""Another look at the trick before this one."""

from msgspec.structs import replace

from zv.tui import narration
from zv.tui.keys import Key
from zv.tui.scene import Scene
from zv.tui.screens.dialog import Dialog
from zv.tui.screens.page import Places
from zv.tui.widgets.felt import Felt
from zv.words.language import _


class LastTrick(Dialog[None]):
    box_width = 84

    def __init__(self, scene: Scene) -> None:
        trick = scene.view.tricks[-1]
        super().__init__(_("The last trick"), narration.trick_taken(trick, scene))
        self.felt = Felt(replace(scene, taken=trick))
        self.parts = [self.felt]

    def body_height(self) -> int:
        return 9

    def places(self, width: int, height: int) -> Places:
        return {self.felt: self.body(width, height)}

    def keys(self) -> list[Key]:
        return [Key("enter l", self.close, "Enter", _("OK"))]
