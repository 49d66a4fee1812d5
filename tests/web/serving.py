"""A real host that lets phones in, within the test's own process."""

from contextlib import asynccontextmanager
from random import Random

from tests.host.harness import hosting
from zv.cli.outreach import HostEntrances


@asynccontextmanager
async def serving(folder, seed=1, **options):
    """The club of the host's tests, with `entrances` and the `link` for phones."""
    async with hosting(folder, **options) as club:
        club.host.services.chance = Random(seed)
        club.entrances = HostEntrances(club.host)
        await club.entrances.let_phones_in(True)
        club.link = club.entrances.links[0]
        try:
            yield club
        finally:
            await club.entrances.let_phones_in(False)
