"""Pictures of the page for phones, from real games in Chromium.

`python -m tools.phone_pictures` makes `docs/pictures/phone.png`. With a folder, it puts every page there at every size.
"""

import argparse
import asyncio
import io
import tempfile
from contextlib import aclosing
from pathlib import Path

from PIL import Image, ImageDraw

from tests.e2e import tour
from tests.e2e.phone import SIZES, chromium

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "phone.png"
_IN_THE_MANUAL = {"lobby": "light", "bid": "dark", "play": "dark", "final": "light"}


async def photo(phone, size, scheme):
    await phone.resize(size)
    await phone.page.emulate_media(color_scheme=scheme)
    return Image.open(io.BytesIO(await phone.page.screenshot(animations="disabled")))


def side_by_side(photos, gap, radius=0):
    width, height = sum(one.width + gap for one in photos) - gap, max(one.height for one in photos)
    sheet, left = Image.new("RGBA", (width, height)), 0
    for one in photos:
        mask = Image.new("L", one.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *one.size), radius, fill=255)
        sheet.paste(one, (left, 0), mask)
        left += one.width + gap
    return sheet


async def for_the_manual():
    photos = []
    with tempfile.TemporaryDirectory() as folder:
        async with (
            chromium() as new_phone,
            aclosing(tour.evening(new_phone, Path(folder), device_scale_factor=1.25)) as stops,
        ):
            async for name, phone in stops:
                if name in _IN_THE_MANUAL:
                    photos.append(await photo(phone, (390, 760), _IN_THE_MANUAL[name]))
                if len(photos) == len(_IN_THE_MANUAL):
                    break
    side_by_side(photos, 30, radius=36).save(PICTURE, optimize=True)


async def every_page(target, locale, tours, only):
    target.mkdir(parents=True, exist_ok=True)
    async with chromium() as new_phone:
        for walk in (one for one in tour.TOURS if not tours or one.__name__ in tours):
            with tempfile.TemporaryDirectory() as folder:
                async for name, phone in walk(new_phone, Path(folder), locale=locale):
                    sizes = {"tv": (1280, 720)} if name.startswith("tv") else SIZES
                    sizes = {label: size for label, size in sizes.items() if label in only or label == "tv"}
                    for index, (label, size) in enumerate(sizes.items()):
                        (await photo(phone, size, ("dark", "light")[index % 2])).save(target / f"{name}.{label}.png")
                    await phone.resize(sizes.get("tv", "phone"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.phone_pictures")
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("tours", nargs="*", metavar="TOUR", help=", ".join(one.__name__ for one in tour.TOURS))
    parser.add_argument("--locale", default="en-GB")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    args = parser.parse_args()
    asyncio.run(every_page(args.folder, args.locale, args.tours, args.sizes) if args.folder else for_the_manual())
