"""Using the other numbers of a bid, a list with its preview, the score pad's keys, and the chat's sheet."""

from contextlib import aclosing, asynccontextmanager

import pytest

from tests.e2e import tour
from tests.e2e.phone import chromium

pytestmark = pytest.mark.slow


@asynccontextmanager
async def at_stop(walk, stop, folder):
    async with chromium() as new_phone, aclosing(walk(new_phone, folder, reduced_motion="reduce")) as stops:
        yield await anext(phone async for name, phone in stops if name == stop)


async def test_an_unlikely_bid_is_there_on_request_and_stays_in_sight_once_picked(tmp_path):
    async with at_stop(tour.large_hand, "large-bid", tmp_path) as eva:
        assert await eva.front(".chips [data-pick]").filter(visible=True).count() <= 7
        assert await eva.front(".chips [data-proposed]").is_visible()
        for control in ("[data-others]", "[data-pick='15']", "[data-others]"):
            await eva.front(control).tap()
        assert await eva.front("[data-pick='15']").is_visible() and await eva.front("[data-pick='14']").is_hidden()
        await eva.tap("answer")
        await eva.front(".you .figures").get_by_text("15").wait_for()


async def test_a_first_tap_shows_a_row_a_second_opens_it_and_a_heading_sorts(tmp_path):
    async with at_stop(tour.records, "ranking", tmp_path) as eva:
        await eva.touch(eva.front("th [data-option=rating]"))
        await eva.front("th[aria-sort] [data-option=rating]").wait_for()
        row = eva.front("tbody[data-point=Fien]")
        await eva.touch(row)
        await eva.front(".preview h2").get_by_text("Fien").wait_for()
        assert await row.get_attribute("aria-current") and await eva.page.inner_text("h1:visible") == "Ranking"
        await eva.touch(row)
        await eva.front("h1").get_by_text("Fien").wait_for()


async def test_the_pad_takes_any_number_in_any_cell_and_wipes_one(tmp_path):
    async def choose(key):
        await (cell := eva.front(f"[data-point='{key}']")).tap()
        await eva.front(f"[data-point='{key}'][aria-current]").wait_for()
        return cell

    async with at_stop(tour.alone, "pad", tmp_path) as eva:
        cell = await choose("0.1.took")
        await eva.front("[data-others]").tap()
        await eva.type("12")
        await cell.get_by_text("12").wait_for()
        assert await eva.front("tfoot td").all_inner_texts() == ["13", "13", "9", "10"]
        assert await eva.front(".keypad input").is_hidden()

        await choose("1.0.bid")
        await eva.touch(eva.front(".keypad [data-option='']"))
        await eva.front("[data-point='1.0.bid']:empty").wait_for()

        await eva.resize("laptop")
        cell = await choose("2.3.took")
        await eva.page.keyboard.type("4\n")
        await cell.get_by_text("4").wait_for()


async def test_the_chat_s_field_stays_in_sight_when_a_keyboard_takes_half_the_window(tmp_path):
    async with at_stop(tour.large_hand, "large-chat", tmp_path) as eva:
        for size in ((375, 290), (640, 130)):
            await eva.resize(size)
            box = await eva.front("input").bounding_box()
            assert 0 <= box["y"] <= size[1] - box["height"]


async def test_a_menu_s_preview_follows_the_mouse(tmp_path):
    async with at_stop(tour.alone, "tables", tmp_path) as eva:
        await eva.resize("laptop")
        await eva.front(".menu").get_by_text("Wilhelmina's table").hover()
        await eva.front(".preview .chair").get_by_text("Wilhelmina").wait_for()
