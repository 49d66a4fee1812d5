"""The score pad, for someone who is faster than the link."""

from contextlib import asynccontextmanager

import pytest

from tests.e2e.phone import chromium
from tests.web.serving import serving

pytestmark = pytest.mark.slow

_HOLD = """() => {
    const send = WebSocket.prototype.send, held = [];
    WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
    window.release = () => { WebSocket.prototype.send = send; for (const go of held.splice(0)) go(); };
}"""


@asynccontextmanager
async def pad(folder, size, names="Aa, Bb, Cc, Dd"):
    async with serving(folder) as club, chromium() as new_phone:
        for _table in range(2):
            await club.sit("Anna", await club.open())
        eva = await new_phone(size, locale="nl-NL", reduced_motion="reduce")
        await eva.sit(club.link, "Eva")
        await eva.go("pad")
        await eva.type(names)
        await eva.front(".keypad").wait_for()
        yield eva


async def keys(phone, *some):
    for one in some:
        await phone.touch(phone.front(f"[data-point='{one}']" if "." in one else f".keypad [data-option='{one}']"))


async def written(phone, next_cell):
    await phone.front(f"[data-point='{next_cell}'][aria-current]").wait_for()
    return " ".join(await phone.front(".sheet button").all_text_contents()).split()


async def test_every_key_and_cell_counts_once_and_in_order(tmp_path):
    async with pad(tmp_path, "phone") as eva:
        await eva.page.evaluate(_HOLD)
        await keys(eva, *"001")
        await eva.page.evaluate("release()")
        assert await written(eva, "0.3.bid") == [*"001"]

        await eva.page.context.set_offline(True)
        await eva.page.locator("#lost").wait_for()
        await keys(eva, *"230", "0.0.bid", "4", "0.3.bid", "5", "0.2.took", *"11", *"2" * 8, *"3" * 8)
        await eva.page.context.set_offline(False)
        assert await written(eva, "3.0.bid") == [*"43001151", *"2" * 8, *"3" * 8]


async def test_what_is_typed_ahead_stays_and_a_click_keeps_the_field(tmp_path):
    async with pad(tmp_path, "laptop") as eva:
        await eva.page.evaluate(_HOLD)
        await eva.page.keyboard.type("1\n2\n3\n1")
        await eva.page.evaluate("release()")
        assert await written(eva, "0.3.bid") == [*"123"]
        await eva.page.keyboard.type("0\n")
        assert await written(eva, "0.0.took") == [*"123", "10"]

        await eva.front("[data-point='0.0.took']").click()
        await eva.page.keyboard.type("7\n")
        await eva.front("h1").click()
        await eva.page.keyboard.type("6\n")
        assert await written(eva, "0.2.took") == [*"172", "6", "3", "10"]


async def test_an_enter_that_was_typed_ahead_answers_no_question(tmp_path):
    async with pad(tmp_path, "laptop") as eva:
        await eva.page.keyboard.type("99\n")
        await eva.front("[data-do=yes]").wait_for()
        assert not await eva.front("[data-enter]").count()
        await eva.page.keyboard.type("1\n")
        await eva.tap("yes")
        assert await written(eva, "0.1.bid") == ["99"]


async def test_the_cell_stays_in_sight_under_wide_names_and_above_a_warning(tmp_path):
    async with pad(tmp_path, "small", f"Wilhelmina, Maximiliaan, {'W' * 16}, Opa Henk, Fien, Jo") as eva:
        assert await eva.faults_on_page() == []
        await keys(eva, *"11122200033312312311")
        await written(eva, "1.2.took")
        await keys(eva, "0.2.bid")
        await eva.front("#dock .warning").wait_for()
        assert await eva.faults_on_page() == []
        await eva.front("[data-others]").tap()
        assert await eva.faults_on_page() == []
