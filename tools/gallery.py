"""Pictures of every screen, with a season's worth of data in it: `python -m tools.gallery FOLDER`.

The folder gets a subfolder for each front end, language and theme, and an `index.html` that shows all that is in it.
With `--manual`, it makes the pictures in `docs/pictures` instead.
"""

import argparse
import asyncio
import os
import re
import tempfile
from collections import defaultdict
from contextlib import aclosing
from html import escape
from itertools import product
from pathlib import Path
from urllib.parse import quote

from tests.gallery.tour import TOURS
from tools.photo import photograph

MANUAL = Path(__file__).parents[1] / "docs" / "pictures"
SIZES = {"terminal": ("80x24", "120x36", "200x50"), "phone": ("375x553", "390x844", "640x280")}
LANGUAGES, THEMES = ("en", "nl"), ("dark", "light")
IN_THE_MANUAL = (
    "start", "lobby", "game-page", "tracker", "final", "review", "daily-result", "ranking", "games", "podium", "pad",
    "club",
)  # fmt: skip
_MANUAL_SIZE = "120x36"
_WIDEST_TERMINAL, _TALLEST_TERMINAL = 500, 200
_PAGE = """<!doctype html>
<meta charset="utf-8">
<title>Zegen &amp; Vloek: every screen</title>
<style>
body {{ font: 16px system-ui; margin: 0 1em; background: #555; color: #fff }}
nav {{ position: sticky; top: 0; padding: .6em 0; background: #555 }}
label, nav a {{ margin-right: .8em; color: inherit }}
figure {{ display: inline-block; margin: 0 1em 1em 0; vertical-align: top }}
img {{ max-width: 96vw; max-height: 85vh }}
h2 {{ scroll-margin-top: 3em }}
{rules}
</style>
<nav>{filters}</nav>
{sections}
"""


def cells(size: str) -> tuple[int, int]:
    width, height = map(int, size.split("x"))
    return width, height


async def terminal_pictures(language: str, theme: str, tours=(), sizes=SIZES["terminal"], screens=()):
    """Yield each screen's name, a size, its picture at that size, and the same as text."""
    for tour in (one for one in TOURS if not tours or one.__name__ in tours):
        with tempfile.TemporaryDirectory(prefix="zv-") as folder:
            async with aclosing(tour(Path(folder), language=language, theme=theme)) as stops:
                async for name, app in stops:
                    for size in sizes if not screens or name in screens else ():
                        await app.resize(*cells(size))
                        await app.settle()
                        await app.see()
                        yield name, size, photograph(app), app.text


async def every_screen(target: Path, language: str, theme: str, tours=(), sizes=SIZES["terminal"], screens=()) -> None:
    target.mkdir(parents=True, exist_ok=True)
    async for name, size, picture, text in terminal_pictures(language, theme, tours, sizes, screens):
        picture.save(target / f"{name}.{size}.png", compress_level=3)
        (target / f"{name}.{size}.txt").write_text(f"{text}\n", "utf-8")


async def for_the_manual(front_ends: list[str]) -> None:
    from tools import phone_pictures, pictures

    if "terminal" in front_ends:
        async for name, _size, picture, _text in terminal_pictures("en", "dark", (), [_MANUAL_SIZE], IN_THE_MANUAL):
            picture.quantize(255, dither=0).save(MANUAL / f"{name}.png", optimize=True)
        await pictures.for_the_readme()
    if "phone" in front_ends:
        await phone_pictures.for_the_manual()


def write_index(folder: Path) -> int:
    """List the pictures that are in the folder, also those of earlier runs, and tell how many they are."""
    figures, tags = defaultdict(list), {}
    paths = sorted(folder.glob("*-*-*/*.*.png"), key=lambda path: path.stat().st_mtime_ns)
    for path in paths:
        name, size = path.stem.split(".")[:2]
        front_end, *looks = own = [*path.parent.name.split("-"), size]
        tags |= {tag: kind for kind, tag in enumerate(own)}
        link, classes = quote(path.relative_to(folder).as_posix()), " ".join(f"is-{escape(tag)}" for tag in own)
        image = f'<a href="{link}"><img src="{link}" alt="{escape(name)}" loading="lazy"></a>'
        caption = f"<figcaption>{escape(' · '.join(looks))}</figcaption>"
        figures[front_end, name].append(f'<figure class="{classes}">{image}{caption}</figure>')
    ordered = [escape(tag) for tag in sorted(tags, key=tags.get)]
    page = _PAGE.format(
        rules="\n".join(f"body:has(#is-{tag}:not(:checked)) .is-{tag} {{ display: none }}" for tag in ordered),
        filters="".join(f'<label><input type="checkbox" id="is-{tag}" checked> {tag}</label>' for tag in ordered),
        sections="\n".join(
            f'<section class="is-{escape(front_end)}"><h2>{escape(f"{front_end}: {name}")}</h2>{"".join(own)}</section>'
            for (front_end, name), own in figures.items()
        ),
    )
    (folder / "index.html").write_text(page, "utf-8")
    return len(paths)


def _size(text: str) -> str:
    if not re.fullmatch(r"[1-9]\d*x[1-9]\d*", size := text.lower().replace("×", "x")):
        raise argparse.ArgumentTypeError(f"'{text}' is not a size such as 80x24 or 390x844")
    return size


def _front_end_of(size: str) -> str:
    width, height = cells(size)
    return "terminal" if width <= _WIDEST_TERMINAL and height <= _TALLEST_TERMINAL else "phone"


def _tours(front_end: str) -> list[str]:
    if front_end == "terminal":
        return [tour.__name__ for tour in TOURS]
    from tests.e2e import tour

    return [one.__name__ for one in tour.TOURS]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.gallery", description=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("folder", nargs="?", type=Path, metavar="FOLDER")
    what.add_argument("--manual", action="store_true", help="make the pictures in docs/pictures")
    add = parser.add_argument
    add("--front-end", nargs="+", choices=list(SIZES), default=list(SIZES))
    add("--tour", nargs="+", default=[], help=f"in a terminal: {', '.join(_tours('terminal'))}")
    add("--size", nargs="+", type=_size, default=[], help="in cells for a terminal, in pixels for a phone")
    add("--language", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    add("--theme", nargs="+", choices=THEMES, default=THEMES)
    args = parser.parse_args(arguments)
    os.environ |= {"COLORTERM": "truecolor", "TERM": "xterm-256color", "LANGUAGE": "en", "ZV_DISCOVERY": "off"}
    os.environ.pop("NO_COLOR", None)
    if args.manual:
        asyncio.run(for_the_manual(args.front_end))
        return
    work = {}
    for front_end in args.front_end:
        sizes = [size for size in args.size or SIZES[front_end] if _front_end_of(size) == front_end]
        if sizes and (tours := [name for name in _tours(front_end) if not args.tour or name in args.tour]):
            work[front_end] = tours, sizes
    if not work or set(args.tour) - {name for tours, _sizes in work.values() for name in tours}:
        known = "; ".join(f"{front_end}: {', '.join(_tours(front_end))}" for front_end in args.front_end)
        parser.error(f"these tours and sizes do not go together. The tours are, for a {known}")
    folder = args.folder.resolve()
    for (front_end, (tours, sizes)), language, theme in product(work.items(), args.language, args.theme):
        print(target := folder / f"{front_end}-{language}-{theme}", flush=True)
        if front_end == "terminal":
            asyncio.run(every_screen(target, language, theme, tours, sizes))
        else:
            from tools.phone_pictures import every_page

            asyncio.run(every_page(target, language, theme, tours=tours, sizes=sizes))
    print(f"{write_index(folder)} pictures: {(folder / 'index.html').as_uri()}")


if __name__ == "__main__":
    main()
