"""The bots of an earlier release, taken from this repository's history, as a yardstick."""

import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path

from zv import Bot, Card, View

COMMIT = "3217ba5"


class Expert(Bot):
    def bid(self, view: View) -> int:
        return self._released().bid(view)

    def play(self, view: View) -> Card:
        return self._released().play(view)

    def _released(self):
        expert = module("expert").ExpertBot()
        expert.random = self.random
        return expert


def module(name: str):
    """Import a module of the release's `zv.bots`."""
    return import_module(f"{_unpacked()[0]}.{name}")


@cache
def _unpacked():
    """Unpack the old bots under another package name, and return that. Their folder lasts as long as the cache."""
    folder = tempfile.TemporaryDirectory()
    package = Path(folder.name, "released_bots")
    zipfile.ZipFile(BytesIO(_git("archive", "--format=zip", f"{COMMIT}:zv/bots"))).extractall(package)
    for source in package.glob("*.py"):
        source.write_bytes(source.read_bytes().replace(b"zv.bots", package.name.encode()))
    sys.path.append(folder.name)
    return package.name, folder


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=Path(__file__).parents[1], capture_output=True, check=True).stdout
