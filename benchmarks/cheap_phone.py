"""What a person with a cheap phone feels: two rounds against three bots, in Chromium at a quarter of its speed."""

import asyncio
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from tests.e2e.phone import chromium

SLOWER = 4
FRAME_MS = 1000 / 60
_TABLE = ("--players", "4", "--bots", "3", "--pace", "0.5", "--rule", "cards=8", "--rule", "rounds=2")
_RAISES_A_TURN = 6
_MY_CARD = "#hand [data-proposed]"
_OVER = "[data-where=final]"


def measure() -> list[Figure]:
    with servers.host(more=("--web", *_TABLE)) as host:
        taps, idle_taps, moves, frames = asyncio.run(_play(f"http://127.0.0.1:{host.port + 1}/"))
    due = sum(max(1, round(gap / FRAME_MS)) for gap in frames)
    return [
        *_figures("a tapped card rises", taps, 50),
        *_figures("a tap that changes nothing", idle_taps),
        *_figures("a rival's card is painted", moves, 100),
        Figure("a cheap phone, frames dropped as cards fly", 100 * (1 - len(frames) / due), "%", most=10),
    ]


def _figures(what: str, took: list[float], most: float | None = None) -> list[Figure]:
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
        await _raise_cards(phone)
        await phone.tap("answer")
    elif await phone.has("#choice [data-proposed]"):
        await phone.touch(phone.front("#choice [data-proposed]"))
        await phone.tap("answer")
    elif await phone.has("[data-where=round]"):
        await phone.tap("next")


async def _raise_cards(phone) -> None:
    """Tap cards, in turns with the prompt, where a tap changes nothing.

    These are bare touches: a locator's `tap` runs checks in the slowed page, and they would be timed too.
    """
    prompt = await phone.front("#prompt").bounding_box()
    cards = [await card.bounding_box() for card in await phone.front("#hand [data-pick]").all()]
    for card in islice(cycle(cards), _RAISES_A_TURN if len(cards) > 1 else 1):  # a second tap on a card plays it
        for box in (card, prompt):
            await asyncio.sleep(0.4)
            await phone.page.touchscreen.tap(box["x"] + 10, box["y"] + box["height"] / 3)
    await asyncio.sleep(0.4)
