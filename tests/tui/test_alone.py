"""The screens that need no host."""

import pytest

from tests.game.games import CASES
from tests.tui.driver import running
from zv.game.rules import Rules
from zv.store.record_files import load_record
from zv.store.settings import SettingsFile
from zv.tui.screens.replay import ReplayScreen
from zv.tui.screens.start import StartMenu
from zv.tui.screens.tutorial import Tutorial
from zv.words.language import _


def menu(folder, **settings):
    return running(lambda app: app.open(StartMenu(None)), folder, **settings)


@pytest.mark.parametrize("language", ["en", "nl"])
async def test_the_tutorial_ends_on_an_exact_bid(language, tmp_path, monkeypatch):
    monkeypatch.setattr(Tutorial, "card_seconds", 0)
    async with running(lambda app: app.open(Tutorial()), tmp_path, language=language, animations=False) as app:
        await app.enter_until(_("Bid {value}").format(value=0))
        await app.press("enter")
        await app.see(_("That is allowed, but in this lesson bid {bid}.").format(bid=3))
        await app.press("3", "enter")
        for number in "24222":
            await app.enter_until(f"Enter {_('play')}")
            assert app.cut == []
            await app.press(number, "enter")
            await app.see(f"Enter {_('go on')}")
            assert app.cut == []
        await app.enter_until(_("After round {round}").format(round=1))
        assert app.page.scene.view.totals == (8, 1, 0)
        await app.press("enter")
        await app.finished


async def test_a_replay_steps_by_card_trick_and_round(tmp_path):
    record = load_record(CASES / "legal" / "last-round-called.json")
    async with running(lambda app: app.open(ReplayScreen(record)), tmp_path, animations=False) as app:
        await app.see("Round 1", "Q♠", "10♦", "A♠")
        await app.press("down", "right")
        await app.see("Anna plays 8♠")
        await app.press("down")
        await app.see("Anna takes 2 points: 10♦ blessed it")
        await app.press("left")
        await app.see("Bram plays 10♦")
        await app.press("v")
        await app.see("As Anna saw it", "Q♠")
        assert "A♠" not in app.text
        await app.press("pagedown")
        await app.see("Last round", "J♣")
        await app.press("pageup")
        await app.see("Round 1")
        await app.press("end")
        await app.see("win")


async def test_settings_show_at_once_and_are_remembered(tmp_path):
    async with menu(tmp_path) as app:
        await app.choose("Game")
        await app.choose("To 50 points")
        await app.choose("Settings")
        await app.see("Theme")
        await app.press("right")
        await app.choose("Alleen ASCII")
        await app.see("Bk", "10r", "Vs", "Ah")
        assert app.text.isascii()
    saved = SettingsFile(tmp_path).now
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
        await app.press("0", "0", "0", "0", "0", "enter")
        await app.see("There is no port 100000")
