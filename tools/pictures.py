"""The README's animation and its picture of the table, from the real app. `tools.gallery --manual` makes them.

The game is seeded, and the `normal` bot plays every seat, so the pictures are the same each time.
"""

import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace
from PIL import Image

from tests.controller.stage import Stage
from tests.tui.driver import Driver, running
from tools.photo import photograph
from zv.bots.base import answer
from zv.bots.loader import load_bot
from zv.controller.text.narration import mark_of
from zv.game.rules import Rules
from zv.game.view import view_of
from zv.net.messages import SeatInfo
from zv.tui.canvas_widgets import Motion
from zv.words.cards import BLESSING, CURSE

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
NAMES = ("Eva", "Bram", "Opa Henk", "Fien")
FRAME = 50
"""In milliseconds."""


def staged(pace: float = 0) -> Stage:
    """The first seeded game that has the trick that we want to show."""
    for seed in range(1000):
        bot = load_bot("normal")
        bot.random.seed(seed)
        stage = Stage(Rules(cards=8, rounds=4), NAMES, seed=seed, pace=pace, choose=partial(answer, bot))
        if any(blessed_then_cursed(state) for _step, state, _events in stage.moments):
            stage.table = replace(stage.table, seats=tuple(SeatInfo(name=name) for name in NAMES))
            return stage
    raise LookupError("no game has such a trick")


class Film:
    """The app's motions run on this clock, so that no frame is lost on a slow machine."""

    def __init__(self, app: Driver) -> None:
        self.app, self.now = app, 0.0
        self.frames: list[Image.Image] = []
        self.lengths: list[int] = []

    async def roll(self, moving: int, still: int) -> None:
        for length in [FRAME] * (moving // FRAME) + [still]:
            await self.app.see()
            with self.app._context():
                for part in self.app.screen.board.parts:
                    part.redraw()
            self.frames.append(photograph(self.app))
            self.lengths.append(length)
            self.now += length / 1000

    def save(self, path: Path) -> None:
        palette = Image.new("RGB", (self.frames[0].width, self.frames[0].height * 4))
        for index, frame in enumerate(self.frames[:: len(self.frames) // 3][:4]):
            palette.paste(frame, (0, index * frame.height))
        palette = palette.quantize(255)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.lengths, loop=0, optimize=True)


def blessed_then_cursed(state) -> bool:
    """A trick that the viewer ends, and spoils for someone else."""
    if state.number < 2 or not 0 < len(state.round.tricks) < 4 or state.round.trick:
        return False
    trick, view = state.round.tricks[-1], view_of(state, 0)
    marks = [mark_of(card, view) for card in trick.cards]
    return trick.leader == 1 and BLESSING in marks and CURSE not in marks[:-1] and marks[-1] == CURSE


async def film_a_trick(folder: Path) -> None:
    stage = staged(pace=0.001)
    end = stage.find(blessed_then_cursed)
    with patch("zv.controller.table.at_table.TRICK_SECONDS", 600), patch.object(Motion, "FRAME", 600):
        async with running(stage.flow, folder, (120, 36)) as app:
            film = Film(app)
            with patch("zv.tui.canvas_widgets.monotonic", lambda: film.now):
                stage.show(end - 4, arriving=True)
                await app.see("is to play")
                await film.roll(0, 900)
                for step in (end - 3, end - 2, end - 1):
                    stage.show(step)
                    await app.until(lambda step=step: app.shown.scene.step[2] == step - end + 4)
                    await film.roll(700, 300)
                while app.screen.pending.value != stage.moments[end][0].card:
                    await app.press("left")
                    await film.roll(0, 220)
                await film.roll(0, 500)
                stage.show(end)
                await app.until(lambda: app.shown.scene.taken)
                await film.roll(700, 2000)
                stage.session.feed.skip_pause()
                await app.until(lambda: not app.shown.scene.taken)
                await film.roll(250, 1000)
    film.save(FOLDER / "trick.gif")


async def take_pictures(folder: Path) -> None:
    stage = staged()
    async with running(stage.flow, folder, language="nl") as app:
        stage.show(stage.find(blessed_then_cursed) - 1, arriving=True)
        await app.see("Enter spelen")
        photograph(app).save(FOLDER / "tafel.png", optimize=True)


async def for_the_readme() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        await film_a_trick(Path(scratch))
        await take_pictures(Path(scratch))
