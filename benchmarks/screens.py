"""From Enter in the start menu to the last byte of the screen that opens. zv and the bare widgets take turns."""

import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.bare_screens import GAMES
from benchmarks.figures import Figure
from tests.e2e.terminal import terminal
from tests.game.games import play_out
from zv.game.record import record_of
from zv.game.rules import Rules
from zv.store.games.history import History

TIMES = 25
HOME, END, DOWN, UP = "\x1b[H", "\x1b[F", "\x1b[B", "\x1b[A"
SCREENS = {
    "a dialog with a menu": (HOME, "d"),
    "a form": (END + UP * 4, "f"),
    "a page with a menu": (END + UP, "m"),
    f"a list of {GAMES} games": (END + UP * 2, "t"),
}


def measure() -> list[Figure]:
    figures = []
    with tempfile.TemporaryDirectory() as home:
        with History(Path(home)) as history:
            for seed in range(GAMES):
                *_steps, (_step, state, _events) = play_out(Rules(cards=4), 3, Random(seed))
                history.keep(record_of(state, ("Anna", "Bram", "Cees"), id=str(seed)), 0)
        with (
            terminal(Path(home), "--bind", "127.0.0.1") as zv,
            terminal(Path(home), module="benchmarks.bare_screens") as bare,
        ):
            zv.shows("Q quit")
            bare.shows("Ready")
            for what, (to_its_row, key) in SCREENS.items():
                _press(zv, to_its_row + DOWN + UP)
                took, floor = zip(*((_open(zv, "\r"), _open(bare, key)) for _time in range(TIMES)), strict=True)
                figures.append(Figure(f"opening {what}, median", median(took), "ms", median(floor), times=1.5))
    return figures


def _open(screen, key) -> float:
    took = _press(screen, key)
    _press(screen, "\x1b")
    return took


def _press(screen, key) -> float:
    began = time.perf_counter()
    screen.type(key)
    assert screen.read(5), "the key changed nothing"
    while screen.read(0.3):
        pass
    return (screen.last_output - began) * 1000
