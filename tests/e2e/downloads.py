"""The download, built and unpacked as a user gets it. The benchmarks use it too."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tools import wine


class Download(NamedTuple):
    archive: Path
    folder: Path
    program: tuple[str, ...]
    variables: dict[str, str]
    """With no Python on the path."""


def for_linux(scratch):
    subprocess.run([sys.executable, "-m", "tools.download", scratch], cwd=wine.PROJECT, check=True)
    archive, folder = _unpack(scratch)
    return Download(archive, folder, (str(folder / "zv"),), {"PATH": str(scratch / "nothing")})


def for_windows(scratch):
    wine.prepare()
    assert wine.python("-m", "tools.download", f"Z:{scratch}") == 0
    archive, folder = _unpack(scratch)
    shutil.copy(wine.PYTHON / "ucrtbase.dll", folder)  # a part of Windows, of which Wine has too little
    return Download(archive, folder, (shutil.which("wine"), str(folder / "zv.exe")), wine.variables())


def _unpack(scratch):
    [archive] = scratch.glob("zv-*.zip")
    subprocess.run(["unzip", "-q", archive, "-d", scratch / "Zoë's spellen"], check=True)
    return archive, scratch / "Zoë's spellen" / "zv"
