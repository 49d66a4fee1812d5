"""Setting up a table before its game."""

from tests.controller.person import (
    hosting_as,
    joining,
)
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.net.link import short_fingerprint


async def test_the_owner_sets_up_the_table_in_the_lobby(club):
    await club.open(Rules())
    async with joining(club, "Anna") as anna:
        await anna.see("Waiting for players", "It takes 2 more")
        assert not anna.display.action("start")
        await anna.do("bot", "easy")
        for id in ("bot:go", "bot:go", "bot:go", "remove_bot", "game"):
            await anna.do(id)
        await anna.do("rule:cards", 17)
        await anna.do("rule:curse_points", "-3")
        await anna.do("save")
        await anna.type("Kerst")
        await anna.see("· Kerst")
        await anna.do("back")
        await anna.see("Game Kerst", "17 cards each")
        rules = Rules(cards=17, curse_points=-3)
        assert (anna.session.table.rules, anna.user.settings.house_rules) == (rules, {"Kerst": rules})
        assert [seat.level for seat in anna.session.table.seats] == [None, "easy", "easy"]
        async with joining(club, "Bram") as fourth:
            await fourth.see("4 players can get 12 cards each at most")
            assert "needs fewer cards" in anna.text


async def test_a_lobby_that_nobody_reaches_points_at_the_firewall(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.controller.table.at_table.UNREACHED_SECONDS", 0)
    async with hosting_as("Hanna", tmp_path) as hanna:
        await hanna.see("zv join 127.0.0.1:")
        assert "firewall" not in hanna.text  # on loopback, nobody is expected
        hanna.session.entrances.addresses = ("192.168.1.20",)
        hanna.user.pages.changed()
        await hanna.see("No other device has reached this host yet", "firewall")


async def test_the_lobby_adds_bots_of_the_level_that_the_host_was_given(tmp_path):
    async with hosting_as("Anna", tmp_path, TableOptions(level="easy")) as anna:
        await anna.do("bot:go")
        await anna.see("Vink (bot, easy)")


async def test_a_chair_leads_to_its_player_or_to_filling_it(club):
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.do("chair", "3")
        await anna.do("seat_bot:easy")
        await anna.see("Vink (bot, easy)")
        async with joining(club, "Bram") as bram:
            assert [option.value for option in (await bram.offered("chair")).options] == ["3", "4", "5"]
            await bram.do("chair", "4")
            assert bram.display.action("invite") and not bram.display.action("seat_bot:easy")
            await anna.do("chair", "1")
            await anna.go("remove yes")
            await anna.until(lambda: anna.display.where == "lobby" and anna.session.table.seats[1].name == "Bram")


async def test_the_fingerprint_shows_only_in_the_invitation(tmp_path):
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.see("zv join ")
        fingerprint = short_fingerprint(anna.session.client.fingerprint)
        assert fingerprint not in anna.text
        await anna.do("menu")
        assert fingerprint not in anna.text
        await anna.do("invite")
        assert fingerprint in anna.text
