"""An organiser's evening as people see it: the draw, the game and table on each page, and a break."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from msgspec.structs import replace

from tests.controller.person import joining, on_a_phone, page_client, serving
from tests.host.harness import SHORT, hosting
from zv.controller.display.display import Seating
from zv.controller.entry.tv import show_on_tv
from zv.controller.table.tournament import tournament_parts
from zv.controller.text.tournament_news import whereabouts
from zv.game.standings import TableResult, standings_of
from zv.game.table_options import TableOptions
from zv.net import messages as m


def on_tv(club):
    return serving(
        lambda user: show_on_tv(user, page_client(club, "tv"), lambda: "http://zv/"), club.folder, phone="tv"
    )


def table_number(person):
    info = person.session.tournament
    return next(number for number, table in enumerate(info.tables, 1) if info.name in table.players)


async def test_a_phone_opens_a_tournament_at_a_headless_host_and_holds_a_break(club):
    club.host.always_offer(TableOptions(SHORT))
    async with AsyncExitStack() as stack:
        anna = await stack.enter_async_context(on_a_phone(club, "Anna"))
        for id in ("menu", "more", "tables", "open_tournament", "yes"):
            await anna.do(id)
        await anna.see("Entrants: 1")
        await anna.session.client.request(m.SetRules({"cards": 4, "rounds": 1}))
        bram = await stack.enter_async_context(joining(club, "Bram"))
        bram.user.remember(language="nl")
        tv = await stack.enter_async_context(on_tv(club))
        await anna.see("Entrants: 2")
        for id in (*["bot:go"] * 4, "start"):
            await anna.do(id)

        await anna.see("Round 1", "You play at table")  # at pace 0 there is no draw to wait for
        await bram.see("Ronde 1")
        await tv.see("The draw", "Game 1 of 3", "Table 1: ", "Table 2: ")
        assert bram.display.whereabouts == f"Potje 1 van 3, tafel {table_number(bram)}"
        for id in ("help", "back", "menu", "draw", "back", "stop", "break"):
            await anna.do(id)
            assert anna.display.whereabouts == f"Game 1 of 3, table {table_number(anna)}"
        await bram.until(lambda: bram.display.notice and bram.display.notice.text == "Na dit potje is er pauze.")

        await asyncio.gather(anna.play_until("It lasts until you end it."), bram.play_until("tot Anna hem beëindigt"))
        await tv.see("Break after game 1 of 3", "It lasts until Anna ends it.")
        assert not bram.display.action("next")
        await anna.do("menu")
        await anna.do("leave")
        await anna.do("yes")
        await anna.see("break after game 1 of 3")
        await tv.see("It lasts until Bram ends it.")
        await bram.choose("pauze beëindigen")
        await bram.see("Potje 2 van 3, tafel", "Ronde 1")
        await tv.see("The draw", "Game 2 of 3")


async def test_the_next_game_is_counted_down_until_a_break_and_begins_when_the_count_ends(tmp_path, monkeypatch):
    def seconds_left():
        return int(re.search(r"The next game starts in (\d+) s", anna.text)[1])

    paces = "zv.host.tournament.running_tournament._COUNTDOWN_PACES"
    monkeypatch.setattr(paces, 300_000)
    async with hosting(tmp_path, pace=0.001) as club:
        club.host.venue.draws_without_organiser = True
        await club.open(tournament=2, starts_at=6, bots=5)
        async with joining(club, "Anna") as anna:
            await anna.play_until("The next game starts in")
            assert 240 < seconds_left() <= 300
            await anna.see_count_down(seconds_left)

            await anna.session.client.request(m.HoldBreak())
            await anna.see("It lasts until you end it.")
            assert "The next game starts in" not in anna.text
            await anna.until(lambda: anna.session._countdown_timer is None)

            monkeypatch.setattr(paces, 100)
            await anna.session.client.request(m.HoldBreak(False))
            await anna.see("Game 2 of 2, table", "Round 1")


async def test_the_draw_stays_until_enter_or_until_its_time_is_up(tmp_path, monkeypatch):
    async with hosting(tmp_path, pace=5) as club:
        await club.open(tournament=2, starts_at=6, bots=5)
        async with joining(club, "Anna") as anna:
            await anna.see("The draw", "You play at table", "Table 1: ", "Table 2: ")
            assert [table.own for table in anna.block(Seating).tables].index(True) + 1 == table_number(anna)
            await anna.do("next")
            await anna.see("Round 1")
        monkeypatch.setattr("zv.controller.table.at_table.DRAW_SECONDS", 0.05)
        async with joining(club, "Anna") as anna:
            await anna.see("Round 1", "Game 1 of 2, table")


async def test_a_refused_tournament_costs_no_seat_and_an_earlier_host_offers_none(club, monkeypatch):
    monkeypatch.setattr("zv.net.limits.TOURNAMENTS", 1)
    table = await club.open()
    await club.open(tournament=2)
    async with joining(club, "Anna", table=table) as anna:
        for id in ("menu", "more", "tables", "open_tournament", "yes"):
            await anna.do(id)
        await anna.see("no room for another tournament", "you are here")
    monkeypatch.setattr(m, "FEATURES", tuple(set(m.FEATURES) - {"open_tournament", "past_evenings"}))
    await club.open()
    async with joining(club, "Bram") as bram:
        await bram.offered("open")
        assert not bram.display.action("open_tournament") and not bram.display.action("evenings")


def test_once_people_have_played_a_round_the_standings_come_back_under_the_numbered_tables():
    result = TableResult(game=1, id="g", players=("Anna", "Vink"), totals=(3, 1))
    entrants = (m.SeatInfo(name="Anna"), m.SeatInfo(name="Vink", bot=True))
    bots = m.TournamentTable(id="a", players=("Vink",), totals=(9,), round=2, done=True)
    people = m.TournamentTable(id="b", players=("Anna",), totals=(5,), round=1, done=False)
    info = m.TournamentInfo(id="t", stage="playing", rules=SHORT, games=3, game=2, name="TV", entrants=entrants)
    info = replace(info, standings=standings_of([result]), tables=(bots, people))
    assert [type(block) for block in tournament_parts(info)[1]] == [Seating]
    _head, [standings], [playing] = tournament_parts(replace(info, tables=(bots, replace(people, round=2))))
    assert [row.key for row in standings.rows] == ["Anna", "Vink"]
    [table] = playing.blocks[0].tables
    assert (playing.title, table.title, table.names[0].text) == ("Still playing", "Table 2, round 2", "Anna 5")


def test_a_table_of_an_earlier_host_gets_its_number_from_the_tournaments_list():
    tables = tuple(m.TournamentTable(id=id, players=(), totals=(), round=1, done=False) for id in "ab")
    info = m.TournamentInfo(id="t", stage="playing", rules=SHORT, games=3, game=2, name="Anna", tables=tables)
    table = m.TableInfo(id="b", stage="playing", rules=SHORT, seats=(), you=0, name="Anna", owner=None, pace=0)
    assert whereabouts(info, table, at_table=True) == "Game 2 of 3, table 2"
    assert whereabouts(info, None, at_table=False) == "Game 2 of 3"


async def test_the_organiser_sees_who_is_missing_at_another_table_and_is_offered_a_bot(club, monkeypatch):
    monkeypatch.setattr("zv.host.tournament.games.draw_tables", lambda names, *_: [names[::2], names[1::2]])
    await club.open(tournament=1, starts_at=6, bots=4)
    async with joining(club, "Anna") as anna:
        await anna.see("Entrants: 5")
        async with on_a_phone(club, "Bram") as bram:
            await bram.see("Round 1")
        await anna.play_until("No connection with Bram (table 2).")
        await anna.see("Still playing", "No connection with Bram (table 2).")
        await anna.choose("bot for Bram")
        await anna.until(lambda: anna.session.tournament.stage == "over")
        assert "No connection with" not in anna.text


@pytest.mark.parametrize("stage", ["lobby", "playing"])
async def test_a_phone_that_left_a_tournament_is_not_put_back_in_it_by_a_restart(club, stage):
    await club.open(tournament=2, bots=4, starts_at=6 if stage == "playing" else None)
    await club.sit("Bram")
    async with on_a_phone(club, "Anna") as anna:
        await anna.see("Round 1" if stage == "playing" else "Entrants: 6")
        for id in ("menu", "leave", "yes")[: 3 if stage == "playing" else 2]:
            await anna.do(id)
        await anna.see("The tables of")
        await club.host.stop()
    await club.start()
    await club.host.resume()
    async with on_a_phone(club, "Anna") as anna:
        await anna.until(lambda: anna.user.pages)
        assert anna.display.where == "start"
        await anna.choose("Vink")
        await anna.until(lambda: anna.user.pages and anna.session.tournament and anna.session.tournament.entered)


async def test_a_latecomer_hears_that_the_organiser_is_asked(club):
    await club.open(tournament=2, starts_at=6, bots=5)
    await club.sit("Anna")
    async with joining(club, "Bram") as bram:
        await bram.see("You have asked the organiser to let you in.")


async def test_someone_whose_game_ended_while_they_were_away_is_not_left_at_its_table(club):
    await club.open(SHORT, tournament=2, starts_at=7, bots=5)
    anna = await club.sit("Anna")
    async with joining(club, "Bram") as bram:
        await bram.until(lambda: bram.display.scene)
        client, is_back = bram.session.client, asyncio.Event()
        dial = client._reconnector.dial

        async def late_dial():
            await is_back.wait()
            return await dial()

        client._reconnector.dial = late_dial
        client._talk.link.close()
        await anna.until(lambda: anna.may(m.BotFor))
        await anna.request(m.BotFor("Bram"))
        anna.play_on()
        await anna.until(lambda: anna.may(m.Start))
        anna.choose = None
        await anna.request(m.Start())
        is_back.set()
        await bram.until(lambda: bram.session.tournament.game == 2 and not bram.session.link_trouble)
        await bram.until(lambda: not bram.display.scene and not bram.user.game.asked)
