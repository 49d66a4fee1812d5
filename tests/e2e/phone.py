"""A phone in Chromium, used by touch alone. It reaches the host by a name, as loopback would be a secure context."""

import asyncio
import shutil
from contextlib import asynccontextmanager, suppress
from pathlib import Path

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
SIZES = {
    "small": (375, 553),
    "phone": (390, 844),
    "side": (640, 280),
    "tablet": (810, 1080),
    "laptop": (1366, 700),
}
"""What is left of each screen with the browser's own bars."""
TV_SIZES = {"tv": (1280, 720), "large-tv": (1920, 1080)}
_TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
PATIENCE = 60
_FAULTS = Path(__file__).with_name("page_faults.js").read_text(encoding="utf-8")
_NO_LONGER_NEW = """async (control) => {
    const { isReflex } = await import(new URL("reflex.js", document.querySelector("script").src));
    while (isReflex(control)) await new Promise(requestAnimationFrame);
}"""
_DIFFERS = "async (slot, before) => { while (slot.innerHTML === before) await new Promise(requestAnimationFrame); }"
_NO_OTHER_NETWORK = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP zv.local 127.0.0.1, MAP * ~NOTFOUND",
    "--disable-background-networking",
]
_NEXT_TAP = """(goal) => {
    if (document.querySelector(goal)) return "reached";
    const find = (selector) => document.querySelector("#base:not([inert]) " + selector);
    const strayed = document.querySelector("#over [data-do=back]") ?? find("[data-do=back]"); // by a late tap
    const control = strayed ?? find("#confirm:enabled") ?? find("[data-proposed]")
        ?? find("[data-enter]:not([data-do=wait])");
    if (!control || !document.getElementById("lost").hidden) return null;
    control.scrollIntoView({block: "nearest"});
    const box = control.getBoundingClientRect();
    return [box.x + Math.min(20, box.width / 2), box.y + 20];
}"""


class Phone:
    def __init__(self, page):
        self.page, self.faults = page, []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))

    def front(self, selector):
        return self.page.locator(f"#over :is({selector}), #base:not([inert]) :is({selector})")

    async def open(self, link):
        await self.page.goto(link.replace("127.0.0.1", "zv.local"))

    async def sit(self, link, name):
        await self.open(link)
        await self.type(name)
        await self.page.locator(".name").get_by_text(name).wait_for()

    async def type(self, *values):
        for index, value in enumerate(values):
            await self.front("input").nth(index).fill(value)
        await self.front("form .main").tap()

    async def tap(self, *ids):
        for id in ids:
            await self.touch(self.front(f"button[data-do='{id}']:not([hidden])").first)

    async def touch(self, control):
        """Tap a control once it has stopped ignoring a reflex."""
        await control.evaluate(_NO_LONGER_NEW)
        await control.tap()

    async def tap_for_a_change(self, id, selector):
        """Tap, and wait until what the selector finds is different."""
        before = await self.page.inner_html(selector)
        await self.tap(id)
        await self.page.locator(selector).evaluate(_DIFFERS, before)

    async def go(self, *ids):
        """Tap each of these, and wait for the other page that it leads to."""
        for id in ids:
            page = await self.page.get_attribute("html", "data-page")
            await self.tap(id)
            await self.page.locator(f"html:not([data-page='{page}'])").wait_for(state="attached")

    async def back_to(self, where):
        while not await self.has(f"html[data-where={where}]:not(:has(.modal))"):
            await self.go("back")

    async def choose(self, id, option):
        await self.front(f"select[data-do='{id}']").select_option(str(option))

    async def sees(self, text):
        await self.page.get_by_text(text).filter(visible=True).first.wait_for()

    async def has(self, selector):
        return await self.page.locator(selector).count() > 0

    async def faults_on_page(self):
        await self.page.evaluate(_TWO_FRAMES)
        return await self.page.evaluate(_FAULTS)

    async def at(self, where):
        await self.page.locator(f"html[data-where={where}]").wait_for(state="attached")

    async def hand(self):
        return await self.page.eval_on_selector_all("#hand .card", "cards => cards.map(card => card.ariaLabel)")

    async def play_until(self, goal, seconds=300):
        """Tap what is proposed, until a selector matches."""
        try:
            async with asyncio.timeout(seconds):
                while (spot := await self.page.evaluate(_NEXT_TAP, goal)) != "reached":
                    if spot:
                        await self.page.touchscreen.tap(*spot)
                    await asyncio.sleep(0.1)
        except TimeoutError:
            raise AssertionError(f"never came to {goal}, at:\n{await self.page.inner_text('body')}") from None

    async def resize(self, size):
        await self.page.set_viewport_size(_viewport(size))
        await self.page.evaluate(_TWO_FRAMES)


def _viewport(size):
    return dict(zip(("width", "height"), (SIZES | TV_SIZES).get(size, size), strict=True))


@asynccontextmanager
async def chromium():
    """Gives a function that gives a new phone. At the end, none of their scripts may have failed."""
    from playwright.async_api import Error, async_playwright

    assert CHROMIUM, "this needs Chromium on PATH"
    phones = []

    async def new_phone(size="phone", **options):
        options = {"viewport": _viewport(size), "has_touch": True, "is_mobile": True, "locale": "en-GB"} | options
        phones.append(Phone(await (await browser.new_context(**options)).new_page()))
        return phones[-1]

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_NO_OTHER_NETWORK)
        try:
            yield new_phone
        finally:
            with suppress(Error):
                await browser.close()
    assert [fault for phone in phones for fault in phone.faults] == []
