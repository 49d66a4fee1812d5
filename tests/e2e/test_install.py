"""Installed away from the checkout, zv plays: catalogues, bot weights and all."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.terminal import terminal

ROOT = Path(__file__).parents[2]
UV = sys.executable, "-m", "uv", "--quiet"


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_zv_plays_a_game_in_dutch(source, tmp_path):
    python = tmp_path / "venv" / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([python, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("zv-*.whl")
    subprocess.run([python, "-m", "pip", "install", "-q", package], check=True)

    options = ["--lang", "nl", "--pace", 0, "--level", "expert", "--rule", "rounds=1", "--save", "saved"]
    with terminal(tmp_path / "home", "play", *options, python=python, cwd=tmp_path) as screen:
        screen.enter_until("De eindstand")
    [record] = (tmp_path / "saved").glob("*.json")
    scored = subprocess.run([python.with_name("zv"), "score", record], cwd=tmp_path, capture_output=True, text=True)
    assert "Won by" in scored.stdout


MACHINES = [
    f"{cpu}-{system}"
    for cpu in ("x86_64", "aarch64")
    for system in ("pc-windows-msvc", "apple-darwin", "manylinux_2_28")
]


@pytest.mark.slow
@pytest.mark.parametrize("python", ["3.11", "3.15"])
@pytest.mark.parametrize("machine", MACHINES)
def test_what_an_installer_picks_needs_no_compiler(machine, python):
    """An installer takes the latest version, also if it must compile that."""

    def picked(*options):
        target = "--python-platform", machine, "--python-version", python
        command = [*UV, "pip", "compile", "--no-header", "--no-annotate", "pyproject.toml", *target, *options]
        return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True, text=True).stdout.split()

    from_source = ["--no-binary=zeroconf"] if machine == "x86_64-apple-darwin" else []
    assert picked("--only-binary=:all:", *from_source) == picked() != []


@pytest.mark.slow
def test_for_an_intel_mac_zeroconf_builds_without_a_compiler(tmp_path):
    install = [*UV, "pip", "install", "--no-cache", "--no-binary=zeroconf", "--target", tmp_path, "zeroconf"]
    subprocess.run(install, env=os.environ | {"CC": "no-compiler", "CXX": "no-compiler"}, check=True)
    assert list(tmp_path.rglob("*.so")) == []
    where = [sys.executable, "-c", "import zeroconf.asyncio; print(zeroconf.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(tmp_path))
