import pytest


@pytest.fixture
def hasty(monkeypatch):
    """The expert's whole path, on a handful of deals."""
    monkeypatch.setattr("zv.bots.search.expert.BID_BATCHES", (4, 4))
    monkeypatch.setattr("zv.bots.search.expert.CARD_BATCHES", (4, 4))
    monkeypatch.setattr("zv.bots.search.sampling.STARTS", 4)
