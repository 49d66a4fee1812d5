"""Installed away from the checkout, zv plays: catalogues, bot weights and all."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.terminal import terminal

ROOT = Path(__file__).parents[2]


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
