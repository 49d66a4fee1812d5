"""What the page does itself, because some of the browsers that the manual names do not."""

import pytest

from tests.e2e.phone import chromium
from tests.e2e.test_browser_touch import lobby
from tests.web.serving import serving
from zv.web import files

pytestmark = pytest.mark.slow

SHOW_KEYBOARD = """([height, offsetTop]) => {
    for (const [name, value] of Object.entries({height, offsetTop}))
        Object.defineProperty(visualViewport, name, {value, configurable: true});
    visualViewport.dispatchEvent(new Event("resize"));
}"""
FOCUS_THAT_SCROLLS = """() => {
    document.documentElement.style.cssText = "min-height: 3000px; overflow: auto";
    HTMLElement.prototype.focus = () => {
        scrollTo(0, 500);
        window.hasScrolled = scrollY > 0;
    };
}"""
ROOM_AROUND_LINES = """(prompt, lines) => {
    prompt.innerHTML = "<p>A line</p>".repeat(lines);
    const [box, first, last] = [prompt, prompt.firstChild, prompt.lastChild].map((one) => one.getBoundingClientRect());
    return [first.top - box.top, box.bottom - last.bottom];
}"""


async def test_a_form_stays_above_a_keyboard_that_lies_over_the_page(tmp_path):
    """Safari and Firefox ignore `interactive-widget`. The keyboard here is a mock of their visual viewport."""
    async with lobby(tmp_path) as (eva, _bram):
        await eva.tap("chat")
        await eva.front("input").focus()
        for height, top in ((500, 0), (400, 200)):
            await eva.page.evaluate(SHOW_KEYBOARD, [height, top])
            for part in (".phrases", "input", "form .main"):
                box = await eva.front(part).first.bounding_box()
                assert top <= box["y"] and box["y"] + box["height"] <= top + height


async def test_on_its_side_a_short_prompt_is_centred_and_a_long_one_can_be_read_from_its_start(tmp_path):
    async with lobby(tmp_path, "side") as (eva, _bram):
        await eva.tap("start")
        await eva.front(".chips").wait_for()
        above, below = await eva.page.locator("#prompt").evaluate(ROOM_AROUND_LINES, 1)
        assert above > 20 and above == pytest.approx(below, abs=3)
        above, below = await eva.page.locator("#prompt").evaluate(ROOM_AROUND_LINES, 30)
        assert above >= 0 > below


async def test_the_focus_scrolls_nothing_where_a_browser_has_no_prevent_scroll(tmp_path):
    async with lobby(tmp_path, "side") as (eva, _bram):
        await eva.page.evaluate(FOCUS_THAT_SCROLLS)
        await eva.go("menu")
        assert await eva.page.evaluate("[window.hasScrolled, scrollY]") == [True, 0]


@pytest.mark.parametrize(("path", "advice"), [("", "Update it"), ("tv", "on a laptop")])
async def test_a_browser_that_is_too_old_is_told_what_to_do_and_takes_no_place(tmp_path, path, advice):
    """This one is made old by styles that ask for a unit which it does not know."""
    styles = files.reply("all.css", zipped=False).body.replace(b"(height: 1dvh)", b"(height: 1cubit)")
    async with serving(tmp_path) as club, chromium() as new_phone:
        old, sockets = await new_phone("tv"), []
        old.page.on("websocket", sockets.append)
        await old.page.route("**/all.css", lambda route: route.fulfill(body=styles, content_type="text/css"))
        await old.open(club.link + path)
        await old.sees("This browser is too old")
        await old.sees(advice)
        assert not sockets
