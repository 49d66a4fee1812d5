"""`zv help`, `zv rules`, the examples, and `zv replay` without a file."""

import re
import shlex
from importlib import import_module

import pytest

from tests.controller.person import serving
from tests.store.finished_games import played
from zv.cli import COMMANDS, main
from zv.controller.text.rulebook import chapters
from zv.game.rules import Rules
from zv.store.db.database import opened
from zv.store.disk.files import data_folder, settings_folder
from zv.store.games.history import keep_game
from zv.store.games.paper import PaperGame
from zv.store.profile.settings import SettingsFile


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_each_help_ends_with_an_example_that_parses(command, zv, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    status, output, _errors = zv("help", *command.split())
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert (status, output) == (0, capsys.readouterr().out)
    heading, example = output.splitlines()[-2:]
    program, name, *words = shlex.split(example)
    assert (heading, program, name) == ("example:", "zv", command or name)
    monkeypatch.setattr(import_module(f"zv.cli.{name}{'_' * (name == 'import')}"), "run", lambda _args: 77)
    assert main([name, *words]) == 77


def test_help_for_an_unknown_command_lists_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["help", "dance"])
    assert re.search("invalid choice.*ranking", capsys.readouterr().err)


@pytest.mark.parametrize("width", [30, 80, 300])
def test_the_rules_are_whole_and_fit_the_terminal(width, zv, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    status, output, _errors = zv("rules", "--rule", "exact_bonus=9", "--rule", "joker=none")
    told = " ".join(" ".join(chapter) for chapter in chapters(Rules(exact_bonus=9, joker="none")))
    assert (status, output.split()) == (0, told.split())
    assert max(map(len, output.splitlines())) <= min(width - 1, 100)


def test_the_rules_follow_the_settings_unless_a_language_is_given(zv):
    assert zv("rules", "--lang", "nl")[1].startswith("Het doel")
    SettingsFile(settings_folder()).change(language="nl", ascii=True)
    assert zv("rules")[1].startswith("Het doel")
    english = zv("rules", "--lang", "en")[1]
    assert english.startswith("The aim") and english.isascii()


async def test_replay_opens_the_last_game_that_you_played(zv, monkeypatch, tmp_path):
    flows = []
    monkeypatch.setattr("zv.cli.launch.run_app", lambda flow, _language: flows.append(flow) or 0)
    status, _output, errors = zv("replay")
    assert status == 1 and "not played a game yet" in errors and not data_folder().exists()
    with opened(data_folder()) as db:
        keep_game(db, played(3, date="2025-01-03"), None)
        keep_game(db, PaperGame(players=("Anna", "Bram", "Cees"), totals=(1, 2, 3), date="2025-01-04"), 0)
        assert zv("replay")[0] == 1
        keep_game(db, last := played(2, date="2025-01-02"), 2)
        keep_game(db, played(1, date="2025-01-01"), 1)
    assert zv("replay")[0] == 0
    async with serving(flows[0], tmp_path) as person:
        await person.until(lambda: person.display.where == "replay")
        page = person.user.pages[-1]
        assert (page.record, page.seat, page._own) == (last, 2, True)
