"""The expert of the first release, taken from this repository's history, as a yardstick for the arena."""

import subprocess
import sys
import tempfile
import zipfile
from functools import cache, lru_cache
from importlib import import_module
from io import BytesIO
from pathlib import Path

from zv import Bot, Card, View

COMMIT = "812d583"


class Expert(Bot):
    """The released expert, seeded by its view, so that the games of one deal differ only through the measured bot."""

    def bid(self, view: View) -> int:
        return _move(view)

    def play(self, view: View) -> Card:
        return _move(view)


@lru_cache(1000)
def _move(view: View):
    expert = _unpacked()[0].ExpertBot()
    expert.random.seed(f"{view.hand} {view.omens.blessing} {view.omens.curse}")
    return expert.bid(view) if view.phase == "bidding" else expert.play(view)


@cache
def _unpacked():
    """Import the old expert module under another package name. Also return its folder, which the cache keeps alive."""
    folder = tempfile.TemporaryDirectory()
    command = ["git", "archive", "--format=zip", f"{COMMIT}:zv/bots"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True).stdout
    package = Path(folder.name, "released_bots")
    zipfile.ZipFile(BytesIO(archive)).extractall(package)
    for module in package.glob("*.py"):
        module.write_bytes(module.read_bytes().replace(b"zv.bots", package.name.encode()))
    sys.path.append(folder.name)
    return import_module(f"{package.name}.expert"), folder
