"""From a key to the last byte of the changed screen, at 80×24. zv and the bare app take turns."""

import tempfile
import time
from collections.abc import Iterator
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


def measure() -> Iterator[Figure]:
    for what, options, ready in (
        ("6 players", SIX, _nothing),
        ("18 cards", EIGHTEEN, _nothing),
        ("18 cards, expert thinking", EIGHTEEN, _keep_the_expert_thinking),
    ):
        with _at_a_card(options) as (zv, bare):
            pairs = []
            while len(pairs) < KEYS:
                counts = ready(zv)
                took = press(zv)
                if counts():
                    pairs.append((took, press(bare)))
        yield from _figures(f"an arrow key, {what}", *zip(*pairs, strict=True), times=2)
    yield from _other_keys()


def _other_keys() -> list[Figure]:
    """Keys that change more than the choice.

    Enter on a card has two frames: the first shows that the card is sent, and the second has it on the table.
    """
    times = {"pages": [], "bare": [], "sent": [], "played": []}
    with _at_a_card(SIX) as (zv, bare):
        for _ in range(KEYS // 3):
            times["pages"] += press(zv, "s"), press(zv, "\r")
            times["bare"].append(press(bare, "x"))
            began = time.perf_counter()
            zv.type("\r")
            for frame, drawn in (("sent", r"\S"), ("played", r"is to play|takes? \d|Your turn|After round")):
                zv.shows(drawn)
                times[frame].append((zv.last_output - began) * 1000)
            zv.enter_until("Enter play")
            while zv.read(0.05):
                pass
    floor = median(times["bare"])
    return [
        *_figures("Enter on a card, to its first frame", times["sent"], times["bare"], times=1.5),
        Figure("Enter on a card, until it lies there, median", median(times["played"]), "ms", floor, most=16),
        Figure("opening or closing a page during play, median", median(times["pages"]), "ms", floor, most=16),
    ]


def _figures(what, took, floor, times: float) -> list[Figure]:
    return [
        Figure(f"{what}, median", median(took), "ms", median(floor), times),
        Figure(f"{what}, p99", percentile(took, 0.99), "ms", percentile(floor, 0.99), times=2, most=16),
    ]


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


def press(screen, key=RIGHT) -> float:
    began = time.perf_counter()
    screen.type(key)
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
