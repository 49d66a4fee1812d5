"""From a key in a menu to the last byte of the screen that opens. zv and the bare widgets take turns."""

import tempfile
import time
from collections.abc import Iterator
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
SCREENS = {
    "a dialog with a menu": ("cx", "d"),
    "a form": ("p", "f"),
    "a page with a menu": ("s", "m"),
    f"a list of {GAMES} games": ("g", "t"),
}
"""The keys that lead to each from zv's start menu, of which the last is timed; and the bare app's key."""


def measure() -> Iterator[Figure]:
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
            for what, ((*way, own_key), key) in SCREENS.items():
                for step in way:
                    _press(zv, step)
                took, floor = zip(*((_open(zv, own_key), _open(bare, key)) for _time in range(TIMES)), strict=True)
                for _step in way:
                    _press(zv, "\x1b")
                yield Figure(f"opening {what}, median", median(took), "ms", median(floor), times=1.5)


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
