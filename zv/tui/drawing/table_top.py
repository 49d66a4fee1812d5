"""A table seen from above: felt within a round wooden rim."""

from functools import lru_cache
from math import hypot

from zv.tui.canvas import Canvas


@lru_cache(maxsize=3)
def table_top(width: int, height: int, shaded: bool) -> Canvas:
    """Draw the table in square half cells. One on an edge mixes the colours on either side, for a smooth rim."""
    table = Canvas(width, height)
    radius = min(height - 2, width / 4)

    def colour(x: int, half: int) -> str:
        beyond = abs(x + 0.5 - width / 2) - (width / 2 - 1 - radius), abs(half + 0.5 - height) - (height - 1 - radius)
        depth = radius - hypot(max(beyond[0], 0), max(beyond[1], 0))
        outer, inner, share = ("page", "rim", depth) if depth < 1 else ("rim", "felt", depth - 2)
        eighths = round(8 * (share + 0.5)) if shaded else (8 if share > 0 else 0)
        return outer if eighths <= 0 else inner if eighths >= 8 else f"{outer}~{inner}~{eighths}"

    for y in range(height):
        for x in range((width + 1) // 2):
            upper, lower = colour(x, 2 * y), colour(x, 2 * y + 1)
            if not shaded:
                upper = lower = upper if y > height // 2 else lower
            table.pixels(x, y, upper, lower)
            table.pixels(width - 1 - x, y, upper, lower)
    return table
