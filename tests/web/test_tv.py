"""What the big screen shows beside a game: an open vote, and the ranking if the host's user wants that."""

import asyncio

from tests.controller.person import hosting_as
from tests.gallery.season import furnish
from tests.web.serving import serving
from tests.web.socket_page import SocketPage
from tests.web.test_visit import at_the_first_card
from zv.net import messages as m


async def test_the_tv_shows_an_open_vote_and_has_no_part_in_it(club):
    anna, bram = await at_the_first_card(club)
    tv = await SocketPage().open(f"{club.link}tv")
    await bram.until(lambda: bram.may(m.TakeBack))
    bram.choose = None
    await bram.request(m.TakeBack())
    await tv.until(lambda: "Bram asks to take back" in tv.parts["call"] and "waits for Anna" in tv.parts["call"])
    assert not tv.offers("agree")
    await anna.tap("disagree")
    await tv.until(lambda: not tv.parts["call"])


async def test_the_ranking_is_on_the_tv_only_between_games_and_while_it_is_turned_on(tmp_path):
    await asyncio.to_thread(furnish, tmp_path / "host")
    async with serving(tmp_path) as club:
        await club.open(bots=2)
        anna, tv = await club.sit("Anna"), await SocketPage().open(f"{club.link}tv")
        await tv.see("Anna")
        assert b"Annemarie" not in b"".join(tv.everything)
        club.entrances.show_ranking(True)
        await tv.see("Annemarie")
        await anna.request(m.Start())
        await tv.until(lambda: tv.state["where"] == "game")
        assert "Annemarie" not in tv.text
        anna.play_on()
        await tv.until(lambda: tv.state["where"] == "final" and "Annemarie" in tv.text)
        club.entrances.show_ranking(False)
        await tv.until(lambda: "Annemarie" not in tv.text)


async def test_the_host_s_user_turns_the_ranking_on_and_the_next_host_remembers_that(tmp_path):
    await asyncio.to_thread(furnish, tmp_path)
    for is_first in (True, False):
        async with hosting_as("Eva", tmp_path) as eva:
            await eva.see("zv join ")
            await eva.do("invite")
            if is_first:
                await eva.do("phones")
                await eva.see("cannot keep it awake")
                await eva.do("tv_ranking", "on")
            await eva.see("The ranking between games")
            tv = await SocketPage().open(f"{eva.session.entrances.links[0]}tv")
            await tv.see("Annemarie")
            await eva.user.files.settled()
