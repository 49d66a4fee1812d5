"""What a person with a cheap phone feels: two rounds against three bots, in Chromium at a quarter of its speed."""

import asyncio
from pathlib import Path
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from tests.e2e.phone import chromium

SLOWER = 4
FRAME_MS = 1000 / 60
_TABLE = ("--players", "4", "--bots", "3", "--pace", "0.5", "--rule", "cards=8", "--rule", "rounds=2")
_MY_CARD = "#hand [data-proposed]"
_OVER = "[data-where=final]"


def measure() -> list[Figure]:
    with servers.host(more=("--web", *_TABLE)) as host:
        taps, moves, frames = asyncio.run(_play(f"http://127.0.0.1:{host.port + 1}/"))
    due = sum(max(1, round(gap / FRAME_MS)) for gap in frames)
    return [
        *_figures("a tapped card rises", taps, 50),
        *_figures("a rival's card is painted", moves, 100),
        Figure("a cheap phone, frames dropped as cards fly", 100 * (1 - len(frames) / due), "%", most=10),
    ]


def _figures(what: str, took: list[float], most: float) -> list[Figure]:
    return [
        Figure(f"a cheap phone, {what}, median", median(took), "ms"),
        Figure(f"a cheap phone, {what}, p95", percentile(took, 0.95), "ms", most=most),
    ]


async def _play(link: str) -> list[list[float]]:
    async with chromium() as new_phone:
        phone = await new_phone(device_scale_factor=2)
        page = phone.page
        await page.add_init_script(path=Path(__file__).with_suffix(".js"))
        await phone.sit(link, "Anna")
        tools = await page.context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        async with asyncio.timeout(300):
            while not await phone.has(_OVER):
                await _take_a_turn(phone)
        return await page.evaluate("Object.values(timings)")


async def _take_a_turn(phone) -> None:
    """Raise a few cards and play the last, or else bid or go on. Looking at the page costs it time, so that is rare."""
    await asyncio.sleep(1)
    if await phone.has(_MY_CARD):
        for card in (await phone.front("#hand [data-pick]").all())[:4]:
            await card.tap(position={"x": 10, "y": 30})
            await asyncio.sleep(0.4)
        await phone.tap("answer")
    elif await phone.has("#choice [data-proposed]"):
        await phone.touch(phone.front("#choice [data-proposed]"))
        await phone.tap("answer")
    elif await phone.has("[data-where=round]"):
        await phone.tap("next")
