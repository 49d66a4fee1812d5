"""Running a host from the app: stopping it, resuming it, and what only its own user can do."""

from functools import partial

import pytest

from tests.controller.person import (
    FINAL,
    hosting_as,
    joining,
    serving,
    shown_address,
    starter,
)
from tests.host.harness import Player, finish
from zv.controller.entry import hosting as own
from zv.game.table_options import TableOptions
from zv.net import messages as m
from zv.net.websocket import dial
from zv.store.backup import back_up
from zv.store.profile.keyring import Keyring


async def test_the_hosts_user_answers_a_claim_that_no_owner_can(tmp_path):
    async with hosting_as("Hanna", tmp_path) as hanna:
        await hanna.see("zv join 127.0.0.1:")
        address = shown_address(hanna.text)
        wim = Player(dial(address), Keyring(None))
        await wim.client.connect()
        await wim.client.sit("Wim", table := (await wim.request(m.OpenTable({}))).table)
        for request in (m.AddBot(), m.AddBot(), m.Start()):
            await wim.request(request)
        await wim.close()
        async with joining(address, "Wim", folder=tmp_path / "new laptop", table=table) as again:
            await again.choose("Ask for that seat")
            await hanna.see("Wim is on another device now, and asks to go on there.")
            await hanna.do("agree")
            await again.see("Wim (you")


async def test_a_host_that_stops_on_purpose_says_only_that(tmp_path):
    async with hosting_as("Hanna", tmp_path) as hanna:
        await hanna.see("zv join 127.0.0.1:")
        async with joining(shown_address(hanna.text), "Anna", folder=tmp_path / "Anna") as anna:
            await hanna.see("Anna sits down")
            await hanna.do("quit")
            await hanna.see("You are the host")
            await hanna.do("yes")
            await anna.see("The host has stopped")
            assert not any(words in anna.text for words in ("lost the connection", "now owns", "gets up"))


async def test_the_host_goes_on_when_its_user_is_sent_away(tmp_path):
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.see("zv join 127.0.0.1:")
        async with joining(shown_address(anna.text), "Bram", folder=tmp_path / "Bram") as bram:
            await anna.see("Bram sits down")
            await anna.do("menu")
            await anna.choose("Players", "Give up your seat")
            await bram.see("Bram (you, owner)")
            await bram.do("menu")
            await bram.choose("Players", "Anna", "Remove from the table", "Yes")
            await anna.see("has removed you")
            await anna.choose("OK")
            await anna.see("The tables of", "Bram")
            await anna.do("quit")
            await anna.see("This stops every table")
            assert not bram.session.link_trouble


async def test_the_hosts_user_is_warned_before_stopping_someone_elses_table(tmp_path):
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.see("zv join 127.0.0.1:")
        bram = Player(dial(shown_address(anna.text)), Keyring(None))
        await bram.client.connect()
        await bram.client.sit("Bram", (await bram.request(m.OpenTable({}))).table)
        await anna.see("--table")
        await anna.do("quit")
        await anna.see("You are the host")
        await bram.close()


@pytest.mark.parametrize("name", [None, "Anna"])
async def test_a_resumed_hosts_user_does_not_take_the_seat_of_another_player_on_that_machine(tmp_path, name):
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.see("zv join 127.0.0.1:")
        bram = Player(dial(shown_address(anna.text)), Keyring(tmp_path))
        await bram.client.connect()
        await bram.client.sit("Bram")
        await anna.see("Bram sits down")
        await bram.close()
    resume = partial(own.host_or_resume, start_host=starter(tmp_path), table=TableOptions(), name=name, ask=False)
    async with serving(resume, tmp_path) as anna:
        await anna.see("Anna (you, owner)", "Bram (disconnected)")


async def test_a_host_that_crashed_at_the_final_score_offers_that_table_too(club):
    await finish(await club.game())
    back_up(club.options.folder, disk := club.folder / "after the crash")
    async with serving(lambda user: own.host_or_resume(user, starter(disk), TableOptions(), "Daan"), disk) as daan:
        await daan.see("after the game · Anna, Bram, Cees")
        await daan.choose("Go on with it")
        await daan.see(FINAL)
