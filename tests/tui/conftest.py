import pytest

from tests.host.conftest import club, quick  # noqa: F401 (fixtures)


@pytest.fixture(autouse=True)
def patient_keys(monkeypatch):
    """Also on a slow machine, a key waits for the one before it."""
    monkeypatch.setattr("zv.tui.app.TYPE_AHEAD_SECONDS", 30)


@pytest.fixture(autouse=True)
def no_reminder(monkeypatch):
    """The bell that follows a wait would ring within a test's patience, and pass for one that should ring at once."""
    monkeypatch.setattr("zv.tui.app.PATIENCE", 3600)
