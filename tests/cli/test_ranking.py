import csv
import io
import json

import openpyxl

from tests.cli.helpers import GAMES, saved
from tests.store.finished_games import played
from zv.cli import main


def test_a_season_as_a_workbook_in_which_names_stay_text(take_in, tmp_path, capsys):
    take_in(GAMES)
    assert main(["ranking", "--new-season", "2026/27"]) == 0
    capsys.readouterr()
    take_in(played(players=("=1+1", "007", "#N/A")))
    main(["ranking", "--season", "2026/27", "--json"])
    rows = [list(row.values()) for row in json.loads(capsys.readouterr().out)["rows"]]
    main(["ranking", "--season", "2026/27", "--xlsx", str(tmp_path / "out.xlsx")])
    _, *cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    assert [[cell.value for cell in row] for row in cells] == rows
    assert {(row[1].value, row[1].data_type) for row in cells} == {("=1+1", "s"), ("007", "s"), ("#N/A", "s")}


def test_a_name_stays_text_in_a_spreadsheet(zv, tmp_path):
    zv("import", "--ranked", saved(tmp_path, "1.json", played(players=("=1+1", "a;@b", 'Zoë, "Z"', "-2"))))
    rows = list(csv.DictReader(io.StringIO(zv("ranking", "--csv")[1])))
    assert {row["name"] for row in rows} == {"'=1+1", "a;'@b", 'Zoë, "Z"', "'-2"}
