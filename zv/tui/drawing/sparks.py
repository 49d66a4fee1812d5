"""The sparks that mark a blessing, a curse or an exact bid."""

from math import cos, sin

from textual.geometry import Offset

from zv.tui.canvas import Canvas
from zv.words.cards import BLESSING, CURSE

_GOLDEN_ANGLE = 2.4


def draw_sparks(
    canvas: Canvas, middle: Offset, progress: float, *, mark: str = BLESSING, reach: int = 16, stay: bool = False
) -> None:
    """Sparks fly out over empty felt, and never touch a word. Those that `stay` end as confetti."""
    if not 0 < progress < 1:
        return
    for index in range(2 * reach):
        angle = index * _GOLDEN_ANGLE
        far = progress * reach * (0.45 + 0.55 * (index * 7 % 11) / 10)
        tall = canvas.height / 2 / reach if stay else 0.4
        x, y = middle.x + round(far * cos(angle)), middle.y + round(far * sin(angle) * tall)
        clear = all(canvas.is_blank(x + step, y) for step in (-2, -1, 0, 1, 2))
        if clear and canvas.grounds[y][x] == "felt":
            glyph = mark if index % 3 == 0 and (stay or progress < 0.9) else "·" if index % 3 == 1 else "•"
            ink = "curse" if mark == CURSE else ("blessing", "chat", "curse", "good")[index % 4 if stay else 0]
            canvas.put(x, y, glyph, ink)
