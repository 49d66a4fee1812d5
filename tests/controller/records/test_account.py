"""Making an account, and finding one's games in the ranking."""

import asyncio

from tests.controller.person import (
    FINAL,
    hosting_as,
    joining,
)
from tests.host.harness import SHORT, finish
from zv.net import messages as m


async def test_a_new_account_on_the_result_keeps_the_game_and_the_ranking_leads_to_it(club):
    await club.open(SHORT, bots=1)
    bram = await club.sit("Bram")
    await bram.request(m.Register("Bram", "secret"))
    async with joining(club, "Anna") as anna:
        await anna.see("This game counts in the ranking for Bram.")
        await bram.request(m.Start())
        await asyncio.gather(finish([bram]), anna.play_until("this game counts for you"))
        totals = dict(zip((seat.name for seat in bram.table.seats), bram.update.view.totals, strict=True))
        await anna.do("account")
        await anna.do("register")
        await anna.type("Anna", "secret")
        await anna.see("Ratings", "Anna provisional")
    async with joining(club, "Anna") as anna:  # the login is remembered
        await anna.see(FINAL)
        await anna.do("menu")
        await anna.do("ranking")
        await anna.do("by", "win-rate")
        await anna.see("in 4")
        await anna.do("by", "best")
        await anna.see("best game", f"you: {totals['Anna']} ({totals['Anna'] - totals['Bram']:+})")
        await anna.do("player", "Bram")
        await anna.see("Latest places")
        lead = totals["Bram"] - totals["Anna"]
        place = "Ahead of" if lead > 0 else "Behind" if lead else "Level with"
        assert f"{place} you 1×" in anna.text
        await anna.do("replay", anna.grid().rows[0].key)
        assert anna.display.where == "replay"


async def test_the_hosts_user_is_not_asked_to_check_their_own_fingerprint(tmp_path):
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.choose("Ranking", "Make an account")
        await anna.see("Password")
        assert "new to you" not in anna.text
