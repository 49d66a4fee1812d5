import pytest

from tests.host.harness import quicken
from tests.web.serving import serving


@pytest.fixture(autouse=True)
def quick(monkeypatch, caplog):
    quicken(monkeypatch)
    monkeypatch.setattr("zv.web.tab.TAP_SECONDS", 0)
    yield
    assert caplog.get_records("call") == []


@pytest.fixture
async def club(tmp_path):
    async with serving(tmp_path) as club:
        yield club
