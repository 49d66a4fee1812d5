"""Real apps and a real host, over real sockets."""

import asyncio
import json
from contextlib import AsyncExitStack
from functools import partial

import pytest
from textual import events

from tests.host.harness import SHORT, Player, finish, hosting
from tests.tui.driver import running
from zv.cli import main
from zv.cli.launch import host_starter
from zv.game.rules import Rules
from zv.host.options import HostOptions
from zv.net import messages as m
from zv.net.address import Address, parse_address
from zv.net.websocket import dial
from zv.store.backup import back_up
from zv.store.history import History
from zv.store.keyring import Keyring
from zv.store.settings import SettingsFile
from zv.store.tables import saved_tables
from zv.tui import journeys
from zv.tui.hosting import Plan
from zv.tui.screens.start import StartMenu


def starter(folder, **options):
    return host_starter(HostOptions(folder, bind="127.0.0.1", port=0, pace=0, **options))


def shown_address(app):
    return parse_address(app.text.split("zv join ")[1].split()[0])


def joining(club, name, machine=None, *, guest=False, **options):
    address = Address("127.0.0.1", club.host.port)
    folder = club.folder / (machine or name)
    return running(lambda app: journeys.join(app, [address], name=name, **options), folder, guest=guest)


async def test_three_apps_play_a_game_with_enter_alone_and_then_a_rematch(tmp_path, capsys):
    start, plan = starter(tmp_path / "Anna", save=tmp_path / "saved"), Plan(rules=Rules(cards=4, rounds=2), starts_at=3)
    async with AsyncExitStack() as stack:
        anna = await stack.enter_async_context(
            running(lambda app: journeys.host(app, start, plan, "Anna"), tmp_path / "Anna")
        )
        await anna.see("zv join 127.0.0.1:")
        address = shown_address(anna)
        apps = [anna]
        for name in ("Bram", "Cees"):
            journey = lambda app, name=name: journeys.join(app, [address], name=name)  # noqa: E731
            apps.append(await stack.enter_async_context(running(journey, tmp_path / name)))
            await apps[-1].see("Anna")
        await asyncio.gather(*(app.enter_until("R review") for app in apps))
        await anna.press("enter")
        await anna.see("Round 1 of 2")
        await asyncio.gather(*(app.enter_until("Round 1 of 2") for app in apps[1:]))

    [record] = (tmp_path / "saved").glob("*.json")
    assert main(["score", str(record), "--json"]) == 0
    score = json.loads(capsys.readouterr().out)
    for seat, name in enumerate(("Anna", "Bram", "Cees")):
        with History(tmp_path / name) as history:
            [game] = history.games()
        assert (game.seat, list(game.totals), list(game.winners)) == (seat, score["totals"], score["winners"])


async def test_a_game_against_bots_goes_on_from_the_menu_at_the_same_card(tmp_path):
    def menu():
        return running(lambda app: app.open(StartMenu(starter(tmp_path))), tmp_path)

    async with menu() as app:
        await app.choose("Play against bots")
        await app.choose("Start the game")
        await app.see("Your name")
        await app.press(*"Eva", "enter")
        await app.enter_until("Enter play")
        view = app.page.scene.view
        await app.press("q", "y")
        await app.finished
    async with menu() as app:
        await app.see("round 1", "Eva")
        await app.choose("Go on against the bots")
        await app.choose("Go on with it")
        await app.see("Enter play")
        assert app.page.scene.view == view
        await app.press("escape")
        await app.choose("Call the last round")
        await app.press("y")
        await app.enter_until("R review")
        await app.see("The final score")
        await app.press("r")
        await app.see("Review · Eva")
        await app.press("escape", "escape", "escape")
        await app.choose("Leave the table")
        await app.see("Host a table")
        await app.choose("Your games")
        assert saved_tables(tmp_path, private=True) == []
        await app.see("E export")
        await app.press("e", *str(tmp_path / "out"), "enter")
        await app.see("Saved as")
    assert main(["score", str(next((tmp_path / "out").glob("*.json")))]) == 0


async def test_an_app_waits_for_a_stopped_host_and_plays_on(club):
    await club.open(SHORT, starts_at=3, bots=2)
    async with joining(club, "Anna") as app:
        await app.enter_until("Enter play")
        await club.host.stop()
        await app.see("No connection to the host")
        await club.start()
        await club.host.resume()
        await app.see("The connection is back")
        await app.enter_until("The final score")


async def test_the_owner_sets_up_the_table_in_the_lobby(club):
    await club.open(Rules())
    async with joining(club, "Anna") as app:
        await app.choose("Start the game")
        await app.see("The game needs 3 players")
        await app.point_at("Add a bot")
        await app.press("left", "enter", "enter", "enter")
        await app.choose("Remove a bot")
        await app.choose("Change the rules")
        await app.point_at("Cards each")
        await app.press("1", "7")
        await app.point_at("Cursed trick")
        await app.press("3")
        await app.choose("Save as house rules")
        await app.press(*"Kerst", "enter")
        await app.see("· Kerst", "17 cards each")
        rules = Rules(cards=17, curse_points=-3)
        assert (app.visit.table.rules, app.settings.house_rules) == (rules, {"Kerst": rules})
        assert [seat.level for seat in app.visit.table.seats] == [None, "easy", "easy"]
        async with joining(club, "Bram") as fourth:
            await fourth.see("4 players can get 12 cards each at most")
            assert "4  only with fewer cards each" in app.text


async def test_a_taken_name_and_a_full_table_offer_a_way_on(club):
    await club.open(bots=4)
    await club.sit("Anna")
    async with joining(club, "anna") as app:
        await app.see("Someone at this table is called")
        await app.press(*"Bram", "enter")
        await app.see("Bram (you)")
        async with joining(club, "Cees") as late:
            await late.see("The table is full")
            await late.press("escape")
            await late.finished
            assert late.failure.code == "table_full"
        async with joining(club, "Cees") as late:
            await late.choose("Open another table")
            await late.see("Cees (you, owner)")
            async with joining(club, "Daan") as later:
                await later.see("The tables of", "6/6", "1/6")
                await later.choose("Cees")
                await late.see("Daan sits down")


async def test_a_latecomer_watches_and_gets_a_bots_seat_from_the_owner(club):
    await club.open(SHORT, starts_at=3, bots=2)
    async with joining(club, "Anna") as owner:
        await owner.see("Bid 0")
        async with joining(club, "Bram") as late:
            await late.see("You are watching")
            assert late.page.scene.view.hand == ()
            await late.press("escape")
            await late.choose("Ask for the seat of")
            await owner.see("Bram asks for a seat")
            await owner.press("escape")
            await owner.choose("Give Bram the seat")
            await late.see("Bram (you")
            await asyncio.gather(owner.enter_until("The final score"), late.enter_until("The final score"))


async def test_the_owner_lets_a_bot_play_for_someone_who_is_away(club):
    await club.open(SHORT, starts_at=3, bots=1)
    async with joining(club, "Anna") as app:
        await app.see("Anna (you, owner)")
        (await club.sit("Bram")).cut()
        await app.see("disconnected")
        await app.enter_until("B let a bot play")
        await app.press("b")
        await app.see("bot plays")
        await app.enter_until("The final score")


async def test_a_player_on_another_machine_asks_for_their_own_seat(club):
    anna, bram, cees = await club.game()
    bram.cut()
    await anna.until(lambda: anna.table.seats[1].presence == "lost")
    async with joining(club, "Bram", "borrowed laptop") as app:
        await app.see("You have asked the table's owner")
        await anna.request(m.SetClock(300))
        await anna.request(m.AnswerClaim("Bram", allow=True))
        await app.see("Bram (you")
        assert app.page.scene.view.hand == bram.update.view.hand
        anna.play_on()
        cees.play_on()
        await app.see("s a bot plays for you")


async def test_the_host_goes_on_when_its_user_is_sent_away(tmp_path):
    async with running(lambda app: journeys.host(app, starter(tmp_path), Plan(), "Anna"), tmp_path) as anna:
        await anna.see("zv join 127.0.0.1:")
        address = shown_address(anna)
        async with running(lambda app: journeys.join(app, [address], name="Bram"), tmp_path / "Bram") as bram:
            await anna.see("Bram sits down")
            await anna.press("escape")
            await anna.choose("Give up your seat")
            await bram.see("Bram (you, owner)")
            await bram.press("escape")
            for row in ("Players", "Anna", "Remove from the table", "Yes"):
                await bram.choose(row)
            await anna.see("has removed you")
            await anna.press("enter")
            await anna.see("The tables of", "Bram")
            await anna.press("q")
            await anna.see("This stops every table")
            assert not bram.visit.link_trouble


async def test_the_hosts_user_is_warned_before_stopping_someone_elses_table(tmp_path):
    async with running(lambda app: journeys.host(app, starter(tmp_path), Plan(), "Anna"), tmp_path) as anna:
        await anna.see("zv join 127.0.0.1:")
        bram = Player(dial(shown_address(anna)), Keyring(None))
        await bram.client.connect()
        await bram.client.sit("Bram", (await bram.request(m.OpenTable({}))).table)
        await anna.press("q")
        await anna.see("You are the host")
        await bram.close()


async def test_a_closed_host_shows_its_fingerprint_before_the_word_is_typed(tmp_path):
    async with hosting(tmp_path, password="kerst") as club:
        await club.open()
        async with joining(club, "Anna") as app:
            await app.see("new to you", club.host.fingerprint[:4].upper())
            await app.press(*"pasen", "enter")
            await app.see("not this host's word")
            await app.press(*"kerst", "enter")
            await app.see("Anna (you, owner)")


async def test_a_guest_makes_an_account_and_points_at_a_score(club):
    await club.open(SHORT, starts_at=3, bots=1)
    bram = await club.sit("Bram")
    await bram.request(m.Register("Bram", "secret"))
    await bram.request(m.SetRules({"cards": 4, "rounds": 1}))
    await bram.request(m.Remove(next(seat.name for seat in bram.table.seats if seat.bot)))
    async with joining(club, "Anna") as app:
        await app.choose("Ranking")
        await app.choose("Make an account")
        await app.press("enter", *"secret", "enter")
        await app.see("Nobody yet")
        await app.press("escape")
        await bram.request(m.AddBot())
        await asyncio.gather(finish([bram]), app.enter_until("The final score"))
        totals = dict(zip((seat.name for seat in bram.table.seats), bram.update.view.totals, strict=True))
    async with joining(club, "Anna") as app:  # the login is remembered
        await app.see("The final score")
        await app.press("escape")
        await app.choose("Ranking")
        await app.press("right")
        await app.see("4 more games")
        await app.press("right", "right", "right")
        await app.see("best game")
        await app.mouse(*app.find("Bram"), events.MouseMove)
        await app.see(f"you: {totals['Anna']} ({totals['Anna'] - totals['Bram']:+})")


async def test_a_browser_guest_is_offered_no_files_and_no_passwords(club):
    await club.open()
    async with joining(club, "Anna", guest=True) as app:
        await app.see("Anna (you, owner)")
        lobby = app.text
        await app.press("escape")
        await app.see("Back to the table")
        assert not any(word in lobby + app.text for word in ("Ranking", "Account", "Your games", "zv join", "pipx"))


@pytest.mark.parametrize("abandoned", [False, True])
async def test_a_player_who_reads_the_help_until_the_rematch_has_begun_plays_on(club, abandoned, monkeypatch):
    monkeypatch.setattr("zv.tui.screens.result._READING_SECONDS", 0.001)
    await club.open(SHORT, starts_at=3, bots=1)
    anna = await club.sit("Anna")
    anna.play_on()
    async with joining(club, "Bram") as app:
        await app.see("Bid 0")
        await app.press("?")
        await app.see("The aim")
        if abandoned:
            await anna.request(m.Abandon())
        while anna.table.stage != "over":
            if ask := app.visit.open_ask(update := app.visit.feed.latest.update):
                app.visit.client.move(update.game, ask.id, ask.options[0])
            await anna.catch_up()
        await app.see("The round is over")
        ended = anna.update.game
        await anna.request(m.Rematch())
        while (update := app.visit.feed.latest.update) is None or update.game == ended:
            await anna.catch_up()
        await app.press("escape")
        await app.until(lambda: app.visit.page.ask and app.screen is app.visit.page)
        await app.see("Bid 0")


@pytest.mark.parametrize("name", [None, "anna"])
async def test_a_player_whose_name_was_taken_gets_their_seat_back(club, name):
    await club.open(SHORT, starts_at=3, bots=1)
    await club.sit("Anna")
    SettingsFile(club.folder / "other").change(name="Anna")
    async with joining(club, name, "other") as app:
        await app.see("Someone at this table is called")
        await app.press(*"Annie", "enter")
        await app.see("Round 1", "Annie (you")
    async with joining(club, name, "other") as app:
        if name:
            await app.see("Someone at this table is called")
            await app.press(*"Annie", "enter")
        await app.see("Round 1", "Annie (you")


@pytest.mark.parametrize("name", [None, "Anna"])
async def test_a_resumed_hosts_user_does_not_take_the_seat_of_another_player_on_that_machine(tmp_path, name):
    async with running(lambda app: journeys.host(app, starter(tmp_path), Plan(), "Anna"), tmp_path) as anna:
        await anna.see("zv join 127.0.0.1:")
        bram = Player(dial(shown_address(anna)), Keyring(tmp_path))
        await bram.client.connect()
        await bram.client.sit("Bram")
        await anna.see("Bram sits down")
        await bram.close()
    resume = partial(journeys.host_or_resume, start_host=starter(tmp_path), plan=Plan(), name=name, ask=False)
    async with running(resume, tmp_path) as anna:
        await anna.see("Anna (you, owner)", "Bram (disconnected)")


async def test_a_host_that_crashed_at_the_final_score_offers_that_table_too(club):
    await finish(await club.game())
    back_up(club.options.folder, disk := club.folder / "after the crash")
    async with running(lambda app: journeys.host_or_resume(app, starter(disk), Plan(), "Daan"), disk) as app:
        await app.see("after the game · Anna, Bram, Cees")
        await app.choose("Go on with it")
        await app.see("The final score")


async def test_the_hosts_user_is_not_asked_to_check_their_own_fingerprint(tmp_path):
    async with running(lambda app: journeys.host(app, starter(tmp_path), Plan(), "Anna"), tmp_path) as app:
        await app.choose("Ranking")
        await app.choose("Make an account")
        await app.see("Password")
        assert "new to you" not in app.text


async def test_players_can_talk_over_the_final_score(club):
    await club.open(SHORT, starts_at=3, bots=1)
    anna = await club.sit("Anna")
    async with joining(club, "Bram") as app:
        await asyncio.gather(finish([anna]), app.enter_until("The final score"))
        await anna.request(m.Say(phrase="again"))
        await app.see("The final score", "Anna: Another game?")
        await anna.request(m.Say("From " + "far " * 47 + "to end"))
        await app.see("Anna: From far", "end\n", "total after each round")
        await app.press("c", *"yes", "enter")
        assert (await anna.next(m.Said, 3)).text == "yes"


async def test_someone_who_came_to_watch_takes_no_seat_from_the_list_of_tables(club):
    await club.open()
    await club.open()
    async with joining(club, "Wim", watch=True) as app:
        await app.see("The tables of")
        await app.press("enter")
        await app.see("Watching: Wim")


async def test_the_lobby_adds_bots_of_the_level_that_the_host_was_given(tmp_path):
    async with running(lambda app: journeys.host(app, starter(tmp_path), Plan(level="easy"), "Anna"), tmp_path) as app:
        await app.choose("Add a bot")
        await app.see("Vink (bot, easy)")
