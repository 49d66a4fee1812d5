"""The rollouts' fast path equals the rules core, under every variation."""

import json
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from tests.bots.positions import at_turn, random_round
from tools import tune_policy
from zv.bots.heuristic.simple import ZeroBot
from zv.bots.memory import voids
from zv.bots.search.batch import Batch
from zv.bots.search.features import features_of
from zv.bots.search.masks import CARDS, INDEX, mask, row_starts
from zv.bots.search.policy import tuned_policy
from zv.bots.search.sampling import sample_rounds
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
        assert batch.points.T.tolist() == [list(view.points) for view in views]
        assert [CARDS[card] for card in tuned_policy().choose(batch)] == list(map(ZeroBot().play, views))
        seats = range(batch.players)
        shown = {(seat, suit) for n, suit in enumerate(Suit) for seat in seats if batch.voids[n, 0] >> seat & 1}
        assert shown == voids(views[0])

        played = [chance.choice(view.legal_cards) for view in views]
        batch.play(np.array([INDEX[card] for card in played]))
        states = [apply(state, Play(state.turn[0], card))[0] for state, card in zip(states, played, strict=True)]
    assert batch.scores().T.tolist() == [list(state.sheet[0].scores) for state in states]


@pytest.mark.parametrize("seed", range(12))
def test_the_policy_cannot_see_other_hands(seed):
    view = at_turn(Random(seed).choice([state for state in random_round(seed) if state.phase == "playing"]))
    legal = features_of(sample_rounds(view, 8, np.random.default_rng(seed)))
    scores = tuned_policy().scores(legal).reshape(8, -1)
    assert np.isfinite(scores).all()
    assert np.allclose(scores, scores[0], atol=1e-3)


def test_the_weights_were_fitted_to_todays_features():
    weights = json.loads(files("zv.bots.search").joinpath("policy.json").read_bytes())
    legal = features_of(batch_of(ready_to_play(0), 1))
    assert (list(weights["of_turn"]), list(weights["of_card"])) == (list(legal.of_turn), list(legal.of_card))


def test_tuning_moves_the_policy_toward_the_better_cards(monkeypatch):
    monkeypatch.setattr(tune_policy, "DEALS", 64)
    table, chance = Random(1), np.random.default_rng(1)
    batch = tune_policy.random_rounds(table, chance)
    policy = tune_policy.untuned_policy(features_of(batch), chance)
    examples, adam = tune_policy.try_every_card(policy, batch), tune_policy.Adam(policy)

    def margin_of_its_choices():
        scores = policy.layers(examples.turns, examples.cards, examples.rows)[-1]
        best = np.maximum.reduceat(scores, row_starts(examples.rows))
        return examples.margins[scores == best[examples.rows]].mean()

    before = margin_of_its_choices()
    for _ in range(50):
        adam.update(tune_policy.gradient(policy, examples), rate=0.004)
    assert margin_of_its_choices() > before + 0.3
