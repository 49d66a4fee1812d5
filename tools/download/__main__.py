"""Build the download for this platform: `python -m tools.download [FOLDER]`. It needs the extra `download`."""

import argparse
import platform
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PyInstaller.__main__ import run as pyinstaller

from tools.catalogue import LANGUAGES, compile_catalogue
from zv.version import VERSION

HERE = Path(__file__).parent


def build(target: Path) -> Path:
    """Leave the zip in `target`."""
    for language in LANGUAGES:
        compile_catalogue(language)
    with tempfile.TemporaryDirectory() as scratch:
        pyinstaller([str(HERE / "zv.spec"), "--log-level=WARN", f"--workpath={scratch}/work", f"--distpath={scratch}"])
        target.mkdir(parents=True, exist_ok=True)
        pack(Path(scratch, "zv"), archive := target / f"zv-{VERSION}-{platform_name()}.zip")
    return archive


def pack(folder: Path, archive: Path) -> None:
    """Links stay links: `shutil.make_archive` would store the largest libraries twice."""
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = ZipInfo(name)
                link.external_attr = path.lstat().st_mode << 16
                zipped.writestr(link, str(path.readlink()))
            else:
                zipped.write(path, name)


def platform_name() -> str:
    system, machine = platform.system().lower(), platform.machine().lower()
    machines = {"amd64": "x86-64", "x86_64": "x86-64", "aarch64": "arm64"}
    return f"{'macos' if system == 'darwin' else system}-{machines.get(machine, machine)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.download", description="Build zv for this platform.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist"), help="where the zip goes (default: dist)")
    archive = build(parser.parse_args().folder)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")
