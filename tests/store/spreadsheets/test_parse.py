"""A score sheet is read as it was meant, and what is left out of it is told."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.store.spreadsheets import made_up
from zv.game.refusal import Refusal
from zv.store.games.duplicates import first_round_hash
from zv.store.spreadsheets.parse import read_spreadsheet
from zv.words.language import speak
from zv.words.refusals import explain

SAMPLES = Path(__file__).parent / "samples"
THREE = ("Anna", "Bram", "Cees")
ROUNDS = (SAMPLES / "rounds.csv").read_text()


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "sheet.csv").write_text(text.replace(" / ", "\n"), "utf-8")
        return read_spreadsheet(tmp_path / "sheet.csv", bonus=5, **options)

    return read


def totals(reading):
    return [one.game.totals for one in reading.games]


def told(reading):
    return [explain(refusal) for refusal in reading.passed_over]


@pytest.mark.parametrize(
    ("sample", "rows", "said"),
    [
        ("counter", [2, 3], "row 1, column A (avond): This column only numbers the rows."),
        ("sum-column", [2, 3], "row 1, column E (Tot.): This column is the sum of the players' columns."),
        ("sum-row", [2, 3, 5], "row 4: This row is the sum of other rows."),
        ("mean-row", [2, 3], "row 4: This row is the mean of other rows."),
    ],
)
@pytest.mark.parametrize("heading", [None, "qux"])
def test_sums_means_and_counters_are_passed_over_under_any_heading(read, sample, rows, said, heading):
    text = (SAMPLES / f"{sample}.csv").read_text()
    for word in ("avond", "Tot.", "Totaal punten") if heading else ():
        text, said = text.replace(word, heading), said.replace(word, heading)
    reading = read(text)
    assert [(one.row, one.tab, one.game.players) for one in reading.games] == [(row, None, THREE) for row in rows]
    assert (totals(reading)[0], told(reading), reading.doubts) == ((21, 18, 12), [said], [])


DATED = "datum;Anna;Bram;Cees / 7-11-2025;21;18;9 / 14-11-2025;14;30;22 / 21-11-2025;17;12;25"


@pytest.mark.parametrize(
    ("text", "games", "passed_over", "doubts"),
    [
        ((SAMPLES / "mean-column.csv").read_text(), 2, [], ["column_may_be_derived"]),  # A player can have those too.
        ((SAMPLES / "mean-column.csv").read_text().replace("Gemiddeld", "Gem."), 2, ["column_mean"], []),
        (f"{DATED} /  / Eindstand / Bram;Cees;Anna / 60;56;52", 3, ["row_sum"], []),
        (f"{DATED} /  / Bram;Cees;Anna / 61;56;52", 3, [], ["row_may_be_derived"]),
        (f"{DATED} / ;52;60;56 / ;3;1;2", 3, ["row_sum"], ["row_may_be_derived"]),
        (f"{DATED} / ;52;60;56 / ;5;11;2", 3, ["row_sum"], ["row_unlike_games"]),
        (DATED.replace("21-11-2025;17;12;25", "14-11-2025;35;48;31"), 2, [], ["row_may_be_derived"]),
        ("Anna;Bram;Cees / 21;18;9 / 14;30;22 / 17;12;25 / 52;61;56", 3, [], ["row_may_be_derived"]),
        ("Anna;Bram;Cees;Samen / 21;18;9;48 / 14;30;22;67", 2, ["column_sum", "sum_is_off"], []),
        ("Anna;Bram;Cees;Totaal / 21;18;9;48 / 14;3;22;66 / 17;12;25;54", 3, ["column_by_heading", "sum_is_off"], []),
        (
            "Wk;Anna;Bram;Cees / 36;21;18;9 / 38;14;30;22 / 41;17;12;25 / 45;8;23;31 / 46;19;7;14",
            5, [], ["column_unlike_scores"],
        ),
        ("Anna;Bram;Cees;plaats Anna / 21;18;9;1 / 14;30;22;3", 2, ["column_by_heading"], []),
        ("Wie;Spel 1;Spel 2;Spel 3 / Anna;21;14;8 / Bram;18;31;11 / Cees;9;22;27", 0, [], ["rows_may_be_players"]),
        ("Naam;gespeeld;gewonnen;beste / Anna;9;4;38 / Bram;8;3;31 / Cees;9;2;27", 0, [], ["rows_may_be_players"]),
        ("Anna;Bram;Cees;;Daan;Eva;Fred / 21;18;9;;14;30;22", 0, [], ["tables_side_by_side"]),
    ],
)  # fmt: skip
def test_what_secretaries_add_is_passed_over_or_doubted(read, text, games, passed_over, doubts):
    reading = read(text)
    assert [one.game.players for one in reading.games] == [THREE] * games
    assert ([one.code for one in reading.passed_over], [one.cause.code for one in reading.doubts]) == (
        passed_over,
        doubts,
    )
    if doubts:
        counted = read(text, counted=[one.key for one in reading.doubts])
        assert totals(counted) != totals(reading) or len(counted.doubts) > len(doubts)


def test_a_player_may_be_called_dag_and_a_remark_may_read_eindstand():
    dag, remark = (read_spreadsheet(SAMPLES / name, bonus=5) for name in ("dag.csv", "remark.csv"))
    assert (dag.games[0].game.players, totals(dag), dag.doubts) == ((*THREE, "Dag"), [(21, 18, 12, 40)], [])
    assert (totals(remark), remark.doubts) == ([(21, 18, 12), (10, 20, 30)], [])


def test_an_open_quotation_mark_is_refused_but_a_remark_of_two_lines_is_not(read):
    with pytest.raises(Refusal) as caught:
        read_spreadsheet(SAMPLES / "quote.csv", bonus=5)
    assert explain(caught.value).startswith("row 2: A quotation mark")
    reading = read('Anna,Bram,Cees,notes / 21,18,12,"close, / very" / 10,20,30,')
    assert [one.row for one in reading.games] == [2, 3]


def test_games_keep_the_hashes_by_which_release_3217ba5_stored_them(read):
    twins = read("Anna,Bram,Cees / 1,2,4 / 1,2,4").games
    samples = [read_spreadsheet(SAMPLES / f"{name}.csv", bonus=5).games[0] for name in ("rounds", "rondes")]
    hashes = ["ff4a063fee79", "1e00d02e6ecf", "5af174c87915", "e46769c20be0"]
    assert [first_round_hash(one.game)[:12] for one in (*samples, *twins)] == hashes


@pytest.mark.parametrize(
    ("sheet", "place", "without", "counted"),
    [
        ("Anna,Bram,Cees,Daan / 5,9,12,26", "row 1, column D (Daan)", [(5, 9, 12)], [(5, 9, 12, 26)]),
        ("Dag,Anna,Bram,Cees / 7,21,18,12", "row 1, column A (Dag)", [(21, 18, 12)], [(7, 21, 18, 12)]),
        (ROUNDS.replace("\n2,", "\ntwee,"), "row 3", [(9, 8, 7)], [(14, 17, 10)]),
        ("Anna,Bram,Punten / 21,18,12", "row 1, column C (Punten)", [], [(21, 18, 12)]),
        ("game,Anna,Bram,Cees / 1,5,9,12 / Finale,7,3,8", "row 3", [(5, 9, 12)], [(5, 9, 12), (7, 3, 8)]),
        ("A,B,C / 5,9,2 / 7,3,8 / 12,12,10", "row 4", [(5, 9, 2), (7, 3, 8)], [(5, 9, 2), (7, 3, 8), (12, 12, 10)]),
        ("Anna,Bram,Cees / 5,9,2 / was,very,close / 7,3,8", "row 3", [(5, 9, 2)], [(5, 9, 2), (7, 3, 8)]),
    ],
)
def test_what_is_doubtful_is_left_out_until_it_is_counted(read, sheet, place, without, counted):
    first = read(sheet)
    [doubt] = first.doubts
    again = read(sheet, counted=[doubt.key])
    assert (explain(doubt.cause).partition(":")[0], totals(first), totals(again)) == (place, without, counted)
    assert [one.key for one in again.doubts] == [doubt.key]


def test_a_member_is_a_player_unless_the_numbers_clearly_say_otherwise(read):
    assert totals(read("Anna,Bram,Cees,Daan / 5,9,12,26", members=["daan"])) == [(5, 9, 12, 26)]
    assert totals(read("Anna,Bram,Som / 5,9,12", members=["Som"])) == [(5, 9, 12)]
    once_misread = read_spreadsheet(SAMPLES / "sum-column.csv", bonus=5, members=[*THREE, "Tot."])
    assert (totals(once_misread)[0], len(once_misread.doubts)) == ((21, 18, 12), 1)


def test_every_number_that_is_in_no_game_is_told_once_in_both_languages(read):
    reading = read(
        "Club 2024 / Season 3 / date,week,Anna,Bram,Cees,Start,Year of play,, / 2024-01-05,1,21,18,12,20:15,2024,,1st"
        " / 2024-01-12,2,10,20,31,20:30,2024 / total,,31,38,43 / 2024-01-19,3"
    )
    places = [line.partition(": ")[0] for line in told(reading)]
    columns = ["B (week)", "F (Start)", "G (Year of play)", "I"]
    assert places == [*(f"row 3, column {column}" for column in columns), "row 6", "rows 1 to 2", "row 7"]
    speak("nl")
    assert told(reading)[0].startswith("rij 3, kolom B (week): ") and told(reading)[5].startswith(
        "rij 1 tot en met 2: "
    )


def test_dates_are_used_under_any_heading_and_told_without_one(read):
    assert read("Speeldag,Anna,Bram,Cees / 5-1-2024,21,18,12").games[0].game.date == "2024-01-05"
    assert read("dag,datum,Anna,Bram,Cees / vr,5-1-2024,21,18,12").games[0].game.date == "2024-01-05"
    assert "These dates are not used" in told(read(",Anna,Bram,Cees / 5-1-2024,21,18,12"))[0]


def test_new_headings_with_a_year_among_them_give_new_players(read):
    reading = read("2023,Anna,Bram,Cees / ,21,18,12 / 2024,Anna,Bram,Daan / ,10,20,31")
    assert [one.game.players[-1] for one in reading.games] == ["Cees", "Daan"]


def test_a_sheet_of_rounds_may_add_up_its_rows_and_its_columns(read):
    extra = ["Tot. bid,Tot. took", "5,5", "5,7", "3,4"]
    lines = [f"{line},{more}" for line, more in zip(ROUNDS.splitlines(), extra, strict=True)]
    reading = read("\n".join([*lines, "Samen,3,4,6,7,4,5,13,16"]))
    assert (totals(reading), [one.code for one in reading.passed_over]) == ([(14, 17, 10)], ["column_sum", "row_sum"])


@pytest.mark.parametrize("cell", ["#REF!", "1O", "12,5", "=B2"])
def test_a_player_whose_only_score_cannot_be_read_does_not_vanish(read, cell):
    with pytest.raises(Refusal) as caught:
        read(f"Anna;Bram;Cees;Daan / 21;18;30;{cell}")
    assert explain(caught.value).startswith(f"row 2: '{cell}' under Daan")


def test_a_sum_does_not_stand_in_for_a_score_that_was_erased(read):
    with pytest.raises(Refusal, match="sheet_players"):
        read("Anna,Bram,Cees,Tot. / ,18,12,51 / 10,20,30,60")


def test_a_dressed_up_sheet_is_never_misread(tmp_path):
    outcomes = {}
    for seed in range(150):
        chance = Random(seed)
        sheet = made_up.dressed_up(chance, made_up.sheet_of_totals(chance, chance.randint(4, 9)))
        outcomes.setdefault(made_up.outcome(sheet, tmp_path / "sheet.csv"), []).append(seed)
    assert "misread" not in outcomes and len(outcomes["right"]) > 120


def test_each_number_on_a_dressed_up_sheet_is_used_or_told(tmp_path):
    for seed in range(40):
        chance = Random(seed)
        sheet = made_up.dressed_up(chance, made_up.sheet_of_totals(chance, 5))
        with suppress(Refusal):
            reading = read_spreadsheet(made_up.save(sheet, tmp_path / "sheet.csv"), bonus=5)
            places = [one.details for one in (*reading.passed_over, *(doubt.cause for doubt in reading.doubts))]
            rows = [range(one["row"], (one.get("last_row") or one["row"]) + 1) for one in places if "letter" not in one]
            letters = {one.get("letter") for one in places}
            headings = next(row for row in sheet.cells if sheet.names[0] in row)
            games = {one.row: {*one.game.players, "potje", "game"} for one in reading.games}
            for number, row in enumerate(sheet.cells, 1):
                for letter, heading, cell in zip("ABCDEFGHIJKL", headings, row, strict=False):
                    is_told = letter in letters or any(number in run for run in rows)
                    assert isinstance(cell, str) or is_told or heading in games[number], (seed, number, letter)


def test_a_plain_sheet_with_new_names_is_hardly_ever_doubted(tmp_path):
    chance = Random(0)
    makers = [made_up.sheet_of_totals, made_up.sheet_of_rounds] * 60
    outcomes = [made_up.outcome(make(chance, chance.randint(1, 8)), tmp_path / "sheet.csv") for make in makers]
    assert set(outcomes) <= {"right", "doubted"} and outcomes.count("doubted") <= 3
