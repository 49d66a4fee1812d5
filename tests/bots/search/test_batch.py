"""The rollouts' fast path equals the rules core, under every variation."""

from random import Random

import numpy as np
import pytest

from tests.bots.positions import at_turn, random_round
from zv.bots.heuristic.simple import ZeroBot
from zv.bots.memory import voids
from zv.bots.search.batch import Batch
from zv.bots.search.masks import CARDS, INDEX, mask
from zv.bots.search.policy import tuned_policy
from zv.bots.search.search import equivalent_cards
from zv.game.cards import Suit
from zv.game.play import apply
from zv.game.steps import Play


def ready_to_play(seed):
    return next(state for state in random_round(seed) if state.phase == "playing")


def batch_of(state, rows):
    now = state.round
    hands, bids = (np.array([[value] * rows for value in seats]) for seats in (map(mask, now.hands), now.bids))
    return Batch(state.rules, now.deal.omens, now.leader, hands, bids, np.ones(hands.shape, bool))


@pytest.mark.parametrize("seed", range(100))
def test_every_row_follows_the_rules_core(seed):
    chance, states = Random(seed), [ready_to_play(seed)] * 4
    batch = batch_of(states[0], len(states))
    while batch.tricks_left:
        views = list(map(at_turn, states))
        assert batch.seat.tolist() == [view.seat for view in views]
        assert batch.legal().tolist() == [mask(view.legal_cards) for view in views]
        assert batch.choices(batch.legal()).tolist() == [mask(equivalent_cards(view).values()) for view in views]
        assert batch.points.T.tolist() == [list(view.points) for view in views]
        assert [CARDS[card] for card in tuned_policy().choose(batch)] == list(map(ZeroBot().play, views))
        seats = range(batch.players)
        shown = {(seat, suit) for n, suit in enumerate(Suit) for seat in seats if batch.voids[n, 0] >> seat & 1}
        assert shown == voids(views[0])

        played = [chance.choice(view.legal_cards) for view in views]
        batch.play(np.array([INDEX[card] for card in played]))
        states = [apply(state, Play(state.turn[0], card))[0] for state, card in zip(states, played, strict=True)]
    assert batch.scores().T.tolist() == [list(state.sheet[0].scores) for state in states]
    [done] = states[0].finished
    took = {(one.winner, one.cards[(one.winner - one.leader) % batch.players]): one.value for one in done.tricks}
    for seat, hand in enumerate(done.deal.hands):
        assert [batch.points_of(seat, INDEX[card])[0] for card in hand] == [took.get((seat, card), 0) for card in hand]
