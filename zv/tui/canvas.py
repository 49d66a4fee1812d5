"""A grid of cells to draw on. Text is put there as it is and never parsed, so a player's text cannot be markup."""

import re
from collections.abc import Callable
from itertools import groupby
from operator import ne
from typing import Literal, NamedTuple

from rich.cells import cell_len, chop_cells, get_character_cell_size
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from zv.tui.look import GLYPHS, Look
from zv.tui.strip import LeanStrip
from zv.words.cards import BLESSING, CURSE, SIGNS

Click = Callable[[], object]
Align = Literal["left", "centre", "right"]

_FRAMES = {"round": "╭╮╰╯─│", "double": "╔╗╚╝═║"}
_SIGN_INKS = {sign: str(suit) for suit, sign in SIGNS.items()} | {BLESSING: "blessing", CURSE: "curse"}
_SIGNED = re.compile(rf"((?:\b(?:10|[2-9A-Z]))?[{''.join(SIGNS.values())}]|[{BLESSING}{CURSE}])")
_ONE_CELL_EACH = re.compile(f"[ -~À-ſ{GLYPHS}{''.join(SIGNS.values())}]*")


class Spot(NamedTuple):
    area: Region
    click: Click
    hover: Click | None = None


class Canvas:
    """Each cell has a character, a ground (its background) and an ink (its text style). Both are roles of a `Look`."""

    def __init__(self, width: int, height: int, ground: str = "page", *, shaded: bool = False) -> None:
        self.width, self.height = width, height
        self.shaded = shaded
        """Whether the terminal has the colours and the glyphs for `pixels`."""
        self.cells = [[" "] * width for _ in range(height)]
        """A wide character is followed by an empty cell."""
        self.grounds = [[ground] * width for _ in range(height)]
        self.inks = [[""] * width for _ in range(height)]
        self.spots: list[Spot] = []
        self.slots: list[Region] = []
        """The room that was left for the fields of a form."""
        self.areas: list[Region] = []
        """The insides of its panels."""
        self.focus: Region | None = None
        """Where the cursor is, which scrolling must keep in sight."""
        self.more = (False, False)
        """Whether what was drawn goes on above, and below."""
        self._ground = ground
        self.cut: list[str] = []
        """The texts that did not fit, for the tests."""

    def fill(self, x: int, y: int, width: int, height: int, ground: str) -> None:
        start, end = max(x, 0), min(x + width, self.width)
        if start < end:
            for row in range(max(y, 0), min(y + height, self.height)):
                self._set(start, row, [" "] * (end - start), "")
                self.grounds[row][start:end] = [ground] * (end - start)

    def put(self, x: int, y: int, text: str, ink: str = "") -> int:
        """Draw text, and return the column after it."""
        cells = _cells(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        inside = 0 <= y < self.height
        if not inside or end - start < len(cells):
            self.cut.append(text)
        if inside and start < end:
            shown = cells[start - x : end - x]
            if end - x < len(cells) and not cells[end - x]:
                shown[-1] = " "
            shown[0] = shown[0] or " "
            self._set(start, y, shown, ink)
        return x + len(cells)

    def line(self, x: int, y: int, width: int, text: str, ink: str = "", align: Align = "left") -> int:
        """Draw text within a width, with cards and omens in their colours, and return the column after it."""
        if cell_len(text) > width:
            self.cut.append(text)
            text = shorten(text, width)
        x += {"left": 0, "centre": (width - cell_len(text)) // 2, "right": width - cell_len(text)}[align]
        if ink in ("cursor", "alarm", "faint"):
            return self.put(x, y, text, ink)
        for part, own in inked(text, ink):
            x = self.put(x, y, part, own)
        return x

    def pixels(self, x: int, y: int, upper: str, lower: str) -> None:
        """Draw a cell as two squares, each in the colour of a ground."""
        self.cells[y][x], self.inks[y][x] = (" ", "") if upper == lower else ("▀", f"={upper}")
        self.grounds[y][x] = lower

    def is_blank(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and self.cells[y][x] == " "

    def paragraph(self, area: Region, text: str, ink: str = "", align: Align = "left") -> int:
        """Draw wrapped text, and return the row after it."""
        lines = wrap(text, area.width)
        if len(lines) > area.height > 0:
            lines[area.height - 1 :] = [" ".join(lines[area.height - 1 :])]
        for row, line in enumerate(lines, area.y):
            self.line(area.x, row, area.width, line, ink, align)
        return area.y + len(lines)

    def frame(self, area: Region, ink: str, kind: str = "round") -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(_FRAMES[kind])
        x, y, width, height = area
        self.put(x, y, top_left + across * (width - 2) + top_right, ink)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, down, ink)
            self.put(x + width - 1, row, down, ink)
        self.put(x, y + height - 1, bottom_left + across * (width - 2) + bottom_right, ink)

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        width = min(other.width, self.width - x)
        for row in range(max(0, -y), min(other.height, self.height - y) if x >= 0 and width > 0 else 0):
            self._set(x, y + row, other.cells[row][:width], "")
            self.grounds[y + row][x : x + width] = other.grounds[row][:width]
            self.inks[y + row][x : x + width] = other.inks[row][:width]

    def blank(self, width: int, height: int) -> "Canvas":
        """A canvas like this one, to draw a part on and then `inset`."""
        return Canvas(max(width, 0), max(height, 0), self._ground, shaded=self.shaded)

    def inset(self, x: int, y: int, other: "Canvas") -> None:
        """Paste another canvas, with all that was noted on it."""
        self.paste(x, y, other)
        whole = Region(0, 0, self.width, self.height)
        self.spots += [spot._replace(area=spot.area.translate((x, y)).intersection(whole)) for spot in other.spots]
        self.slots += [slot.translate((x, y)) for slot in other.slots]
        self.areas += [area.translate((x, y)) for area in other.areas]
        self.cut += other.cut
        self.focus = other.focus.translate((x, y)) if other.focus else self.focus
        self.more = other.more if any(other.more) else self.more

    def spot(self, area: Region, click: Click, hover: Click | None = None) -> None:
        """Make an area clickable. A later spot lies over an earlier one."""
        self.spots.append(Spot(area, click, hover))

    def spot_at(self, x: int, y: int) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.area.contains(x, y)), None)

    def changed(self, before: "Canvas") -> Region | None:
        """The smallest area outside which this canvas equals an earlier one of its size."""
        columns, rows = [], []
        for new, old in ((self.cells, before.cells), (self.grounds, before.grounds), (self.inks, before.inks)):
            for y in range(self.height):
                if new[y] != old[y]:
                    differs = list(map(ne, new[y], old[y]))
                    columns += [differs.index(True), self.width - differs[::-1].index(True)]
                    rows.append(y)
        if not rows:
            return None
        left, right = min(columns), max(columns)
        # Keep wide characters whole.
        while left and any(not row[left] for row in self.cells):
            left -= 1
        while right < self.width and any(not row[right] for row in self.cells):
            right += 1
        return Region.from_corners(left, min(rows), right, max(rows) + 1)

    def strip(self, y: int, look: Look) -> Strip:
        segments = []
        x = 0
        for (ground, ink), run in groupby(zip(self.grounds[y], self.inks[y], strict=True)):
            end = x + len(list(run))
            segments.append(Segment(look.spell("".join(self.cells[y][x:end])), look.style(ground, ink)))
            x = end
        return LeanStrip(segments, self.width)

    def _set(self, x: int, y: int, cells: list[str], ink: str) -> None:
        row = self.cells[y]
        end = x + len(cells)
        # Half of a wide character cannot be shown.
        if x and not row[x]:
            row[x - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[x:end] = cells
        self.inks[y][x:end] = [ink] * len(cells)


def inked(text: str, ink: str) -> list[tuple[str, str]]:
    """The parts of a text, with cards and omens in inks of their own."""
    parts = enumerate(_SIGNED.split(text))
    return [(part, _SIGN_INKS[part[-1]] if index % 2 else ink) for index, part in parts if part]


def _cells(text: str) -> list[str]:
    if _ONE_CELL_EACH.fullmatch(text):
        return list(text)
    cells: list[str] = []
    for character in filter(str.isprintable, text):
        width = get_character_cell_size(character)
        if width:
            cells += [character] if width == 1 else [character, ""]
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return cells


def shorten(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return chop_cells(text, width - 1)[0].rstrip() + "…" if width > 2 else "…" * max(width, 0)


def wrap(text: str, width: int) -> list[str]:
    """Break at spaces, and within a word only if it is wider than a line."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and cell_len(line) + 1 + cell_len(word) <= width:
                line += " " + word
                continue
            *full, rest = chop_cells(word, max(width, 2)) or [""]
            lines += [line, *full] if line else full
            line = rest
        lines.append(line)
    return lines


def wrap_name(name: str, width: int) -> list[str]:
    """A name on two lines at most, broken at a space if that is enough."""
    lines = wrap(name, width)
    if len(lines) > 2:
        lines = chop_cells(name, max(width, 2))
    return [lines[0], "".join(lines[1:]).strip()] if len(lines) > 1 else lines
