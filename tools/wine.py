"""Windows' own Python under Wine, with what zv, its tests and its download need.

    python -m tools.wine                     the whole suite
    python -m tools.wine -m zv play          any other arguments go to python.exe

The first run fills build/wine, or $ZV_WINE. It needs uv, micromamba, and Debian's wine, wine64 and
binutils-mingw-w64-x86-64.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1]
FOLDER = Path(os.environ.get("ZV_WINE") or PROJECT / "build" / "wine").absolute()
WINDOWS = FOLDER / "windows"
PYTHON = FOLDER / "python"
VERSION = "3.12"
LINKER = "x86_64-w64-mingw32-ld"
ASSEMBLER = "x86_64-w64-mingw32-as"
OVERRIDES = {
    "ucrtbase": "n,b",  # Microsoft's C runtime, which comes with this Python: NumPy calls functions that Wine's lacks
    "wbemprox": "",  # Wine 8 crashes on the question that `platform` puts to WMI
    "mscoree": "",  # and these four would open dialogs, or change the Linux desktop
    "mshtml": "",
    "winedbg.exe": "",
    "winemenubuilder.exe": "",
}


def variables() -> dict[str, str]:
    """The environment that any Windows program needs. It puts no Python on the path."""
    overrides = ";".join(f"{library}={order}" for library, order in OVERRIDES.items())
    return {"WINEPREFIX": str(WINDOWS), "WINEDLLOVERRIDES": overrides, "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}


def python(*arguments: str) -> int:
    """Run python.exe. Wine 8 cannot hand a file to it as its output, so anything but a terminal gets a pipe."""
    command = ["wine", str(PYTHON / "python.exe"), *arguments]
    environment = os.environ | variables() | {"WINEPATH": f"Z:{PYTHON / 'Library' / 'bin'}"}
    if sys.stdout.isatty():
        return subprocess.call(command, env=environment)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        while output := process.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def prepare() -> None:
    """Do what has not been done yet."""
    if missing := [name for name in ("uv", "micromamba", "wine", LINKER) if not shutil.which(name)]:
        raise SystemExit(f"Not on the PATH: {', '.join(missing)}. See docs/download.md.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    steps = (_make_windows, ""), (_fetch_python, VERSION), (_install, (PROJECT / "pyproject.toml").read_text("utf-8"))
    for step, source in steps:
        done = FOLDER / f"{step.__name__}.done"
        if not done.exists() or done.read_text("utf-8") != source:
            step()
            done.write_text(source, "utf-8")


def _make_windows() -> None:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=os.environ | variables(), check=True, **quiet)
    # Rust's standard library, and so cryptography, takes its randomness from a library that Wine 8 does not have.
    library = WINDOWS / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        exports, no_code = FOLDER / "forward.def", FOLDER / "empty.o"
        exports.write_text(f"LIBRARY {library.name}\nEXPORTS ProcessPrng=advapi32.SystemFunction036\n")
        subprocess.run([ASSEMBLER, os.devnull, "-o", no_code], check=True)
        subprocess.run([LINKER, "--dll", "--entry=0", no_code, exports, "-o", library], check=True)


def _fetch_python() -> None:
    shutil.rmtree(PYTHON, ignore_errors=True)
    places = f"--root-prefix={FOLDER / 'packages'}", f"--prefix={PYTHON}"
    wanted = "--platform=win-64", "--override-channels", "--channel=conda-forge", f"python={VERSION}"
    subprocess.run(["micromamba", "create", "--yes", "--quiet", *places, *wanted], check=True)
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # made for Linux; to Windows it is the same name as Lib
    # Without it, shutil copies a file by reading and writing. Wine 8 has only a stub that aborts.
    (PYTHON / "Lib" / "sitecustomize.py").write_text("import _winapi\n\ndel _winapi.CopyFile2\n")


def _install() -> None:
    target = f"--target={PYTHON / 'Lib' / 'site-packages'}", "--python-platform=windows", f"--python-version={VERSION}"
    wanted = "--requirements=pyproject.toml", "--extra=test", "--extra=download"
    subprocess.run(["uv", "pip", "install", "--quiet", "--no-build", *target, *wanted], cwd=PROJECT, check=True)


if __name__ == "__main__":
    prepare()
    raise SystemExit(python(*sys.argv[1:] or ("-m", "pytest", "-n", "2")))
