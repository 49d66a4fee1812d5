"""Runs the named benchmarks, or all. Each is a module whose `measure()` gives its figures."""

import argparse
import compileall
import sys
import sysconfig
import traceback
from importlib import import_module
from pathlib import Path

import zv
from benchmarks.figures import HEADING

NAMES = [
    *("start", "keys", "screens", "client"),
    *("move", "load", "idle", "ranking", "scaling", "draw"),
    *("thinking", "page", "cheap_phone", "download"),
]


def run(name: str) -> bool:
    """Print a benchmark's figures as they come, and tell whether it ran to its end and met its targets."""
    holds = True
    try:
        for figure in import_module(f"benchmarks.{name}").measure():
            print(figure, flush=True)
            holds &= figure.holds
    except Exception:
        traceback.print_exc()
        print(f"{name}: FAILED", flush=True)
        return False
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)}; there are: {', '.join(NAMES)}")
    for folder in (Path(zv.__file__).parent, sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)  # as pip does; else a start would mostly measure compiling
    print(HEADING, flush=True)
    missed = [name for name in names if not run(name)]
    print(f"Missed or failed: {', '.join(missed)}." if missed else "Every target holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
