import doctest
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from zv.game import draw, standings
from zv.game.draw import ENTRANTS, draw_tables, table_sizes, tournament_rules
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.standings import TableResult, standings_of


@pytest.mark.parametrize("module", [draw, standings])
def test_the_examples_hold(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_a_draw_has_as_many_tables_of_four_as_can_be():
    for players in range(3, ENTRANTS[-1] + 1):
        ways = [(four, three, five) for four in range(16) for three in range(4) for five in range(3)]
        most = max(four for four, three, five in ways if 4 * four + 3 * three + 5 * five == players)
        sizes = table_sizes(players)
        assert (sum(sizes), sizes.count(4), set(sizes) <= {3, 4, 5}) == (players, most, True)


def repeats(players, games, seed):
    names, tables, chance = [str(number) for number in range(players)], [], Random(seed)
    for _ in range(games):
        drawn = draw_tables(names, tables, chance)
        assert sorted(name for table in drawn for name in table) == sorted(names)
        tables += drawn
    return sum(
        count - 1 for count in Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values()
    )


@pytest.mark.parametrize(("players", "games", "fewest"), [(8, 2, 4), (12, 2, 3), (16, 2, 0), (20, 3, 0), (60, 8, 0)])
def test_people_meet_again_as_seldom_as_they_can(players, games, fewest):
    """With two or three tables of four, a new table must hold two pairs or one pair that has met."""
    assert [repeats(players, games, seed) for seed in range(3)] == [fewest] * 3


def test_a_tournaments_rules():
    assert tournament_rules({}) == Rules(rounds=4, cards=8)
    assert tournament_rules({"cards": "random", "rounds": None}) == Rules(rounds=4, cards="random")
    for values, code in (
        ({"target": 50}, "tournament_rule"),
        ({"cards": "dealer"}, "tournament_rule"),
        ({"cards": 11}, "too_many_cards"),
    ):
        with pytest.raises(Refusal, match=code):
            tournament_rules(values)


def result(game, **totals):
    return TableResult(game=game, id="", players=tuple(totals), totals=tuple(totals.values()))


def test_equal_leads_are_split_by_wins_then_by_points_and_else_share_a_rank():
    tables = [
        result(1, A=11, B=10, C=10),
        result(1, D=21, E=20, F=20),
        result(1, G=2, H=3, I=-1),
        result(1, J=11, K=10, L=10),
    ]
    rows = standings_of(tables).rows
    assert [(row.rank, row.name) for row in rows[:5]] == [(1, "H"), (2, "D"), (3, "A"), (3, "J"), (5, "G")]


def test_a_missed_game_scores_its_lowest_lead_in_a_tournament_alone_and_not_while_it_is_played():
    results = [result(1, A=9, B=6, C=3), result(1, D=12, E=12, F=0), result(2, A=3, B=6, G=9)]
    assert {row.name: row.leads for row in standings_of(results).rows}["G"] == (None, 3)
    rows = {row.name: row for row in standings_of(results, entrants="ABCDEFG", playing=["D", "E", "F"]).rows}
    assert (rows["G"].leads, rows["C"].leads, rows["D"].leads) == ((-8, 3), (-3, -3), (4, None))
    assert (rows["G"].lead, rows["G"].games, rows["G"].totals, rows["D"].wins) == (-5, 1, (None, 9), 1)
