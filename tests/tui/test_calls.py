"""The table's call shows on every kind of screen, and disturbs nothing that is there."""

import asyncio

import pytest
from msgspec.structs import replace

from tests.controller.stage import Stage
from tests.tui.driver import running
from tests.tui.test_table import NAMES, my_bid, my_lead
from zv.game.rules import Rules
from zv.net import messages as m


def guest_stage(**options):
    stage = Stage(Rules(), NAMES, **options)
    stage.table = replace(stage.table, owner=1)
    return stage


def ask_to_take_back(stage):
    stage.change(vote=m.Vote(seat=1, waiting=(0,), move="KC"))
    stage.send(m.Rights((m.AnswerTakeBack(True), m.AnswerTakeBack(False), m.Say())))


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 36)])
async def test_a_player_in_the_tutorial_is_called_and_one_key_takes_them_to_the_table(tmp_path, size):
    stage = guest_stage()
    async with running(stage.flow, tmp_path, size) as app:
        await app.choose("Learn the game")
        await app.see("Welcome!")
        stage.show(stage.find(my_bid))
        await app.see("The game has begun. Your turn", "Ctrl+T to the table", "Welcome!")
        assert app.cut == []
        await app.press("ctrl+t")
        await app.see("Bid 0", "Bram")


async def test_the_table_comes_up_behind_a_menu_that_was_opened_in_the_lobby(tmp_path):
    stage = guest_stage()
    async with running(stage.flow, tmp_path, (120, 36)) as app:
        await app.see("Others type")
        await app.press("escape")
        await app.point_at("Settings")
        stage.show(stage.find(my_bid))
        await app.see("Menu", "► S Settings", "Blessing")
        assert "Others type" not in app.text
        await app.click("to the table")
        await app.see("Bid 0")


async def test_the_app_lets_no_task_start_eagerly(tmp_path):
    """Textual asks for that from Python 3.12 on, where the test above then finds an empty window."""
    loop = asyncio.get_running_loop()
    loop.set_task_factory(lambda loop, work, **options: asyncio.Task(work, loop=loop, **options))
    async with running(guest_stage().flow, tmp_path):
        assert loop.get_task_factory() is None


async def test_what_is_being_typed_survives_the_start_and_a_question(tmp_path):
    stage = guest_stage()
    async with running(stage.flow, tmp_path) as app:
        await app.see("C Chat")
        await app.press("c", *"ja")
        stage.show(stage.find(my_lead))
        await app.see("The game has begun.")
        app.app_focus = False
        ask_to_take_back(stage)
        await app.see("Bram asks to take back K♣.", "Ctrl+Y agree")
        await app.press("y", "x")
        assert not [said for said in stage.said if isinstance(said, m.AnswerTakeBack)]
        await app.press("ctrl+n", "enter")
        assert not (await stage.next(m.AnswerTakeBack)).allow
        assert (await stage.next(m.Say)).text == "jayx"


async def test_a_question_rings_and_leaves_the_hand_where_it_is(tmp_path):
    stage = guest_stage()
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(lambda state: state.phase == "playing" and state.turn == (1,)))
        await app.see("Bram is to play")
        hand = app.text.splitlines()[-7:-1]
        app.app_focus = False
        ask_to_take_back(stage)
        await app.see("Bram asks to take back K♣.", "Y agree")
        await app.until(lambda: app.rings == 1)
        assert app.text.splitlines()[-7:-1] == hand
        await app.press("y")
        assert (await stage.next(m.AnswerTakeBack)).allow


async def test_a_key_that_was_on_its_way_does_not_answer_a_question(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.tui.guard.REFLEX_SECONDS", 60)
    stage = guest_stage(pace=0.01)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_lead))
        await app.see("lead any card")
        app.guard._new_at -= 60
        ask_to_take_back(stage)
        await app.see("Y agree")
        await app.press("y", "c", "a", "enter")
        await stage.next(m.Say)
        assert not [said for said in stage.said if isinstance(said, m.AnswerTakeBack)]


async def test_the_palette_shows_the_call_and_says_in_dutch_that_nothing_matches(tmp_path):
    stage = guest_stage()
    async with running(stage.flow, tmp_path, language="nl") as app:
        await app.see("C Chat")
        await app.press("?", "ctrl+p", *"qqq")
        stage.show(stage.find(my_bid))
        await app.see("Niets gevonden.", "Het potje is begonnen.")


async def test_the_table_goes_on_behind_the_palette_whose_text_stays_and_the_keys_of_a_call_work(tmp_path):
    stage = guest_stage()
    async with running(stage.flow, tmp_path) as app:
        await app.see("C Chat")
        await app.press("ctrl+p", *"sett")
        stage.show(stage.find(my_lead))
        await app.see("lead any card", "sett")
        await app.until(lambda: "Your turn" in app.window_title)  # or else the turn would ring too
        app.app_focus = False
        ask_to_take_back(stage)
        await app.see("Ctrl+Y agree")
        await app.until(lambda: app.rings == 1)
        await app.press("ctrl+y")
        assert (await stage.next(m.AnswerTakeBack)).allow
        await app.press("i", "enter")
        await app.see("Language")


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
async def test_the_strip_names_the_keys_with_ctrl_only_while_the_palette_takes_the_letters(tmp_path, size):
    stage = guest_stage()
    async with running(stage.flow, tmp_path, size) as app:
        stage.show(stage.find(my_lead))
        ask_to_take_back(stage)
        await app.see(" Y agree", " N refuse")
        await app.press("ctrl+p")
        await app.see("Type what you want", "Ctrl+Y agree", "Ctrl+N refuse")
        await app.press("escape")
        await app.see(" Y agree", " N refuse")
