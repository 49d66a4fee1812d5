"""A picture of the running app, cell by cell, as a terminal would draw it. It needs Pillow and DejaVu Sans Mono."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from tests.tui.driver import Driver

ACROSS, DOWN = 10, 20
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 17) for bold in (False, True)}
BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "▐": (0.5, 0, 1, 1),
    **{block: (0, 1 - eighths / 8, 1, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{block: (0, 0, eighths / 8, 1) for eighths, block in enumerate("▏▎▍▌▋▊▉", 1)},
}
"""The part of its cell that each fills: left, top, right and bottom. A terminal draws these itself, so they join up."""
_BRAILLE = 0x2800
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
"""The column and the row of each bit of a braille pattern. The font has none."""


def photograph(app: Driver) -> Image.Image:
    image = Image.new("RGB", (app.size.width * ACROSS, app.size.height * DOWN))
    pen, letters = ImageDraw.Draw(image), []
    for row, strip in enumerate(app.strips):
        x, y = 0, row * DOWN
        for text, style, _control in strip:
            ink, ground = (
                colour.get_truecolor(foreground=front).hex if colour else usual
                for colour, front, usual in ((style.color, True, "#d0d0d0"), (style.bgcolor, False, "#000000"))
            )
            ink, ground = (ground, ink) if style.reverse else (ink, ground)
            right = x + ACROSS * cell_len(text)
            pen.rectangle((x, y, right, y + DOWN), ground)
            if style.underline:
                pen.line((x, y + DOWN - 2, right, y + DOWN - 2), ink)
            if style.strike:
                pen.line((x, y + DOWN // 2, right, y + DOWN // 2), ink)
            for character in text:
                if character != " ":
                    letters.append((ink, (x - ACROSS, y - DOWN), _shape(character, bool(style.bold))))
                x += ACROSS * cell_len(character)
    for letter in letters:
        image.paste(*letter)
    return image


@cache
def _shape(character: str, bold: bool) -> Image.Image:
    """Draw a character as a mask. It has a margin of one cell, since a letter may reach beyond its own."""
    mask = Image.new("L", (4 * ACROSS, 3 * DOWN))
    pen = ImageDraw.Draw(mask)
    if character in BLOCKS:
        left, top, right, bottom = (1 + edge for edge in BLOCKS[character])
        pen.rectangle((left * ACROSS, top * DOWN, right * ACROSS - 1, bottom * DOWN - 1), 255)
    elif 0 <= (bits := ord(character) - _BRAILLE) < 256:
        for bit, (column, row) in enumerate(_DOTS):
            if bits >> bit & 1:
                x, y = ACROSS + 1 + column * ACROSS // 2, DOWN + 1 + row * DOWN // 4
                pen.rectangle((x, y, x + 2, y + 2), 255)
    else:
        pen.text((ACROSS, DOWN), character, 255, FONTS[bold])
    return mask
