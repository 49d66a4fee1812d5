import json

from tests.bots.coach.test_coach import BLUNDER
from tests.cli.helpers import saved
from zv.bots.coach.reasons import move_name
from zv.game.cards import Card
from zv.store.disk.files import data_folder, settings_folder
from zv.store.games.history import History
from zv.store.profile.settings import SettingsFile


def test_a_review_as_json_has_every_decision_and_each_reason_names_its_move(zv, tmp_path):
    status, output, errors = zv("review", saved(tmp_path, "game.json", BLUNDER), "--player", " cees", "--json")
    review = json.loads(output)
    assert (status, errors, review["player"], review["bid_accuracy"] <= 1) == (0, "", "Cees", True)
    bid, blunder, *_others = decisions = review["decisions"]
    assert (bid["round"], bid["trick"], bid["made"]) == (1, 0, 0)
    assert [blunder[key] for key in ("trick", "made", "best", "fault")] == [1, "KH", "8H", "too_many"]
    assert blunder["cost"] > 0.75 and blunder["grade"] in ("mistake", "blunder")
    for decision in decisions:
        assert decision["reasons"]
        for reason in decision["reasons"]:
            about = reason["about"]
            assert about in (decision["made"], decision["best"])
            assert move_name(about if isinstance(about, int) else Card(about)).lower() in reason["text"].lower()


def test_without_a_file_it_prints_the_review_of_your_last_game(zv):
    assert zv("review")[::2] == (
        1,
        "zv: You have not played a game yet. Play one with zv play, or name the file of a record.\n",
    )
    with History(data_folder()) as history:
        history.keep(BLUNDER, 2)
    status, output, _errors = zv("review", "--lang", "nl")
    assert (status, output.splitlines()[0]) == (0, "Analyse · Cees")
    assert "Op tafel: Anna 9♥, Bram 5♥" in output and "punt beter dan H♥" in output
    SettingsFile(settings_folder()).change(ascii=True)
    assert zv("review", "--lang", "en")[1].isascii()


def test_it_lists_the_players_if_it_is_not_clear_whose_play_is_meant(zv, tmp_path):
    file = saved(tmp_path, "game.json", BLUNDER)
    status, output, errors = zv("review", file)
    assert (status, output) == (1, "")
    assert errors == "zv: Say whose play to review, with --player. This game has: Anna, Bram, Cees.\n"
    assert "Nobody called Wim played in this game. It has: Anna" in zv("review", file, "--player", "Wim")[2]
