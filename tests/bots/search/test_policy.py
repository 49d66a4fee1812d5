import json
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from tests.bots.positions import at_turn, random_round
from tests.bots.search.test_batch import batch_of, ready_to_play
from tools import tune_policy
from zv.bots.search.features import features_of
from zv.bots.search.masks import row_starts
from zv.bots.search.policy import tuned_policy
from zv.bots.search.sampling import any_possible_round, sample_rounds
from zv.bots.search.search import equivalent_cards, policy_scores


@pytest.mark.parametrize("seed", range(12))
def test_the_policy_cannot_see_other_hands(seed):
    view = at_turn(Random(seed).choice([state for state in random_round(seed) if state.phase == "playing"]))
    batch = sample_rounds(view, 8, np.random.default_rng(seed))
    legal = features_of(batch, batch.legal())
    scores = tuned_policy().scores(legal).reshape(8, -1)
    assert np.isfinite(scores).all()
    assert np.allclose(scores, scores[0], atol=1e-3)


@pytest.mark.parametrize("seed", range(12))
def test_every_legal_card_has_a_score_and_cards_that_do_the_same_share_it(seed):
    for view in (at_turn(state) for state in random_round(seed) if state.phase == "playing"):
        scores = policy_scores(any_possible_round(view))
        assert scores == {card: scores[lowest] for card, lowest in equivalent_cards(view).items()}


def test_the_weights_were_fitted_to_todays_features():
    weights = json.loads(files("zv.bots.search").joinpath("policy.json").read_bytes())
    batch = batch_of(ready_to_play(0), 1)
    legal = features_of(batch, batch.legal())
    assert (list(weights["of_turn"]), list(weights["of_card"])) == (list(legal.of_turn), list(legal.of_card))


def test_tuning_moves_the_policy_toward_the_better_cards(monkeypatch):
    monkeypatch.setattr(tune_policy, "DEALS", 64)
    table, chance = Random(1), np.random.default_rng(1)
    batch = tune_policy.random_rounds(table, chance)
    policy = tune_policy.untuned_policy(features_of(batch, batch.legal()), chance)
    examples, adam = tune_policy.self_play(policy, batch, chance), tune_policy.Adam(policy)

    def margin_of_its_choices():
        scores = policy.layers(examples.turns, examples.cards, examples.rows)[-1]
        best = np.maximum.reduceat(scores, row_starts(examples.rows))
        return examples.margins[scores == best[examples.rows]].mean()

    before = margin_of_its_choices()
    for _ in range(50):
        adam.update(tune_policy.gradient(policy, examples), rate=0.004)
    assert margin_of_its_choices() > before + 0.3
