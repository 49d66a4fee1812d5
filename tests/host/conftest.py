import pytest

from tests.host.harness import hosting, quicken


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    quicken(monkeypatch)


@pytest.fixture
async def club(tmp_path):
    async with hosting(tmp_path) as club:
        yield club
