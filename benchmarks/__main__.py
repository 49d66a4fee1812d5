"""Runs the named benchmarks, or all. Each is a module whose `measure()` gives its figures."""

import argparse
import compileall
import sys
from importlib import import_module
from pathlib import Path

import zv
from zv.cli.columns import columns

NAMES = [
    *("start", "keys", "screens", "client"),
    *("move", "load", "idle", "ranking", "scaling", "draw"),
    *("thinking", "page", "download"),
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)}; there are: {', '.join(NAMES)}")
    compileall.compile_dir(Path(zv.__file__).parent, quiet=1)  # as an installer does
    figures = []
    for name in names:
        print(f"Measuring {name}...", file=sys.stderr)
        figures += import_module(f"benchmarks.{name}").measure()
    heading = ["what", "zv", "", "floor", "ratio", "target", ""]
    print(columns([heading, *(figure.cells() for figure in figures)], left={0, 2, 6}))
    return 0 if all(figure.holds for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
