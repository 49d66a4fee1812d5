"""A chat line is a bubble at its speaker's seat, and leaves a mark until it is read."""

from tests.controller.person import joining
from zv.net import messages as m


def unread(person):
    return person.display.action("chat").value


def bubbles(person):
    return {seat.name: seat.said for seat in person.display.scene.seats if seat.said}


async def test_the_lines_of_others_count_as_unread_until_the_chat_is_opened(club):
    await club.open()
    anna = await club.sit("Anna")
    async with joining(club, "Bram") as bram:
        await bram.see("Bram (you)")
        assert unread(bram) == ""
        for text in ("one", "two"):
            await anna.request(m.Say(text=text))
        await bram.until(lambda: unread(bram) == "2")
        await bram.do("chat")
        await anna.request(m.Say(text="three"))
        await bram.see("Anna: three")
        await bram.type("mine")
        await bram.see("Bram: mine")
        assert (await bram.offered("chat")).value == ""
        await anna.request(m.Say(text="four"))
        await bram.until(lambda: unread(bram) == "1")


async def test_a_bubble_has_its_speakers_latest_line_in_the_readers_language_and_goes_by_itself(club, monkeypatch):
    monkeypatch.setattr("zv.controller.client.chatter.NOTICE_SECONDS", 600)
    await club.open(starts_at=3)
    anna, cees = await club.sit("Anna"), await club.sit("Cees")
    async with joining(club, "Bram") as bram:
        await bram.see("Round 1")
        await anna.request(m.Say(text="first"))
        await anna.request(m.Say(phrase="oops"))
        await cees.request(m.Say(text="ha"))
        await bram.until(lambda: bubbles(bram) == {"Anna": "Oops.", "Cees": "ha"})
        bram.user.remember(language="nl")
        assert bubbles(bram)["Anna"] == "Oeps."
        monkeypatch.setattr("zv.controller.client.chatter.NOTICE_SECONDS", 0.001)
        await cees.request(m.Say(text="gone soon"))
        await bram.until(lambda: bubbles(bram) == {"Anna": "Oeps."})
        assert unread(bram) == "4"
