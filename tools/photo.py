"""A picture of the running app, cell by cell, as a terminal would draw it. It needs Pillow and DejaVu Sans Mono."""

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from tests.tui.driver import Driver

ACROSS, DOWN = 10, 20
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 17) for bold in (False, True)}
BLOCKS = {"▀": (0, 0.5), "▄": (0.5, 1), "█": (0, 1)}
"""From where to where each fills its cell. A terminal draws these itself, so that they join up."""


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
            for character in text:
                right = x + ACROSS * cell_len(character)
                pen.rectangle((x, y, right, y + DOWN), ground)
                if character in BLOCKS:
                    top, bottom = BLOCKS[character]
                    pen.rectangle((x, y + top * DOWN, right, y + bottom * DOWN - 1), ink)
                elif character != " ":
                    letters.append(((x, y), character, ink, FONTS[bool(style.bold)]))
                x = right
    for letter in letters:
        pen.text(*letter)
    return image
