from tests.host.conftest import club, quick  # noqa: F401 (fixtures)
