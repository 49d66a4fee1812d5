"""Tables with more on them than usual: long names, large bids, and everyone talking."""

import pytest

from tests.e2e.phone import SIZES, TV_SIZES, chromium
from tests.web.serving import serving
from zv.game.rules import Rules
from zv.net import messages as m

pytestmark = pytest.mark.slow

_OPTIONS = {"locale": "nl-NL", "color_scheme": "light", "reduced_motion": "reduce"}
_LINES = ("Hallo allemaal, hoe gaat het?", "Dat had ik niet zien aankomen van jou", "W" * 40, "Ok", "Mooi gespeeld!")


async def faults_at(stop, phone, sizes=SIZES):
    faults = []
    for size in sizes:
        await phone.resize(size)
        faults += [f"{stop}, {size}: {fault}" for fault in await phone.faults_on_page()]
    return faults


async def seated(club, phone, names):
    await phone.sit(club.link, "Wilhelmina-Maria")
    await phone.at("lobby")
    others = [await club.sit(name) for name in names]
    for other in others:
        other.play_on(lambda update: update.ask.options[0])
    await phone.sees(names[-1])
    return others


async def say(speaker, text, phone):
    await speaker.request(m.Say(text=text))
    await phone.page.locator("#toast").get_by_text(text).wait_for(state="attached")


async def test_six_with_long_names_who_all_talk(tmp_path):
    async with serving(tmp_path, seed=3) as club, chromium() as new_phone:
        await club.open(Rules(cards=8, rounds=2))
        eva, tv = await new_phone(**_OPTIONS), await new_phone("tv", **_OPTIONS)
        others = await seated(club, eva, ("Annemarie", "W" * 16, "Jan-Willem", "Maximiliaan de G", "Oma van Dongen"))
        await tv.open(f"{club.link}tv")
        faults = await faults_at("lobby", eva, ["side"])
        assert await eva.page.locator("#more .icon").is_visible()
        behind_a_name = "(name) => getComputedStyle(name).backgroundColor"
        assert await eva.front(".own .sitter").evaluate(behind_a_name) != "rgba(0, 0, 0, 0)"
        await eva.tap("start")
        await eva.play_until("#hand [data-proposed]")
        for speaker, text in zip(others, _LINES, strict=True):
            await say(speaker, text, eva)
        faults += await faults_at("talk", eva, ["small"])
        for part in (".facts", ".standing"):
            assert await eva.front(part).first.is_visible()
        faults += await faults_at("talk", tv, TV_SIZES) + await faults_at("talk", eva)
        for where in ("round", "final"):
            await eva.play_until(f"[data-where={where}]")
            if where == "final":
                await tv.at(where)
            faults += await faults_at(where, eva) + await faults_at(where, tv, TV_SIZES)
        assert not faults, "\n".join(faults)


async def test_a_seat_keeps_its_face_with_the_largest_bids_on_the_lowest_felt(tmp_path):
    async with serving(tmp_path, seed=3) as club, chromium() as new_phone:
        await club.open(Rules(joker="each", curse_points=-1, rounds=1, cards=17))
        eva = await new_phone(**_OPTIONS)
        anna, _max = await seated(club, eva, ("Annemarie", "Maximiliaan"))
        await eva.tap("start")
        await eva.play_until("#hand [data-proposed]")
        faults = []
        for text in ("Hé, dat had ik dus echt niet zien aankomen van jou!", "Mooi gespeeld!"):
            await say(anna, text, eva)
            faults += await faults_at(text, eva, ["side", "small"])
            assert await eva.front(".facts").is_visible()
        await eva.page.context.set_offline(True)
        await eva.page.locator("#lost").wait_for()
        faults += await faults_at("lost", eva, ["side", "small"])
        assert not faults, "\n".join(faults)
