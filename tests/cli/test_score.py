import json
import re

import pytest

from tests.game.games import CASES
from tests.store.finished_games import played
from zv.cli import main
from zv.game.record import SeatOccupancy
from zv.store.games.record_files import save_record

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


def test_the_example_in_the_manual(tmp_path, capsys):
    record, score = re.findall(r"```json(.*?)```", (CASES.parents[2] / "docs" / "records.md").read_text("utf-8"), re.S)
    (tmp_path / "game.json").write_text(record)
    assert main(["score", str(tmp_path / "game.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(score)


def test_zv_score_names_both_players_of_a_seat(tmp_path, capsys):
    record = played(
        occupancies=[SeatOccupancy(seat=1, round=1, trick=0, name=name, by="person") for name in ("Bram", "Wim")]
    )
    main(["score", str(save_record(record, tmp_path))])
    assert "Bram → Wim" in capsys.readouterr().out


def test_a_garbled_name_asks_for_the_encoding_and_that_is_taken(tmp_path, capsys):
    path = save_record(played(players=("René", "Bram", "Cees")), tmp_path)
    path.write_bytes(path.read_text("utf-8").encode("mac-roman"))
    assert main(["score", str(path), "--encoding", "utf-8"]) == 1 and "--encoding" in capsys.readouterr().err
    assert main(["score", str(path), "--encoding", "mac-roman"]) == 0 and "René" in capsys.readouterr().out
