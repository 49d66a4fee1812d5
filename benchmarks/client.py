"""`zv join` in a game of 100 rounds: its CPU while it waits, and its memory early on and at the end."""

import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.figures import Figure
from tests.e2e.terminal import terminal

SECONDS = 20
HOST = ["host", "--headless", "--bind", "127.0.0.1", "--port", 0, "--pace", 0, "--players", 4, "--bots", 3]


def measure() -> list[Figure]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        terminal(Path(scratch, "host"), *HOST, "--rule", "rounds=100", "--rule", "cards=4") as host,
        terminal(Path(scratch), module="benchmarks.bare_app") as bare,
        terminal(Path(scratch, "anna"), "join", host.shows(r"zv join (\S+)\s")[1], "--name", "Anna") as zv,
    ):
        bare.shows("Ready")
        zv.shows("Bid 0")
        time.sleep(1)
        processes = [psutil.Process(screen.process.pid) for screen in (zv, bare)]
        for process in processes:
            process.cpu_percent()
        time.sleep(SECONDS)
        waiting, bare_waiting = (process.cpu_percent() for process in processes)
        megabytes = []
        for number in range(1, 101):
            zv.enter_until(f"After round {number} " if number < 100 else "The final score")
            megabytes.append(processes[0].memory_info().rss / 1e6)
            while host.read(0):
                pass
        floor = processes[1].memory_info().rss / 1e6
    return [
        Figure("a waiting client, CPU", waiting, "%", bare_waiting, most=1),
        Figure("zv join after 20 rounds, memory", megabytes[19], "MB", floor, times=1.5),
        Figure("zv join after 100 rounds, memory", megabytes[-1], "MB", floor, times=1.5),
    ]
