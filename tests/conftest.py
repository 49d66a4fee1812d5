import os
import random
import sys
from random import Random

import pytest

from tools.catalogue import LANGUAGES, compile_catalogue
from zv.words.language import speak


def pytest_configure(config):
    sys.__stdout__.reconfigure(encoding="utf-8")  # else the app draws in ASCII, as for a pipe on Windows
    if not hasattr(config, "workerinput"):
        for language in LANGUAGES:
            compile_catalogue(language)


@pytest.fixture(autouse=True)
def own_machine(tmp_path, monkeypatch):
    """No test touches the user's files, the LAN, or depends on the terminal that runs it."""
    for name in ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "ZV_PASSWORD"):
        monkeypatch.delenv(name, raising=False)
    values = {"ZV_HOME": tmp_path / "home", "ZV_DISCOVERY": "off", "LANG": "C.UTF-8", "COLORTERM": "truecolor"}
    for name, value in values.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setenv("TERM", "xterm-256color")
    yield
    speak("en")


@pytest.fixture(autouse=True)
def seeded_chance(request, monkeypatch):
    """A test gets the same deals, draws, puzzles and bots in every run. `ZV_TEST_SEED` gives it others."""
    seed = f"{os.environ.get('ZV_TEST_SEED', '0')} {request.node.nodeid}"
    random.seed(seed)
    hosts, bots = Random(f"hosts {seed}"), Random(f"bots {seed}")
    monkeypatch.setattr("zv.host.core.services.SystemRandom", lambda: Random(hosts.random()))
    for module in ("zv.bots.base", "zv.bots.loader"):
        monkeypatch.setattr(f"{module}.Random", lambda own=None: Random(bots.random() if own is None else own))
