import pytest

from tests.host.conftest import club, quick  # noqa: F401 (fixtures)


@pytest.fixture(autouse=True)
def patient_keys(monkeypatch):
    """Also on a slow machine, a key waits for the one before it."""
    monkeypatch.setattr("zv.tui.app.TYPE_AHEAD_SECONDS", 30)
