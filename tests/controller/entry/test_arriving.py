"""Getting a seat at someone else's host, and what can stand in the way."""

import pytest

from tests.controller.person import (
    joining,
    on_a_phone,
)
from tests.host.harness import SHORT, hosting
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.store.profile.settings import SettingsFile


async def test_a_taken_name_and_a_full_table_offer_a_way_on(club):
    first = await club.open(bots=4)
    await club.sit("Anna")
    async with joining(club, "anna") as bram:
        await bram.see("Someone at this table is called")
        await bram.type("Bram")
        await bram.see("Bram (you)")
        assert "--table" not in bram.text
        async with joining(club, "Cees") as late:
            await late.see("The table is full")
            late.controller.do("back")
            with pytest.raises(Refusal, match="table_full"):
                await late.finished
        async with joining(club, "Cees") as late:
            await late.choose("Open another table")
            await late.see("Cees (you, owner)")
            await bram.see(f"--table {first}")
            async with joining(club, "Daan") as later:
                await later.see("The tables of", "6/6", "1/6")
                await later.choose("Cees")
                await late.see("Daan sits down")


async def test_a_player_on_another_machine_asks_for_their_own_seat(club):
    anna, bram, cees = await club.game()
    bram.cut()
    await anna.until(lambda: anna.table.seats[1].presence == "lost")
    async with joining(club, "Bram", "borrowed laptop") as again:
        await again.choose("Ask for that seat")
        await again.see("You have asked for the seat")
        await anna.request(m.SetClock(300))
        await anna.request(m.AnswerClaim("Bram", allow=True))
        await again.see("Bram (you")
        assert {face.card for face in again.display.scene.hand} == set(bram.update.view.hand)
        anna.play_on()
        cees.play_on()
        await again.see("s a bot plays for you")


async def test_a_closed_host_shows_its_fingerprint_before_the_word_is_typed(tmp_path):
    async with hosting(tmp_path, password="kerst") as club:
        await club.open()
        async with joining(club, "Anna") as anna:
            await anna.see("new to you", club.host.fingerprint[:4].upper())
            await anna.type("pasen")
            await anna.see("not this host's word")
            await anna.type("kerst")
            await anna.see("Anna (you, owner)")


@pytest.mark.parametrize("name", [None, "anna"])
async def test_a_player_whose_name_was_taken_gets_their_seat_back(club, name):
    await club.open(SHORT, starts_at=3, bots=1)
    await club.sit("Anna")
    SettingsFile(club.folder / "other").change(name="Anna")
    async with joining(club, name, "other") as annie:
        await annie.see("Someone at this table is called")
        await annie.type("Annie")
        await annie.see("Round 1", "Annie (you")
    async with joining(club, name, "other") as annie:
        if name:
            await annie.type("Annie")
        await annie.see("Round 1", "Annie (you")


async def test_going_back_from_the_code_for_an_accounts_name_reaches_the_name(club):
    await club.open()
    await (await club.connect()).request(m.Register("Joost", "secret"))
    async with on_a_phone(club, None, "new phone") as phone:
        await phone.type("Joost")
        await phone.choose("Sign in with a code")
        await phone.see("Get a code")
        await phone.do("back")
        assert [(field.label, field.value) for field in (await phone.offered("submit")).fields] == [("Name", "Joost")]
        await phone.type("Nieuw")
        await phone.see("Nieuw (you, owner)")


async def test_a_signed_in_phone_is_not_asked_for_another_name_that_it_cannot_use(club):
    table = await club.open()
    first, second = await club.sit("Anna"), await club.sit("Bram")
    first.cut()
    await second.until(lambda: second.table.seats[0].presence == "lost")
    page = await club.connect(dial=club.host.dial_for("127.0.0.1"), secret="Anna")
    await page.request(m.QuickRegister("Anna"))
    first.online.set()
    await second.until(lambda: second.table.seats[0].presence == "here")
    async with on_a_phone(club, "Anna") as phone:
        await phone.see("is called Anna, like your account")
        await phone.choose("OK")
        await phone.offered(f"table:{table}")


async def test_someone_who_arrives_in_a_tournaments_last_game_watches(club):
    await club.open(tournament=1, starts_at=6, bots=5)
    await club.sit("Anna")
    async with on_a_phone(club, "Laat") as late:
        await late.see("This is the last game, so you are watching.", "Anna")


async def test_a_seat_is_offered_only_when_no_namesake_watches(club):
    anna, bram, _cees = await club.game()
    bram.cut()
    await anna.until(lambda: anna.table.seats[1].presence == "lost")
    async with joining(club, "Bram", "borrowed laptop") as first:
        await first.choose("Ask for that seat")
        await first.see("You have asked for the seat")
        async with joining(club, "Bram", "third laptop") as second:
            await second.see("Someone at this table is called")


async def test_the_field_for_a_name_takes_no_more_than_a_name(club):
    await club.open()
    async with on_a_phone(club, None, "new") as newcomer:
        assert [field.most for field in (await newcomer.offered("submit")).fields] == [20]


async def test_a_seat_that_has_gone_while_it_was_on_offer_is_not_asked_for(club):
    await club.open()
    anna, bram, _cees = [await club.sit(name) for name in ("Anna", "Bram", "Cees")]
    bram.cut()
    await anna.until(lambda: anna.table.seats[1].presence == "lost")
    async with joining(club, "Bram", "borrowed laptop") as again:
        await again.see("Ask for that seat")
        await anna.request(m.Remove("Bram"))
        await again.choose("Ask for that seat")
        await again.see("Bram (you)")
