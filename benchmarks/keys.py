"""From a key to the last byte of the changed screen, at 80×24. zv and the bare app take turns."""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from benchmarks.figures import Figure, percentile
from tests.e2e.terminal import terminal

KEYS = 300
RIGHT = "\x1b[C"
SIX = ["--players", 6, "--rule", "cards=8"]
EIGHTEEN = ["--players", 3, "--rule", "omens=cards", "--rule", "joker=each", "--rule", "cards=18"]


def measure() -> list[Figure]:
    figures = []
    for what, options, ready in (
        ("6 players", SIX, _nothing),
        ("18 cards", EIGHTEEN, _nothing),
        ("18 cards, expert thinking", EIGHTEEN, _keep_the_expert_thinking),
    ):
        with _at_a_card(options) as (zv, bare):
            pairs = []
            while len(pairs) < KEYS:
                counts = ready(zv)
                took = _press(zv)
                if counts():
                    pairs.append((took, _press(bare)))
        real, floor = zip(*pairs, strict=True)
        figures.append(Figure(f"a key at {what}, median", median(real), "ms", median(floor), times=2))
        figures.append(Figure(f"a key at {what}, p99", percentile(real, 0.99), "ms", percentile(floor, 0.99), most=16))
    return figures


@contextmanager
def _at_a_card(options):
    arguments = ["play", "--name", "Anna", "--pace", 0, "--rule", "rounds=100", *options]
    with (
        tempfile.TemporaryDirectory() as home,
        terminal(Path(home), *arguments) as zv,
        terminal(Path(home), module="benchmarks.bare_app") as bare,
    ):
        bare.shows("Ready")
        zv.enter_until("Enter play")
        while zv.read(0.3) or bare.read(0):
            pass
        yield zv, bare


def _press(screen) -> float:
    began = time.perf_counter()
    screen.type(RIGHT)
    assert screen.read(5), "the key changed nothing"
    while screen.read(0.02):
        pass
    return (screen.last_output - began) * 1000


def _nothing(_zv):
    return lambda: True


def _keep_the_expert_thinking(zv):
    """Ask the expert for a hint, and count a key only if the search is still running after it."""

    def thinking() -> bool:
        return any(child.status() == psutil.STATUS_RUNNING for child in psutil.Process(zv.process.pid).children())

    while not thinking():
        zv.type("1\r")
        zv.enter_until("Enter play")
        zv.type("h")
        while zv.read(0.02):
            pass
    return thinking
