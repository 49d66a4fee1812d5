"""Scores as grids and sentences."""

from random import Random

import pytest

from tests.game.games import random_game
from zv.controller.display.score_grids import best_moments, ordinal, podium_steps, score_sheet, totals_chart
from zv.controller.display.standings import standings_podium
from zv.game.standings import TableResult, standings_of
from zv.game.state import SheetRow
from zv.words.language import speaking


def test_the_best_moments_are_those_that_stand_out():
    def row(*scores):
        points = tuple(score % 5 for score in scores)
        bids = tuple(took if score >= 5 else 9 for took, score in zip(points, scores, strict=True))
        return SheetRow(dealer=0, cards=4, bids=bids, points=points, scores=scores)

    def told(sheet, winners):
        return [f"{fact.label}: {fact.text}" for fact in best_moments(sheet, ("Anna", "Bram", "Cees"), winners)]

    assert told([row(0, 6, 1), row(8, 1, 1), row(5, 1, 1)], [0]) == [
        "Best round: Anna, 8 points in round 2",
        "Exact bids: Anna, 2 of 3",
        "Comeback: Anna was 6 behind after round 1",
    ]
    assert told([row(5, 5, 1), row(1, 1, 5)], [0, 1, 2]) == [
        "Best round: Anna, Bram and Cees, 5 points",
        "Exact bids: Anna, Bram and Cees, 1 of 2",
        "Comeback: Cees was 4 behind after round 1",
    ]
    assert told([row(1, 2, 3)], [2]) == ["Best round: Cees, 3 points in round 1"]


NAMES = ("Anna", "Bram", "Cees", "Daan", "Eva", "Fien")


@pytest.mark.parametrize("seed", range(12))
def test_the_sheet_and_its_chart_have_the_totals_that_the_game_had_after_each_round(seed):
    states = [state for _step, state, _events in random_game(Random(seed))]
    last, totals = states[-1], list({len(state.sheet): state.totals for state in states}.values())
    names = NAMES[: len(last.totals)]
    sheet = score_sheet(last.sheet, names, 1)
    assert [tuple(entry.total for entry in line.entries) for line in sheet.rounds] == totals[1:]
    assert (sheet.totals, sheet.own) == (last.totals, 1)
    for line, row in zip(sheet.rounds, last.sheet, strict=True):
        assert [(one.bid, one.took, one.score) for one in line.entries] == list(
            zip(row.bids, row.points, row.scores, strict=True)
        )
        assert line.dealer == row.dealer
    [chart] = totals_chart(last.sheet, names)[0].blocks
    assert list(zip(*(series.values for series in chart.series), strict=True)) == totals
    assert chart.leaders == last.winners


@pytest.mark.parametrize(
    ("totals", "steps"),
    [
        ((3, 9, -2, 5), ["1st Bram 9", "2nd Daan 5", "3rd Anna 3", "4th Cees -2"]),
        ((7, 2, 7, 2, 1), ["1st Anna 7", "1st Cees 7", "3rd Bram 2", "3rd Daan 2", "5th Eva 1"]),
        ((4, 4, 4), ["1st Anna 4", "1st Bram 4", "1st Cees 4"]),
    ],
)
def test_a_podium_is_in_order_of_place_and_those_who_are_level_share_one(totals, steps):
    podium = podium_steps(NAMES[: len(totals)], totals, 2)
    assert [f"{step.place_name} {step.name} {step.figure}" for step in podium] == steps
    assert [step.name for step in podium if step.own] == ["Cees"]


def test_an_evenings_podium_has_all_who_share_one_of_its_places():
    result = TableResult(game=1, id="a", players=NAMES[:5], totals=(1, 9, 5, 5, 7))
    podium = standings_podium(standings_of([result]), "Daan", final=True)
    assert [(step.place, step.name) for step in podium.steps] == [(1, "Bram"), (2, "Eva"), (3, "Cees"), (3, "Daan")]


def test_places_have_their_endings_in_both_languages():
    places = (1, 2, 3, 4, 11, 12, 13, 21, 42, 60)
    assert " ".join(map(ordinal, places)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 42nd 60th"
    with speaking(lambda: "nl"):
        assert [*map(ordinal, places)] == [f"{place}e" for place in places]
