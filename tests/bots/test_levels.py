from random import Random

import pytest
from msgspec.structs import replace

from tests.bots.positions import at_turn, position, random_round
from zv import JOKER, Rules
from zv.arena import Match, figures_of, play_match
from zv.bots.base import answer
from zv.bots.loader import BUILT_IN, load_bot
from zv.game.play import apply
from zv.game.state import new_game
from zv.game.steps import BeginRound
from zv.game.view import answer_step


@pytest.mark.parametrize("seed", range(25))
def test_every_level_plays_every_variation(seed, hasty):
    states = random_round(seed)[:-1]
    for state in [states[0], *Random(seed).sample(states, 2), states[-states[0].players - 2]]:
        for level in BUILT_IN:
            move = answer(load_bot(level, seed), at_turn(state))
            assert apply(state, answer_step(state.phase, state.turn[0], move))[0] != state


@pytest.mark.parametrize("level", BUILT_IN)
@pytest.mark.parametrize(("bids", "plays"), [((1, 0), ""), ((1, 0, 2), "9C 5C")])
def test_changing_the_hidden_cards_never_changes_a_move(level, bids, plays):
    one = position(["9C AH KH AS", "5C 2D 3D 4D", "KC 2C 9H 8D"], bids, plays)
    other = position(["9C 2H 3S JOKER", "5C AC AD QH", "KC 2C 9H 8D"], bids, plays)
    assert answer(load_bot(level, 5), at_turn(one)) == answer(load_bot(level, 5), at_turn(other))


@pytest.mark.parametrize(
    ("hand", "plays", "card"),
    [
        ("JOKER 2C 9D AH", "", JOKER),
        ("3C 2D 9D AH", "", "2D"),
        ("3C 8C KC JOKER", "9C", "8C"),
        ("JC KC 2D JOKER", "9C", JOKER),
        ("JC KC 2D 3D", "9C", "JC"),
        ("AH 2D 3D JOKER", "9C", "AH"),
    ],
)
def test_zero_plays_as_defined(hand, plays, card):
    hands = ["9C 2S 3S 4S", hand, "5S 6S 7S 8S"] if plays else [hand, "9C 2S 3S 4S", "5S 6S 7S 8S"]
    assert answer(load_bot("zero"), at_turn(position(hands, (0, 0, 0), plays))) == card


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("normal", "easy"), ("normal", "zero")])
def test_each_cheap_level_beats_the_one_below(better, worse):
    match = Match((better, worse, worse, worse), Rules(cards=8, rounds=1), seed=1)
    figures = figures_of(match.bots, list(play_match(match, 120, jobs=1)))[0]
    assert figures.margin > 2 * figures.margin_error


@pytest.mark.parametrize("players", range(3, 7))
def test_the_expert_deals_no_dull_size_and_more_cards_when_behind(players):
    view = replace(at_turn(apply(new_game(Rules(), players), BeginRound(0))[0]), round=2)
    ahead, behind = (replace(view, totals=(total, *[10] * (players - 1))) for total in (20, 0))
    assert answer(load_bot("expert"), ahead) == 8
    assert answer(load_bot("expert"), behind) == min(12, view.hand_sizes[-1])
