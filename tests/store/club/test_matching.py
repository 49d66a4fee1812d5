"""A sheet that comes in again: what is known, what is a correction, and what only a person can say."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.store.club.sheets import importer, records, take_in
from tests.store.finished_games import played
from tests.store.ranking.counting import count, paper
from zv.game.record import final_state
from zv.store.club.corrections import correct_scores, correcting, list_games, remove_games
from zv.store.club.file_import import GameFile
from zv.store.club.imports import Importer
from zv.store.games.history import History

HEAD = "date,Anna,Bram,Cees\n"
SHEET = HEAD + "2025-11-07,12,18,9\n2025-11-07,30,14,22\n2025-11-14,7,25,16\n"
ROUNDS = """\
date,round,Anna bid,Anna took,Bram bid,Bram took,Cees bid,Cees took
2025-11-07,1,2,2,0,1,3,2
2025-11-07,2,0,0,4,4,1,3
2025-11-07,3,1,2,2,2,0,0
"""


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (SHEET, SHEET.replace("12,18", "21,18")),
        (SHEET, SHEET.replace("12,18", "18,12")),
        (SHEET, SHEET.replace("11-14", "11-13")),
        (SHEET.replace("Anna", "Ana"), SHEET),
        (SHEET.replace("Anna", "Ana").replace("12,18", "12,81"), SHEET),
        (HEAD + "2025-11-07,12,18,9\n" * 2, HEAD + "2025-11-07,21,18,9\n2025-11-07,12,18,9\n"),
        ("date,Anna,Bram,Cees,Daan\n2025-11-07,12,18,9,\n", "date,Anna,Bram,Cees,Daan\n2025-11-07,12,18,9,20\n"),
        (ROUNDS, ROUNDS.replace("1,2,2,0,1", "1,2,1,0,2")),
        (ROUNDS, ROUNDS.replace("3,1,2,2,2,0,0", "3,1,1,2,3,0,1")),
    ],
    ids=["total", "swap", "date", "name", "name and total", "twin", "player", "first round", "last round"],
)
def test_a_mended_sheet_replaces_its_games_as_if_it_had_always_been_right(tmp_path, wrong, right):
    take_in(tmp_path, wrong)
    assert set(take_in(tmp_path, right)) - {"known"} == {"corrects"}
    assert set(take_in(tmp_path, right)) == {"known"}
    take_in(tmp_path / "clean", right)
    assert records(tmp_path) == records(tmp_path / "clean")
    with History(tmp_path) as ours, History(tmp_path / "clean") as clean:
        assert sorted(game.totals for game in ours.games()) == sorted(game.totals for game in clean.games())


def test_a_mended_sheet_without_dates_replaces_its_game(tmp_path):
    take_in(tmp_path, "Anna,Bram,Cees\n12,18,9\n")
    assert take_in(tmp_path, "Anna,Bram,Cees\n21,18,9\n") == ["corrects"]
    assert take_in(tmp_path, "Anna,Bram,Cees\n4,31,20\n") == ["new"]
    assert take_in(tmp_path, "Anna,Bram,Cees\n4,13,20\n") == ["game_alike"]  # this name is in use for other evenings


@pytest.mark.parametrize(
    ("answer", "totals"), [(None, [12]), ("leave_out", [12]), ("replace", [21]), ("add", [12, 21])]
)
def test_a_game_much_like_that_of_another_file_needs_an_answer(tmp_path, answer, totals):
    take_in(tmp_path, HEAD + "2025-11-07,12,18,9\n", "a.csv")
    take_in(tmp_path, HEAD + "2025-11-07,21,18,9\n", "b.csv", answer)
    assert [game.totals[0] for game in list_games(tmp_path)] == totals


@pytest.mark.parametrize(
    ("first", "second", "options", "verdicts"),
    [
        (SHEET, HEAD + "2025-11-21,12,18,9\n2025-11-07,3,20,11\n", {"name": "other.csv"}, ["new", "new"]),
        (SHEET, SHEET.replace("12,18", "21,18"), {"name": "copy.csv"}, ["corrects", "known", "known"]),
        (SHEET, SHEET.replace("12,18,9", "1,28,19"), {}, ["game_alike"]),
        (HEAD + "2025-11-07,12,18,9\n", HEAD + "2025-11-14,12,18,9\n", {}, ["game_alike"]),
        (ROUNDS, ROUNDS, {"bonus": 10}, ["game_alike"]),
        (ROUNDS, HEAD + "2025-11-07,14,17,10\n", {"name": "totals.csv"}, ["known"]),
        (HEAD + "2025-11-07,14,17,10\n", ROUNDS, {"name": "rounds.csv"}, ["longer"]),
    ],
    ids=["other games", "renamed", "all changed", "other day", "other bonus", "its totals", "its rounds"],
)
def test_what_becomes_of_a_second_sheet(tmp_path, first, second, options, verdicts):
    take_in(tmp_path, first)
    assert take_in(tmp_path, second, **options) == verdicts


def test_a_game_that_was_played_in_the_app_is_known_on_the_secretarys_sheet(tmp_path):
    count(tmp_path, record := played(date="2025-11-07T20:15:00"))
    assert take_in(tmp_path, HEAD + "2025-11-07,{},{},{}\n".format(*final_state(record).totals)) == ["known"]


def test_a_game_that_has_gone_from_its_sheet_is_named_and_a_removed_one_stays_out(tmp_path):
    take_in(tmp_path, SHEET)
    first, _, last = list_games(tmp_path)
    [file] = importer(tmp_path, SHEET.replace("2025-11-14,7,25,16\n", "")).preview().files
    assert [(note.code, note.details["id"]) for note in file.notes] == [("game_gone", last.id[:8])]
    with correcting(tmp_path) as db:
        remove_games(db, [first.id])
    assert take_in(tmp_path, SHEET) == ["removed", "known", "known"]
    assert take_in(tmp_path, SHEET.replace("12,18", "21,18"), "b.csv") == ["new", "known", "known"]


def test_ratings_follow_the_dates_however_the_games_came_in(tmp_path):
    rows = [f"2025-11-0{day},{totals}\n" for day, totals in enumerate(("9,5,1", "1,9,5", "1,5,9", "9,1,5", "2,8,4"), 1)]
    take_in(tmp_path, HEAD + "".join(rows[1::2]), "a.csv")
    take_in(tmp_path, HEAD + "".join(rows[::2]), "b.csv")
    take_in(tmp_path / "clean", HEAD + "".join(rows))
    assert records(tmp_path) == records(tmp_path / "clean")


def test_a_row_that_is_put_in_between_is_rated_in_its_place(tmp_path):
    longer = SHEET.replace("2025-11-07,30", "2025-11-07,2,4,27\n2025-11-07,30")
    take_in(tmp_path, SHEET)
    take_in(tmp_path, longer)
    take_in(tmp_path / "clean", longer)
    assert records(tmp_path) == records(tmp_path / "clean")


def test_a_game_that_may_be_a_rewritten_one_is_never_added_in_silence(tmp_path):
    take_in(tmp_path, "Anna,Bram,Cees\n12,18,9\n")
    [file] = importer(tmp_path, "Anna,Bram,Cees\n21,17,9\n").preview().files
    assert [note.code for note in file.notes] == ["game_gone"]
    take_in(tmp_path, SHEET.replace("Anna", "Ana"), "dated.csv")
    assert take_in(tmp_path, SHEET.replace("12,18,9", "1,28,19"), "dated.csv") == ["game_alike"]


def test_mending_a_name_on_the_sheet_does_not_undo_the_operators_work(tmp_path):
    take_in(tmp_path, SHEET.replace("Anna", "Ana"))
    first, second, _ = list_games(tmp_path)
    with correcting(tmp_path) as db:
        remove_games(db, [first.id])
        correct_scores(db, second.id, (3, 14, 22))
    assert [game.verdict for game in importer(tmp_path, SHEET).preview().games] == ["removed", "alike", "corrects"]
    assert take_in(tmp_path, SHEET.replace("30,14", "3,14")) == ["removed", "corrects", "corrects"]


def test_going_back_to_a_version_that_was_replaced_is_a_doubt(tmp_path):
    take_in(tmp_path, SHEET)
    take_in(tmp_path, SHEET.replace("12,18", "21,18"), "club (1).csv")
    assert take_in(tmp_path, SHEET) == ["game_alike"]


@pytest.mark.parametrize(("answer", "verdicts"), [(None, ["game_alike"]), ("replace", ["left_out"]), ("add", ["new"])])
def test_a_game_that_was_played_in_the_app_is_never_replaced(tmp_path, answer, verdicts):
    count(tmp_path, record := played(date="2025-11-07T20:15:00"))
    assert (
        take_in(tmp_path, HEAD + "2025-11-07,{},{},33\n".format(*final_state(record).totals), if_alike=answer)
        == verdicts
    )
    known = list_games(tmp_path)[0].id
    job = Importer(tmp_path, [GameFile("pad", [paper(1, 2, 3, date="2025-11-07")], replaces=known)], ranked=True)
    assert (job.carry_out().verdicts, list_games(tmp_path)[0].paper) == ({"new": 1}, False)


def test_two_imports_at_once_count_each_game_once(tmp_path):
    chance = Random(0)
    rows = ("2025-11-{:02},{},{},{}\n".format(1 + day % 28, *chance.sample(range(40), 3)) for day in range(100))
    jobs = [importer(tmp_path, HEAD + "".join(rows))] * 2
    with ThreadPoolExecutor() as pool:
        assert sorted(report.counted for report in pool.map(Importer.carry_out, jobs)) == [0, 100]
