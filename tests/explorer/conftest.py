import pytest


@pytest.fixture(autouse=True)
def seeded_chance():
    """The explorer seeds all chance itself, so that an evening here is the one that its command plays."""
