"""Menus, forms and lists: keys, the pointer, copying, and the palette."""

import re

import pytest
from textual import events

from tests.controller.person import starter
from tests.controller.stage import Stage
from tests.game.games import CASES
from tests.tui.driver import running
from zv.controller.entry import hosting
from zv.controller.entry.start import StartMenu
from zv.controller.learn.replay import Replay
from zv.controller.learn.tutorial import Tutorial
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.net import messages as m
from zv.store.games.record_files import load_record
from zv.store.profile.settings import SettingsFile
from zv.words.language import _

NAMES = ("Anna", "[@click=quit]x[/]", "[/]")


def menu(folder, **settings):
    return running(lambda user: user.open(StartMenu(user, None)), folder, **settings)


def lobby(folder):
    return running(lambda user: hosting.host(user, starter(folder), TableOptions(), "Anna"), folder)


@pytest.mark.parametrize("language", ["en", "nl"])
async def test_the_tutorial_ends_on_an_exact_bid(language, tmp_path):
    async def flow(user):
        user.game.hurried = True
        await user.open(Tutorial(user))

    async with running(flow, tmp_path, language=language) as app:
        await app.enter_until(_("Bid {value}").format(value=0))
        await app.press("enter")
        await app.see(_("That is allowed, but in this lesson bid {bid}.").format(bid=3))
        await app.press("3", "enter")
        for number in "24222":
            await app.enter_until(f"Enter {_('play')}")
            await app.see()
            assert app.cut == []
            await app.press(number, "enter")
            await app.see(f"Enter {_('go on')}")
            assert app.cut == []
        await app.enter_until(_("After round {round}").format(round=1))
        assert app.user.pages[-1].state.totals == (8, 1, 0)
        await app.press("enter")
        await app.finished


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_a_replay_steps_by_card_trick_and_round_and_its_seats_stay_still(size, tmp_path):
    record = load_record(CASES / "legal" / "last-round-called.json")
    async with running(lambda user: user.open(Replay(user, record)), tmp_path, size, animations=False) as app:
        await app.see("Round 1")
        assert all(seat.hand for seat in app.shown.scene.seats)
        await app.press("down", "right")
        await app.see("Anna plays 8♠")
        await app.press("down")
        await app.see("Anna takes 2 points: 10♦ blessed it")
        await app.press("left")
        await app.see("Bram plays 10♦")
        places = [app.find_on_felt(name) for name in record.players]
        for name in ("Anna", "Bram"):
            await app.press("v")
            await app.see(f"As {name} saw it")
            assert [seat.name for seat in app.shown.scene.seats if seat.hand] == [name]
            assert [app.find_on_felt(name) for name in record.players] == places
        await app.press("pagedown")
        await app.see("Round 2" if size == (80, 24) else "Last round")
        await app.press("pageup")
        await app.see("Round 1")
        await app.press("end")
        await app.see("win")
        await app.press("?")
        await app.see("The aim")
        while "P N" not in app.text:
            await app.press("tab")
        assert all(re.search(keys, app.text) for keys in ("← → +card", "↑ ↓ +trick", "P N +round"))


async def test_settings_show_at_once_and_are_remembered(tmp_path):
    async with menu(tmp_path) as app:
        await app.press("b", "g")
        await app.choose("To 50 points")
        await app.see("● To 50 points")
        await app.press("escape", "escape")
        await app.choose("Settings")
        await app.see("Theme")
        await app.press("right")
        await app.choose("Alleen ASCII")
        await app.see("Bk", "10r", "Vs", "Ah")
        assert app.text.isascii()
    saved = SettingsFile(tmp_path).current
    assert (saved.language, saved.ascii, saved.rules) == ("nl", True, Rules(target=50))


async def test_damaged_settings_are_shown_and_kept(tmp_path):
    (tmp_path / "settings.json").write_text('{"name": "Anna",\n oops}')
    async with menu(tmp_path) as app:
        await app.see("cannot be read", "line 2")
        await app.press("enter")
        await app.choose("Settings")
        await app.choose("Bell")
        await app.see("The faulty file is kept")
    assert "oops" in (tmp_path / "settings.damaged-1.json").read_text()


async def test_a_wrong_address_gets_a_sentence_and_another_try(tmp_path):
    async with menu(tmp_path) as app:
        await app.choose("Join a table")
        await app.see("Address")
        await app.press(*"127.0.0.1:1", "enter")
        await app.see("refused the connection")
        await app.press(*"127.0.0.1:100000", "enter")
        await app.see("There is no port 100000")


async def test_an_address_that_is_being_typed_stays_when_a_host_turns_up(tmp_path):
    async with menu(tmp_path) as app:
        await app.choose("Join a table")
        await app.see("Address")
        await app.press(*"192.168")
        app.user.pages[-1]._recent.append("laptop.local")
        app.user.pages.changed()
        await app.see("laptop.local", "192.168")


async def test_rules_are_turned_typed_and_clicked(tmp_path):
    async with lobby(tmp_path) as app:
        await app.point_at("Add a bot")
        await app.press("left", "enter")
        await app.see("Vink", "bot, easy")
        await app.choose("Game")
        await app.point_at("Cards each")
        await app.press("1", "7")
        await app.point_at("Cursed trick")
        await app.press("3")
        await app.click("◄ 5")
        await app.press("escape")
        await app.see("17 cards each")
        assert app.user.pages[-1].rules() == Rules(cards=17, curse_points=-3, exact_bonus=4)


async def test_a_password_that_is_typed_at_once_goes_to_its_own_field(tmp_path):
    async with lobby(tmp_path) as app:
        await app.choose("Ranking")
        await app.see("Make an account")
        for key in ("enter", *"secret"):
            app.post_message(events.Key(key, key if len(key) == 1 else None))
        await app.see("••••••")
        assert app.screen.form.values == ["Anna", "secret"]
        await app.press("ctrl+c")
        await app.see("Nothing to copy")
        await app.press("enter")
        await app.see("Nobody yet")


async def test_ctrl_c_copies_the_join_line_or_a_field_and_otherwise_quits(tmp_path):
    async with lobby(tmp_path) as app:
        await app.see("zv join")
        x, y = app.find("zv join")
        await app.mouse(x, y, events.MouseDown)
        await app.mouse(x + 40, y, events.MouseMove, events.MouseUp)
        await app.press("ctrl+c")
        await app.see("Copied")
        assert app.clipboard.startswith("zv join 127.0.0.1:")
        await app.press("c", *"hoi", "ctrl+c")
        assert app.clipboard == "hoi"
        await app.press("escape", "ctrl+c", "ctrl+c")
        await app.finished


async def test_the_palette_finds_an_action_of_a_menu_by_name_and_reads_no_markup(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.change(watchers=(m.WatcherInfo(name="[b]Wim[/", claims=1),))
        await app.see(NAMES[0], NAMES[2], "[b]Wim[/ asks")
        await app.press("ctrl+p")
        await app.press(*"give")
        await app.see("Give [b]Wim[/ the seat")
        await app.press(*["backspace"] * 4, *"lock on")
        await app.see("Lock the table: on")
        await app.until(lambda: "Give [b]" not in app.text)
        await app.press("enter")
        assert await stage.next(m.Lock) == m.Lock(True)


async def test_pointing_at_a_score_shows_ones_own_beside_it(tmp_path):
    stage = Stage(Rules(), NAMES)
    stage.ranking = tuple(
        m.RankingRow(rank=at + 1, name=name, value=9 - at, games=9, rounds=9) for at, name in enumerate(NAMES)
    )
    async with running(stage.flow, tmp_path) as app:
        await app.choose("Ranking")
        await app.choose("Make an account")
        await app.press(*"secret", "enter")
        await app.see("games won", *NAMES)
        await app.mouse(*app.find(NAMES[1]), events.MouseMove)
        await app.see("you: 9 (+1)")
