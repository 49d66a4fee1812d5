"""The start menu offers the games that can go on, and short ways to what is used most."""

from datetime import date

import pytest

from tests.controller.person import (
    FINAL,
    asked_for_a_card,
    at_the_menu,
    joining,
    serving,
)
from tests.gallery.season import furnish
from tests.host.harness import SHORT
from zv.cli import main
from zv.cli.launch import host_starter
from zv.controller.entry.start import StartMenu
from zv.game.rules import Rules
from zv.host.core.options import HostOptions
from zv.net import messages as m
from zv.store.hosting.tables import resumable_tables
from zv.store.profile.settings import Settings
from zv.store.profile.training import Training
from zv.store.ranking.players import player_page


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
        await eva.choose("End the game", "Call the last round", "Yes")
        await eva.play_until(FINAL)
        await eva.do("menu")
        await eva.choose("Leave the table", "Your games")
        assert resumable_tables(tmp_path, private=True) == []
        await eva.do("export", eva.grid().rows[0].key)
        await eva.type(str(tmp_path / "out"))
        await eva.see("Saved as")
    assert main(["score", str(next((tmp_path / "out").glob("*.json")))]) == 0


async def test_a_held_seat_heads_the_start_menu(club):
    await club.open(SHORT, starts_at=3, bots=1)
    await club.sit("Papa")
    async with joining(club, "Anna") as anna:
        await anna.see("Round 1")
    async with at_the_menu(club.folder / "Anna") as anna:
        assert (await anna.offered("held")).label == anna.display.actions[0].label == "Back to Papa's table"
        await anna.do("held")
        await anna.see("Round 1", "Anna (you")


async def test_a_game_with_too_many_cards_for_the_bots_starts_with_fewer(tmp_path):
    async with at_the_menu(tmp_path, name="Eva", rules=Rules(cards=12), bots=5) as eva:
        await eva.choose("Play against bots", "Start the game")
        await eva.offered("answer")
        assert len(eva.display.scene.seats) == 6 and len(eva.display.scene.hand) == 8


@pytest.mark.parametrize(
    ("keys", "arrived"),
    [
        (["b", "enter"], lambda shown: shown.where == "game"),
        (["d"], lambda shown: shown.scene and shown.title == "The deal of the day"),
        (["r"], lambda shown: shown.title == "Ranking" and shown.action("player")),
        (["p"], lambda shown: shown.title == "Score pad" and shown.action("write")),
    ],
    ids=["bots", "daily", "ranking", "pad"],
)
@pytest.mark.parametrize("language", ["en", "nl"])
async def test_what_is_used_most_is_two_keys_from_the_start_at_most(tmp_path, keys, arrived, language):
    async with at_the_menu(furnish(tmp_path), language=language) as eva:
        await eva.offered("play")
        await eva.press(*keys)
        eva.user.remember(language="en")
        await eva.until(lambda: arrived(eva.display))


async def test_the_start_shows_the_last_game_the_rating_and_what_waits_and_follows_a_change(tmp_path):
    async with at_the_menu(furnish(tmp_path)) as eva:
        rating = player_page(tmp_path, "Eva").rating
        await eva.see("4 days in a row", "3 puzzles", "Last game", f"All-time rating {rating:.1f}", "Exact bids")
        await eva.do("settings")
        training = Training(tmp_path)
        training.answered(training.due(date.today())[0].id, True, date.today())
        await eva.do("back")
        await eva.see("2 puzzles")


async def test_a_finished_tutorial_leads_to_a_game_and_is_not_proposed_again(tmp_path):
    async with at_the_menu(tmp_path) as eva:
        eva.user.game.hurried = True
        await eva.see("Never played?")
        await eva.go("learn next back")
        assert not eva.user.settings.learned and await eva.offered("learn")
        await eva.do("learn")
        for answer in (3, "KC", "AH", "3D", "3S", "JOKER"):
            await eva.play_until(lambda: eva.display.action("answer"))
            await eva.do("answer", answer)
        await eva.play_until("play a real game")
        await eva.do("next")
        await eva.see("Play against bots", "Start the game")
    async with at_the_menu(tmp_path) as eva:
        await eva.offered("train")
        assert not eva.display.action("learn") and "Never played?" not in eva.text
        await eva.go("train learn")
        await eva.see("Welcome!")


@pytest.mark.parametrize("given", [None, 0.25])
async def test_the_bots_speed_reaches_the_own_host_also_during_a_game_unless_a_pace_is_given(tmp_path, given):
    start_host = host_starter(HostOptions(tmp_path, pace=given))
    async with serving(lambda user: user.open(StartMenu(user, start_host)), tmp_path, name="Eva") as eva:
        await eva.do("play")
        await eva.do("bot_speed", "slow")
        await eva.do("start")
        await eva.until(lambda: eva.display.where == "game")
        assert eva.session.table.pace == (given or Settings(bot_speed="slow").pace)
        await eva.go("menu settings")
        await eva.do("bot_speed", "fast")
        await eva.session.client.request(m.AskEvenings())  # its reply comes after the table's news
        await eva.until(lambda: eva.session.table.pace == (given or Settings(bot_speed="fast").pace))
