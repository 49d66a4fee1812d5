"""The table's call on a phone: it is spoken, moves nothing, and takes neither a stray tap nor the focus."""

import pytest

from tests.e2e.phone import chromium
from tests.e2e.test_browser_touch import MY_CARD, lobby, settled
from tests.web.serving import serving
from zv.cli.outreach import HostEntrances
from zv.net import messages as m

pytestmark = pytest.mark.slow

FOCUSED = "document.activeElement.tagName"
TAP_WHAT_APPEARS = """(selector) => new MutationObserver((_changes, observer) => {
    const control = document.querySelector(selector);
    if (control) { observer.disconnect(); control.click(); window.tapped = true; }
}).observe(document.body, {childList: true, subtree: true})"""
IPHONE_AUDIO = """window.AudioContext = class extends AudioContext {
    constructor() { super(); window.sound = this; this.resumed = 0; }
    get state() { return "interrupted"; }
    resume() { this.resumed++; return Promise.resolve(); }
}"""


async def until_bram_can_take_back(eva, bram):
    await eva.play_until(MY_CARD)
    bram.choose = None
    await bram.until(lambda: bram.may(m.TakeBack))


@pytest.mark.parametrize("size", ["small", "side"])
async def test_a_question_is_spoken_takes_no_tap_in_its_first_moment_and_moves_no_card(tmp_path, size):
    async with lobby(tmp_path, size, pace=0.01, reduced_motion="reduce") as (eva, bram):
        await until_bram_can_take_back(eva, bram)
        hand = await eva.page.locator("#hand").bounding_box()
        await eva.page.evaluate(TAP_WHAT_APPEARS, "[data-do=agree]")
        await bram.request(m.TakeBack())
        await eva.page.locator("#spoken").get_by_text("Bram asks to take back").wait_for(state="attached")
        await settled(eva, bram)
        assert await eva.page.evaluate("tapped") and bram.table.vote
        assert await eva.page.locator("#hand").bounding_box() == hand and await eva.faults_on_page() == []


async def test_a_button_that_has_just_appeared_takes_no_tap(tmp_path):
    async with lobby(tmp_path, pace=0.01) as (eva, bram):
        await eva.page.evaluate(TAP_WHAT_APPEARS, "[data-do=nudge]")
        bram.choose = None
        await eva.play_until("[data-do=nudge]")
        await settled(eva, bram)
        assert await eva.page.evaluate("tapped") and not bram.all(m.Nudged)


async def test_the_focus_stays_in_the_chat_at_the_start_and_is_not_lost_after_a_vote(tmp_path):
    async with serving(tmp_path) as club, chromium() as new_phone:
        await club.open(bots=1)
        bram, eva = await club.sit("Bram"), await new_phone()
        await eva.sit(club.link, "Eva")
        await eva.tap("chat")
        await eva.front("input").fill("Ik kom")
        bram.play_on()
        await bram.request(m.Start())
        await eva.at("game")
        assert await eva.page.evaluate("document.activeElement.value") == "Ik kom"
        await eva.page.locator("[data-do=to_table]").tap()
        await until_bram_can_take_back(eva, bram)
        await bram.request(m.TakeBack())
        await eva.page.locator("[data-do=disagree]").press("Enter")
        await eva.page.locator(".call").wait_for(state="detached")
        assert await eva.page.evaluate(FOCUSED) == "H1"


async def test_sound_that_an_iphone_interrupted_is_resumed_at_a_tap_and_at_the_bell(tmp_path):
    async with serving(tmp_path) as club, chromium() as new_phone:
        await club.open(bots=1)
        bram, eva = await club.sit("Bram"), await new_phone()
        await eva.page.add_init_script(IPHONE_AUDIO)
        await eva.sit(club.link, "Eva")
        assert (resumed := await eva.page.evaluate("sound.resumed"))
        bram.play_on()
        await bram.request(m.Start())
        await eva.page.locator(".chips").wait_for()
        await bram.request(m.Nudge())
        await eva.sees("Bram nudges you")
        assert await eva.page.evaluate("sound.resumed") > resumed


async def test_a_chat_line_that_is_sent_while_the_host_is_down_arrives_after_its_restart(tmp_path):
    async with serving(tmp_path) as club, chromium() as new_phone:
        await club.open(bots=1)
        bram, eva = await club.sit("Bram"), await new_phone()
        await eva.sit(club.link, "Eva")
        await bram.request(m.Start())
        await eva.at("game")
        await eva.tap("chat")
        await eva.front("input").wait_for()
        await club.entrances.let_phones_in(False)
        await club.host.stop()
        await eva.sees("What you tap is sent as soon as it is back")
        await eva.type("Is de stroom eraf?")
        await club.start()
        await club.host.resume()
        club.entrances = HostEntrances(club.host)
        await club.entrances.let_phones_in(True)
        assert (await bram.next(m.Said)).text == "Is de stroom eraf?"
