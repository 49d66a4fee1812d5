"""Pages of panels: their tabs, previews and keys, the mouse on each, and writing on a score sheet."""

from functools import partial

import pytest
from textual import events

from tests.controller.person import starter
from tests.controller.stage import Stage
from tests.gallery.season import furnish
from tests.tui.driver import running
from tests.tui.test_table import NAMES, must_follow
from zv.controller.club.pads import hand_in_here
from zv.controller.entry import hosting
from zv.controller.entry.start import StartMenu
from zv.controller.records.score_pad import ScorePad
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.game.view import view_of
from zv.net import messages as m
from zv.store.profile.pad import PadFile, PadRound, new_pad
from zv.words.cards import card_label


def start(folder, size=(80, 24), **settings):
    return running(lambda user: user.open(StartMenu(user, None, search=False)), furnish(folder), size, **settings)


def pad(folder):
    def flow(user):
        return user.open(ScorePad(user, PadFile(folder), new_pad(NAMES), partial(hand_in_here, user)))

    return running(flow, folder)


def rows_of(app):
    return [row.key for row in app.shown.body[0].rows]


async def test_the_ranking_is_one_key_away_and_its_preview_follows_the_arrows_and_the_pointer(tmp_path):
    async with start(tmp_path) as app:
        await app.press("r")
        await app.see("wins\N{NO-BREAK SPACE}▼", "Eva, 1st of 9")
        second, last = rows_of(app)[1], rows_of(app)[-1]
        await app.press("down")
        await app.see(f"─ {second}, ", "Behind you")
        await app.mouse(*app.find(f" {last}  "), events.MouseMove)
        await app.see(f"─ {last}, ")
        await app.press("up", "home")
        await app.see("Eva, 1st of 9")


async def test_a_click_sorts_by_a_column_turns_a_filter_and_opens_a_panel_or_a_row(tmp_path):
    async with start(tmp_path, (120, 36)) as app:
        await app.click("Last game")
        await app.see("Your accuracy")
        await app.press("escape", "r")
        await app.see("Type: games won")
        await app.click("best")
        await app.see("Type: best game")
        await app.click("Period: all time")
        await app.see("Period: past year")
        await app.click(" Maximiliaan  ")
        await app.until(lambda: app.shown.title == "Maximiliaan")


async def test_a_long_list_scrolls_with_its_cursor_by_key_and_by_wheel(tmp_path):
    async with start(tmp_path) as app:
        await app.press("g")
        await app.see("Enter replay")
        games = rows_of(app)
        assert "▲" not in app.text and "▼" in app.text
        await app.press("end")
        await app.until(lambda: "▲" in app.text and "▼" not in app.text)
        assert app.shown.pointed == games[-1] and "►" in app.text
        await app.mouse(5, 5, events.MouseScrollUp, events.MouseScrollUp)
        await app.press("pageup")
        await app.until(lambda: app.shown.pointed == games[-13])


async def test_a_small_window_has_in_tabs_what_a_larger_one_shows_at_once(tmp_path):
    async with start(tmp_path) as app:
        await app.press("b", "g")
        await app.see("Long game", "Blessed trick", "A led joker")
        assert "Tab ►" not in app.text
        await app.resize(60, 20)
        await app.see("Long game", "Tab ► Points")
        assert "Blessed trick" not in app.text
        await app.click("Tab ►")
        await app.see("Blessed trick")
        await app.point_at("Long game")
        await app.see("Long game")
        await app.point_at("A led joker")
        await app.see("► A led joker")


async def test_a_click_on_a_free_chair_seats_a_bot_and_one_on_its_chair_removes_it(tmp_path):
    async with running(lambda user: hosting.host(user, starter(tmp_path), TableOptions(), "Anna"), tmp_path) as app:
        await app.click("free")
        await app.click("easy")
        await app.until(lambda: app.shown.where == "lobby" and "bot, easy" in app.text)
        await app.click("bot, easy")
        await app.click("Remove from the table")
        await app.click("Yes")
        await app.until(lambda: app.shown.where == "lobby" and "bot, easy" not in app.text)


async def test_numbers_go_straight_onto_the_pad_however_fast_they_are_typed(tmp_path):
    async with pad(tmp_path) as app:
        await app.see("Round 1: what does Anna bid?", "dealer")
        for key in "1\t0\r12\r1\r&\r3\r":
            name = {"\t": "tab", "\r": "enter", "&": "ampersand"}.get(key, key)
            app.post_message(events.Key(name, key if key.isprintable() else None))
        await app.see("Round 2: what does Anna bid?", "Anna leads.")
        assert app.user.pages[-1].pad.rounds == (PadRound((1, 0, 12), (1, 1, 3)),)


async def test_any_cell_of_the_pad_is_corrected_by_arrows_or_a_click_and_wiped_by_backspace(tmp_path):
    async with pad(tmp_path) as app:
        await app.see("what does Anna bid?")
        await app.press(*(key for number in "123456" for key in (number, "enter")))
        await app.press("up", "right", "7", "8", "backspace", "right")
        await app.see("Round 1: what does Bram bid?")
        await app.press("backspace")
        await app.mouse(*app.find(" 3 "), events.MouseDown, events.MouseUp)
        await app.see("Round 1: what does Cees bid?")
        await app.press("9", "9", "enter")
        await app.see("No ordinary round can bring 99 for Cees")
        await app.press("0", "enter", "4", "enter", "n")
        await app.see("what does Cees bid?")
        assert app.user.pages[-1].pad.rounds == (PadRound((1, None, 3), (7, 5, 6)),)


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (100, 30), (120, 36)])
async def test_the_tracker_and_the_chat_leave_the_cards_where_they_are_and_a_card_can_be_played(size, tmp_path):
    stage = Stage(Rules(), NAMES)
    view = view_of(stage.moments[index := stage.find(must_follow)][1], 0)
    labels = [card_label(card) for card in (*view.hand, *view.trick) if card.suit]
    async with running(stage.flow, tmp_path, size, animations=False) as app:
        stage.show(index)
        await app.see("Your turn", *labels)
        hand = app.text.splitlines()[-6:-1]
        await app.press("g")
        await app.until(lambda: app.shown.tracker)
        await app.press("c", "down", "down")
        await app.see("Well played!", *labels)
        assert [line[:60] for line in app.text.splitlines()[-6:-1]] == [line[:60] for line in hand]
        await app.press("enter")
        assert (await stage.next(m.Say)).phrase == "well_played"
        await app.see("Enter play")
        await app.press("enter")
        assert app.shown.tracker and (await stage.next(m.Move)).answer in view.legal_cards


async def test_tab_opens_the_chat_out_to_what_was_said_and_keeps_what_is_typed(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path, (60, 20)) as app:
        stage.send(m.Said("Bram", "eerder", earlier=True))
        await app.press("c", *"ja", "tab")
        await app.see("Bram: eerder", "Oops.")
        await app.press("!", "enter")
        assert (await stage.next(m.Say)).text == "ja!"


async def test_a_number_that_shows_on_the_pad_is_written_before_an_action_or_given_up_by_escape(tmp_path):
    async with pad(tmp_path) as app:
        await app.see("what does Anna bid?")
        await app.press(*(key for number in "123456" for key in (number, "enter")))
        await app.press("up", "8", "escape")
        assert app.user.pages[-1].pad.rounds[0].bids == (1, 2, 3)
        await app.press("9", "e")
        await app.see("Save the sheet")
        assert app.user.pages[0].pad.rounds[0].bids == (9, 2, 3)


async def test_a_key_for_a_value_leaves_enter_on_the_start_of_the_game(tmp_path):
    async with start(tmp_path) as app:
        await app.press("b", "b", "l")
        await app.see("◄ 4 ►", "◄ expert ►")
        assert app.shown.pointed == "start"


async def test_enter_does_nothing_to_a_menu_that_another_tab_hides(tmp_path):
    async with start(tmp_path, (60, 20)) as app:
        await app.see("Play against bots")
        await app.press("tab", "enter")
        await app.see("The deal of the day")
        assert app.shown.where == "start" and "On this machine alone" not in app.text
        await app.press("down")
        await app.see("► B Play against bots")


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
async def test_a_full_tournaments_lobby_keeps_its_menu_in_sight(size, tmp_path):
    table = TableOptions(bots=55, tournament=2)
    async with running(lambda user: hosting.host(user, starter(tmp_path), table, "Anna"), tmp_path, size) as app:
        await app.see("Entrants: 56", "Start the tournament", "Ranking", "Anna", "+")


@pytest.mark.parametrize("players", [5, 6])
async def test_the_smallest_window_shows_every_bid_beside_the_tracker(players, tmp_path):
    stage = Stage(Rules(), ("Anna", "Bram", "Cees", "Daan", "Eva", "Fien")[:players])
    async with running(stage.flow, tmp_path, (60, 20), animations=False) as app:
        stage.show(stage.find(must_follow))
        await app.see("Your turn")
        await app.press("g")
        await app.see(*(f"{seat.name} bid {seat.bid} has {seat.points}" for seat in app.shown.scene.seats))
        assert app.cut == []
