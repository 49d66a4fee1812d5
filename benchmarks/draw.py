"""A tournament's draw for 60: the slowest of 20 games in a row, the later ones of which have no perfect draw."""

import time
from random import Random

from benchmarks.figures import Figure
from zv.game.draw import ENTRANTS, GAMES, draw_tables


def measure() -> list[Figure]:
    players, earlier, chance, times = [str(number) for number in range(ENTRANTS[-1])], [], Random(1), []
    for _ in GAMES:
        began = time.perf_counter()
        earlier += draw_tables(players, earlier, chance)
        times.append((time.perf_counter() - began) * 1000)
    return [Figure("a draw for 60, the slowest of 20", max(times), "ms", most=1000)]
