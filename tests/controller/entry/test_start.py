"""The start menu offers the games that can go on."""

from tests.controller.person import (
    FINAL,
    asked_for_a_card,
    at_the_menu,
    joining,
)
from tests.host.harness import SHORT
from zv.cli import main
from zv.game.rules import Rules
from zv.store.hosting.tables import resumable_tables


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
