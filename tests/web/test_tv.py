"""What the big screen shows beside a game: an open vote, and the ranking if the host's user wants that."""

import asyncio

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
