"""What a thumb, a keyboard and a bad network do to the page. `test_browser.py` has the host that stops."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest

from tests.e2e.phone import chromium
from tests.web.serving import serving
from zv.game.rules import Rules
from zv.net import messages as m

pytestmark = pytest.mark.slow

MY_CARD, RAISED, CORNER = "#hand [data-proposed]", "[aria-pressed=true]", {"position": {"x": 20, "y": 20}}


@asynccontextmanager
async def lobby(folder, size="phone", rules=None, pace=0, through=None, **options):
    """Eva, on a phone, owns a table at which Bram plays by himself."""
    async with serving(folder, pace=pace) as club, chromium() as new_phone:
        await club.open(rules or Rules(cards=8, rounds=2), bots=1)
        eva = await new_phone(size, **options)
        await eva.sit(await through(club.link) if through else club.link, "Eva")
        await eva.at("lobby")
        bram = await club.sit("Bram")
        bram.play_on()
        await eva.sees("Bram")
        yield eva, bram


async def settled(eva, bram):
    """All that was tapped has been done."""
    await eva.page.wait_for_timeout(300)
    await bram.catch_up()


async def tap_around(phone, selector):
    box = await phone.front(selector).bounding_box()
    x, y, width, height = box["x"], box["y"], box["width"], box["height"]
    for spot in ((x - 6, y + 20), (x + width + 6, y + 20), (x + width / 2, y - 6), (x + width / 2, y + height + 6)):
        yield spot


async def test_one_tap_raises_a_card_and_only_a_second_plays_it(tmp_path):
    async with lobby(tmp_path) as (eva, bram):
        await eva.play_until(MY_CARD)
        hand = await eva.hand()
        assert not await eva.has(RAISED) and await eva.page.title() == "● Your turn"
        await eva.front(MY_CARD).tap(**CORNER)
        await settled(eva, bram)
        assert await eva.hand() == hand
        raised = await eva.front(RAISED).get_attribute("aria-label")
        await eva.front(RAISED).tap(**CORNER)
        await eva.page.locator("#spoken").get_by_text(f"Eva plays {raised}.").wait_for(state="attached")


async def test_a_near_miss_does_nothing_for_good(tmp_path):
    async def miss(selector, restore):
        async for spot in tap_around(eva, selector):
            await eva.page.touchscreen.tap(*spot)
            await settled(eva, bram)
            await restore()

    async def close_any_list():
        await eva.page.evaluate("document.activeElement.blur()")

    async def back_to_the_lobby():
        await close_any_list()
        await eva.back_to("lobby")

    async def ask_again():
        if not await eva.has("[data-do=yes]"):
            await eva.tap("abandon")
            await eva.front("[data-do=yes]").wait_for()

    async with lobby(tmp_path, "small") as (eva, bram):
        await miss("[data-do='bot:go']", back_to_the_lobby)
        assert bram.table.stage == "lobby"
        await eva.page.reload()
        await eva.tap("game", "hints")
        await eva.front("[data-do=hints][aria-checked=true]").wait_for()
        await eva.go("back")
        await eva.play_until(MY_CARD)
        hand = await eva.hand()
        await eva.front("#hand [data-pick]").first.tap(**CORNER)
        await miss("[data-do=hint]", close_any_list)
        assert await eva.hand() == hand
        await eva.tap("menu", "stop")
        await ask_again()
        await miss("[data-do=no]", ask_again)
        assert bram.table.stage == "playing"


async def test_nothing_moves_under_a_finger_that_taps_a_bid_twice(tmp_path):
    async with lobby(tmp_path, "small") as (eva, bram):
        await eva.play_until(".chips")
        three = eva.page.get_by_role("button", name="Bid 3").first
        box = await three.bounding_box()
        await eva.page.touchscreen.tap(box["x"] + 22, box["y"] + 22)
        assert await three.bounding_box() == box
        await eva.page.touchscreen.tap(box["x"] + 22, box["y"] + 22)
        await bram.until(lambda: 3 in bram.update.view.bids)


async def test_a_reflex_and_a_held_key_confirm_nothing(tmp_path):
    async with lobby(tmp_path, pace=0.01) as (eva, bram):
        await eva.page.evaluate("""() => new MutationObserver((_changes, observer) => {
            const bid = document.querySelector(".chips button");
            if (bid) { observer.disconnect(); bid.click(); bid.click(); }
        }).observe(document.getElementById("choice"), {childList: true})""")
        await eva.play_until(".chips")
        await eva.page.wait_for_timeout(500)
        await eva.front(".chips button").nth(1).tap()
        await eva.page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', repeat: true}))")
        await settled(eva, bram)
        assert await eva.has(".chips")
        await eva.page.keyboard.press("Enter")
        await eva.front(".chips").wait_for(state="detached")


async def test_a_new_name_and_language_stay_and_old_lines_change_too(tmp_path):
    async with lobby(tmp_path, color_scheme="light") as (eva, bram):
        await eva.play_until(MY_CARD)
        hand, scheme = await eva.hand(), "getComputedStyle(document.documentElement).colorScheme"
        assert "Eva bids 0" in await eva.page.inner_text("#log") and await eva.page.evaluate(scheme) == "light"
        await eva.tap("menu", "settings", "name")
        await eva.type("Evelien")
        await eva.choose("theme", "dark")
        await eva.choose("language", "nl")
        await eva.sees("Instellingen")
        await eva.page.reload()
        await eva.back_to("game")
        await eva.front(MY_CARD).wait_for()
        assert len(await eva.hand()) == len(hand) and await eva.page.evaluate(scheme) == "dark"
        assert "biedt 0" in (log := await eva.page.inner_text("#log")) and "bids" not in log
        await bram.catch_up()
        assert [seat.name for seat in bram.table.seats if not seat.bot] == ["Evelien", "Bram"]


async def test_chat_log_and_an_open_result_stay_through_a_reload_and_a_turn(tmp_path):
    async with lobby(tmp_path, rules=Rules(cards=4, rounds=2)) as (eva, bram):
        await eva.play_until(MY_CARD)
        await bram.request(m.Say(text="Succes!"))
        await eva.page.locator("#log").get_by_text("Succes!").wait_for()
        for where, slot in (("game", "#log"), ("round", "#page")):
            await eva.play_until(f"[data-where={where}]")
            before = await eva.page.text_content(slot)
            await eva.page.reload()
            await eva.resize("side")
            await eva.at(where)
            assert await eva.page.text_content(slot) == before


async def test_what_is_being_typed_stays_and_a_composed_word_counts(tmp_path):
    async with lobby(tmp_path) as (eva, bram):
        keyboard = await eva.page.context.new_cdp_session(eva.page)
        await eva.tap("chat")
        await eva.front("input").tap()
        await keyboard.send("Input.imeSetComposition", {"text": "Piet", "selectionStart": 4, "selectionEnd": 4})
        await bram.request(m.Say(text="Wie?"))
        await eva.front(".log").get_by_text("Wie?").wait_for()
        assert await eva.page.evaluate("document.activeElement.value") == "Piet"
        await eva.front("form .main").tap()
        assert (await bram.next(m.Said, 2)).text == "Piet"

        await eva.page.context.clear_cookies()
        await eva.page.reload()
        await eva.page.locator("input:focus").wait_for()
        await keyboard.send("Input.imeSetComposition", {"text": "Piet", "selectionStart": 4, "selectionEnd": 4})
        await eva.front("form .main").tap()
        await bram.until(lambda: "Piet" in [seat.name for seat in bram.table.seats])


async def test_swiping_and_the_browser_s_own_keys_work_as_on_any_page(tmp_path):
    async with lobby(tmp_path) as (eva, _bram):
        await eva.tap("help")
        await eva.at("help")
        finger = await eva.page.context.new_cdp_session(eva.page)
        for kind, y in (("touchStart", 600), *(("touchMove", y) for y in range(580, 200, -40)), ("touchEnd", 0)):
            await finger.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}][: bool(y)]}
            )
        assert await eva.page.evaluate("scrollY") > 100
        await eva.page.evaluate("history.back()")
        await eva.at("lobby")
        for key in ({"key": "F5"}, {"key": "v", "ctrlKey": True}):
            assert await eva.page.evaluate(
                "key => dispatchEvent(new KeyboardEvent('keydown', {...key, cancelable: true}))", key
            )


class Wire:
    """A relay that can swallow all that crosses it, as a network that is gone does."""

    def __init__(self):
        self.cut, self.links = False, []

    async def before(self, link):
        async def carry(source, target):
            with suppress(OSError):
                while data := await source.read(1 << 16):
                    if not self.cut:
                        target.write(data)
            if not self.cut:
                target.close()

        async def attend(reader, writer):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(link).port)
            self.links += writer, far_writer
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

        self.links.append(server := await asyncio.start_server(attend, "127.0.0.1", 0))
        return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"


async def test_a_tap_on_a_link_that_died_silently_gets_a_notice_and_goes_later(tmp_path):
    wire = Wire()
    async with lobby(tmp_path, through=wire.before) as (eva, bram):
        await eva.play_until(MY_CARD)
        await eva.front(MY_CARD).tap(**CORNER)
        wire.cut, tapped = True, time.monotonic()
        await eva.front(RAISED).tap(**CORNER)
        await eva.sees("No connection")
        assert time.monotonic() - tapped < 3
        await asyncio.sleep(30)
        assert len(await eva.hand()) == 8 and {seat.presence for seat in bram.table.seats} == {"here"}
        wire.cut = False
        await eva.page.locator("#hand [data-count='7']").wait_for()
        assert await eva.page.locator("#lost").is_hidden()
    for link in wire.links:
        link.close()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_cards_move_to_the_trick_and_on_to_its_winner_unless_the_reader_wants_none(tmp_path, motion):
    async with lobby(tmp_path, pace=0.05, reduced_motion=motion) as (eva, _bram):
        await eva.page.evaluate("""() => {
            const animate = Element.prototype.animate;
            window.moved = new Set();
            Element.prototype.animate = function (...how) {
                moved.add(this.closest("#hand, #felt")?.id ?? this.className);
                return animate.apply(this, how);
            };
        }""")
        await eva.play_until("#hand [data-count='6']")
        moved = set(await eva.page.evaluate("[...moved]"))
        assert moved == (set() if motion == "reduce" else {"hand", "felt", "card swept"})


async def test_a_page_at_a_closed_host_s_table_carries_on_with_a_renewed_key(tmp_path):
    async with serving(tmp_path, password="sesame") as club, chromium() as new_phone:
        await club.open()
        eva = await new_phone()
        await eva.sit(club.link, "Eva")
        await eva.at("lobby")
        await club.entrances.renew_key()
        await eva.page.wait_for_url(lambda url: url.endswith(club.host.page_key))
        await eva.page.reload()
        await eva.at("lobby")
        await eva.open(club.link)
        await eva.sees("This link no longer works")
