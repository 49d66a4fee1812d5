"""Whole evenings on controllers alone, at a real host over real sockets."""

import asyncio
import json
from contextlib import AsyncExitStack
from functools import partial

import pytest

from tests.controller.person import joining, serving, shown_address, starter
from tests.host.harness import SHORT, Player, finish, hosting
from zv.cli import main
from zv.controller.entry import hosting as own
from zv.controller.entry.joining import visit_by_page
from zv.controller.entry.start import StartMenu
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.net import messages as m
from zv.net.client import Client
from zv.net.websocket import dial
from zv.store.backup import back_up
from zv.store.games.history import History
from zv.store.hosting.tables import saved_tables
from zv.store.profile.keyring import Keyring
from zv.store.profile.settings import SettingsFile

FINAL = "The final score"


def hosting_as(name, folder, table=None, **options):
    return serving(lambda user: own.host(user, starter(folder, **options), table or TableOptions(), name), folder)


def at_the_menu(folder, **settings):
    return serving(lambda user: user.open(StartMenu(user, starter(folder))), folder, **settings)


def asked_for_a_card(person):
    return lambda: person.display.action("answer") and not person.display.question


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
        await people[1].see("Anna can start a rematch", "points/bid, then the score")
        await anna.do("next")
        await asyncio.gather(*(one.play_until("The evening:") for one in people))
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


async def test_a_game_against_bots_goes_on_from_the_menu_at_the_same_card(tmp_path):
    async with at_the_menu(tmp_path) as eva:
        await eva.choose("Play against bots", "Start the game")
        await eva.type("Eva")
        await eva.play_until(asked_for_a_card(eva))
        scene = eva.display.scene
        await eva.do("quit")
        await eva.do("yes")
        await eva.finished
    async with at_the_menu(tmp_path) as eva:
        await eva.see("round 1", "Eva")
        await eva.choose("Go on against the bots", "Go on with it")
        await eva.until(asked_for_a_card(eva))
        assert (eva.display.scene.hand, eva.display.scene.step) == (scene.hand, scene.step)
        await eva.do("menu")
        await eva.choose("Call the last round", "Yes")
        await eva.play_until(FINAL)
        await eva.do("menu")
        await eva.choose("Leave the table", "Your games")
        assert saved_tables(tmp_path, private=True) == []
        await eva.do("export", eva.grid().rows[0].key)
        await eva.type(str(tmp_path / "out"))
        await eva.see("Saved as")
    assert main(["score", str(next((tmp_path / "out").glob("*.json")))]) == 0


async def test_the_log_and_the_chat_are_back_after_a_stopped_host_and_after_rejoining(club):
    await club.open(SHORT, starts_at=3, bots=2)
    async with joining(club, "Anna") as anna:
        await anna.play_until(asked_for_a_card(anna))
        await club.host.stop()
        await anna.see("The host has stopped")
        await club.start()
        await club.host.resume()
        await anna.see("The connection is back")
        await anna.do("chat")
        await anna.type("still here")
        await anna.see("Anna: still here")
    async with joining(club, "Anna") as anna:
        await anna.see("Anna: still here", "Anna bids 0.", "Round 1:")
        await anna.play_until(FINAL)


async def test_a_held_seat_heads_the_start_menu(club):
    await club.open(SHORT, starts_at=3, bots=1)
    await club.sit("Papa")
    async with joining(club, "Anna") as anna:
        await anna.see("Round 1")
    async with at_the_menu(club.folder / "Anna") as anna:
        assert (await anna.offered("held")).label == anna.display.actions[0].label == "Back to Papa's table"
        await anna.do("held")
        await anna.see("Round 1", "Anna (you")


async def test_the_owner_sets_up_the_table_in_the_lobby(club):
    await club.open(Rules())
    async with joining(club, "Anna") as anna:
        await anna.do("start")
        await anna.see("The game needs 3 players")
        await anna.do("bot", "easy")
        for id in ("bot:go", "bot:go", "bot:go", "remove_bot", "rules"):
            await anna.do(id)
        await anna.do("rule:cards", 17)
        await anna.do("rule:curse_points", "-3")
        await anna.do("save")
        await anna.type("Kerst")
        await anna.see("· Kerst", "17 cards each")
        rules = Rules(cards=17, curse_points=-3)
        assert (anna.connection.table.rules, anna.user.settings.house_rules) == (rules, {"Kerst": rules})
        assert [seat.level for seat in anna.connection.table.seats] == [None, "easy", "easy"]
        async with joining(club, "Bram") as fourth:
            await fourth.see("4 players can get 12 cards each at most")
            assert "needs fewer cards" in anna.text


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


async def test_looking_at_other_tables_costs_nothing(club):
    first, second = await club.open(), await club.open()
    async with joining(club, "Anna", table=first) as anna:
        await anna.see("Anna (you, owner)")
        await club.sit("Bram", first)
        await anna.do("menu")
        await anna.choose("Other tables")
        await anna.see("you are here")
        await anna.do("back")
        await anna.do("back")
        await anna.see("Anna (you, owner)", "Bram")
        await anna.do("menu")
        await anna.choose("Other tables", second, "Yes")
        await anna.until(lambda: anna.display.where == "lobby" and anna.connection.table.id == second)
        assert "Bram" not in anna.text


async def test_a_latecomer_watches_and_gets_a_bots_seat_from_the_owner(club):
    await club.open(SHORT, starts_at=3, bots=2)
    async with joining(club, "Anna") as owner:
        await owner.see("Bid 0")
        async with joining(club, "Bram") as late:
            await late.see("You are watching")
            assert late.display.scene.hand == ()
            await late.do("menu")
            await late.choose("Ask for the seat of")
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
            await hanna.see("Wim asks for the seat of Wim")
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


async def test_a_lobby_that_nobody_reaches_points_at_the_firewall(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.controller.table.at_table.UNREACHED_SECONDS", 0)
    async with hosting_as("Hanna", tmp_path) as hanna:
        await hanna.see("firewall")


async def test_the_host_goes_on_when_its_user_is_sent_away(tmp_path):
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.see("zv join 127.0.0.1:")
        async with joining(shown_address(anna.text), "Bram", folder=tmp_path / "Bram") as bram:
            await anna.see("Bram sits down")
            await anna.do("menu")
            await anna.choose("Give up your seat")
            await bram.see("Bram (you, owner)")
            await bram.do("menu")
            await bram.choose("Players", "Anna", "Remove from the table", "Yes")
            await anna.see("has removed you")
            await anna.choose("OK")
            await anna.see("The tables of", "Bram")
            await anna.do("quit")
            await anna.see("This stops every table")
            assert not bram.connection.link_trouble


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


async def test_a_closed_host_shows_its_fingerprint_before_the_word_is_typed(tmp_path):
    async with hosting(tmp_path, password="kerst") as club:
        await club.open()
        async with joining(club, "Anna") as anna:
            await anna.see("new to you", club.host.fingerprint[:4].upper())
            await anna.type("pasen")
            await anna.see("not this host's word")
            await anna.type("kerst")
            await anna.see("Anna (you, owner)")


async def test_a_new_account_on_the_result_keeps_the_game_and_the_ranking_leads_to_it(club):
    await club.open(SHORT, bots=1)
    bram = await club.sit("Bram")
    await bram.request(m.Register("Bram", "secret"))
    async with joining(club, "Anna") as anna:
        await anna.see("It counts in the ranking for Bram.")
        await bram.request(m.Start())
        await asyncio.gather(finish([bram]), anna.play_until("this game counts for you"))
        totals = dict(zip((seat.name for seat in bram.table.seats), bram.update.view.totals, strict=True))
        await anna.do("account")
        await anna.do("register")
        await anna.type("Anna", "secret")
        await anna.see("Ratings:", "Anna ")
    async with joining(club, "Anna") as anna:  # the login is remembered
        await anna.see(FINAL)
        await anna.do("menu")
        await anna.do("ranking")
        await anna.do("by", "win-rate")
        await anna.see("4 more games")
        await anna.do("by", "best")
        await anna.see("best game", f"you: {totals['Anna']} ({totals['Anna'] - totals['Bram']:+})")
        await anna.do("player", "Bram")
        await anna.see("Against you", "Latest places")
        await anna.do("replay", anna.grid().rows[0].key)
        assert anna.display.where == "replay"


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
        connection, ended = bram.connection, anna.update.game
        if abandoned:
            await anna.request(m.Abandon())
        while anna.table.stage != "over":
            if ask := connection.open_ask(update := connection.feed.latest.update):
                connection.answer(update, ask.options[0])
            await anna.catch_up()
        await anna.request(m.Rematch())
        await bram.until(lambda: bram.user.asked and bram.user.asked[0] != ended)
        await bram.do("back")
        await bram.see("Bid 0")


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


async def test_the_hosts_user_is_not_asked_to_check_their_own_fingerprint(tmp_path):
    async with hosting_as("Anna", tmp_path) as anna:
        await anna.choose("Ranking", "Make an account")
        await anna.see("Password")
        assert "new to you" not in anna.text


async def test_someone_who_came_to_watch_takes_no_seat_from_the_list_of_tables(club):
    table = await club.open()
    await club.open()
    async with joining(club, "Wim", watch=True) as wim:
        await wim.choose(table)
        await wim.see("Watching: Wim")


async def test_the_lobby_adds_bots_of_the_level_that_the_host_was_given(tmp_path):
    async with hosting_as("Anna", tmp_path, TableOptions(level="easy")) as anna:
        await anna.do("bot:go")
        await anna.see("Vink (bot, easy)")


async def test_two_readers_in_one_process_have_their_own_language_also_for_old_lines(club):
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.see("Anna (you")
        async with joining(club, "Bram") as bram:
            await anna.see("Bram sits down")
            await anna.do("menu")
            await anna.do("settings")
            await anna.do("language", "nl")
            await anna.do("back")
            await anna.do("back")
            await anna.see("Bram schuift aan")
            assert "Bram sits down" not in anna.text and "Waiting for the start" in bram.text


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
        await other.see("asks to take a move back. Do you agree?")
        await other.do("agree")
        await first.see("Bid 0", "took a move back")
        assert "practice" not in first.text


async def test_a_refusal_goes_by_itself(club, monkeypatch):
    monkeypatch.setattr("zv.controller.core.user.NOTICE_SECONDS", 0.05)
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.do("start")
        await anna.until(lambda: anna.display.notice)
        await anna.until(lambda: not anna.display.notice)


async def test_a_tournament_from_the_menu_takes_everyone_to_their_tables_and_ends_on_a_podium(tmp_path):
    async with at_the_menu(tmp_path, name="Hanna") as hanna, AsyncExitStack() as stack:
        await hanna.do("tournament")
        await hanna.do("games", 2)
        await hanna.do("rules")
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
            return lambda: person.connection.tournament.stage == "over" and person.display.where == "page"

        await asyncio.gather(*(one.play_until(on_the_podium(one)) for one in (hanna, anna, wim)))
        assert "1st " in wim.text and len(wim.grid().rows) == 7
        assert [row.cells for row in wim.grid().rows] == [row.cells for row in anna.grid().rows]
        assert [row.cells[1].text for row in anna.grid().rows if row.own] == ["Anna"]


async def test_a_move_on_a_dead_link_gets_a_notice(club, monkeypatch):
    monkeypatch.setattr("zv.net.limits.QUIET_SECONDS", 0.05)
    await club.open(SHORT, starts_at=3, bots=2)
    player = Player(club.dial, Keyring(None))
    await player.close()
    client = Client(player._dial, Keyring(None), secret="s" * 32)
    async with serving(lambda user: visit_by_page(user, client), club.folder, remote="phone", name="Anna") as anna:
        await anna.see("Bid 0")
        player.tap.mute = player.tap.deaf = True
        await anna.do("answer")
        await anna.see("The host does not answer yet")
