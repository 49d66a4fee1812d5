"""From the start of the process to the first frame that can be used: the median of 15 starts, taken in turns."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure
from tests.e2e.terminal import terminal

STARTS = 15
TARGETS = {"play": 1.5, "join": 1.3}


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as scratch, servers.host() as host:
        programs = {
            "bare": ("benchmarks.bare_app", [], "Ready"),
            "play": ("zv", ["play", "--name", "Anna"], "Esc menu"),
            "join": ("zv", ["join", f"127.0.0.1:{host.port}", "--name", "Anna"], "Esc menu"),
        }
        times = {name: [] for name in programs}
        for _start in range(STARTS):
            for name, (module, arguments, usable) in programs.items():
                with terminal(Path(scratch, name), *arguments, module=module) as screen:
                    screen.shows(usable)
                    times[name].append((screen.last_output - screen.started) * 1000)
    bare = median(times.pop("bare"))
    return [Figure(f"zv {name}, to its first frame", median(times[name]), "ms", bare, TARGETS[name]) for name in times]
