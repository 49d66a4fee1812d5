"""Moves that anyone at the table would expect, and endgames whose best move is proved by trying everything."""

from itertools import combinations, count, islice
from random import Random

import pytest
from msgspec.structs import replace

from tests.bots.positions import at_turn, position
from tests.game.games import play_out
from zv import Rules
from zv.bots.base import answer
from zv.bots.loader import load_bot
from zv.game.play import apply
from zv.game.steps import Play

OBVIOUS = {
    "needs every trick": (
        position(["4C 6C 2D 3D", "5C 7C 4D 5D", "AC 3C AD KD"], (2, 2, 4), "4C 5C", blessing_points=1, joker="none"),
        "AC",
    ),
    "needs every remaining trick": (
        position(["4C 6C 9D 3D", "5C 7C 4D 5D", "AC 3C AD 2D"], (3, 2, 3), "9D 4D 2D 4C 5C", blessing_points=1),
        "AC",
    ),
    "cashes its sure card": (
        position(["AH JH AC AD", "QH 2H 2C 2D", "3H 4H 3C 3D"], (6, 0, 2), "AC 2C 3C AD 2D 3D", joker="none"),
        "AH",
    ),
    "stays on its bid": (position(["9H 2C 3C 4C", "5H 5C 6C 7C", "8H KH 2D 3D"], (2, 0, 0), "9H 5H"), "8H"),
    "escapes with the joker": (position(["3H 2C 3C 4C", "5H 5C 6C 7C", "KH JOKER 2D 3D"], (1, 1, 0), "3H 5H"), "JOKER"),
    "takes the trick that makes its bid": (
        position(["9H 2C 3C 4C", "5H 5C 6C 7C", "10H 2H 2D 3D"], (2, 1, 2), "9H 5H"),
        "10H",
    ),
    "ducks a curse that costs": (
        position(["9S 2C 3C 4C", "5S 5C 6C 7C", "10S 2S 2D 3D"], (0, 0, 0), "9S 5S", curse_points=-3),
        "2S",
    ),
}


@pytest.mark.parametrize("level", ["normal", "expert"])
@pytest.mark.parametrize("name", OBVIOUS)
def test_no_blunder_that_a_person_would_spot(level, name):
    state, best = OBVIOUS[name]
    assert answer(load_bot(level, 1), at_turn(state)) == best


@pytest.mark.parametrize("name", ["stays on its bid", "escapes with the joker", "takes the trick that makes its bid"])
def test_the_easy_bots_mistakes_are_never_absurd(name):
    state, best = OBVIOUS[name]
    assert {answer(load_bot("easy", seed), at_turn(state)) for seed in range(30)} == {best}


def test_the_expert_spoils_a_rivals_bid_with_a_curse():
    state = position(["AH 2C 3C 4C", "5H 5C 6C 7C", "3S 4D 2D 3D"], (2, 0, 0), "AH 5H")
    assert answer(load_bot("expert", 1), at_turn(state)) == "3S"


def test_in_the_last_round_the_expert_gives_up_its_bonus_to_win_the_game():
    """Seat 0 needs this trick. Taking it costs the expert its own exact bid, but keeps seat 0 from passing it."""
    view = at_turn(position(["KH 2C 3C 4C", "5H 5C 6C 7C", "AH 2H 2D 3D"], (2, 1, 0), "KH 5H", exact_bonus=10))
    level = replace(view, round=2, final_round=9, totals=(20, 0, 20))
    assert answer(load_bot("expert", 1), level) == "2H"
    assert answer(load_bot("expert", 1), replace(level, final_round=2)) == "AH"


def margins_after(state, seat):
    """The seat's margin at the end of every line of play."""
    if state.finished:
        scores = state.sheet[0].scores
        return {scores[seat] - (sum(scores) - scores[seat]) / 2}
    plays = (Play(state.turn[0], card) for card in at_turn(state).legal_cards)
    return set().union(*(margins_after(apply(state, play)[0], seat) for play in plays))


def every_split(state):
    """The state with the rivals' cards shared between them in every way. With 17 cards each, none is undealt."""
    seat, hands = state.turn[0], state.round.hands
    one, other = (seat + 1) % 3, (seat + 2) % 3
    hidden = hands[one] + hands[other]
    for hand in combinations(hidden, len(hands[one])):
        split = {seat: hands[seat], one: hand, other: tuple(card for card in hidden if card not in hand)}
        yield replace(state, round=replace(state.round, hands=(split[0], split[1], split[2])))


def proved_endgames():
    """Last-but-one tricks where one card is never worse than the other, and is better in the deal that lies."""
    for seed in count():
        chance = Random(seed)
        for _, state, _ in play_out(Rules(cards=17, rounds=1, curse_points=-(seed % 2)), 3, chance):
            if len(state.round.tricks) == 15 and len(legal := at_turn(state).legal_cards) == 2:
                within_reach = tuple(points + chance.randrange(3) for points in state.round.points)
                state = replace(state, round=replace(state.round, bids=within_reach))
                for best, other in (legal, legal[::-1]):
                    if lead(state, best, other) >= 2 and all(lead(s, best, other) >= 0 for s in every_split(state)):
                        yield at_turn(state), best


def lead(state, card, other):
    """By how much the worst that can follow one card beats the best that can follow the other."""
    seat = state.turn[0]
    after = [margins_after(apply(state, Play(seat, played))[0], seat) for played in (card, other)]
    return min(after[0]) - max(after[1])


def test_the_expert_finds_the_proved_best_move():
    endgames = list(islice(proved_endgames(), 15))
    assert [answer(load_bot("expert", 1), view) for view, _ in endgames] == [best for _, best in endgames]
