"""Make the README's pictures from the real app: `python -m tools.pictures`. It needs Pillow and DejaVu Sans Mono."""

import asyncio
import os
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from zv.tui.hosting import Plan

from tests.tui.driver import Driver, running
from zv.cli.launch import host_starter
from zv.game.rules import Rules
from zv.host.options import HostOptions
from zv.tui import journeys
from zv.tui.widgets.cards import mark_of

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
CELL = (12, 23)
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 20) for bold in (False, True)}


def photograph(app: Driver, name: str) -> None:
    across, down = CELL
    image = Image.new("RGB", (app.size.width * across, app.size.height * down))
    pen, letters = ImageDraw.Draw(image), []
    for y, strip in enumerate(app.strips):
        cells = [(character, segment.style) for segment in strip for character in segment.text]
        for x, (character, style) in enumerate(cells):
            pen.rectangle((x * across, y * down, (x + 1) * across, (y + 1) * down), style.bgcolor.triplet.hex)
            if character != " ":
                letters.append(((x * across, y * down), character, style.color.triplet.hex, FONTS[bool(style.bold)]))
    for letter in letters:
        pen.text(*letter)
    image.save(FOLDER / f"{name}.png", optimize=True)


def worth_a_picture(app: Driver) -> bool:
    view = app.page.scene.view
    marks = {mark_of(card, view) for card in view.legal_cards}
    return len(view.tricks) > 1 and len(view.hand) > 5 and len(view.trick) > 2 and len(marks) > 1


async def play(folder: Path, name: str, size: tuple[int, int], players: int, language: str) -> None:
    """Play on, bidding 2, until the table shows enough of the game."""
    plan = Plan(private=True, rules=Rules(cards=9, rounds=60), starts_at=players, bots=players - 1)
    start = host_starter(HostOptions(folder, pace=0))
    async with running(lambda app: journeys.host(app, start, plan, "Eva"), folder, size, language=language) as app:
        while True:
            await app.until(lambda: "Enter" in app.text.rpartition("\n")[2] and app.laid_out)
            if getattr(app.page, "ask", None) and app.page.scene.view.round > 1 and worth_a_picture(app):
                return photograph(app, name)
            before = app.text
            await app.press("2", "enter")
            await app.until(lambda before=before: app.text != before)


if __name__ == "__main__":
    os.environ["COLORTERM"] = "truecolor"
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(play(Path(scratch), "table", (120, 36), 5, "en"))
        asyncio.run(play(Path(scratch), "tafel", (80, 24), 4, "nl"))
