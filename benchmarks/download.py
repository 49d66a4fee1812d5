"""The download for Linux: its size, and its start beside that of zv on Python. The median of 15 starts, in turns."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.start import STARTS
from tests.e2e.downloads import for_linux
from tests.e2e.terminal import terminal


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        download = for_linux(Path(scratch))
        took = {download.program: [], (): []}
        for program in list(took) * STARTS:
            with terminal(Path(scratch, "home"), program=program) as screen:
                screen.shows("Play against bots")
                took[program].append((screen.last_output - screen.started) * 1000)
        frozen, installed = map(median, took.values())
        unpacked = sum(path.lstat().st_size for path in download.folder.rglob("*") if path.is_file())
        return [
            Figure("the download, to its start menu", frozen, "ms", installed, times=1.5),
            Figure("the download, zipped", download.archive.stat().st_size / 1e6, "MB"),
            Figure("the download, unpacked", unpacked / 1e6, "MB"),
        ]
