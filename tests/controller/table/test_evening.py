"""Whole games on controllers alone, at a real host over real sockets."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from tests.controller.person import (
    FINAL,
    asked_for_a_card,
    at_the_menu,
    hosting_as,
    joining,
    shown_address,
)
from tests.host.harness import SHORT
from zv.cli import main
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.net import messages as m
from zv.store.games.history import History


async def test_three_people_play_an_evening_of_two_games(tmp_path, capsys):
    table = TableOptions(Rules(cards=4, rounds=2), starts_at=3)
    async with AsyncExitStack() as stack:
        anna = await stack.enter_async_context(hosting_as("Anna", tmp_path / "Anna", table, save=tmp_path / "saved"))
        await anna.see("zv join 127.0.0.1:")
        people, address = [anna], shown_address(anna.text)
        for name in ("Bram", "Cees"):
            people.append(await stack.enter_async_context(joining(address, name, folder=tmp_path / name)))
            await people[-1].see("Anna")
        await asyncio.gather(*(one.play_until("review") for one in people))
        [record] = (tmp_path / "saved").glob("*.json")
        await people[1].see("Anna can start a rematch", "Score sheet")
        await anna.do("next")
        await asyncio.gather(*(one.play_until(" after 2 games.") for one in people))
        await people[2].do("standings")
        rows = people[2].grid().rows
        assert {row.cells[1].text for row in rows} == {"Anna", "Bram", "Cees"}
        assert all(int(row.cells[4].text) == int(row.cells[5].text) + int(row.cells[6].text) for row in rows)

    assert main(["score", str(record), "--json"]) == 0
    score = json.loads(capsys.readouterr().out)
    for seat, name in enumerate(("Anna", "Bram", "Cees")):
        with History(tmp_path / name) as history:
            _second, game = history.games()
        assert (game.seat, list(game.totals), game.place == 1) == (seat, score["totals"], seat in score["winners"])


async def test_a_latecomer_watches_and_gets_a_bots_seat_from_the_owner(club):
    await club.open(SHORT, starts_at=3, bots=2)
    async with joining(club, "Anna") as owner:
        await owner.see("Bid 0")
        async with joining(club, "Bram") as late:
            await late.see("You are watching")
            assert late.display.scene.hand == ()
            await late.do("menu")
            await late.choose("Players", "Ask for the seat of")
            await owner.see("Bram asks for the seat of")
            await owner.do("agree")
            await late.see("Bram (you")
            await asyncio.gather(owner.play_until(FINAL), late.play_until(FINAL))


async def test_a_bot_finishes_for_someone_who_quit_and_the_rematch_asks_about_the_seat(club):
    await club.open(SHORT, starts_at=4, bots=2)
    async with joining(club, "Anna") as anna:
        await anna.see("Anna (you, owner)")
        await (await club.sit("Bram")).request(m.Leave())
        await anna.play_until("let a bot play")
        await anna.do("stand_in")
        await anna.play_until(FINAL)
        await anna.see("rematch")
        await anna.do("next")
        await anna.see("No longer here: Bram", "Play with 3")
        await anna.choose("Keep a bot")
        await anna.until(lambda: anna.display.where == "game")
        assert len(anna.display.scene.seats) == 4


@pytest.mark.parametrize("abandoned", [False, True])
async def test_a_player_who_reads_the_help_until_the_rematch_has_begun_plays_on(club, abandoned, monkeypatch):
    monkeypatch.setattr("zv.controller.table.at_table.READING_SECONDS", 0.001)
    await club.open(SHORT, starts_at=3, bots=1)
    anna = await club.sit("Anna")
    anna.play_on()
    async with joining(club, "Bram") as bram:
        await bram.see("Bid 0")
        await bram.do("help")
        await bram.see("The aim", "Your turn")
        session, ended = bram.session, anna.update.game
        if abandoned:
            await anna.request(m.Abandon())
        while anna.table.stage != "over":
            if ask := session.open_ask(update := session.feed.latest.update):
                session.answer(update, ask.options[0])
            await anna.catch_up()
        await anna.request(m.Rematch())
        await bram.until(lambda: bram.user.game.asked and bram.user.game.asked[0] != ended)
        await bram.do("back")
        await bram.see("Bid 0")


async def test_a_move_is_taken_back_at_once_alone_and_by_agreement_among_people(club):
    await club.open(Rules(cards=5, rounds=1), starts_at=3, bots=2)
    async with joining(club, "Eva") as eva:
        await eva.do("answer", 4)
        await eva.until(asked_for_a_card(eva))
        await eva.do("take_back")
        await eva.see("Bid 0", "Eva took a move back", "this game is practice")
        assert "Eva bids 4" not in eva.text
    table = await club.open(Rules(cards=5, rounds=1, bidding="open"), starts_at=3, bots=1)
    async with joining(club, "Anna", table=table) as anna, joining(club, "Bram", table=table) as bram:
        await asyncio.gather(anna.see("Round 1"), bram.see("Round 1"))
        _done, waiting = await asyncio.wait(
            [asyncio.create_task(one.offered("answer")) for one in (anna, bram)], return_when=asyncio.FIRST_COMPLETED
        )
        for task in waiting:
            task.cancel()
        first, other = (anna, bram) if anna.display.action("answer") else (bram, anna)
        await first.do("answer", 3)
        await first.do("take_back")
        await other.see("asks to take back their bid of 3.")
        await other.do("agree")
        await first.see("Bid 0", "took a move back")
        assert "practice" not in first.text


async def test_a_tournament_from_the_menu_takes_everyone_to_their_tables_and_ends_on_a_podium(tmp_path):
    async with at_the_menu(tmp_path, name="Hanna") as hanna, AsyncExitStack() as stack:
        await hanna.do("tournament")
        await hanna.do("game")
        await hanna.do("game_count", 2)
        await hanna.do("rule:cards", 4)
        await hanna.do("rule:rounds", 1)
        await hanna.do("back")
        address = shown_address(hanna.text)
        anna = await stack.enter_async_context(joining(address, "Anna", folder=tmp_path / "Anna"))
        wim = await stack.enter_async_context(joining(address, "Wim", folder=tmp_path / "Wim", watch=True))
        await hanna.see("Entrants: 2")
        for _bot in range(5):
            await hanna.do("bot:go")
        await hanna.do("start")

        def on_the_podium(person):
            return lambda: person.session.tournament.stage == "over" and person.display.where == "page"

        await asyncio.gather(*(one.play_until(on_the_podium(one)) for one in (hanna, anna, wim)))
        assert "1st " in wim.text and len(wim.grid().rows) == 7
        assert [row.cells for row in wim.grid().rows] == [row.cells for row in anna.grid().rows]
        assert [row.cells[1].text for row in anna.grid().rows if row.own] == ["Anna"]
