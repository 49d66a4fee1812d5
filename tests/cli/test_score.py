import json
import os
import re

import pytest

from tests.game.games import CASES
from zv.cli import COMMANDS, main

LEGAL = sorted(path for path in (CASES / "legal").glob("*.json") if ".score" not in path.name)
ILLEGAL = {
    "extra-round": "round 2: The game was over",
    "omens-share-a-suit": "round 1: The open cards 8S and 5S share a suit",
    "open-card-in-hand": "round 1, hand of Cees: AH is an open card",
    "overbid": "round 1, Anna: A bid of -2",
    "repeat-card": "round 1, hand of Bram: 7H is dealt twice",
    "revoke": "round 1, trick 1, Anna: 4C may not be played",
    "rounds-and-target": "rounds or a target, not both",
    "swap-plays": "round 1, trick 3, Cees: 2H",
    "wrong-dealer": "round 2: The dealer is seat 1",
    "wrong-hand-size": "round 1, hand of Anna: The hand has 4 cards instead of 5",
    "wrong-jokers": "round 1, hand of Anna: JOKER is dealt 0 times",
}


@pytest.mark.parametrize("path", LEGAL, ids=lambda path: path.stem)
def test_a_legal_record_gets_its_score(path, capsys):
    assert main(["score", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(path.with_suffix(".score.json").read_text())


@pytest.mark.parametrize("path", sorted((CASES / "illegal").glob("*.json")), ids=lambda path: path.stem)
def test_an_illegal_record_gets_one_line(path, capsys):
    assert main(["score", str(path), "--json"]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert ILLEGAL[path.stem] in err


def test_the_sheet_keeps_names_plain_and_columns_straight(tmp_path, capsys):
    record = json.loads((CASES / "legal" / "default.json").read_text()) | {
        "players": ["\x1b[31mAnna", "李小龍", "Cees\u202e"]
    }
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert main(["score", str(tmp_path / "game.json")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["round   cards      Anna    李小龍      Cees", "    1       6   1/2  +1   3/4  +3   0/0  +5"]
    assert lines[-1].endswith("Won by Anna.")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("score nowhere.json", 1, "Cannot read nowhere.json"),
        ("score ~nobody-here/game.json", 1, f"nobody-here{os.sep}game.json"),
        ("replay .", 1, "Cannot read ."),
        ("play", 1, "needs a terminal"),
        ("", 1, "needs a terminal"),
        ("join 127.0.0.1", 1, "needs a terminal"),
        ("play --rule joker=two", 2, "It takes: dealt, deck, each, none"),
        ("play --rule jokers", 2, "Write KEY=VALUE"),
        ("play --rule cards=13", 2, "4 players can get 12 cards each at most"),
        ("play --rule rounds=2 --rule target=9", 2, "not both"),
        ("play --players 7", 2, "from 3 to 6"),
        ("play --pace nan", 2, "number of seconds"),
        ("play --name " + "x" * 21, 2, "20 characters at most"),
        ("dance", 2, "invalid choice"),
    ],
)
def test_bad_input_gets_a_sentence(arguments, status, said, capsys):
    try:
        given = main(arguments.split())
    except SystemExit as stop:
        given = stop.code
    assert given == status
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_and_version_work_everywhere(command, capsys):
    for flag, start in (("--help", f"usage: zv {command}"), ("--version", "zv 1.")):
        with pytest.raises(SystemExit, match="0"):
            main([*command.split(), flag])
        assert capsys.readouterr().out.startswith(start)


def test_the_example_in_the_manual(tmp_path, capsys):
    record, score = re.findall(r"```json(.*?)```", (CASES.parents[2] / "docs" / "records.md").read_text("utf-8"), re.S)
    (tmp_path / "game.json").write_text(record)
    assert main(["score", str(tmp_path / "game.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(score)
