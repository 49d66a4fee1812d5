import csv

import pytest

from zv.game.refusal import Refusal
from zv.store.profile.pad import PadFile, new_pad, save_spreadsheet
from zv.store.spreadsheets.parse import read_spreadsheet


def filled(pad, *numbers):
    for number in numbers:
        round, seat, kind = pad.next_cell
        pad = (pad.with_bid if kind == "bid" else pad.with_points)(round, seat, number)
    return pad


def test_a_pad_does_the_sums_also_after_a_correction():
    pad = filled(new_pad(["Anna", "Bram", "Cees"]), 2, 0, 3, 2, 1, 2, 0, 4, 1, 0)
    assert (pad.totals, pad.scores(1), pad.next_cell) == ((12, 1, 2), (5, None, None), (1, 1, "points"))
    assert pad.with_points(0, 2, 3).totals == (12, 1, 8)
    assert pad.with_bid(0, 0, 1).without_round(1).leaders == (0, 2)
    for wrong in (lambda: pad.with_bid(3, 0, 1), lambda: pad.with_bid(0, 0, 999), lambda: new_pad("AaB")):
        with pytest.raises(Refusal):
            wrong()


def test_its_spreadsheet_imports_whatever_the_names_and_the_bonus(tmp_path):
    pad = filled(new_pad(["=1+1", 'Z; "Zoë", Z', "bid", "Total"], bonus=10), 2, 0, -1, 0, 2, 1, -1, 3, 1)
    [game] = [one.game for one in read_spreadsheet(save_spreadsheet(pad, tmp_path), bonus=5).games]
    assert game == pad.game()
    assert (game.players, game.totals, game.date) == (pad.players, (12, 1, 9, 3), pad.date[:10])


def test_a_name_is_no_formula_where_excel_splits_at_semicolons(tmp_path):
    pad = filled(new_pad(["a;=1+1;", "b; +2", "c,=3"]), 2, 0, 1, 2, 1, 1)
    path = save_spreadsheet(pad, tmp_path)
    for separator in ";,":
        headings = next(csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator))
        assert [cell for cell in headings if cell.lstrip(' "').startswith(("=", "+"))] == []
    assert read_spreadsheet(path, bonus=5).games[0].game.players == pad.players


def test_each_owner_has_a_pad_and_no_unreadable_one_is_lost(tmp_path):
    pad = filled(new_pad("ABC"), 1)
    PadFile(tmp_path, "../phone").save(pad)
    assert (PadFile(tmp_path, "../phone").load(), PadFile(tmp_path).load()) == (pad, None)
    own = tmp_path / "pads" / "own.json"
    for text, code in (('{"version": 2}', "too_new"), ('{"version": 1, "pla', "file_set_aside")):
        own.write_text(text)
        with pytest.raises(Refusal, match=code):
            PadFile(tmp_path).save(pad)
    assert (own.with_suffix(".damaged").read_text(), PadFile(tmp_path).load()) == (text, None)


def test_a_pad_of_version_1_opens(tmp_path):
    (tmp_path / "pads").mkdir()
    (tmp_path / "pads" / "own.json").write_text(
        '{"version":1,"players":["A","B","C"],"bonus":5,"date":"2026-03-01T20:00:00",'
        '"rounds":[{"bids":[1,0,2],"points":[1,1,null]}]}'
    )
    assert PadFile(tmp_path).load().totals == (6, 1, 0)
