"""Every page, at every size: readable, made for fingers, within the screen, and fit for a screen reader."""

from pathlib import Path

import pytest

from tests.e2e.phone import SIZES, chromium
from tests.e2e.tour import TOURS

pytestmark = pytest.mark.slow

FAULTS = Path(__file__).with_name("page_faults.js").read_text(encoding="utf-8")


@pytest.mark.parametrize("tour", TOURS)
async def test_every_page_fits_and_axe_finds_nothing_serious(tour, tmp_path):
    from axe_playwright_python.async_playwright import Axe

    faults, stops = [], 0
    async with chromium() as new_phone:
        async for name, phone in tour(new_phone, tmp_path, locale="nl-NL", reduced_motion="reduce"):
            stops += 1
            sizes = [(1920, 1080), (1280, 720)] if name.startswith("tv") else [*SIZES, "phone"]
            for size in sizes:
                await phone.resize(size)
                faults += [f"{name}, {size}: {fault}" for fault in await phone.page.evaluate(FAULTS)]
            await phone.page.emulate_media(color_scheme=("dark", "light")[stops % 2])
            found = (await Axe().run(phone.page)).response["violations"]
            serious = [one for one in found if one["impact"] in ("serious", "critical")]
            faults += [f"{name}: {one['id']} at {node['html'][:90]}" for one in serious for node in one["nodes"][:2]]
    assert stops > 1
    assert not faults, "\n".join(faults)
