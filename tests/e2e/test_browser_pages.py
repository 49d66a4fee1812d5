"""Every page, at every size: whole, uncovered, made for fingers, and fit for a screen reader."""

from contextlib import aclosing

import pytest

from tests.e2e.phone import SIZES, TV_SIZES, chromium
from tests.e2e.tour import TOURS, large_hand

pytestmark = pytest.mark.slow

SPOILED = {
    ("#prompt p", "white-space: nowrap; overflow: hidden; width: 60px"): "cut off",
    ("#prompt", "height: 8px; min-height: 0; overflow: auto"): "cut off",
    ("#dock", "position: relative; top: -60px"): "no tap in the middle",
    ("#strip", "position: fixed; top: 44px"): "Blessing",
    (".played:has(.card)", "top: -40px"): " under ",
    ("#top button", "width: 30px"): "small control",
    (".figures", "font-size: 12px"): "small text",
}
"""Styles that spoil a table, with a word from the fault that each must bring."""


@pytest.mark.parametrize(("locale", "theme"), [("nl-NL", "dark"), ("en-GB", "light")])
@pytest.mark.parametrize("tour", TOURS)
async def test_every_page_fits_and_axe_finds_nothing_serious(tour, locale, theme, tmp_path):
    from axe_playwright_python.async_playwright import Axe

    faults, stops = [], 0
    async with chromium() as new_phone:
        async for name, phone in tour(new_phone, tmp_path, locale=locale, color_scheme=theme, reduced_motion="reduce"):
            stops += 1
            for size in reversed(TV_SIZES) if name.startswith("tv") else [*SIZES, "phone"]:
                await phone.resize(size)
                faults += [f"{name}, {size}: {fault}" for fault in await phone.faults_on_page()]
            found = (await Axe().run(phone.page)).response["violations"]
            serious = [one for one in found if one["impact"] in ("serious", "critical")]
            faults += [f"{name}: {one['id']} at {node['html'][:90]}" for one in serious for node in one["nodes"][:2]]
    assert stops > 1
    assert not faults, "\n".join(faults)


async def test_the_check_finds_what_is_cut_off_covered_or_small(tmp_path):
    async with chromium() as new_phone, aclosing(large_hand(new_phone, tmp_path, reduced_motion="reduce")) as stops:
        eva = await anext(phone async for name, phone in stops if name == "large-vote")
        await eva.resize("small")
        for (selector, style), sign in SPOILED.items():
            part = eva.page.locator(selector).filter(visible=True).first
            await part.evaluate("(part, style) => { part.style.cssText = style; }", style)
            assert any(sign in fault for fault in await eva.faults_on_page()), (selector, style)
            await part.evaluate("(part) => { part.style.cssText = ''; }")
        assert await eva.faults_on_page() == []
