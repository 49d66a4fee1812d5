"""Pictures of the page for phones, from real games in Chromium. `python -m tools.gallery` asks for them."""

import io
import tempfile
from contextlib import aclosing
from pathlib import Path

from PIL import Image, ImageDraw

from tests.e2e import tour
from tests.e2e.phone import SIZES, TV_SIZES, chromium

MANUAL = Path(__file__).parents[1] / "docs" / "pictures"
_LOCALES = {"en": "en-GB", "nl": "nl-NL"}
_IN_THE_MANUAL = {
    "phone": {"lobby": "light", "bid": "dark", "said": "dark", "final": "light"},
    "phone-records": {"ranking": "dark", "review": "light", "pad": "dark", "train": "light"},
    "tv": {"tv-play": "dark", "tv-final": "dark"},
}
"""Each picture's stops, with their themes."""


async def every_page(target, language, theme, tours=(), sizes=()):
    """Picture each stop at each size, which is a name in `SIZES` or as in `390x844`. A big screen has its own size."""
    target.mkdir(parents=True, exist_ok=True)
    viewports = [SIZES.get(size) or tuple(map(int, size.split("x"))) for size in sizes or SIZES]
    walks = [walk for walk in tour.TOURS if not tours or walk.__name__ in tours]
    async for name, phone in _stops(walks, locale=_LOCALES[language]):
        for width, height in [TV_SIZES["tv"]] if name.startswith("tv") else viewports:
            picture = await _photo(phone, (width, height), theme)
            picture.save(target / f"{name}.{width}x{height}.{language}.{theme}.png", compress_level=3)


async def for_the_manual():
    themes = {name: theme for stops in _IN_THE_MANUAL.values() for name, theme in stops.items()}
    photos = {}
    async for name, phone in _stops([tour.evening, tour.records, tour.alone], device_scale_factor=1.25):
        if name in themes:
            photos[name] = await _photo(phone, (960, 540) if name.startswith("tv") else (390, 760), themes[name])
    for picture, stops in _IN_THE_MANUAL.items():
        _side_by_side([photos[name] for name in stops]).save(MANUAL / f"{picture}.png", optimize=True)


async def _stops(walks, **options):
    for walk in walks:
        with tempfile.TemporaryDirectory(prefix="zv-") as folder:
            async with chromium() as new_phone, aclosing(walk(new_phone, Path(folder), **options)) as stops:
                async for name, phone in stops:
                    size = tuple(phone.page.viewport_size.values())
                    yield name, phone
                    await phone.resize(size)


async def _photo(phone, size, theme):
    await phone.page.emulate_media(color_scheme=theme)
    await phone.resize(size)
    return Image.open(io.BytesIO(await phone.page.screenshot(animations="disabled")))


def _side_by_side(photos, gap=24, radius=28):
    width, height = sum(one.width + gap for one in photos) - gap, max(one.height for one in photos)
    sheet, left = Image.new("RGBA", (width, height)), 0
    for one in photos:
        mask = Image.new("L", one.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *one.size), radius, fill=255)
        sheet.paste(one, (left, 0), mask)
        left += one.width + gap
    return sheet
