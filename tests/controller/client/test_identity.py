"""A person's name, seat and account agree on every page, or the page says why not."""

import asyncio

import pytest

from tests.controller.person import FINAL, joining, on_a_phone
from tests.host.harness import SHORT, catch_up, command, finish, step
from zv.game.rules import Rules
from zv.net import messages as m
from zv.store.db.database import opened
from zv.store.ranking import accounts
from zv.store.ranking.ranking import local_ranking


def ranked(club):
    return {row.name: row.games for row in local_ranking(club.options.folder)}


def who(person):
    """The name in the header, the account, and the account that the seat counts for."""
    identity = person.session.identity
    return person.controller.status.name, identity.account, identity.counts_for


async def member(club, name):
    player = await club.connect()
    await player.request(m.Register(name, "secret"))
    return player


async def make_account(phone):
    await phone.go("menu more own_account register back back")


async def sign_in_by_code(phone, signed_in):
    await phone.go("menu more own_account sign_in")
    await phone.type((await signed_in.request(m.AskCode())).code)


async def test_a_new_account_keeps_the_game_that_it_was_promised_also_after_the_rematch_and_a_crash(club):
    await club.open(SHORT, starts_at=3, bots=1)
    bram = await club.sit("Bram")
    async with joining(club, "Anna") as anna:
        await asyncio.gather(finish([bram]), anna.play_until("this game counts for you"))
        await anna.do("account")
        await anna.do("register")
        await bram.request(m.Rematch())
        await club.crash()
        await anna.until(lambda: "The connection is back" in str(anna.session.log.lines()))
        await anna.type("Anna", "secret")
        await anna.until(lambda: who(anna) == ("Anna", "Anna", "Anna"))
        assert ranked(club) == {"Anna": 1}


async def test_someone_who_only_finished_a_game_is_not_promised_it(club):
    anna, bram, cees = await club.game()
    await cees.request(m.Stand())
    async with joining(club, "Daan") as daan:
        await daan.go("menu players claim:2")
        await anna.request(m.AnswerClaim("Daan", True))
        await asyncio.gather(finish([anna, bram]), daan.play_until(FINAL))
        await daan.see("Anna can start a rematch.")
        assert "counts for you" not in daan.text and not daan.display.action("account")


@pytest.mark.parametrize("tournament", [0, 2])
async def test_signing_in_as_someone_who_has_a_seat_says_so_and_offers_that_seat(club, tournament):
    await club.open(tournament=tournament)
    joost = await member(club, "Joost")
    await joost.client.sit("Joost")
    async with on_a_phone(club, "Nieuw") as phone:
        await sign_in_by_code(phone, joost)
        await phone.see("You are signed in as Joost.", "Joost has another seat here, so you play as the guest Nieuw.")
        assert who(phone) == ("Nieuw", "Joost", None)
        await phone.choose("Go on in the seat of Joost", "Yes")
        await phone.until(lambda: phone.display.where == "lobby" and who(phone) == ("Joost", "Joost", "Joost"))
        assert [seat.name for seat in phone.session.room.seats] == ["Joost"]
        assert "another seat" not in phone.text


async def test_a_seat_goes_to_its_account_once_that_has_no_other(club):
    await club.open()
    joost = await member(club, "Joost")
    await joost.client.sit("Joost")
    async with on_a_phone(club, "Nieuw") as phone:
        await sign_in_by_code(phone, joost)
        await phone.go("close back back")
        await phone.see("Joost has another seat here", "Nieuw (you)")
        await joost.request(m.Leave())
        await phone.see("Joost (you, owner)", "This game counts in the ranking for Joost.")
        assert who(phone) == ("Joost", "Joost", "Joost")


async def test_after_signing_out_at_the_table_only_the_game_that_had_begun_counts(club):
    await club.open(SHORT, bots=1)
    bram = await club.sit("Bram")
    async with on_a_phone(club, "Anna") as anna:
        await make_account(anna)
        await bram.request(m.Start())
        await anna.see("Round 1")
        await anna.go("menu more own_account sign_out yes back back")
        await anna.see("You are signed out. This game counts for Anna, because you began it with that account.")
        assert who(anna) == ("Anna", None, "Anna")
        await asyncio.gather(finish([bram]), anna.play_until(FINAL))
        await bram.request(m.Rematch())
        await anna.until(lambda: who(anna) == ("Anna", None, None))
        await asyncio.gather(finish([bram], 2), anna.play_until(lambda: anna.session.table.games == 2))
        assert ranked(club) == {"Anna": 1}


async def test_a_phone_that_is_signed_out_from_another_says_so_and_offers_the_way_in(club):
    await club.open()
    anna = await member(club, "Anna")
    async with on_a_phone(club, "Nieuw") as phone:
        await sign_in_by_code(phone, anna)
        await phone.do("own_account")
        await phone.see("You are signed in as Anna.")
        await anna.request(m.EndPhoneLogins())
        await phone.see("You are signed out.")
        assert who(phone) == ("Anna", None, None) and not phone.session.seat.counts
        assert phone.display.action("sign_in") and "as Anna" not in phone.text
        assert (await anna.client.sit("Anna")).name == "Anna"  # the seat still has her name, so she can have it


async def test_an_account_that_signs_in_too_late_is_told_that_the_game_does_not_count(club):
    await club.open(tournament=2, rules=Rules(cards=4, rounds=2), starts_at=6, bots=5)
    joost = await member(club, "Joost")
    async with on_a_phone(club, "Nieuw") as phone:
        await phone.play_until("Round 2")
        await sign_in_by_code(phone, joost)
        await phone.see("This game does not count for Joost, because it had already begun.")
        assert who(phone) == ("Joost", "Joost", None)
        await phone.go("close back back")
        await phone.play_until(lambda: phone.session.tournament.game == 2)
        await phone.until(lambda: who(phone) == ("Joost", "Joost", "Joost"))


async def test_seats_follow_an_account_that_the_operator_renames_merges_or_deletes(club):
    await club.open()
    folder = club.options.folder
    cees, _ = await member(club, "Cees"), await member(club, "Annie")
    await cees.client.sit("Cees")
    cees.cut()
    async with on_a_phone(club, "Anna") as anna:
        await make_account(anna)
        await command(folder, "accounts", "--rename", "Cees", "Kees")
        await command(folder, "accounts", "--rename", "Anna", "Ans")
        await anna.see("Anna is now Ans.", "Cees is now Kees.", "This game counts in the ranking for Kees and Ans.")
        assert who(anna) == ("Ans", "Ans", "Ans")
        await command(folder, "accounts", "--merge", "Ans", "Annie")
        await anna.until(lambda: who(anna) == ("Annie", "Annie", "Annie") and not anna.session.identity.passwordless)
        with opened(folder) as db:
            for name in ("Annie", "Kees"):
                accounts.delete_account(db, accounts.find_account(db, name).id)
        await anna.see("You are signed out.", "counts in the ranking only with an account")
        assert who(anna) == ("Annie", None, None)


async def test_a_change_of_name_is_told_as_that(club):
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.see("Anna (you, owner)")
        dirk = await club.watch("Dirk")
        await dirk.request(m.Rename("Dick"))
        await anna.do("menu")
        await anna.do("settings")
        assert anna.display.action("name").value == "Anna"
        await anna.do("name")
        await anna.type("Annie")
        await anna.until(lambda: anna.display.action("name") and who(anna)[0] == "Annie")
        told = [line.text for line in anna.session.log.lines()]
        assert told == ["Dirk is watching.", "Dirk is now Dick.", "Anna is now Annie."]


async def test_a_booking_and_an_agreement_are_confirmed(club):
    await club.open(starts_at=3)
    players = [await club.sit("Bram"), await club.sit("Cees")]
    async with joining(club, "Anna") as anna:
        await anna.see("Round 1")
        async with joining(club, "Daan") as daan:
            await daan.do("menu")
            await daan.do("sit")
            await daan.until(lambda: daan.display.where == "game" and "You have a seat in the next game." in daan.text)
            await anna.see("Daan has a seat in the next game.")
        await catch_up(players)
        if not any(player.update.ask for player in players):
            await anna.do("answer")
            await players[0].until(lambda: players[0].update.ask)
        await step(players)
        asker, other = players if players[0].may(m.TakeBack) else reversed(players)
        await asker.request(m.TakeBack())
        await anna.session.client.request(m.AnswerTakeBack(True))
        await anna.see(f"You agree. Still to answer: {other.table.name}.", "Anna agrees to taking the move back.")
        await other.request(m.AnswerTakeBack(True))
        await anna.see(f"Everyone agrees: {asker.table.name} takes the move back.")


async def test_a_host_that_does_not_say_who_you_are_is_read_from_its_tables(club, monkeypatch):
    monkeypatch.setattr(m, "FEATURES", tuple(set(m.FEATURES) - {"identity"}))
    await club.open()
    async with on_a_phone(club, "Anna") as anna:
        await make_account(anna)
        await anna.until(lambda: who(anna) == ("Anna", "Anna", "Anna"))
