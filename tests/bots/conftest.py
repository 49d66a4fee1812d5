import pytest


@pytest.fixture
def hasty(monkeypatch):
    """The expert's whole path, on a handful of deals."""
    monkeypatch.setattr("zv.bots.expert.BID_HEATS", (4, 4))
    monkeypatch.setattr("zv.bots.expert.CARD_HEATS", (4, 4))
    monkeypatch.setattr("zv.bots.sampling.STARTS", 4)
